"""Which figures each method asks for, and which of them stands in front."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kiebitz.compute.work import MAX_SAMPLES, Budget
from kiebitz.errors import blaming
from kiebitz.schnapsen.advice.answers import TIE
from kiebitz.schnapsen.advice.blind_values import (
    ROLLOUTS,
    by_equilibrium,
    by_rollouts,
    held_to_its_floor,
    mixture,
    prepare_for_endings,
    quick_ending,
)
from kiebitz.schnapsen.advice.figures import Valued, ranked
from kiebitz.schnapsen.advice.open_values import draws, has_floor, over_a_sample, over_all_worlds, with_floors
from kiebitz.schnapsen.beliefs.ranges import Belief, belief_of, ranges_of
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.equilibrium.ending import Ending, check_solvable, ending_of
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.match_equity import stakes_of
from kiebitz.schnapsen.values.sampling import DETERMINIZATION

_COLUMN_WORLDS, _COLUMN_SHARE = 512, 8  # for determinization beside the values: at most, and of `samples`
_COLUMN_FEWEST = 16


class Valuation(NamedTuple):
    """`valued` has the best move first. `plain` are the worlds of the floors, which the play does not weight."""

    valued: list[Valued]
    asked: Valued | None
    belief: Belief
    plain: Worlds
    floor_first: bool  # whether `auto` put the guaranteed values in front
    gap: float | None  # of the equilibrium, if one was solved

    @property
    def best(self) -> Valued:
        return self.valued[0]


def _merged(valued: Sequence[Valued], changed: Sequence[Valued]) -> list[Valued]:
    by_move = {v.move: v for v in changed}
    return [by_move.get(v.move, v) for v in valued]


class _Valuer:
    def __init__(self, position: Position, method: str, budget: Budget) -> None:
        if method == "equilibrium":
            with blaming("method"):
                check_solvable(position)
        self._position, self._method, self._budget = position, method, budget
        self._reads = method in ("auto", "equilibrium") if position.read_play is None else position.read_play
        self.belief = belief_of(position, self._reads)
        self._worlds = self.belief.worlds
        self.plain = Worlds(self._worlds.position) if self.belief.inference else self._worlds
        late = not position.stock_is_open or position.face_down == 1
        self.floor_first = method == "auto" and (
            not position.face_down or (late and not position.has_history)
        )
        self.gap: float | None = None

    def with_open_cards(self, valued: list[Valued]) -> list[Valued]:
        """`determinization` and `guaranteed`: exactly where that is possible."""
        position, budget, floors = self._position, self._budget, self._method != "determinization"
        few = len(self._worlds) <= (budget.samples or DETERMINIZATION.samples)
        sure = [floors and has_floor(position, v.move) for v in valued]
        whole = [
            v for v, floor in zip(valued, sure, strict=True) if few or floor or not draws(position, v.move)
        ]
        end = 1.0 if len(whole) == len(valued) else 0.05
        whole = over_all_worlds(self._worlds, whole, budget.part(0, end / 10 if floors else end))
        floored = with_floors(
            self.plain,
            [v for v in whole if floors and has_floor(position, v.move)],
            budget.part(end / 10, end),
        )
        whole = _merged(whole, [replace(v, method="guaranteed") for v in floored])
        rivals = [max(v.utility for v in whole), max(v.open_card_utility for v in whole)] if whole else []
        valued = _merged(valued, whole)
        rest = [v for v in valued if v.open_cards is None]
        return _merged(valued, over_a_sample(self._worlds, rest, rivals, budget.part(end, 1)))

    def blind(self, valued: list[Valued], columns: bool) -> list[Valued]:
        """`auto`, `rollout` and `equilibrium`."""
        position, budget = self._position, self._budget
        all_seen = not position.face_down and self._method != "rollout"
        if ending := None if all_seen else self._ending():
            prepare_for_endings(budget.threads)
        elif columns and not all_seen:
            ROLLOUTS.start(budget.threads)
        if columns or self.floor_first:
            valued = self._with_columns(valued, budget.part(0, 0.4))
        if all_seen:
            valued = [replace(v, method="guaranteed", blind=v.open_cards) for v in valued]
        elif ending:
            valued, self.gap = by_equilibrium(ending, valued, budget.part(0.4, 1))
        else:
            valued = by_rollouts(self._worlds, valued, budget.part(0.4, 1))
            if not columns and self._method == "auto" and not self.floor_first:
                valued = self._with_floors_that_matter(valued)
            valued = [held_to_its_floor(v, position, self.plain is self._worlds) for v in valued]
        if self.floor_first:
            valued = [replace(v, method="guaranteed") for v in valued]
        return valued

    def _ending(self) -> Ending | None:
        if self._method == "equilibrium":
            return ending_of(self._position, *ranges_of(self._position, self._reads))
        if self._method == "auto":
            return quick_ending(self._position, self._reads, self._budget.samples)
        return None

    def _with_columns(self, valued: list[Valued], budget: Budget) -> list[Valued]:
        """The figures beside the blind ones. A plain rollout has none, but explains a close by its open cards."""
        position = self._position
        if self._method == "rollout":
            closes = over_all_worlds(self._worlds, [v for v in valued if v.move.close], budget)
            return _merged(valued, [replace(v, open_cards=None) for v in closes])
        exact = over_all_worlds(
            self._worlds, [v for v in valued if has_floor(position, v.move)], budget.part(0, 0.1)
        )
        valued = _merged(valued, with_floors(self.plain, exact, budget.part(0.1, 0.6)))
        samples = budget.samples or MAX_SAMPLES
        size = min(_COLUMN_WORLDS, max(samples // _COLUMN_SHARE, min(samples, _COLUMN_FEWEST)))
        rest = [v for v in valued if v.open_cards is None]
        return _merged(
            valued, over_a_sample(self._worlds, rest, [], replace(budget.part(0.6, 1), samples=size))
        )

    def _with_floors_that_matter(self, valued: list[Valued]) -> list[Valued]:
        """Floors for just those moves that might be best by them."""
        quiet, best = replace(self._budget, progress=None), max(v.utility for v in valued)
        possible = [v for v in valued if has_floor(self._position, v.move)]
        if self.belief.inference:  # only a floor that cannot be bettered counts, and rollouts come near that
            possible = [v for v in possible if v.utility >= best - TIE or v.risk < 0.1]
        exact = over_all_worlds(self._worlds, possible, quiet)
        return _merged(
            valued, with_floors(self.plain, [v for v in exact if v.open_card_utility >= best - TIE], quiet)
        )


def _with_frequencies(valued: list[Valued], floor_first: bool) -> list[Valued]:
    if valued[0].blind is None or valued[0].method == "equilibrium":
        return valued
    top = max(v.utility for v in valued)
    utilities = [v.blind_utility if not floor_first or top - v.utility <= TIE else -np.inf for v in valued]
    return [
        replace(v, frequency=float(share))
        for v, share in zip(valued, mixture(np.array(utilities)), strict=True)
    ]


def value_position(
    position: Position,
    moves: Sequence[Move],
    asked: Move | None,
    method: str,
    budget: Budget,
    columns: bool = True,
) -> Valuation:
    """Value the moves, and the one asked about. That may not be among them: a marriage led in silence.

    Without `columns`, figures that cannot change the best move may be left out.
    """
    valuer, stakes = _Valuer(position, method, budget), stakes_of(position)
    valued = [Valued(move, stakes) for move in dict.fromkeys([*moves, *filter(None, [asked])])]
    with_open_cards = method in ("determinization", "guaranteed")
    valued = valuer.with_open_cards(valued) if with_open_cards else valuer.blind(valued, columns)
    listed = ranked(_with_frequencies(valued[: len(moves)], valuer.floor_first))
    played = next((v for v in (*listed, valued[-1]) if v.move == asked), None)
    return Valuation(listed, played, valuer.belief, valuer.plain, valuer.floor_first, valuer.gap)
