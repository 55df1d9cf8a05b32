"""Answering one question from flags, or every row of a file, as text, JSON or CSV."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Generic, TypeVar

import click

from kiebitz import KiebitzError
from kiebitz.compute.work import Budget, BudgetOptions, ordered_map
from kiebitz.reading.fields import is_blank
from kiebitz.reading.rows import Row, read_rows
from kiebitz.results import Json, Result, flatten
from kiebitz_cli.formats import CsvTable, print_json
from kiebitz_cli.options import Field, budget_from, check_one_format
from kiebitz_cli.terminal import Screen, progress_line

Answer = TypeVar("Answer", bound=Result)
Answered = Iterator[tuple[Row, Sequence[Answer] | str]]  # each row with its answers or its error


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


def answer(question: Question[Answer], flags: dict[str, Any]) -> None:
    """Run a command whose `flags` come from `field_options`, `batch_options` and `budget_options`."""
    check_one_format(flags)
    budget = budget_from(flags)
    threads = Budget(**budget).threads
    given = {field.name: flags[field.name] for field in question.fields if flags[field.name] is not None}
    answered: Answered[Answer]
    if flags["file"] is None:
        rows = [Row(1)]
        with progress_line("Working") as progress:
            answered = iter([(rows[0], _ask(question, given, {**budget, "progress": progress}))])
    else:
        rows = read_rows(flags["file"], [field.name for field in question.fields])
        answered = _answer_rows(question, rows, given, budget, threads)
    if flags["as_json"]:
        _print_json(answered)
    elif flags["as_csv"]:
        _print_csv(answered, question.columns, rows)
    else:
        _print_text(answered, question, Screen(flags["notation"]), numbered=flags["file"] is not None)


def _ask(question: Question[Answer], fields: Json, budget: BudgetOptions) -> Sequence[Answer]:
    answers = question.ask(fields, budget)
    return answers if isinstance(answers, Sequence) else [answers]


def _answer_rows(
    question: Question[Answer], rows: list[Row], given: Json, budget: BudgetOptions, threads: int | None
) -> Answered[Answer]:
    """Stream the answers in order, and then exit with status 1 if a row was bad."""
    lists = {field.name for field in question.fields if field.may_be_empty}

    def attempt(row: Row) -> Sequence[Answer] | str:
        filled = {
            name: value
            for name, value in row.fields.items()
            if not is_blank(value) or (name in lists and value is not None)
        }
        try:
            return row.error or _ask(question, given | filled, budget)
        except KiebitzError as error:
            return str(error)

    bad = 0
    with progress_line("Rows") as progress:
        if len(rows) == 1:
            budget = {**budget, "progress": progress}
        for row, outcome in zip(rows, ordered_map(attempt, rows, threads), strict=True):
            bad += isinstance(outcome, str)
            yield row, outcome
            if not sys.stdout.isatty():  # on a terminal, the answers themselves show the progress
                progress(row.number / len(rows))
    if bad:
        click.echo(f"{bad} of {len(rows)} rows could not be answered.", err=True)
        raise click.exceptions.Exit(1)


def _copy_names(columns: Sequence[str], taken: Sequence[str]) -> dict[str, str]:
    """What each copied column is called in the answer: prefixed while its name is taken."""
    names: dict[str, str] = {}
    for column in columns:
        name = column
        while name in taken or name in names.values() or (name != column and name in columns):
            name = f"input_{name}"
        names[column] = name
    return names


def _print_json(answered: Answered[Answer]) -> None:
    for row, outcome in answered:
        results: list[Json]
        if isinstance(outcome, str):
            results = [{"row": row.number, "error": outcome}]
        else:
            results = [result.to_dict() for result in outcome]
        for result in results:
            names = _copy_names(list(row.extras), [*result, "error"])
            print_json(result | {names[column]: value for column, value in row.extras.items()})


def _print_csv(answered: Answered[Answer], columns: Sequence[str], rows: list[Row]) -> None:
    extras = list(dict.fromkeys(chain.from_iterable(row.extras for row in rows)))
    names = _copy_names(extras, ["row", *columns, "error"])
    table = CsvTable(["row", *names.values(), *columns, "error"])
    for row, outcome in answered:
        start = {"row": row.number} | {names[column]: value for column, value in row.extras.items()}
        if isinstance(outcome, str):
            table.add(start | {"error": outcome})
        else:
            for result in outcome:
                table.add(flatten(result.to_dict()) | start)


def _print_text(
    answered: Answered[Answer], question: Question[Answer], screen: Screen, numbered: bool
) -> None:
    for row, outcome in answered:
        if row.number > 1:
            screen.say()
        if numbered:
            labels = [f"{name}: {value}" for name, value in row.extras.items() if not is_blank(value)]
            screen.verbatim("  ".join([f"Row {row.number}", *labels]), "bold underline")
        if isinstance(outcome, str):
            screen.verbatim(f"Error: {outcome}", "red")
            continue
        for number, result in enumerate(outcome):
            if number:
                screen.say()
            question.show(screen, result)
