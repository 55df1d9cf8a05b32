"""`kiebitz fipsen`: the questions about one hand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from kiebitz import fipsen as game
from kiebitz.compute.work import BudgetOptions
from kiebitz.fipsen.declaration import FIPSEN
from kiebitz.results import Json
from kiebitz_cli.batch import Question, answer
from kiebitz_cli.fipsen import text, tools
from kiebitz_cli.fipsen.fields import METHOD_FIELD, RULE_FIELDS
from kiebitz_cli.fipsen.play import play
from kiebitz_cli.fipsen.records import record_options, review, with_record
from kiebitz_cli.options import (
    Field,
    batch_options,
    budget_options,
    field_options,
    threads_option,
)
from kiebitz_cli.records.leaks import leaks_command

_HAND = Field("hand", "CARDS", 'Your five cards, such as "AS KS 9S AH 7C".')
_SEAT = Field("seat", "SEAT", "Your seat: 1 (forehand) to 4 (dealer).")
_CONTRACT = Field("contract", "CONTRACT", 'Such as 3, "4 hand", "2 hand ruten" or kieker.')
_TRUMP = Field("trump", "S|H|C|D", "The trump suit.")
_AUCTION = Field("auction", "CALLS", 'The calls so far: "2, 2 ruten, hold" or "1:2, 2:3, 1:hold".', True)
_PLAYS = Field("plays", "CARDS", "Every card played so far, in order.", True)
_SETTING = ("hand", "seat", "auction", "first_lead", "option_ranking")

_ODDS = (
    _HAND,
    _SEAT._replace(help=f"{_SEAT.help} [default: all four]"),
    _CONTRACT._replace(help=f"State this one first. {_CONTRACT.help}"),
    _TRUMP._replace(help="The trumps of that contract."),
    _AUCTION,
    *RULE_FIELDS,
    METHOD_FIELD,
)
_BID = (_HAND, _SEAT, _AUCTION, *RULE_FIELDS, METHOD_FIELD)
_DISCARD = (
    _HAND._replace(help="Your five cards as dealt."),
    Field(
        "skat",
        "CARDS",
        "The two cards that you took up; five for a Kieker. Without it: should you take them?",
    ),
    _SEAT,
    _CONTRACT._replace(help='Such as 3, "4 ruten" or kieker. Not needed with the whole auction.'),
    _AUCTION,
    *RULE_FIELDS,
    METHOD_FIELD,
)
_ANALYZE = (
    _HAND._replace(help="Your cards, with or without those that you have played."),
    _SEAT,
    Field("declarer", "SEAT", "The declarer's seat."),
    _CONTRACT,
    _TRUMP,
    _PLAYS,
    Field("discard", "CARDS", "What you put away, if you are the declarer.", True),
    _AUCTION,
    Field("move", "MOVE", "A card, stop or durch, to compare with the best."),
    *RULE_FIELDS,
    METHOD_FIELD,
)
_SOLVE = (
    Field("hands", "HANDS", "Four hands from seat 1, with / between them."),
    _TRUMP,
    _SEAT._replace(help="The declarer's seat: 1 (forehand) to 4 (dealer)."),
    _CONTRACT,
    _PLAYS,
    *RULE_FIELDS,
)
_SCORE = (_CONTRACT, Field("tricks", "N", "The declarer's tricks, 0 to 5."))

_all_option = click.option(
    "--all", "show_all", is_flag=True, help="List every choice, not just the leading ones."
)


@click.group(commands=[review, play, leaks_command(FIPSEN), *tools.COMMANDS])
def fipsen() -> None:
    """Fipsen: a hand's odds, what to bid, what to put away and what to play.

    \b
    Try:
      kiebitz fipsen odds --hand "AS KS 9S AH 7C" --seat 1
      kiebitz fipsen bid --hand "AS KS 9S AH 7C" --seat 2 --auction "2"
    """


def _answer(
    ask: Callable[..., Any],
    fields: Sequence[Field],
    show: Callable[..., None],
    columns: Sequence[str],
    flags: dict[str, Any],
) -> None:
    """Run a command. A field that is not given reaches the library as None, which knows if it is needed."""

    def with_all_fields(given: Json, budget: BudgetOptions) -> Any:
        arguments = {field.name: given.get(field.name) for field in fields}
        return ask(**arguments, notation=flags["notation"], **(budget if "samples" in flags else {}))

    if "show_all" in flags:
        show = partial(show, show_all=flags["show_all"])
    answer(Question(fields, with_all_fields, show, columns), flags)


@fipsen.command(short_help="Every contract's chance and expected score.")
@field_options(_ODDS)
@_all_option
@budget_options
@batch_options
def odds(**flags: Any) -> None:
    """What is this hand worth? Every contract's chance and expected score, and what to call.

    \b
      kiebitz fipsen odds --hand "AS KS 9S AH 7C" --seat 1
      kiebitz fipsen odds --hand "AS KS 9S AH 7C" --contract "4 hand" --trump S
    """

    def ask(seat: str | None, **question: Any) -> Any:
        return game.odds_by_seat(**question) if seat is None else game.odds(seat=seat, **question)

    columns = (*_SETTING, "best", "trump", "make", "ci95", "score", "limit", "summary", "call")
    _answer(ask, _ODDS, text.show_odds, columns, flags)


@fipsen.command(short_help="Pass, hold or raise?")
@field_options(_BID)
@_all_option
@budget_options
@batch_options
def bid(**flags: Any) -> None:
    """Pass, hold or raise, given the calls so far?

    \b
      kiebitz fipsen bid --hand "AS KS 9S AH 7C" --seat 1
      kiebitz fipsen bid --hand "AS KS 9S AH 7C" --seat 1 --auction "2, 3"
    """
    _answer(game.bid, _BID, text.show_bid, (*_SETTING, "best", "value", "ci95", "limit", "summary"), flags)


@fipsen.command(short_help="Skat or Hand, what to put away, and which trumps.")
@field_options(_DISCARD)
@_all_option
@budget_options
@batch_options
def discard(**flags: Any) -> None:
    """Should I take the skat? What should I put away, and which trumps should I name?

    \b
      kiebitz fipsen discard --hand "AS KS 9S AH 7C" --auction "3, pass, pass, pass"
      kiebitz fipsen discard --hand "AS KS 9S AH 7C" --skat "QS 8H" --seat 1 --contract 4
    """
    best = [f"best_{key}" for key in ("discard", "trump", "make", "ci95", "score", "contract")]
    _answer(
        game.discard, _DISCARD, text.show_discard, (*_SETTING, "skat", "contract", *best, "take_skat"), flags
    )


@fipsen.command(short_help="Which card to play, or whether to risk Durch.")
@field_options(_ANALYZE)
@record_options
@budget_options
@batch_options
def analyze(**flags: Any) -> None:
    """Which card should I play? Or, with the bid made: stop, or play on for Durch?

    \b
      kiebitz fipsen analyze --hand "AS KS 9S AH 7C" --seat 2 --declarer 2 \\
          --contract "3 hand" --trump S --plays "KC"
    """
    columns = (
        *_SETTING,
        "declarer",
        "contract",
        "trump",
        "plays",
        "best",
        "make",
        "ci95",
        "score",
        "summary",
    )
    _answer(game.analyze, _ANALYZE, text.show_analysis, columns, with_record(flags, _ANALYZE))


@fipsen.command(short_help="Best play with all cards face up.")
@field_options(_SOLVE)
@threads_option
@batch_options
def solve(**flags: Any) -> None:
    """How many tricks does the declarer take with all cards face up?

    \b
      kiebitz fipsen solve --trump S --seat 1 --hands \\
          "AS KS 9S AH 7C / QS 8S KH 9H AC / JS QH 7H KC 9C / TS JH QC 8C 7D"
    """
    columns = ("hands", "trump", "seat", "contract", "plays", "first_lead", "tricks", "made", "line")
    _answer(game.solve, _SOLVE, text.show_solution, columns, flags)


@fipsen.command(short_help="What a contract scores.")
@field_options(_SCORE)
@batch_options
def score(**flags: Any) -> None:
    """What does a contract score? A late Durch is written like an announced one.

    \b
      kiebitz fipsen score --contract "3 hand durch" --tricks 5
    """

    def ask(contract: str, tricks: str, notation: str) -> game.Score:
        return game.score(contract, tricks)

    _answer(ask, _SCORE, text.show_summary, ("contract", "tricks", "score", "made"), flags)
