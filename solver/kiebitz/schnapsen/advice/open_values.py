"""The figures that rest on the open-card search: determinization, and the guaranteed floor."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from kiebitz.compute.ahead import Ahead
from kiebitz.compute.compiled import Floats
from kiebitz.compute.work import Budget, map_all
from kiebitz.schnapsen.advice.figures import Valued
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.guaranteed import guarantee
from kiebitz.schnapsen.values.sampling import DETERMINIZATION, Average, chances_of, judge_all, sample

FLOORS = Ahead("floors", Path(__file__).parents[1] / "values" / "guaranteed_tree.py")
MOST_FACE_DOWN = 3  # for a guaranteed value of an open move


def draws(position: Position, move: Move) -> bool:
    """Whether the order of the stock matters after this move."""
    return position.stock_is_open and not move.close


def has_floor(position: Position, move: Move) -> bool:
    return not draws(position, move) or position.face_down <= MOST_FACE_DOWN


def _row_chances(worlds: Worlds, rows: int) -> Floats:
    """The chances of enumerated worlds, in which each hand has as many orders of the stock."""
    orders = rows // len(worlds.hands)
    return np.repeat(worlds.chances / orders, orders)


def over_all_worlds(worlds: Worlds, valued: Sequence[Valued], budget: Budget) -> list[Valued]:
    """The moves with their open-card result in every world."""
    position, found = worlds.position, {}
    for drawing in (False, True):
        if alike := [v for v in valued if draws(position, v.move) == drawing]:
            states, chances = worlds.enumerate(stock_orders=drawing)
            codes = encode_moves([v.move for v in alike], position.trump)
            table = judge_all(DETERMINIZATION, states, codes, budget.part(drawing / 2, 0.5 + drawing / 2))
            for v, results in zip(alike, table.T, strict=True):
                found[v.move] = replace(
                    v, results=results, open_cards=Average(chances_of(results, chances), len(states))
                )
    return [found[v.move] for v in valued]


def over_a_sample(
    worlds: Worlds, valued: Sequence[Valued], rivals: Sequence[float], budget: Budget
) -> list[Valued]:
    """The moves with their open-card results in sampled worlds; see `sample`."""
    if not valued:
        return []
    averages = sample(
        DETERMINIZATION, worlds, [v.move for v in valued], valued[0].stakes.utility, rivals, budget
    )
    return [replace(v, open_cards=average) for v, average in zip(valued, averages, strict=True)]


def with_floors(worlds: Worlds, valued: Sequence[Valued], budget: Budget) -> list[Valued]:
    """The moves, which have been tried in every world, with their guaranteed values."""
    FLOORS.wait()
    position, quiet = worlds.position, replace(budget, progress=None)
    spreads = {drawing: worlds.enumerate(drawing) for drawing in {draws(position, v.move) for v in valued}}

    def floored(v: Valued) -> Valued:
        assert v.results is not None
        (code,) = encode_moves([v.move], position.trump)
        floor = guarantee(*spreads[draws(position, v.move)], code, v.results, v.stakes.utility, quiet)
        return replace(v, guarantee=floor)

    return map_all(floored, valued, budget)


def as_guaranteed(valued: Valued, worlds: Worlds) -> Valued:
    """A move that has a floor over these worlds, as the method `guaranteed` sees it."""
    assert valued.results is not None
    chances = chances_of(valued.results, _row_chances(worlds, len(valued.results)))
    return replace(valued, method="guaranteed", open_cards=Average(chances, len(valued.results)))
