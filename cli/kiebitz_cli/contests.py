"""What `arena` and `tournament` share in both games, and the `tournament` command."""

import logging
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from kiebitz.language import number, tr
from kiebitz.play.archive import prepare
from kiebitz.play.tournament import Tournament
from kiebitz.reading.fields import Field
from kiebitz_cli.formats import CsvTable, print_json
from kiebitz_cli.help import command
from kiebitz_cli.options import (
    budget_from,
    check_one_format,
    csv_option,
    field_options,
    json_option,
    seed_option,
    threads_option,
    together,
)
from kiebitz_cli.terminal import Screen, progress_line

contest_options = together(
    click.option(
        "--records",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Keep the games as records in this folder, for review and leaks.",
    ),
    click.option(
        "--move-time", metavar="SECONDS", help="Stop if a player of your own takes longer on a move."
    ),
)


def get_ready(flags: dict[str, Any], *, fresh: bool = True) -> None:
    """Make players in the current folder findable, and refuse a bad `--records` before any game is played."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    if flags["records"]:
        prepare(flags["records"], fresh=fresh)


def tournament_command(
    play: Callable[..., Tournament],
    rule_fields: Sequence[Field],
    rules_from: Callable[[dict[str, Any], Sequence[str]], dict[str, Any]],
    deals: int,
    help_text: str,
) -> click.Command:
    """`rules_from` turns the flags and the players into the arguments of `play` that give the rules."""

    @command(short_help="Rate several computer players in a round robin.", help=help_text)
    @click.argument("players", nargs=-1, required=True, metavar="A B C...")
    @click.option("--deals", metavar="N", default=str(deals), show_default=True, help="Deals for each pair.")
    @click.option(
        "--out", metavar="DIR", help="Keep the games here; the same command then resumes or extends."
    )
    @contest_options
    @click.option("--scheduler", metavar="ADDRESS", help="Play the deals on this Dask cluster.")
    @field_options(rule_fields)
    @seed_option
    @threads_option
    @json_option
    @csv_option
    def tournament(players: tuple[str, ...], **flags: Any) -> None:
        check_one_format(flags)
        get_ready(flags, fresh=flags["out"] is None)
        # When a scheduler goes away, Dask logs tracebacks beside our own message.
        logging.getLogger("distributed.client").addFilter(lambda record: not record.exc_info)
        options = {name: flags[name] for name in ("deals", "out", "scheduler", "move_time")}
        try:
            with progress_line(tr("Playing")) as progress:
                result = play(
                    players, progress=progress, **options, **rules_from(flags, players), **budget_from(flags)
                )
        except KeyboardInterrupt:
            if flags["out"]:
                note = tr("The finished games are kept, and the same command goes on from there.")
                click.echo(f"\n{note}", err=True, nl=False)
            raise
        _show(result, flags)
        if flags["records"]:
            result.save_records(flags["records"])

    return tournament


def _figure(value: float, ci95: float, digits: int) -> str:
    return number(value, f"+.{digits}f") + " ± " + number(ci95, f".{digits}f")


def _show(result: Tournament, flags: dict[str, Any]) -> None:
    margins = result.margins()
    if flags["as_json"]:
        print_json(result.to_dict())
    elif flags["as_csv"]:
        table = CsvTable(["player", "rating", "ci95", *(f"against {name}" for name in margins)])
        for rating in result.players:
            against = {f"against {name}": margin for name, (margin, _) in margins[rating.player].items()}
            table.add(rating._asdict() | against)
    else:
        screen, places = Screen(), [str(place) for place in range(1, len(margins) + 1)]
        screen.verbatim(result.summary, "bold")
        screen.say()
        rows = [
            [place, name, _figure(rating, ci95, 3)]
            + [_figure(*margins[name][other], 2) if other != name else "" for other in margins]
            for place, (name, rating, ci95) in zip(places, result.players, strict=True)
        ]
        screen.table(
            ["", tr("Player"), tr("Rating"), *(tr("Against {place}", place=place) for place in places)],
            rows,
            left=2,
        )
        screen.say()
        screen.verbatim(tr("Rules: {rules}. Seed: {seed}.", rules=result.rules, seed=result.seed))
