"""The `leaks` command of both games."""

from collections.abc import Sequence
from typing import Any

import click

from kiebitz.declarations import Game
from kiebitz.language import number, tr
from kiebitz.reading.fields import Field
from kiebitz.records.leaks import Leak, Leaks
from kiebitz.records.rating import PerDeal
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
from kiebitz_cli.records.text import phase_in_words
from kiebitz_cli.terminal import Screen, progress_line

_COLUMNS = ("kind", "title", "decisions", "loss_per_deal", "ci95", "advice")
_EXPLAINED = 3  # leaks get their advice and examples in text


def leaks_command(game: Game, fields: Sequence[Field] = ()) -> click.Command:
    @command("leaks", short_help="What do I keep getting wrong? Losses by kind, and a rating.")
    @click.argument("paths", nargs=-1, type=click.Path(allow_dash=True, readable=False))
    @click.option(
        "--player", metavar="NAME", help="Whose decisions: a name in the records, or a side. [default: me]"
    )
    @field_options(fields)
    @budget_options
    @json_option
    @csv_option
    @out_option
    @notation_option
    def leaks(paths: tuple[str, ...], player: str | None, **flags: Any) -> None:
        """Add up what your decisions lose, by kind, over game records and folders of them.

        Without PATHS it takes your kept games, and first reviews those that lack a review. Each decision is
        judged on what you could see, so the rating does not depend on your cards.
        """
        check_one_format(flags)
        if flags["table_out"]:
            check_table_path(flags["table_out"])
        budget = budget_from(flags)
        if not paths and (player is not None or budget.keys() - {"threads"}):
            raise click.UsageError(
                tr(
                    "kept games are judged for you, with the default budget; --player, "
                    "--samples, --time and --seed go with record files"
                )
            )
        if (options := given(fields, flags)) and not paths:
            raise click.UsageError(tr("kept games are judged against the players that they really had"))
        with progress_line(tr("Reviewing")) as progress:
            if paths:
                found = game.leaks(
                    paths, player=player, notation=flags["notation"], **options, **budget, progress=progress
                )
            else:
                from kiebitz.keeping import Games

                games = Games()
                games.review_all(game.name, threads=budget.get("threads"), progress=progress)
                found = games.leaks(game.name)
        if flags["table_out"]:
            save_table(flags["table_out"], _COLUMNS, [leak.to_dict() for leak in found.leaks])
        if flags["as_json"]:
            print_json(found.to_dict())
        elif flags["as_csv"]:
            table = CsvTable(_COLUMNS)
            for leak in found.leaks:
                table.add(leak.to_dict())
        else:
            _show(Screen(flags["notation"]), found)

    return leaks


def _show(screen: Screen, found: Leaks) -> None:
    screen.say(found.summary.headline, "bold")
    if found.summary.details:
        screen.say(found.summary.details)
    if found.leaks:
        screen.say()
        rows = [
            (k.title, number(k.decisions, ","), str(PerDeal(k.loss_per_deal, k.ci95))) for k in found.leaks
        ]
        screen.table((tr("Leak"), tr("Decisions"), tr("Loss a deal")), rows)
    for leak in found.leaks[:_EXPLAINED]:
        _explain(screen, leak)
    if found.left_out:
        screen.say()
        screen.say(
            tr("Deals left out, as unfinished or without a choice to judge: {deals:,}.", deals=found.left_out)
        )


def _explain(screen: Screen, leak: Leak) -> None:
    screen.say()
    screen.say(leak.title, "bold")
    screen.say(leak.advice)
    for example in leak.examples:
        trick, phase = example["trick"], phase_in_words(example["phase"])
        facts = example | {
            "hand": example["position"]["hand"],
            "moment": tr("trick {number}", number=trick) if trick else phase,
        }
        screen.verbatim("  " + tr("{source}, deal {deal}, {moment}:", **facts))
        screen.say("    " + tr("With {hand}, {played} lost {loss:.2f}; {best} was better.", **facts))
        for reason in example["explanation"][:1]:
            screen.say(f"    {reason['text']}")
