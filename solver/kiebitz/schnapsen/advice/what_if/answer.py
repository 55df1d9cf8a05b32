"""The answer of `what_if`, and its turning points in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any

from kiebitz.language import joined, say, sayn, tr
from kiebitz.results import SUMMARY, Json, Keyed, Part, Result, Summary, listed
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CLEAR = ("close", "open")


@dataclass(frozen=True)
class Case(Keyed):
    """`change` holds the fields that differ, and `margin` is the best close's lead over the best open move.

    Asking `should_close` with those fields, the same seed and these `samples` gives the same figures. `at` is the
    row and the column in the picture: the count; your need and the opponent's; or your card and the other.
    """

    change: dict[str, Any]
    verdict: str
    best: Move
    margin: float
    ci95: float
    model_error: float
    samples: int | None
    at: tuple[str, str]

    @property
    def leaning(self) -> str:
        """`close` or `open` if that is ahead, be it only within the model's error; else nothing."""
        if self.verdict in _CLEAR:
            return self.verdict
        if self.verdict == "either" or abs(self.margin) <= self.ci95:
            return ""
        return "close" if self.margin > 0 else "open"


def stretches(cases: Sequence[Case]) -> list[tuple[str, list[Case]]]:
    """Neighbouring counts with one verdict, or with none. Close calls that lean the same way do not end a stretch."""
    kinds = [case.verdict if case.verdict in _CLEAR else "" for case in cases]
    for start, end in pairwise([place for place, kind in enumerate(kinds) if kind]):
        if kinds[start] == kinds[end] and all(case.leaning in (kinds[end], "") for case in cases[start:end]):
            kinds[start:end] = [kinds[end]] * (end - start)
    runs = groupby(zip(kinds, cases, strict=True), lambda pair: pair[0])
    return [(kind, [case for _, case in run]) for kind, run in runs]


def _on_close_calls(cases: Sequence[Case]) -> str:
    """Of the cases that a sentence has counted for one side."""
    if not (unsure := sum(case.verdict not in _CLEAR for case in cases)):
        return ""
    return sayn(
        "cases_in_doubt",
        "In {n} of these cases the lead is within the error of the values.",
        "In {n} of these cases the lead is within the error of the values.",
        unsure,
    )


def _on_counts(cases: Sequence[Case], mine: bool) -> list[str]:
    runs = stretches(cases)
    closing, staying, level = (
        [
            joined(list(dict.fromkeys((run[0].at[1], run[-1].at[1]))), "–")
            for kind, run in runs
            if kind == wanted
        ]
        for wanted in (*_CLEAR, "")
    )
    clear = [(kind, run) for kind, run in runs if kind]
    if not closing:
        first = say("close_at_no_count", "At no count is closing clearly right.")
    elif not staying and not level:
        first = say("close_at_any_count", "Close at any count.")
    elif mine and len(closing) == 1 and clear[-1][0] == "close":
        first = say("close_from", "Close from {points} points on.", points=clear[-1][1][0].at[1])
    elif mine:
        first = say("close_with", "Close with {points} points.", points=listed(closing, "or"))
    else:
        first = say(
            "close_while", "Close while the opponent has {points} points.", points=listed(closing, "or")
        )
    return [
        first,
        say("open_at_counts", "Keep the stock open at {points}.", points=listed(staying)) if staying else "",
        _on_close_calls([case for _, run in clear for case in run]),
        say("level_at_counts", "Neither is clearly better at {points}.", points=listed(level))
        if level
        else "",
    ]


def _whenever(cases: Sequence[Case], leaning: str) -> str:
    """The whole rows and columns of the scores that lean this way."""
    mine, theirs = (
        [
            need
            for need in dict.fromkeys(case.at[side] for case in cases)
            if all(case.leaning == leaning for case in cases if case.at[side] == need)
        ]
        for side in (0, 1)
    )
    parts = [tr("you need {needs}", needs=listed(mine, "or"))] if mine else []
    parts += [tr("the opponent needs {needs}", needs=listed(theirs, "or"))] if theirs else []
    return joined(parts, "; ")


def _on_scores(cases: Sequence[Case]) -> list[str]:
    closing, staying = (sum(case.leaning == verdict for case in cases) for verdict in _CLEAR)
    doubt = _on_close_calls([case for case in cases if case.leaning])
    if closing == len(cases):
        return [say("close_at_any_score", "Close at any match score."), doubt]
    if staying == len(cases):
        return [say("open_at_any_score", "Keep the stock open at any match score."), doubt]
    to_close, to_stay = (_whenever(cases, verdict) for verdict in _CLEAR)
    return [
        say(
            "close_at_scores",
            "Close at {closing} of {scores} match scores, and keep the stock open at {staying}.",
            closing=closing,
            staying=staying,
            scores=len(cases),
        ),
        say("close_whenever", "Always close when: {needs}.", needs=to_close) if to_close else "",
        say("open_whenever", "Never close when: {needs}.", needs=to_stay) if to_stay else "",
        doubt,
    ]


def _on_cards(cases: Sequence[Case], turning: Sequence[Case]) -> list[str]:
    if not turning:
        return [say("no_card_turns", "No single card clearly turns the verdict.")]
    cards = dict(zip(("mine", "other"), turning[0].at, strict=True))
    if turning[0].verdict == "close":
        first = say("card_turns_to_close", "With {other} in place of your {mine}, close.", **cards)
    else:
        first = say(
            "card_turns_to_open", "With {other} in place of your {mine}, keep the stock open.", **cards
        )
    count = sayn(
        "cards_that_turn",
        "{n} of {changes} changes of one card turns the verdict.",
        "{n} of {changes} changes of one card turn the verdict.",
        len(turning),
        changes=len(cases),
    )
    return [first, count]


@dataclass(frozen=True)
class WhatIf(Result):
    """The verdict on a position as it is, and the `cases` in which the fact to `vary` is another."""

    position: Position
    vary: str
    own: Case
    cases: tuple[Case, ...]

    KEYS = (
        "vary",
        Part(Case, lambda answer: answer.own, ("verdict", "best", "margin", "ci95", "model_error")),
        SUMMARY,
        "axes",
        "cases",
        "position",
    )

    @property
    def verdict(self) -> str:
        return self.own.verdict

    @property
    def best(self) -> Move:
        return self.own.best

    @property
    def turning(self) -> list[Case]:
        """The cases with a clear verdict other than the position's own, the clearest first."""
        others = (case for case in self.cases if case.verdict in _CLEAR and case.verdict != self.verdict)
        return sorted(others, key=lambda case: -abs(case.margin))

    @property
    def summary(self) -> Summary:
        if self.vary == "score":
            said = _on_scores(self.cases)
        elif self.vary == "cards":
            said = _on_cards(self.cases, self.turning)
        else:
            said = _on_counts(self.cases, mine=self.vary == "points")
        if self.verdict in _CLEAR:
            now = say("as_it_is", "As things are, the best move is {move}.", move=self.best)
        else:
            now = say(
                "as_it_is_level",
                "As things are, it is a close call, and the best bet is {move}.",
                move=self.best,
            )
        return Summary.of(*said, now)

    @property
    def axes(self) -> tuple[str, str]:
        """What the rows and the columns of the picture stand for."""
        return {
            "points": ("", tr("Your points")),
            "opp-points": ("", tr("Opponent's points")),
            "score": (tr("You need"), tr("The opponent needs")),
            "cards": (tr("Your card"), tr("The card in its place")),
        }[self.vary]

    def _table(self) -> list[Json]:
        return [
            {name: value for name, value in case.to_dict().items() if name != "at"} for case in self.cases
        ]

    def plot(self) -> "Figure":
        """What closing gains in each case, as a curve or a grid."""
        from kiebitz.schnapsen.advice.what_if.drawing import figure_of

        return figure_of(self.to_dict())

    def _repr_html_(self) -> str:
        from kiebitz.schnapsen.advice.drawing import inline_svg

        return f"<p>{escape(self.summary)}</p>{inline_svg(self.plot())}"
