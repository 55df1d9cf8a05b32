"""What `review` and `--record` do alike in both games: their flags, and going through several files."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from typing import Any

import click
from click.core import ParameterSource

from kiebitz import KiebitzError
from kiebitz.compute.work import Progress
from kiebitz.records.decision import Decision
from kiebitz.records.paths import record_files
from kiebitz.records.review import GameReview
from kiebitz_cli.formats import CsvTable, print_json
from kiebitz_cli.options import check_one_format
from kiebitz_cli.review_text import show_review, show_totals
from kiebitz_cli.terminal import Screen, progress_line

RECORD_FILE = click.Path(allow_dash=True, readable=False)
paths_argument = click.argument("paths", metavar="PATH...", type=RECORD_FILE, nargs=-1, required=True)

ReviewFile = Callable[[str, Progress], GameReview[Any]]
_Reviewed = Iterator[tuple[str, GameReview[Any] | KiebitzError]]
# Columns keep their places from release to release, so newer ones go last.
_LATER_COLUMNS = ("step", "player", "phase", "mistake", "rough")
_COLUMNS = [f.name for f in fields(Decision) if f.name not in (*_LATER_COLUMNS, "facts", "options", "plan")]
_COLUMNS += _LATER_COLUMNS


def typed(names: Sequence[str]) -> list[str]:
    """Those of these flags that were given on the command line, as they are spelled there."""
    source = click.get_current_context().get_parameter_source
    return [f"--{name.replace('_', '-')}" for name in names if source(name) is ParameterSource.COMMANDLINE]


def review_paths(paths: Sequence[str], review: ReviewFile, flags: dict[str, Any]) -> None:
    """Print the review of each file. Among several, a bad one is reported, and the exit status is then 1."""
    check_one_format(flags)
    if len(paths) > 1 or os.path.isdir(paths[0]):
        reviewed, several = _each(record_files(paths), review), True
    else:
        with progress_line("Reviewing") as progress:
            reviewed, several = iter([(paths[0], review(paths[0], progress))]), False
    if flags["as_json"]:
        for file, outcome in reviewed:
            print_json(({"file": file} if several else {}) | outcome.to_dict())
    elif flags["as_csv"]:
        _print_csv(reviewed, several)
    else:
        _print_text(reviewed, Screen(flags["notation"]), several)


def _each(files: Sequence[str], review: ReviewFile) -> _Reviewed:
    bad = 0
    with progress_line("Reviewing") as progress:
        for number, file in enumerate(files):

            def report(done: float, before: int = number) -> None:
                progress((before + done) / len(files))

            try:
                yield file, review(file, report)
            except KiebitzError as error:
                if error.field in ("samples", "time", "seed", "threads"):
                    raise
                bad += 1
                yield file, error
    if bad:
        click.echo(f"{bad} of {len(files)} records could not be reviewed.", err=True)
        raise click.exceptions.Exit(1)


def _print_csv(reviewed: _Reviewed, several: bool) -> None:
    table = CsvTable(["file", *_COLUMNS, "error"] if several else _COLUMNS)
    for file, outcome in reviewed:
        if isinstance(outcome, KiebitzError):
            table.add({"file": file, "error": str(outcome)})
            continue
        for decision in outcome.decisions:
            table.add({"file": file} | decision.to_dict())
        for note in outcome.notes:
            click.echo(f"{file}: {note}" if several else note, err=True)


def _print_text(reviewed: _Reviewed, screen: Screen, several: bool) -> None:
    reviews = []
    try:
        for file, outcome in reviewed:
            if several:
                screen.verbatim(file, "bold reverse")
            if isinstance(outcome, KiebitzError):
                screen.verbatim(f"Error: {outcome}", "red")
            else:
                show_review(screen, outcome, legend=not several)
                reviews.append(outcome)
            if several:
                screen.say()
    finally:
        if several and reviews:
            show_totals(screen, reviews)
