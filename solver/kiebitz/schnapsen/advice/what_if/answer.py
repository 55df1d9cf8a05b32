"""The answer of `what_if`, and its turning points in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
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


def _runs(cases: Sequence[Case], *verdicts: str) -> list[str]:
    """The stretches of counts with one of these verdicts."""
    runs = (list(run) for wanted, run in groupby(cases, lambda case: case.verdict in verdicts) if wanted)
    return [joined(list(dict.fromkeys((run[0].at[1], run[-1].at[1]))), "–") for run in runs]


def _on_counts(cases: Sequence[Case], mine: bool) -> list[str]:
    closing, staying, level = _runs(cases, "close"), _runs(cases, "open"), _runs(cases, "either", "unclear")
    verdicts = [case.verdict for case in cases]
    if not closing:
        first = say("close_at_no_count", "At no count is closing clearly right.")
    elif not staying and not level:
        first = say("close_at_any_count", "Close at any count.")
    elif mine and staying and "open" not in verdicts[verdicts.index("close") :]:
        first = say(
            "close_from", "Close from {points} points on.", points=cases[verdicts.index("close")].at[1]
        )
    elif mine:
        first = say("close_with", "Close with {points} points.", points=listed(closing, "or"))
    else:
        first = say(
            "close_while", "Close while the opponent has {points} points.", points=listed(closing, "or")
        )
    return [
        first,
        say("open_at_counts", "Keep the stock open at {points}.", points=listed(staying)) if staying else "",
        say("level_at_counts", "Neither is clearly better at {points}.", points=listed(level))
        if level
        else "",
    ]


def _whenever(cases: Sequence[Case], verdict: str) -> str:
    """The whole rows and columns of the scores that have this verdict."""
    needs = []
    for side in (0, 1):
        lines = dict.fromkeys(case.at[side] for case in cases)
        needs.append(
            [n for n in lines if all(case.verdict == verdict for case in cases if case.at[side] == n)]
        )
    parts = [tr("you need {needs}", needs=listed(needs[0], "or"))] if needs[0] else []
    parts += [tr("the opponent needs {needs}", needs=listed(needs[1], "or"))] if needs[1] else []
    return joined(parts, "; ")


def _on_scores(cases: Sequence[Case]) -> list[str]:
    closing, staying = (sum(case.verdict == verdict for case in cases) for verdict in _CLEAR)
    if closing == len(cases):
        return [say("close_at_any_score", "Close at any match score.")]
    if staying == len(cases):
        return [say("open_at_any_score", "Keep the stock open at any match score.")]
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
            now = say("as_it_is", "As things are, play {move}.", move=self.best)
        else:
            now = say("as_it_is_level", "As things are, it is a close call: play {move}.", move=self.best)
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
