"""Answering one question from flags, or every row of a file, as text, JSON or a table."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.cards import as_typed
from kiebitz.compute.work import Budget, BudgetOptions, ordered_map
from kiebitz.errors import quoted
from kiebitz.language import tr, trn
from kiebitz.questions import Question
from kiebitz.reading.fields import Field, is_blank
from kiebitz.reading.headers import plain_name
from kiebitz.reading.rows import Row, read_rows
from kiebitz.results import Json, Result, flatten
from kiebitz_cli.formats import CsvTable, check_table_path, print_json, save_table
from kiebitz_cli.options import budget_from, check_one_format, given
from kiebitz_cli.terminal import Screen, note, progress_line

Outcome = Sequence[Result] | KiebitzError
Answered = Iterator[tuple[Row, Outcome]]

_ERROR_COLUMNS = ("error", "error_code", "error_field")


def answer(
    question: Question,
    flags: dict[str, Any],
    show: Callable[[Screen, Any], None],
    keep: Callable[[Row, Any], None] | None = None,
    **arguments: Any,
) -> None:
    """Run a command whose `flags` come from `question_options`. The `arguments` go to the library beside them.

    `show` prints an answer as text, and `keep` is called with each, in the order of the rows.
    """
    check_one_format(flags)
    budget, out = budget_from(flags), flags.get("table_out")
    Budget(**budget)  # a bad budget is no row's fault
    if out is not None:
        check_table_path(out)
        check_not_a_source(out, flags)
    fixed = given((*question.fields, *question.options), flags) | {"notation": flags["notation"]} | arguments
    printed = out is None or flags["as_json"] or flags["as_csv"]
    answered: Answered
    rows: list[Row]
    if flags["file"] is None:
        rows = [Row(1)]
        with progress_line(tr("Working")) as progress:
            answered = iter([(rows[0], _ask(question, fixed, {**budget, "progress": progress}))])
    else:
        rows = found = read_rows(
            flags["file"], [field.name for field in question.fields if not field.fits], fixed
        )
        warnings = _claim_later_fields(found, question.fields)
        for text in (*found.notes, *warnings):
            note(text)
        answered = _answer_rows(question, rows, fixed, budget, shown=printed and sys.stdout.isatty())
    table = _Table(question, rows)
    screen = Screen(flags["notation"])
    on_screen = CsvTable(table.columns) if flags["as_csv"] else None
    saved: list[Json] = []
    bad = 0
    for row, outcome in answered:
        bad += isinstance(outcome, KiebitzError)
        if keep and not isinstance(outcome, KiebitzError):
            for result in outcome:
                keep(row, result)
        lines = table.lines(row, outcome) if on_screen or out is not None else []
        saved += lines if out is not None else []
        if on_screen:
            for line in lines:
                on_screen.add(line)
        elif flags["as_json"]:
            _print_json(row, outcome, question)
        elif printed:
            _print_text(row, outcome, show, screen, numbered=flags["file"] is not None)
    if out is not None:
        save_table(out, table.columns, saved)
        note(trn("Saved {n:,} row in {file}.", "Saved {n:,} rows in {file}.", len(saved), file=out))
    if bad:
        note(tr("{bad} of {rows} rows could not be answered.", bad=bad, rows=len(rows)))
        raise click.exceptions.Exit(1)


def check_not_a_source(out: str, flags: dict[str, Any]) -> None:
    """Refuse to save over the file that the questions come from."""
    sources = [flags[name] for name in ("file", "record") if flags.get(name) and os.path.exists(flags[name])]
    if os.path.exists(out) and any(os.path.samefile(source, out) for source in sources):
        raise KiebitzError(tr("the answers would replace the questions; name another file"), "out")


def _fits(field: Field, value: object) -> bool:
    try:
        if field.fits and not is_blank(value):
            field.fits(value)
    except KiebitzError:
        return False
    return True


def _claim_later_fields(rows: Sequence[Row], fields: Sequence[Field]) -> list[str]:
    """Read the columns that are named like a field with `fits`, where their values fit. Warns of the others."""
    later = {field.name: field for field in fields if field.fits}
    warnings = []
    for column in dict.fromkeys(chain.from_iterable(row.extras for row in rows)):
        if not (field := later.get(plain_name(column))):
            continue
        holding = [row for row in rows if column in row.extras]
        misfits = {row.number: row.extras[column] for row in holding if not _fits(field, row.extras[column])}
        for row in holding:
            if row.number not in misfits:
                row.fields[field.name] = row.extras.pop(column)
        if misfits:
            first = min(misfits)
            warnings.append(
                trn(
                    "The column {column} is only copied in {n:,} row: {value} in row {row} does not fit {field}.",
                    "The column {column} is only copied in {n:,} rows: {value} in row {row} does not fit {field}.",
                    len(misfits),
                    column=quoted(column),
                    field=field.name,
                    value=quoted(misfits[first]),
                    row=first,
                )
            )
    return warnings


def _ask(question: Question, fields: Json, budget: BudgetOptions) -> Sequence[Result]:
    with as_typed():
        answers = question.answer(fields | dict(budget) if question.budget else fields)
    return answers if isinstance(answers, Sequence) else [answers]


def _answer_rows(
    question: Question, rows: list[Row], fixed: Json, budget: BudgetOptions, shown: bool
) -> Answered:
    """Stream the answers in order. Where they are `shown` on a terminal, they are all the progress it needs."""
    lists = {field.name for field in question.fields if field.may_be_empty}

    def attempt(row: Row) -> Outcome:
        filled = {
            name: value
            for name, value in row.fields.items()
            if not is_blank(value) or (name in lists and value is not None)
        }
        try:
            return row.error or _ask(question, fixed | filled, budget)
        except KiebitzError as error:
            return error

    with progress_line(tr("Rows")) as progress:
        if len(rows) == 1:
            budget = {**budget, "progress": progress}
        for row, outcome in zip(rows, ordered_map(attempt, rows, Budget(**budget).threads), strict=True):
            yield row, outcome
            if not shown:
                progress(row.number / len(rows))


def _copy_names(columns: Sequence[str], taken: Sequence[str]) -> dict[str, str]:
    """What each copied column is called in the answer: prefixed while its name is taken."""
    names: dict[str, str] = {}
    for column in columns:
        name = column
        while name in taken or name in names.values() or (name != column and name in columns):
            name = f"input_{name}"
        names[column] = name
    return names


def _print_json(row: Row, outcome: Outcome, question: Question) -> None:
    if isinstance(outcome, KiebitzError):
        results = [{"row": row.number, **outcome.to_dict()}]
    else:
        results = [result.to_dict() for result in outcome]
    for result in results:
        names = _copy_names(
            list(row.extras), [*result, "error", *(field.name for field in question.fields if field.fits)]
        )
        print_json(result | {names[column]: value for column, value in row.extras.items()})


class _Table:
    """The flat form of the answers: the row's number, the copied columns, the question's own, and any error."""

    def __init__(self, question: Question, rows: list[Row]) -> None:
        extras = list(dict.fromkeys(chain.from_iterable(row.extras for row in rows)))
        own = [*question.columns, *_ERROR_COLUMNS, *question.later_columns]
        self._names = _copy_names(
            extras, ["row", *own, *(field.name for field in question.fields if field.fits)]
        )
        self._lines = question.lines
        self.columns = ["row", *self._names.values(), *own]

    def lines(self, row: Row, outcome: Outcome) -> list[Json]:
        start = {"row": row.number} | {self._names[column]: value for column, value in row.extras.items()}
        if isinstance(outcome, KiebitzError):
            return [
                start | dict(zip(_ERROR_COLUMNS, (str(outcome), outcome.code, outcome.field), strict=True))
            ]
        answers = [flatten(result.to_dict()) for result in outcome]
        if self._lines:
            answers = [answer | entry for answer in answers for entry in answer[self._lines]]
        return [answer | start for answer in answers]


def _print_text(
    row: Row, outcome: Outcome, show: Callable[[Screen, Any], None], screen: Screen, numbered: bool
) -> None:
    if row.number > 1:
        screen.say()
    if numbered:
        labels = [f"{name}: {value}" for name, value in row.extras.items() if not is_blank(value)]
        screen.verbatim("  ".join([tr("Row {number}", number=row.number), *labels]), "bold underline")
    if isinstance(outcome, KiebitzError):
        screen.verbatim(tr("Error: {message}", message=outcome), "red")
        return
    for number, result in enumerate(outcome):
        if number:
            screen.say()
        show(screen, result)
