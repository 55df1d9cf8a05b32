"""Answering one question from flags, or every row of a file, as text, JSON or a table."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Generic, TypeVar

import click

from kiebitz import KiebitzError
from kiebitz.cards import as_typed
from kiebitz.compute.work import Budget, BudgetOptions, ordered_map
from kiebitz.language import tr, trn
from kiebitz.reading.fields import is_blank
from kiebitz.reading.rows import Row, read_rows
from kiebitz.results import Json, Result, flatten
from kiebitz_cli.formats import CsvTable, check_table_path, print_json, save_table
from kiebitz_cli.options import Field, budget_from, check_one_format
from kiebitz_cli.terminal import Screen, note, progress_line

Answer = TypeVar("Answer", bound=Result)
Outcome = Sequence[Answer] | KiebitzError
Answered = Iterator[tuple[Row, Outcome[Answer]]]

_ERROR_COLUMNS = ("error", "error_code", "error_field")


@dataclass(frozen=True)
class Question(Generic[Answer]):
    """What one command asks of the library.

    `ask` takes the fields that were given and the budget, and returns one answer or several. `show` prints
    one as text. `columns` are the CSV columns: keys of its JSON, nested ones joined as in `close_value`.
    """

    fields: Sequence[Field]
    ask: Callable[[Json, BudgetOptions], Answer | Sequence[Answer]]
    show: Callable[[Screen, Answer], None]
    columns: Sequence[str]
    keep: Callable[[Row, Answer], None] | None = None  # called with each answer, in the order of the rows


def answer(question: Question[Answer], flags: dict[str, Any]) -> None:
    """Run a command whose `flags` come from `field_options`, `batch_options` and `budget_options`."""
    check_one_format(flags)
    budget, out = budget_from(flags), flags.get("table_out")
    Budget(**budget)  # a bad budget is no row's fault
    if out is not None:
        check_table_path(out)
        check_not_a_source(out, flags)
    given = {field.name: flags[field.name] for field in question.fields if flags[field.name] is not None}
    printed = out is None or flags["as_json"] or flags["as_csv"]
    answered: Answered[Answer]
    rows: list[Row]
    if flags["file"] is None:
        rows = [Row(1)]
        with progress_line(tr("Working")) as progress:
            answered = iter([(rows[0], _ask(question, given, {**budget, "progress": progress}))])
    else:
        rows = found = read_rows(flags["file"], [field.name for field in question.fields], given)
        for text in found.notes:
            note(text)
        answered = _answer_rows(question, rows, given, budget, shown=printed and sys.stdout.isatty())
    table = _Table(question.columns, rows)
    screen = Screen(flags["notation"])
    on_screen = CsvTable(table.columns) if flags["as_csv"] else None
    saved: list[Json] = []
    bad = 0
    for row, outcome in answered:
        bad += isinstance(outcome, KiebitzError)
        if question.keep and not isinstance(outcome, KiebitzError):
            for result in outcome:
                question.keep(row, result)
        lines = table.lines(row, outcome) if on_screen or out is not None else []
        saved += lines if out is not None else []
        if on_screen:
            for line in lines:
                on_screen.add(line)
        elif flags["as_json"]:
            _print_json(row, outcome)
        elif printed:
            _print_text(row, outcome, question, screen, numbered=flags["file"] is not None)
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


def _ask(question: Question[Answer], fields: Json, budget: BudgetOptions) -> Sequence[Answer]:
    with as_typed():
        answers = question.ask(fields, budget)
    return answers if isinstance(answers, Sequence) else [answers]


def _answer_rows(
    question: Question[Answer], rows: list[Row], given: Json, budget: BudgetOptions, shown: bool
) -> Answered[Answer]:
    """Stream the answers in order. Where they are `shown` on a terminal, they are all the progress it needs."""
    lists = {field.name for field in question.fields if field.may_be_empty}

    def attempt(row: Row) -> Outcome[Answer]:
        filled = {
            name: value
            for name, value in row.fields.items()
            if not is_blank(value) or (name in lists and value is not None)
        }
        try:
            return row.error or _ask(question, given | filled, budget)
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


def _print_json(row: Row, outcome: Outcome[Answer]) -> None:
    if isinstance(outcome, KiebitzError):
        results = [{"row": row.number, **outcome.to_dict()}]
    else:
        results = [result.to_dict() for result in outcome]
    for result in results:
        names = _copy_names(list(row.extras), [*result, "error"])
        print_json(result | {names[column]: value for column, value in row.extras.items()})


class _Table:
    """The flat form of the answers: the row's number, the copied columns, the question's own, and any error."""

    def __init__(self, columns: Sequence[str], rows: list[Row]) -> None:
        extras = list(dict.fromkeys(chain.from_iterable(row.extras for row in rows)))
        self._names = _copy_names(extras, ["row", *columns, *_ERROR_COLUMNS])
        self.columns = ["row", *self._names.values(), *columns, *_ERROR_COLUMNS]

    def lines(self, row: Row, outcome: Outcome[Answer]) -> list[Json]:
        start = {"row": row.number} | {self._names[column]: value for column, value in row.extras.items()}
        if isinstance(outcome, KiebitzError):
            return [
                start | dict(zip(_ERROR_COLUMNS, (str(outcome), outcome.code, outcome.field), strict=True))
            ]
        return [flatten(result.to_dict()) | start for result in outcome]


def _print_text(
    row: Row, outcome: Outcome[Answer], question: Question[Answer], screen: Screen, numbered: bool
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
        question.show(screen, result)
