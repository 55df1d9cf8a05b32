"""The `review` command of both games."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from itertools import tee
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.compute.work import Progress
from kiebitz.declarations import Game
from kiebitz.language import tr
from kiebitz.reading.fields import Field
from kiebitz.records.decision import Decision
from kiebitz.records.paths import Written, written_games
from kiebitz.records.review import GameReview
from kiebitz.results import Json
from kiebitz_cli.brief import details_option
from kiebitz_cli.formats import CsvTable, check_table_path, print_json, save_table
from kiebitz_cli.help import command
from kiebitz_cli.options import (
    budget_from,
    budget_options,
    check_one_format,
    csv_option,
    field_options,
    given,
    json_option,
    notation_option,
    out_option,
)
from kiebitz_cli.records.reading import RECORD_FILE, parse_record
from kiebitz_cli.records.text import brief_review, show_review, show_totals
from kiebitz_cli.terminal import Screen, note, progress_line

ReviewText = Callable[[str, Progress], GameReview[Any]]
_Reviewed = Iterator[tuple[str, GameReview[Any] | KiebitzError]]
# Columns keep their places from release to release, so newer ones follow `error`.
_COLUMNS = [
    *("deal", "trick", "seat", "played", "best", "loss", "ci95", "value", "value_ci95", "played_value"),
    *("played_value_ci95", "blunder", "forced", "judgement", "comment", "position"),
    *("step", "player", "phase", "mistake", "rough"),
]
_LATER_COLUMNS = [f.name for f in fields(Decision) if f.name not in (*_COLUMNS, "facts", "options", "plan")]


def review_command(game: Game, own: Sequence[Field], help_text: str, example: str) -> click.Command:
    """`own` are the game's arguments of `review`, and `example` a record, marked with `tr_later`."""

    @command(short_help="Where did I go wrong? Judges a recorded game.", help=help_text, example=example)
    @click.argument("paths", metavar="PATH...", type=RECORD_FILE, nargs=-1, required=True)
    @click.option("--deal", metavar="N", help="Only this deal.")
    @field_options((*own, *game.rule_fields))
    @details_option
    @budget_options
    @json_option
    @csv_option
    @out_option
    @notation_option
    def review(paths: Sequence[str], **flags: Any) -> None:
        def review_text(text: str, progress: Progress) -> GameReview[Any]:
            options = given(own, flags) | dict(budget_from(flags))
            return game.review(
                parse_record(game, text, flags), deal=flags["deal"], **options, progress=progress
            )

        _review_paths(paths, review_text, flags, [field.name for field in own if field.name != "seat"])

    return review


def _review_paths(
    paths: Sequence[str], review: ReviewText, flags: dict[str, Any], options: Sequence[str]
) -> None:
    """Print the review of each game. Among several, a bad one is reported, and the exit status is then 1."""
    check_one_format(flags)
    if out := flags["table_out"]:
        check_table_path(out)
    found = written_games(paths)
    several = len(paths) > 1 or len(found) > 1 or os.path.isdir(paths[0])
    reviewed = _each(found, paths, review, options)
    if not several:
        [(name, outcome)] = reviewed
        if isinstance(outcome, KiebitzError):
            raise outcome
        reviewed = iter([(name, outcome)])
    reviewed, seen = tee(reviewed)
    columns = (["file", *_COLUMNS, "error"] if several else _COLUMNS) + _LATER_COLUMNS
    if flags["as_json"]:
        for file, outcome in reviewed:
            print_json(({"file": file} if several else {}) | outcome.to_dict())
    elif flags["as_csv"]:
        _print_csv(reviewed, columns, several)
    else:
        _print_text(reviewed, Screen(flags["notation"]), several, flags["details"])
    outcomes = list(seen)
    if out:
        save_table(out, columns, [row for file, outcome in outcomes for row in _rows(file, outcome)])
    if bad := sum(isinstance(outcome, KiebitzError) for _, outcome in outcomes):
        note(tr("{bad} of {records} records could not be reviewed.", bad=bad, records=len(outcomes)))
        raise click.exceptions.Exit(1)


def _each(
    found: Sequence[Written], paths: Sequence[str], review: ReviewText, options: Sequence[str]
) -> _Reviewed:
    """A folder or a file may hold records of both games. A bad one of the `options` is no record's fault."""
    with progress_line(tr("Reviewing")) as progress:
        for number, written in enumerate(found):
            name = written.name

            def report(done: float, before: int = number) -> None:
                progress((before + done) / len(found))

            try:
                yield name, review(written.text(), report)
            except KiebitzError as error:
                if error.field in ("samples", "time", "seed", "threads", *options):
                    raise
                if error.code == "other_game" and name not in paths:
                    note(tr("{file} is left out: {reason}.", file=name, reason=error.reason))
                else:
                    yield name, error


def _rows(file: str, outcome: GameReview[Any] | KiebitzError) -> list[Json]:
    if isinstance(outcome, KiebitzError):
        return [{"file": file, "error": str(outcome)}]
    return [{"file": file} | decision.to_dict() for decision in outcome.decisions]


def _print_csv(reviewed: _Reviewed, columns: Sequence[str], several: bool) -> None:
    table = CsvTable(columns)
    for file, outcome in reviewed:
        for row in _rows(file, outcome):
            table.add(row)
        for remark in () if isinstance(outcome, KiebitzError) else outcome.notes:
            note(f"{file}: {remark}" if several else remark)


def _print_text(reviewed: _Reviewed, screen: Screen, several: bool, details: bool) -> None:
    reviews = []
    for file, outcome in reviewed:
        if several:
            screen.verbatim(file, "bold reverse")
        if isinstance(outcome, KiebitzError):
            screen.verbatim(tr("Error: {message}", message=outcome), "red")
        else:
            if details:
                show_review(screen, outcome, legend=not several)
            else:
                brief_review(outcome).show(screen)
            reviews.append(outcome)
        if several:
            screen.say()
    if several and reviews:
        show_totals(screen, reviews, legend=details)
