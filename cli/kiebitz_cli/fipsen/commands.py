"""`kiebitz fipsen`: the questions about one hand."""

from dataclasses import replace
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.fipsen.advice.odds import odds_by_seat
from kiebitz.fipsen.questions import (
    ANALYZE,
    BID,
    DISCARD,
    ODDS,
    RULE_FIELDS,
    SCORE,
    SOLVE,
    VALUING,
)
from kiebitz.language import tr
from kiebitz.results import Json
from kiebitz_cli.batch import answer
from kiebitz_cli.brief import details_option, text_of
from kiebitz_cli.fipsen import brief, text
from kiebitz_cli.groups import LazyGroup, modules_in
from kiebitz_cli.help import GroupedCommand
from kiebitz_cli.options import out_option, question_options
from kiebitz_cli.records.reading import (
    read_record,
    record_options,
    refuse_beside_a_record,
    refuse_without_a_record,
)
from kiebitz_cli.terminal import note

_BESIDE_A_RECORD = ("seat", "move", *(field.name for field in (*RULE_FIELDS, *VALUING)))
_ELSEWHERE = {
    "records": ["review", "leaks", "dataset"],
    "play": ["play"],
    "tools": ["arena", "tournament", "exploitability", "cheatsheet"],
}
_all_option = click.option(
    "--all", "show_all", is_flag=True, help="List every choice, not just the leading ones."
)


@click.group(cls=LazyGroup, modules=modules_in(__package__, _ELSEWHERE))
def fipsen() -> None:
    """Fipsen: a hand's odds, what to bid, what to put away and what to play.

    \b
    Try:
      kiebitz fipsen odds --hand "AS KS 9S AH 7C" --seat 1
      kiebitz fipsen bid --hand "AS KS 9S AH 7C" --seat 2 --auction "2"
    """


fipsen.command_class = GroupedCommand


def _from_record(flags: dict[str, Any]) -> Json:
    """The arguments that `--record` gives: a `position`, and the `move` made in it."""
    if flags["record"] is None:
        refuse_without_a_record(("trick", "deal"))
        return {}
    from kiebitz.fipsen.declaration import FIPSEN

    refuse_beside_a_record(
        ["file", *(field.name for field in ANALYZE.fields if field.name not in _BESIDE_A_RECORD)]
    )
    record = read_record(FIPSEN, flags["record"], flags)
    turn = record.turn(**{name: flags[name] for name in ("deal", "trick", "seat")})
    view = turn.position
    if view.play is None:
        command = "bid" if view.phase == "auction" else "discard"
        raise KiebitzError(
            tr(
                "the record stops before the first trick; ask `kiebitz fipsen {command}` instead",
                command=command,
            )
        )
    trick = len(view.play.winners) + (view.phase == "play")
    note(
        tr(
            "Deal {deal}, trick {trick} of the record, from seat {seat}.",
            deal=turn.deal,
            trick=trick,
            seat=view.seat,
        )
    )
    named = flags["opponents"] or (record.opponents and view.opponents)
    return {"position": view, "move": flags["move"] or turn.played, "opponents": named}


@fipsen.command(short_help="Every contract's chance and expected score.")
@question_options(ODDS)
@_all_option
@details_option
@out_option
def odds(**flags: Any) -> None:
    """What is this hand worth? Every contract's chance and expected score, and what to call.

    \b
      kiebitz fipsen odds --hand "AS KS 9S AH 7C" --seat 1
      kiebitz fipsen odds --hand "AS KS 9S AH 7C" --contract "4 hand" --trump S
    """

    def ask(seat: str | None, **question: Any) -> Any:
        return odds_by_seat(**question) if seat is None else ODDS.ask(seat=seat, **question)

    four_seats = not any(flags[name] for name in ("seat", "file", "details", "show_all"))
    show = brief.show_seat if four_seats else text_of(brief.brief_odds, text.show_odds, flags)
    answer(replace(ODDS, ask=ask), flags, show)


@fipsen.command(short_help="Pass, hold or raise?")
@question_options(BID)
@_all_option
@details_option
@out_option
def bid(**flags: Any) -> None:
    """Pass, hold or raise, given the calls so far?

    \b
      kiebitz fipsen bid --hand "AS KS 9S AH 7C" --seat 1
      kiebitz fipsen bid --hand "AS KS 9S AH 7C" --seat 1 --auction "2, 3"
    """
    answer(BID, flags, text_of(brief.brief_bid, text.show_bid, flags))


@fipsen.command(short_help="Skat or Hand, what to put away, and which trumps.")
@question_options(DISCARD)
@_all_option
@details_option
@out_option
def discard(**flags: Any) -> None:
    """Should I take the skat? What should I put away, and which trumps should I name?

    \b
      kiebitz fipsen discard --hand "AS KS 9S AH 7C" --auction "3, pass, pass, pass"
      kiebitz fipsen discard --hand "AS KS 9S AH 7C" --skat "QS 8H" --seat 1 --contract 4
    """
    answer(DISCARD, flags, text_of(brief.brief_discard, text.show_discard, flags))


@fipsen.command(short_help="Which card to play, or whether to risk Durch.")
@question_options(ANALYZE)
@details_option
@record_options(
    "Take the position from a game record, where it stops.",
    "Your turn in this trick instead, or that of --seat.",
)
@out_option
def analyze(**flags: Any) -> None:
    """Which card should I play? Or, with the bid made: stop, or play on for Durch?

    \b
      kiebitz fipsen analyze --hand "AS KS 9S AH 7C" --seat 2 --declarer 2 \\
          --contract "3 hand" --trump S --plays "KC"
    """
    answer(ANALYZE, flags, text_of(brief.brief_analysis, text.show_analysis, flags), **_from_record(flags))


@fipsen.command(short_help="Best play with all cards face up.")
@question_options(SOLVE)
@out_option
def solve(**flags: Any) -> None:
    """How many tricks does the declarer take with all cards face up?

    \b
      kiebitz fipsen solve --trump S --seat 1 --hands \\
          "AS KS 9S AH 7C / QS 8S KH 9H AC / JS QH 7H KC 9C / TS JH QC 8C 7D"
    """
    answer(SOLVE, flags, text.show_solution)


@fipsen.command(short_help="What a contract scores.")
@question_options(SCORE)
@out_option
def score(**flags: Any) -> None:
    """What does a contract score? A late Durch is written like an announced one.

    \b
      kiebitz fipsen score --contract "3 hand durch" --tricks 5
    """
    answer(SCORE, flags, text.show_summary)
