"""Asking every case of a what-if: all of them quickly, and the close calls again."""

from dataclasses import replace

from kiebitz.compute.cores import all_cores
from kiebitz.compute.work import Budget, map_all
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.figures import best_of_each_kind, verdict_of
from kiebitz.schnapsen.advice.inquiry import Inquiry
from kiebitz.schnapsen.advice.what_if.answer import Case, WhatIf
from kiebitz.schnapsen.advice.what_if.changes import Change, changes_of
from kiebitz.schnapsen.game.position import Position

_QUICK_SAMPLES = 768
_MOST_AGAIN, _MOST_SOLVED = 16, 1  # beside the position itself; at trick 4 a close call takes seconds
_SURE = 1.5  # times its errors


def _case(change: Change, budget: Budget) -> Case:
    position = change.position
    valued = Inquiry(position, position.legal_moves(), None, "auto", budget, brief=True).valued
    close, keep_open = best_of_each_kind(valued)
    assert close and keep_open
    return Case(
        change=change.fields,
        verdict=verdict_of(valued),
        best=valued[0].move,
        margin=rounded(close.utility - keep_open.utility),
        ci95=rounded(close.error_against(keep_open)),
        model_error=rounded(close.model_error_against(keep_open)),
        samples=budget.samples,
        at=change.at,
    )


def _close_calls(cases: list[Case], most: int) -> list[int]:
    """The places of the cases that a larger sample may turn. Where both moves are sure, none does."""
    unsure = [n for n, case in enumerate(cases) if abs(case.margin) < _SURE * (case.ci95 + case.model_error)]
    return sorted(
        unsure, key=lambda n: abs(abs(cases[n].margin) - cases[n].model_error) / (cases[n].ci95 or 1)
    )[:most]


def weigh(position: Position, vary: str, budget: Budget) -> WhatIf:
    changes, itself = changes_of(position, vary), Change(("", ""), {}, position)
    own = next(
        (n for n, change in enumerate(changes) if change.position == replace(position, notes=())), None
    )
    if own is None:
        changes, own = [*changes, itself], len(changes)
    seconds = budget.time and budget.time * min(budget.threads or all_cores(), len(changes)) / len(changes)

    def ask(places: list[int], samples: int | None, part: Budget) -> list[Case]:
        def one(place: int) -> Case:
            return _case(changes[place], Budget(samples, seconds, budget.seed, budget.threads))

        return map_all(one, places, part)

    places = list(range(len(changes)))
    if budget.samples or budget.time:
        cases = ask(places, budget.samples, budget)
    else:
        cases = ask(places, _QUICK_SAMPLES, budget.part(0, 0.6))
        calls = _close_calls(cases, _MOST_SOLVED if position.trick_number == 4 else _MOST_AGAIN)
        again = list(dict.fromkeys([own, *calls]))
        for place, case in zip(again, ask(again, None, budget.part(0.6, 1)), strict=True):
            cases[place] = case
    varied = (case for change, case in zip(changes, cases, strict=True) if change is not itself)
    return WhatIf(position, vary, cases[own], tuple(varied))
