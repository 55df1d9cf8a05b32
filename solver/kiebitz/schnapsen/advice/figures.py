"""One move's figures by every method that was used, and choosing among moves by them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.answers import MATTERS, NEGLIGIBLE, TIE, MoveValue
from kiebitz.schnapsen.advice.model_error import UNDERRATED_CLOSE, spread_of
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
    error_share: float = 0.0  # of a rollout; see `model_error.py`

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

    def blind_error_against(self, other: "Valued") -> float:
        assert self.blind and other.blind
        return difference(self.blind, other.blind, self.stakes.utility).ci95

    def _model_error(self, measure: Floats) -> float:
        if self.method != "rollout":
            return 0.0
        spread = spread_of(self.average.chances, measure)
        if self.move.close and self.guarantee:
            above_floor = float((self.average.chances - self.guarantee.chances) @ measure)
            return min(self.error_share * spread, max(above_floor, UNDERRATED_CLOSE * spread))
        return self.error_share * spread

    def model_error_against(self, other: "Valued") -> float:
        """How far the network's faults may move the difference between two moves' utilities."""
        if self is other:
            return 0.0
        return max(v._model_error(self.stakes.utility) for v in (self, other))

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
            model_error=rounded(self._model_error(_POINTS)),
            loss_model_error=rounded(self.model_error_against(best)),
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
            entry = replace(entry, match_win_model_error=rounded(self._model_error(match_win)))
            if self.blind:
                entry = replace(entry, blind_match_win=rounded(self.blind.chances @ match_win))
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
        first = max(level, key=lambda v: (v.frequency or 0.0, v.blind_utility))
        return [first, *(v for v in moves if v is not first)]
    return moves


def best_of(valued: Sequence[Valued]) -> Valued | None:
    return next(iter(ranked(valued)), None)


def best_of_each_kind(valued: Sequence[Valued]) -> tuple[Valued | None, Valued | None]:
    """The best close, and the best move that leaves the stock open."""
    return best_of([v for v in valued if v.move.close]), best_of([v for v in valued if not v.move.close])


def gain_by_closing(close: Valued, keep_open: Valued) -> tuple[float, float]:
    """The least and the most that it may be between blind values, by the sampling and the model's error.

    No move is worth less than its floor, or more than the best result.
    """

    def room(v: Valued) -> tuple[float, float]:
        utility = v.stakes.utility
        floor = float(v.guarantee.chances @ utility if v.guarantee else utility[0])
        return min(v.utility, floor), v.utility if v.method == "guaranteed" else utility[-1]

    gain, error = close.utility - keep_open.utility, close.error_against(keep_open)
    band = error + close.model_error_against(keep_open)
    (close_low, close_high), (open_low, open_high) = room(close), room(keep_open)
    return max(gain - band, close_low - open_high), min(gain + band, close_high - open_low)


def _between_rollouts(close: Valued, keep_open: Valued) -> str:
    gain, error = close.utility - keep_open.utility, close.error_against(keep_open)
    least, most = gain_by_closing(close, keep_open)
    if abs(gain) > max(error, TIE) and (least >= -TIE or most <= TIE):
        return "close" if gain > 0 else "open"
    return "either" if abs(gain) + error <= NEGLIGIBLE or max(-least, most) <= MATTERS else "unclear"


def verdict_of(valued: Sequence[Valued]) -> str:
    """Against open moves with open cards, a close must win by its guaranteed value, and lose by its open-card one."""
    close, keep_open = best_of_each_kind(valued)
    if close is None or keep_open is None:
        return "open" if close is None else "unclear"
    if "rollout" in (close.method, keep_open.method):
        return _between_rollouts(close, keep_open)
    at_least = at_most = close.utility - keep_open.utility
    error = math.hypot(close.error, keep_open.error)
    if keep_open.method == "equilibrium" and abs(at_least) <= NEGLIGIBLE:
        return "either"  # another equilibrium may order them the other way
    if keep_open.method == "determinization":
        at_most = max(v.open_card_utility for v in valued if v.move.close) - keep_open.utility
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
