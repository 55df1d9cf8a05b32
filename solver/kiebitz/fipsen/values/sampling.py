"""Comparing choices on sampled worlds: all of them with open cards, then the leading ones blind."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.work import MAX_SAMPLES, Budget, ordered_map, subseed
from kiebitz.errors import blaming
from kiebitz.estimate import Estimate, mean_of
from kiebitz.fipsen.beliefs.worlds import Worlds
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.reading.fields import is_blank, parse_choice

METHODS = ("auto", "rollout", "determinization")
OPEN_WORLDS = 10_000  # a chance to ±0.01
BLIND_WORLDS = 1_200  # a chance to ±0.03
_OPEN_CHUNK, _BLIND_CHUNK = 500, 50
_NEGLIGIBLE = 0.05  # points
_OPEN_SHARE = 0.2  # of the time and of the progress bar, when blind play follows

Samples = NDArray[np.float32]  # [figure, world]; figure 0 is the one to maximize
# Given packs, some choices by their index, a seed, and whether to play blind: [choice, figure, world].
Measure = Callable[[Ints, Sequence[int], int, bool], NDArray[np.number]]


def plays_blind(method: object) -> bool:
    """Whether a method's name asks for blind play."""
    with blaming("method"):
        return is_blank(method) or parse_choice(method, METHODS) != "determinization"


class Sampled(NamedTuple):
    """One choice's samples. All choices meet the same worlds in one order; blind play gets fresh ones."""

    open_cards: Samples
    blind: Samples | None = None

    @property
    def best(self) -> Samples:
        """The samples to go by."""
        return self.open_cards if self.blind is None else self.blind

    @property
    def mean(self) -> float:
        return float(self.best[0].mean(dtype=np.float64))

    def with_blind(self, samples: Samples) -> "Sampled":
        return self._replace(blind=samples if self.blind is None else np.hstack([self.blind, samples]))

    def lead_over(self, other: "Sampled", span: float = 0.0) -> Estimate:
        """How much better this choice is than another, compared world by world."""
        shared = min(self.best.shape[1], other.best.shape[1])
        return mean_of(self.best[0, :shared] - other.best[0, :shared], span)


def leading(sampled: Sequence[Sampled], number: int | None = None) -> list[int]:
    """The indexes of the best choices, best first. A tie goes to the earlier choice."""
    return sorted(range(len(sampled)), key=lambda index: -sampled[index].mean)[:number]


def _is_close(sampled: Sequence[Sampled]) -> bool:
    """Whether the second choice might be better than the first by enough to matter."""
    if len(sampled) < 2:
        return False
    best, second = leading(sampled, 2)
    lead = sampled[best].lead_over(sampled[second])
    return lead.mean - lead.ci95 < -_NEGLIGIBLE


@dataclass(frozen=True)
class Comparison:
    """Samples the choices of one question within a budget."""

    worlds: Worlds
    measure: Measure
    budget: Budget
    open_worlds: int = OPEN_WORLDS

    def run(
        self, choices: int, blind: bool, wanted: Callable[[Sequence[Sampled]], Iterable[int]]
    ) -> list[Sampled]:
        """Sample all choices with open cards, then those that `wanted` names blind, until none is left.

        On the default budget, a close race between the best two gets as many blind worlds again.
        """
        budget, done = self.budget, _OPEN_SHARE if blind else 1.0
        given = budget.samples or (MAX_SAMPLES if budget.time else None)
        opened = self._sample(range(choices), False, range(given or self.open_worlds), 0.0, done)
        sampled, worlds, may_extend = list(map(Sampled, opened)), given or BLIND_WORLDS, not given
        while blind:
            due, first = sorted({index for index in wanted(sampled) if sampled[index].blind is None}), 0
            if not due and may_extend and _is_close(sampled):
                due, first, may_extend = leading(sampled, 2), worlds, False
            if not due:
                break
            start, done = done, done + 0.7 * (1 - done)
            played = self._sample(due, True, range(first, first + worlds), start, done)
            for index, samples in zip(due, played, strict=True):
                sampled[index] = sampled[index].with_blind(samples)
            worlds = played.shape[2]  # fewer only if the time ran out
        budget.report(1.0)
        return sampled

    def _sample(
        self, choices: Sequence[int], blind: bool, worlds: range, start: float, end: float
    ) -> Samples:
        """One stage, which has the share from `start` to `end` of the time and of the progress bar."""
        budget, size = self.budget, _BLIND_CHUNK if blind else _OPEN_CHUNK

        def chunk(first: int) -> Samples:
            seed = subseed(budget.seed, "blind" if blind else "open", first)
            packs = self.worlds.draw(min(size, worlds.stop - first), seed)
            return self.measure(packs, choices, seed, blind).astype(np.float32)

        chunks = []
        for samples in ordered_map(chunk, worlds[::size], budget.threads):
            chunks.append(samples)
            budget.report(start + (end - start) * min(1.0, len(chunks) * size / len(worlds)))
            if budget.time_used() >= end:
                break
        return np.concatenate(chunks, axis=2)
