"""The short answers of `odds`, `bid`, `discard` and `analyze`."""

from collections.abc import Sequence
from typing import Any

from kiebitz.fipsen.advice.analyze import PlayAdvice
from kiebitz.fipsen.advice.bid import BidAdvice
from kiebitz.fipsen.advice.discard import DiscardAdvice
from kiebitz.fipsen.advice.odds import Odds
from kiebitz.fipsen.advice.skat import SkatAdvice
from kiebitz.fipsen.rules import Rules
from kiebitz.language import tr, trc
from kiebitz_cli.brief import COLUMNS, Brief, sentences
from kiebitz_cli.fipsen.text import if_it_stands, points, trumps_of
from kiebitz_cli.terminal import Screen

_LINES_A_SEAT = 3


def _brief(
    answer: Any,
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    pinned: Sequence[int],
    legend: str = "",
    left: int = 1,
) -> Brief:
    rules = answer.auction.rules
    return Brief(
        verdict=[answer.summary.headline],
        reasons=[*(reason.text for reason in answer.explanation), *sentences(answer.summary.details)],
        headings=headings,
        rows=rows,
        pinned=pinned,
        left=left,
        legend=[
            legend,
            tr("95% intervals.") if rows else "",
            tr("Seat {seat}, opponents: {opponents}.", seat=answer.seat, opponents=answer.opponents),
            tr("Rules: {rules}.", rules=rules) if rules != Rules() else "",
        ],
    )


def brief_odds(odds: Odds, show_all: bool) -> Brief:
    rated = odds.contracts if odds.contracts[0].worlds else ()
    rows = [
        [row.contract, trumps_of(row), str(row.chance), points(row.score, row.score_ci95)] for row in rated
    ]
    pinned = [place for place, row in enumerate(rated) if show_all or row in odds.asked[:1]]
    return _brief(
        odds,
        [tr("Contract"), trc("fipsen", "Trumps"), tr("Makes"), trc("points", "Score")],
        rows,
        pinned,
        left=2,
    )


def show_seat(screen: Screen, odds: Odds) -> None:
    """One of the four seats, which share the room of one answer."""
    said = [tr("Seat {seat}", seat=odds.seat) + ":", *sentences(odds.summary)]
    while len(said) > 2 and len(screen.wrapped(" ".join(said), COLUMNS)) > _LINES_A_SEAT:
        said.pop()
    screen.paragraph(" ".join(said), COLUMNS)


def brief_bid(advice: BidAdvice, show_all: bool) -> Brief:
    rows = [[call.call, points(call.value, call.ci95), if_it_stands(call)] for call in advice.calls]
    pinned = [
        place
        for place, call in enumerate(advice.calls)
        if show_all or call.call == "pass" or call is advice.tempting
    ]
    return _brief(
        advice,
        [tr("Call"), tr("Value"), trc("column", "If it stands")],
        rows,
        pinned,
        tr("Value: your lead over the others.") if rows else "",
    )


def brief_discard(advice: DiscardAdvice | SkatAdvice, show_all: bool) -> Brief:
    rated = advice.choices if advice.best.worlds else ()
    rows = [
        [row.contract if row.trump else row.name, trumps_of(row), points(row.score, row.score_ci95)]
        for row in rated
    ]
    headings = [tr("Contract"), trc("fipsen", "Trumps"), trc("points", "Score")]
    if isinstance(advice, DiscardAdvice):
        headings = [tr("Put away"), *headings]
        rows = [[" ".join(row.discard), *cells] for row, cells in zip(rated, rows, strict=True)]
    return _brief(advice, headings, rows, range(len(rows)) if show_all else (), left=len(headings) - 1)


def brief_analysis(advice: PlayAdvice) -> Brief:
    rows = [[move.move, points(move.score, move.score_ci95)] for move in advice.moves]
    pinned = [place for place, move in enumerate(advice.moves) if move == advice.move]
    return _brief(advice, [tr("Move"), tr("The declarer's score")], rows, pinned)
