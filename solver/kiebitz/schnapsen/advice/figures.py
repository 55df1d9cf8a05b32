"""One move's figures by every method that was used, and choosing among moves by them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.answers import NEGLIGIBLE, TIE, MoveValue
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.guaranteed import Guarantee
from kiebitz.schnapsen.values.match_equity import Stakes
from kiebitz.schnapsen.values.sampling import RESULTS, Average, difference

BLIND_METHODS = ("rollout", "equilibrium")
_POINTS = RESULTS.astype(float)


@dataclass(frozen=True)
class Valued:
    """`method` gives the move's value. `results` holds its open-card result in each world, where all were tried."""

    move: Move
    stakes: Stakes
    method: str = "determinization"
    open_cards: Average | None = None
    results: Ints | None = None
    guarantee: Guarantee | None = None
    blind: Average | None = None
    frequency: float | None = None

    @property
    def average(self) -> Average:
        """The chances of each result by `method`."""
        if self.guarantee and self.results is not None and self.method == "guaranteed":
            return Average(self.guarantee.chances, len(self.results))
        average = self.blind if self.method in BLIND_METHODS else self.open_cards
        assert average is not None
        return average

    def _utility(self, average: Average | None) -> float:
        return rounded((average or self.average).chances @ self.stakes.utility)

    @property
    def merit(self) -> float:
        """The utility by `method`, which orders the moves."""
        return self._utility(self.average)

    @property
    def hope(self) -> float:
        """The utility with open cards, where that is known."""
        return self._utility(self.open_cards)

    @property
    def blind_merit(self) -> float:
        return self._utility(self.blind)

    @property
    def risk(self) -> float:
        """The chance to lose the deal."""
        return float(self.average.chances[RESULTS < 0].sum())

    @property
    def doubt(self) -> float:
        """How far `merit` may be off: the interval of a sample, or the gap that a limit left."""
        if self.guarantee and self.method == "guaranteed":
            return self.guarantee.gap if self.guarantee.gap > TIE else 0.0
        return self.average.estimate(self.stakes.utility).ci95

    def doubt_against(self, other: "Valued") -> float:
        """How far the difference between two moves' merits may be off."""
        if self is other:
            return 0.0
        if "guaranteed" in (self.method, other.method):
            return math.hypot(self.doubt, other.doubt)
        return difference(self.average, other.average, self.stakes.utility).ci95

    def entry(self, best: "Valued") -> MoveValue:
        average, match_win = self.average, self.stakes.match_win
        in_points, loss = average.estimate(_POINTS), best.merit - self.merit
        entry = MoveValue(
            move=self.move,
            value=rounded(in_points.mean),
            method=self.method,
            ci95=rounded(in_points.ci95),
            worlds=in_points.n,
            exhaustive=average.blocks is None,
            outcomes={result: float(average.chances[result + 3]) for result in (3, 2, 1, -1, -2, -3)},
            outcomes_ci95=rounded(average.widest_chance_interval()),
            loss=rounded(loss) if loss > TIE else 0.0,
            loss_ci95=rounded(self.doubt_against(best)),
            frequency=None if self.frequency is None else rounded(self.frequency),
        )
        if self.open_cards:
            mean, ci95, _ = self.open_cards.estimate(_POINTS)
            entry = replace(entry, determinization=rounded(mean), determinization_ci95=rounded(ci95))
        if self.blind:
            mean, ci95, _ = self.blind.estimate(_POINTS)
            entry = replace(entry, blind=rounded(mean), blind_ci95=rounded(ci95))
        if self.guarantee:
            lower, upper = self.guarantee.lower, self.guarantee.upper
            entry = replace(entry, guaranteed=rounded(min(lower, upper)), guaranteed_upper=rounded(upper))
        if match_win is not None:
            mean, ci95, _ = average.estimate(match_win)
            entry = replace(entry, match_win=rounded(mean), match_win_ci95=rounded(ci95))
        return entry


def _preference(valued: Valued) -> tuple[float | bool, ...]:
    """Among equals: a sure value, the most to hope for, the stock left open, points shown and the exchange."""
    move, points = valued.move, rounded(valued.average.chances @ RESULTS)
    hope = valued.blind_merit if valued.blind else valued.hope
    return valued.method == "guaranteed", hope, points, not move.close, move.marry, move.exchange


def ranked(valued: Sequence[Valued]) -> list[Valued]:
    """The best move first. Of those that an equilibrium finds level, that is the one that it plays most."""
    moves = sorted(valued, key=lambda v: (v.merit, *_preference(v)), reverse=True)
    if moves and moves[0].blind and moves[0].method != "rollout":
        level = [v for v in moves if moves[0].merit - v.merit <= TIE]
        first = max(level, key=lambda v: v.frequency or 0.0)
        return [first, *(v for v in moves if v is not first)]
    return moves


def best_of(valued: Sequence[Valued]) -> Valued | None:
    return next(iter(ranked(valued)), None)


def verdict_of(valued: Sequence[Valued]) -> str:
    """Against open moves with open cards, a close must win by its guaranteed value, and lose by its open-card one."""
    closing = [v for v in valued if v.move.close]
    close, keep_open = best_of(closing), best_of([v for v in valued if not v.move.close])
    if close is None or keep_open is None:
        return "open" if close is None else "unclear"
    at_least = at_most = close.merit - keep_open.merit
    doubt = math.hypot(close.doubt, keep_open.doubt)
    if keep_open.method == "determinization":
        at_most = max(v.hope for v in closing) - keep_open.merit
    elif "rollout" in (close.method, keep_open.method):
        doubt = close.doubt_against(keep_open)
        if abs(at_least) <= max(doubt, TIE) and abs(at_least) + doubt <= NEGLIGIBLE:
            return "either"
    if at_least > max(doubt, TIE):
        return "close"
    if at_most < -max(doubt, TIE):
        return "open"
    if doubt or at_most > TIE:
        return "unclear"
    return "either" if at_least >= -TIE else "open"


def with_failed_close_rule(valued: Valued, position: Position) -> Valued:
    """A closing move's figures under the rules of `position`. The play stays; only the cost of failure moves."""
    failure = -position.close_stakes(valued.move)[1] == RESULTS

    def moved(chances: Floats) -> Floats:
        return np.where(RESULTS > 0, chances, failure * chances[..., RESULTS < 0].sum(axis=-1, keepdims=True))

    def moved_average(average: Average | None) -> Average | None:
        blocks = None if average is None or average.blocks is None else moved(average.blocks)
        return average and Average(moved(average.chances), average.worlds, blocks)

    floor = valued.guarantee and valued.guarantee._replace(chances=moved(valued.guarantee.chances))
    return replace(
        valued,
        open_cards=moved_average(valued.open_cards),
        blind=moved_average(valued.blind),
        guarantee=floor,
    )
