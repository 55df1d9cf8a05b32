"""Valuing the moves of a position with hidden cards by each method, and choosing among them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.work import Budget, map_all
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.answers import TIE, MoveValue
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import marriage_points
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.guaranteed import Guarantee, guarantee
from kiebitz.schnapsen.values.match_equity import Stakes
from kiebitz.schnapsen.values.sampling import (
    DETERMINIZATION,
    RESULTS,
    Average,
    Judge,
    chances_of,
    difference,
    judge_all,
    sample,
    sample_limit,
)

MOST_FACE_DOWN = 3  # for a guaranteed value of an open move


@dataclass(frozen=True)
class Valued:
    """One move's figures. `results` holds its result in each world, where the worlds were enumerated."""

    move: Move
    stakes: Stakes
    method: str  # the one that gives `value`
    average: Average
    results: Ints | None = None
    guarantee: Guarantee | None = None

    @property
    def chances(self) -> Floats:
        return (
            self.guarantee.chances if self.guarantee and self.method == "guaranteed" else self.average.chances
        )

    @property
    def worth(self) -> float:
        """The utility by `method`, which orders the list of moves."""
        return rounded(self.chances @ self.stakes.utility)

    @property
    def merit(self) -> float:
        """The utility that chooses the best move: the guaranteed one where there is one."""
        return rounded((self.guarantee or self.average).chances @ self.stakes.utility)

    @property
    def hope(self) -> float:
        """The utility on average over the worlds, whatever was guaranteed."""
        return rounded(self.average.chances @ self.stakes.utility)

    @property
    def risk(self) -> float:
        """The chance to lose the deal, by the figures that give `merit`."""
        return float((self.guarantee or self.average).chances[RESULTS < 0].sum())

    @property
    def doubt(self) -> float:
        """How far `merit` may be off: the interval of a sample, or the gap that a time limit left."""
        if self.guarantee:
            return self.guarantee.gap if self.guarantee.gap > TIE else 0.0
        return self.average.estimate(self.stakes.utility).ci95

    def doubt_against(self, other: "Valued") -> float:
        """How far the difference between two moves' merits may be off."""
        if self is other:
            return 0.0
        if self.guarantee or other.guarantee:
            return math.hypot(self.doubt, other.doubt)
        return difference(self.average, other.average, self.stakes.utility).ci95

    def entry(self, best: "Valued") -> MoveValue:
        in_points, match_win = self.average.estimate(RESULTS.astype(float)), self.stakes.match_win
        exact = self.average.blocks is None
        entry = MoveValue(
            move=self.move,
            value=rounded(self.chances @ RESULTS),
            method=self.method,
            ci95=rounded(in_points.ci95),
            worlds=in_points.n,
            exhaustive=exact,
            outcomes={result: float(self.chances[result + 3]) for result in (3, 2, 1, -1, -2, -3)},
            outcomes_ci95=rounded(self.average.widest_chance_interval()),
            loss=rounded(best.merit - self.merit) if best.merit - self.merit > TIE else 0.0,
            loss_ci95=rounded(self.doubt_against(best)),
            determinization=None if self.method == "rollout" else rounded(in_points.mean),
        )
        if self.guarantee:
            lower, upper = (rounded(min(bound, in_points.mean)) for bound in self.guarantee[:2])
            entry = replace(entry, guaranteed=lower, guaranteed_upper=upper)
        if match_win is not None:
            interval = rounded(self.average.estimate(match_win).ci95)
            entry = replace(entry, match_win=rounded(self.chances @ match_win), match_win_ci95=interval)
        return entry


def value_moves(
    worlds: Worlds, moves: Sequence[Move], stakes: Stakes, method: str, budget: Budget
) -> list[Valued]:
    """Value each move, exactly where that is possible.

    The order of the stock matters only to a move that leaves it open. `auto` shows guaranteed values as
    `value` only if every move has one, so that like is compared with like.
    """
    position, judge, name = worlds.position, DETERMINIZATION, "determinization"
    if method == "rollout":
        from kiebitz.schnapsen.values.rollout import rollout_judge

        judge, name = rollout_judge(position), "rollout"
    guarantees = method in ("auto", "guaranteed")
    drawing = [move for move in moves if position.stock_is_open and not move.close]
    final = [move for move in moves if move not in drawing]
    late = guarantees and position.face_down <= MOST_FACE_DOWN
    blank = Valued(moves[0], stakes, name, Average(np.zeros(len(RESULTS)), 0))

    valued = _enumerated(worlds, final, blank, judge, guarantees, budget.part(0, 0.05 if drawing else 1))
    if late or len(worlds) <= sample_limit(judge, replace(budget, time=None)):
        valued += _enumerated(worlds, drawing, blank, judge, late, budget.part(0.05, 1))
    elif drawing:
        rivals = [max(v.merit for v in valued), max(v.hope for v in valued)] if valued else []
        averages = sample(judge, worlds, drawing, stakes.utility, rivals, budget.part(0.05, 1))
        valued += [
            replace(blank, move=move, average=mean) for move, mean in zip(drawing, averages, strict=True)
        ]
    if method == "guaranteed" or all(v.guarantee for v in valued):
        valued = [replace(v, method="guaranteed") if v.guarantee else v for v in valued]
    return valued


def value_with_asked(
    worlds: Worlds, moves: Sequence[Move], asked: Move | None, stakes: Stakes, method: str, budget: Budget
) -> tuple[list[Valued], Valued | None]:
    """The moves, and the one asked about. That may not be among them: a marriage led without announcing it."""
    unlisted = [asked] if asked and asked not in moves else []
    valued = value_moves(worlds, [*moves, *unlisted], stakes, method, budget)
    return [v for v in valued if v.move in moves], next((v for v in valued if v.move == asked), None)


def _enumerated(
    worlds: Worlds, moves: Sequence[Move], blank: Valued, judge: Judge, guarantees: bool, budget: Budget
) -> list[Valued]:
    if not moves:
        return []
    position = worlds.position
    states, chances = worlds.enumerate(stock_orders=position.stock_is_open and not moves[0].close)
    codes = encode_moves(moves, position.trump)
    results = judge_all(judge, states, codes, budget.part(0, 0.1 if guarantees else 1))
    quiet = replace(budget, progress=None)

    def value(n: int) -> Valued:
        floor = (
            guarantee(states, chances, codes[n], results[:, n], blank.stakes.utility, quiet)
            if guarantees
            else None
        )
        average = Average(chances_of(results[:, n], chances), len(states))
        return replace(blank, move=moves[n], average=average, results=results[:, n], guarantee=floor)

    return map_all(value, range(len(moves)), budget.part(0.1, 1))


def _preference(valued: Valued) -> tuple[float | bool, ...]:
    """Among equals: a sure value, the most to hope for, the stock left open, points shown and the exchange."""
    move = valued.move
    points = rounded(valued.chances @ RESULTS)
    return valued.guarantee is not None, valued.hope, points, not move.close, move.marry, move.exchange


def best_of(valued: Sequence[Valued]) -> Valued | None:
    return max(valued, key=lambda v: (v.merit, *_preference(v)), default=None)


def ranked(valued: Sequence[Valued]) -> list[Valued]:
    return sorted(valued, key=lambda v: (v.worth, v.merit, *_preference(v)), reverse=True)


def verdict_of(valued: Sequence[Valued]) -> str:
    """Closing must win by its guaranteed value, and lose by its most hopeful one, to be called."""
    closing = [v for v in valued if v.move.close]
    close, keep_open = best_of(closing), best_of([v for v in valued if not v.move.close])
    if close is None or keep_open is None:
        return "open" if close is None else "unclear"
    at_least = close.merit - keep_open.merit
    at_most = at_least if keep_open.guarantee else max(v.hope for v in closing) - keep_open.merit
    doubt = math.hypot(close.doubt, keep_open.doubt)
    if at_least > max(doubt, TIE):
        return "close"
    if at_most < -max(doubt, TIE):
        return "open"
    if doubt or at_most > TIE:
        return "unclear"
    return "either" if at_least >= -TIE else "open"


def with_failed_close_rule(valued: Valued, position: Position) -> Valued:
    """A closing move's figures under the rules of `position`. The plan stays; only the cost of failure moves."""
    marriage = marriage_points(valued.move.card[1], position.trump) * valued.move.marry
    counted = position.points + (marriage if position.points and not position.rules.marriage_waits else 0)
    cost = position.rules.failed_close_cost(counted, position.opp_points)

    def moved(chances: Floats) -> Floats:
        return np.where(RESULTS > 0, chances, (-cost == RESULTS) * chances[RESULTS < 0].sum())

    floor = valued.guarantee and valued.guarantee._replace(chances=moved(valued.guarantee.chances))
    return replace(
        valued, average=valued.average._replace(chances=moved(valued.average.chances)), guarantee=floor
    )
