"""The `kiebitz stats` commands."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from kiebitz import study
from kiebitz.results import counted
from kiebitz.study.settings import GAMES
from kiebitz.work import DEFAULT_SEED
from kiebitz_cli.fipsen import RULE_FIELDS as FIPSEN_RULES
from kiebitz_cli.formats import print_json
from kiebitz_cli.options import (
    Command,
    Field,
    field_options,
    json_option,
    seed_option,
    threads_option,
    together,
)
from kiebitz_cli.schnapsen_fields import RULE_FIELDS as SCHNAPSEN_RULES
from kiebitz_cli.terminal import Screen, progress_line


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


def _study_options(game: str, rules: Sequence[Field]) -> Callable[[Command], Command]:
    return together(
        click.option(
            "--out", metavar="DIR", required=True, help="The study's folder: new, empty, or the same study."
        ),
        click.option("--deals", metavar="N", help=f"Deals to have in all. [default: {GAMES[game].default}]"),
        seed_option,
        threads_option,
        click.option("--scheduler", metavar="ADDRESS", help="Play the deals on this Dask cluster."),
        field_options(rules),
        json_option,
    )


@stats.command(short_help="Leads, discards, marriages and closing.")
@_study_options("schnapsen", SCHNAPSEN_RULES)
def schnapsen(**flags: Any) -> None:
    """Study Schnapsen: what to lead and throw, what a marriage is worth, and when to close."""
    _run("schnapsen", **flags)


@stats.command(short_help="Bidding, options, luck and skill.")
@_study_options("fipsen", FIPSEN_RULES)
def fipsen(**flags: Any) -> None:
    """Study Fipsen: what to bid, when the options pay, and how much is luck."""
    _run("fipsen", **flags)


def _run(
    game: str, out: str, deals: str | None, seed: Any, threads: Any, as_json: bool, **options: Any
) -> None:
    try:
        with progress_line("Playing deals") as progress:
            seed = DEFAULT_SEED if seed is None else seed
            done = study.run(game, out, deals, seed=seed, threads=threads, progress=progress, **options)
        with progress_line("Testing the claims") as progress:
            findings = done.findings(threads=threads, progress=progress)
        report = done.write_report()
    except KeyboardInterrupt:
        click.echo(
            "\nStopped. The finished deals are kept, and the same command goes on from there.",
            err=True,
            nl=False,
        )
        raise
    if as_json:
        facts = {
            "game": game,
            "deals": len(done),
            "seed": done.seed,
            **done.rules.to_dict(),
            "report": str(report),
        }
        print_json(facts | {"findings": [finding.to_dict() for finding in findings]})
        return
    screen = Screen()
    screen.say(f"{game.title()}, {counted(len(done), 'deal')}. Rules: {done.rules}.")
    for finding in findings:
        screen.say()
        screen.say(finding.claim, "bold")
        screen.say(finding.answer)
    screen.say()
    screen.verbatim(f"Reasons, plots and tables: {report}", "bold")
