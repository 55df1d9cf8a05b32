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

    def _utility_of(self, average: Average | None) -> float:
        return rounded((average or self.average).chances @ self.stakes.utility)

    @property
    def utility(self) -> float:
        """The utility by `method`, which orders the moves."""
        return self._utility_of(self.average)

    @property
    def open_card_utility(self) -> float:
        """The utility with open cards, where that is known."""
        return self._utility_of(self.open_cards)

    @property
    def blind_utility(self) -> float:
        return self._utility_of(self.blind)

    @property
    def risk(self) -> float:
        """The chance to lose the deal."""
        return float(self.average.chances[RESULTS < 0].sum())

    @property
    def error(self) -> float:
        """How far `utility` may be off: the interval of a sample, or the gap that a limit left."""
        if self.guarantee and self.method == "guaranteed":
            return self.guarantee.gap if self.guarantee.gap > TIE else 0.0
        return self.average.estimate(self.stakes.utility).ci95

    def error_against(self, other: "Valued") -> float:
        """How far the difference between two moves' utilities may be off."""
        if self is other:
            return 0.0
        if "guaranteed" in (self.method, other.method):
            return math.hypot(self.error, other.error)
        return difference(self.average, other.average, self.stakes.utility).ci95

    def entry(self, best: "Valued") -> MoveValue:
        average, match_win = self.average, self.stakes.match_win
        in_points, loss = average.estimate(_POINTS), best.utility - self.utility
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
            loss_ci95=rounded(self.error_against(best)),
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
    """Among equals: a sure value, the most if the opponent errs, an open stock, a marriage and the exchange."""
    move, points = valued.move, rounded(valued.average.chances @ RESULTS)
    at_best = valued.blind_utility if valued.blind else valued.open_card_utility
    return valued.method == "guaranteed", at_best, points, not move.close, move.marry, move.exchange


def ranked(valued: Sequence[Valued]) -> list[Valued]:
    """The best move first. Of those that an equilibrium finds level, that is the one that it plays most."""
    moves = sorted(valued, key=lambda v: (v.utility, *_preference(v)), reverse=True)
    if moves and moves[0].blind and moves[0].method != "rollout":
        level = [v for v in moves if moves[0].utility - v.utility <= TIE]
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
    at_least = at_most = close.utility - keep_open.utility
    error = math.hypot(close.error, keep_open.error)
    if keep_open.method == "determinization":
        at_most = max(v.open_card_utility for v in closing) - keep_open.utility
    elif "rollout" in (close.method, keep_open.method):
        error = close.error_against(keep_open)
        if abs(at_least) <= max(error, TIE) and abs(at_least) + error <= NEGLIGIBLE:
            return "either"
    if at_least > max(error, TIE):
        return "close"
    if at_most < -max(error, TIE):
        return "open"
    if error or at_most > TIE:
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
