"""Averaging each move's result over the worlds: all of them where they are few, else a sample.

The result in one world comes from a *judge*: the open-card search for determinization, or a blind play-out.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.racing import Blocks, StoppingRule, growing_rounds, race
from kiebitz.compute.work import MAX_SAMPLES, Budget, map_all, subseed
from kiebitz.estimate import Estimate, mean_of
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.engine.search import value_moves
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.game.move import Move

RESULTS = np.arange(-3, 4)  # arrays over results have this order; 0 never occurs
_BLOCK = 64
_FEWEST_BLOCKS = 32  # an interval comes from the spread between blocks
_ROUND, _SHORT_ROUND = 16, 8  # in blocks; short ones look out for an early stop
_MISSED_OUTCOME = 3  # in game points; see `mean_of`


class Results(Protocol):
    def __call__(self, states: Ints, moves: Ints, seed: int = 0) -> Ints:
        """Each move's game points in each world. `seed` is for players who mix."""


class Judge(NamedTuple):
    """By default `results` gets at most `samples` worlds, in blocks of `block`.

    The other fields are the thresholds of its `StoppingRule`.
    """

    results: Results
    samples: int
    precision: float
    block: int = _BLOCK
    giving_up: float = 0.8
    level: float = -1.0


class Average(NamedTuple):
    """One move's chance of each result. `blocks` holds those chances for each block of a sample."""

    chances: Floats
    worlds: int
    blocks: Floats | None = None

    def estimate(self, utility: Floats) -> Estimate:
        mean = float(self.chances @ utility)
        if self.blocks is None:
            return Estimate(mean, 0.0, self.worlds)
        span = _MISSED_OUTCOME * np.ptp(utility) / 6 * len(self.blocks) / self.worlds
        interval = mean_of(self.blocks @ utility, span).ci95 if len(self.blocks) > 1 else math.inf
        return Estimate(mean, min(interval, float(np.ptp(utility))), self.worlds)

    def widest_chance_interval(self) -> float:
        """Over the chances of each result and of a win."""
        if self.blocks is None:
            return 0.0
        events = [*np.eye(len(RESULTS)), (RESULTS > 0).astype(float)]
        return max(self.estimate(event).ci95 for event in events)


def open_card_results(states: Ints, moves: Ints, seed: int = 0) -> Ints:
    results = np.zeros((len(states), len(moves)), dtype=np.int64)
    value_moves(thread_memory(), states, moves, results)
    return results


DETERMINIZATION = Judge(open_card_results, samples=5120, precision=0.048)


def chances_of(results: Ints, weights: Floats) -> Floats:
    return np.bincount(results + 3, weights, len(RESULTS)).astype(np.float64)


def judge_all(judge: Judge, states: Ints, moves: Ints, budget: Budget) -> Ints:
    """Each move's result in each of these worlds, on all cores."""
    pieces = [states[first : first + 2 * _BLOCK] for first in range(0, len(states), 2 * _BLOCK)]
    return np.concatenate(map_all(lambda piece: judge.results(piece, moves), pieces, budget))


def sample_limit(judge: Judge, budget: Budget) -> int:
    return budget.samples or (judge.samples if budget.time is None else MAX_SAMPLES)


def sample(
    judge: Judge,
    worlds: Worlds,
    moves: Sequence[Move],
    utility: Floats,
    rivals: Sequence[float],
    budget: Budget,
) -> list[Average]:
    """Sample the moves on the same worlds, in rounds. A move that is clearly worse drops out.

    Under the default budget it stops once the best move is precise, and is told apart from the other moves and
    from the exact values in `rivals`. The rounds are fixed, so the threads change nothing.
    """
    limit = sample_limit(judge, budget)
    count = max(min(limit, _FEWEST_BLOCKS), math.ceil(limit / judge.block))
    sizes = np.full(count, limit // count) + (np.arange(count) < limit % count)
    codes, may_stop = (
        encode_moves(moves, worlds.position.trump),
        budget.samples is None and budget.time is None,
    )

    rule = StoppingRule(None, judge.precision, judge.giving_up, judge.level) if may_stop else StoppingRule()

    def tally(running: Sequence[int], block: int) -> Ints:
        seed = subseed(budget.seed, block)
        results = judge.results(worlds.sample(int(sizes[block]), seed), codes[list(running)], seed + 1)
        return (results[:, :, None] == RESULTS).sum(axis=0)

    def average(tallies: Blocks) -> Average:
        counts, seen = np.array(tallies), sizes[: len(tallies)]
        return Average(counts.sum(axis=0) / seen.sum(), int(seen.sum()), counts / seen[:, None])

    def sift(tallies: list[Blocks], running: list[int]) -> list[int]:
        averages = {move: average(tallies[move]) for move in running}
        estimates = {move: averages[move].estimate(utility) for move in running}
        return rule.going_on(
            estimates, lambda one, other: difference(averages[one], averages[other], utility), rivals=rivals
        )

    rounds = growing_rounds(_ROUND, count, _SHORT_ROUND if may_stop else _ROUND, 1 / 8)
    return [average(tallies) for tallies in race(tally, len(moves), rounds, sift, budget)]


def difference(first: Average, second: Average, utility: Floats) -> Estimate:
    """How much better the first move is. Sampled moves are compared on the worlds that both were given."""
    one, other = first.estimate(utility), second.estimate(utility)
    if first.blocks is None or second.blocks is None or one.n != other.n or len(first.blocks) < 2:
        return Estimate(one.mean - other.mean, math.hypot(one.ci95, other.ci95), min(one.n, other.n))
    return Estimate(one.mean - other.mean, mean_of((first.blocks - second.blocks) @ utility).ci95, one.n)
