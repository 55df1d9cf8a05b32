"""`kiebitz fipsen` beyond one hand: the arena, the probe of a bidder, and the cheat sheet."""

from collections.abc import Sequence
from typing import Any

import click

from kiebitz import fipsen as game
from kiebitz.compute.work import BudgetOptions
from kiebitz.fipsen.game.opponents import HONEST, Opponents
from kiebitz.fipsen.play.arena import CARD_PLAYERS
from kiebitz.fipsen.play.exploitability import DEALS, EXAMPLES
from kiebitz.fipsen.policy.networks import KINDS
from kiebitz.fipsen.questions import METHOD, OPPONENTS, RULE_FIELDS
from kiebitz.fipsen.reading.fields import read
from kiebitz.language import tr
from kiebitz.results import Json
from kiebitz_cli.contests import contest_options, get_ready, tournament_command
from kiebitz_cli.formats import print_json
from kiebitz_cli.help import command
from kiebitz_cli.options import (
    budget_from,
    budget_options,
    field_options,
    json_option,
    threads_option,
)
from kiebitz_cli.terminal import Screen, progress_line

_TOURNAMENT = """Let every player sit alone among three of every other, on the same deals, and rate them.

Players are named as for arena. A rating is in points a deal above the average of the field.

\b
  kiebitz fipsen tournament network table winners --out league
"""


def _rules_in(flags: dict[str, Any], players: Sequence[str]) -> Json:
    return {field.name: flags[field.name] for field in RULE_FIELDS}


def _report(result: game.Duel | game.Exploitability, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        Screen().say(result.summary, "bold")
        Screen().say(tr("Rules: {rules}.", rules=result.rules))


@command(short_help="Compare two players over the same deals.")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option("--deals", metavar="N", default="1000", show_default=True, help="Deals to play.")
@click.option("--others", metavar="PLAYER", default="table", show_default=True, help="The other three.")
@click.option(
    "--cards",
    metavar="|".join(CARD_PLAYERS),
    help="Let this player play all cards, to compare the bidding alone.",
)
@contest_options
@field_options((*RULE_FIELDS, METHOD))
@budget_options
@json_option
def arena(first: str, second: str, deals: str, **flags: Any) -> None:
    """Compare two players, A and B, in the same seat on the same deals.

    network bids and plays by self-play's networks. table bids from the shipped table, winners counts its winners,
    and adviser asks the `bid` command; those three search for their cards. honest, timid and bold bid like
    people. advice follows every hint. Your own player is module:Class or file.py:Class. --method, --samples and
    --time are for each piece of advice.

    \b
      kiebitz fipsen arena network table --deals 10000
    """
    get_ready(flags)
    names = (
        "others",
        "cards",
        "move_time",
        "records",
        *(field.name for field in (*RULE_FIELDS, METHOD)),
    )
    with progress_line(tr("Deals")) as progress:
        budget: BudgetOptions = {**budget_from(flags), "progress": progress}
        duel = game.arena(first, second, deals, **{name: flags[name] for name in names}, **budget)
    _report(duel, flags["as_json"])


@command(short_help="What a best response gains against a bidder.")
@click.option(
    "--bidder", metavar="|".join(KINDS), default="network", show_default=True, help="The bidder to probe."
)
@click.option("--deals", metavar="N", default=str(DEALS), show_default=True, help="Fresh deals to judge on.")
@click.option(
    "--examples", metavar="N", default=str(EXAMPLES), show_default=True, help="Decisions to learn from."
)
@click.option("--weights", metavar="FILE", help="A bidding network of your own.")
@click.option("--seed", metavar="N", default="0", show_default=True, help="For the training and the deals.")
@field_options(RULE_FIELDS)
@threads_option
@json_option
def exploitability(as_json: bool, **flags: Any) -> None:
    """Train one seat's bidding against three of a bidder, and see what it gains. It takes a minute or two.

    \b
      kiebitz fipsen exploitability --bidder table
    """
    with progress_line(tr("Training")) as progress:
        result = game.exploitability(**flags, progress=progress)
    _report(result, as_json)


@command(short_help="One printable page for the table.")
@click.option(
    "--out",
    metavar="FILE",
    default="fipsen-cheatsheet.pdf",
    show_default=True,
    help="A .pdf, .svg, .png or .html file.",
)
@field_options((OPPONENTS, *RULE_FIELDS))
def cheatsheet(out: str, first_lead: str | None, option_ranking: str | None, opponents: str | None) -> None:
    """Write one A4 page: the pack, bids, scores, break-even odds, and ten bidding rules.

    The rules for other opponents than honest ones are worked out afresh, which takes some seconds.
    """
    from kiebitz.study.fipsen.cheatsheet import write_cheatsheet

    rules = game.Rules.parse(first_lead, option_ranking)
    write_cheatsheet(out, rules, read("opponents", Opponents.parse, opponents or HONEST))
    Screen().verbatim(tr("Wrote {file}. Rules: {rules}.", file=out, rules=rules))


tournament = tournament_command(game.tournament, RULE_FIELDS, _rules_in, 1000, _TOURNAMENT)
