"""The `kiebitz stats` commands."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from kiebitz import study
from kiebitz.compute.work import DEFAULT_SEED
from kiebitz.fipsen.questions import OPPONENTS
from kiebitz.fipsen.questions import RULE_FIELDS as FIPSEN_RULES
from kiebitz.language import ENGLISH, current, tr, trn
from kiebitz.reading.fields import Field
from kiebitz.schnapsen.fields import RULE_FIELDS as SCHNAPSEN_RULES
from kiebitz.study.settings import GAMES, player_names
from kiebitz_cli.formats import print_json
from kiebitz_cli.help import GroupedCommand
from kiebitz_cli.options import (
    Command,
    field_options,
    json_option,
    seed_option,
    threads_option,
    together,
)
from kiebitz_cli.terminal import Screen, progress_line

_OPPONENTS = OPPONENTS.but(help=OPPONENTS.help.replace("honest]", "as in the folder, or else honest]"))


@click.group()
def stats() -> None:
    """Play and analyse many deals, and put each game's folk wisdom to the test.

    A study is a folder of Parquet tables with an HTML report. The same command resumes one that was
    interrupted, and a larger --deals extends it.

    \b
    Try:
      kiebitz stats schnapsen --out schnapsen-study
      kiebitz stats fipsen --deals 50000 --out fipsen-study
    """


stats.command_class = GroupedCommand


def _study_options(game: str, rules: Sequence[Field]) -> Callable[[Command], Command]:
    return together(
        click.option(
            "--out", metavar="DIR", required=True, help="The study's folder: new, empty, or the same study."
        ),
        click.option("--deals", metavar="N", help=f"Deals to have in all. [default: {GAMES[game].default}]"),
        click.option(
            "--players",
            type=click.Choice(player_names(game), case_sensitive=False),
            help="Who plays. [default: those who began the folder, or else network]",
        ),
        seed_option,
        threads_option,
        click.option("--scheduler", metavar="ADDRESS", help="Play the deals on this Dask cluster."),
        field_options(rules),
        json_option,
    )


@stats.command(short_help="Leads, discards, marriages and closing.")
@_study_options("schnapsen", SCHNAPSEN_RULES)
@click.option(
    "--weights",
    metavar="NAME",
    help="The network. [default: that which began the folder, or else the newest]",
)
def schnapsen(**flags: Any) -> None:
    """Study Schnapsen: what to lead and throw, what a marriage is worth, and when to close."""
    _run("schnapsen", **flags)


@stats.command(short_help="Bidding, options, luck and skill.")
@_study_options("fipsen", FIPSEN_RULES)
@field_options([_OPPONENTS])
def fipsen(**flags: Any) -> None:
    """Study Fipsen: what to bid, when the options pay, and how much is luck."""
    _run("fipsen", **flags)


def _run(game: str, as_json: bool, **flags: Any) -> None:
    # When a scheduler goes away, Dask logs tracebacks beside our own message.
    logging.getLogger("distributed.client").addFilter(lambda record: not record.exc_info)
    try:
        _show(*_play_and_report(game, **flags), as_json)
    except KeyboardInterrupt:
        click.echo(
            "\n" + tr("The finished deals are kept, and the same command goes on from there."),
            err=True,
            nl=False,
        )
        raise


def _play_and_report(game: str, seed: Any, threads: Any, **options: Any) -> tuple[study.Study, Path]:
    with progress_line(tr("Playing deals")) as progress:
        seed = DEFAULT_SEED if seed is None else seed
        done = study.run(game, seed=seed, threads=threads, progress=progress, **options)
    with progress_line(tr("Testing the claims")) as progress:
        done.findings(threads=threads, progress=progress)
    return done, done.write_report()


def _show(done: study.Study, report: Path, as_json: bool) -> None:
    if as_json:
        facts = {
            "game": done.game,
            "deals": len(done),
            "seed": done.seed,
            "players": done.players,
            **({"weights": done.weights} if done.weights else {"opponents": done.opponents}),
            **done.rules.to_dict(),
        }
        findings = [finding.to_dict() for finding in done.findings()]
        print_json(facts | {"report": str(report), "findings": findings})
        return
    screen = Screen()
    facts = {"game": done.game.title(), "rules": done.rules}
    screen.say(
        trn("{game}, {n:,} deal. Rules: {rules}.", "{game}, {n:,} deals. Rules: {rules}.", len(done), **facts)
    )
    if current() != ENGLISH:
        screen.say(tr("The findings and the report are in English."))
    for finding in done.findings():
        screen.say()
        screen.say(finding.claim, "bold")
        screen.say(finding.answer)
    screen.say()
    screen.verbatim(tr("Reasons, plots and tables: {file}", file=report), "bold")
