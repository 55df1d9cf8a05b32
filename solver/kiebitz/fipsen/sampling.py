"""Comparing choices on sampled worlds: all of them with open cards, then the leading ones blind."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.errors import blaming
from kiebitz.fields import is_blank, parse_choice
from kiebitz.fipsen.policy import Ints
from kiebitz.fipsen.worlds import Worlds
from kiebitz.work import MAX_SAMPLES, Budget, ordered_map, subseed

METHODS = ("auto", "rollout", "determinization")
OPEN_WORLDS = 10_000  # a chance to ±0.01
BLIND_WORLDS = 1_200  # a chance to ±0.03
_OPEN_CHUNK, _BLIND_CHUNK = 500, 50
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


def leading(sampled: Sequence[Sampled], number: int | None = None) -> list[int]:
    """The indexes of the best choices, best first. A tie goes to the earlier choice."""
    return sorted(range(len(sampled)), key=lambda index: -sampled[index].mean)[:number]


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
        """Sample all choices with open cards, then those that `wanted` names blind, until none is left."""
        done = _OPEN_SHARE if blind else 1.0
        sampled = [Sampled(samples) for samples in self._sample(range(choices), False, 0.0, done)]
        most = None
        while blind and (due := sorted({index for index in wanted(sampled) if sampled[index].blind is None})):
            start, done = done, done + 0.7 * (1 - done)
            for index, samples in zip(due, self._sample(due, True, start, done, most), strict=True):
                sampled[index], most = sampled[index]._replace(blind=samples), most or samples.shape[1]
        self.budget.report(1.0)
        return sampled

    def _sample(
        self, choices: Sequence[int], blind: bool, start: float, end: float, most: int | None = None
    ) -> Samples:
        """One stage, which has the share from `start` to `end` of the time and of the progress bar."""
        budget = self.budget
        size, usual = (_BLIND_CHUNK, BLIND_WORLDS) if blind else (_OPEN_CHUNK, self.open_worlds)
        total = most or budget.samples or (MAX_SAMPLES if budget.time else usual)

        def chunk(first: int) -> Samples:
            seed = subseed(budget.seed, "blind" if blind else "open", first)
            packs = self.worlds.draw(min(size, total - first), seed)
            return self.measure(packs, choices, seed, blind).astype(np.float32)

        chunks = []
        for samples in ordered_map(chunk, range(0, total, size), budget.threads):
            chunks.append(samples)
            budget.report(start + (end - start) * min(1.0, len(chunks) * size / total))
            if budget.time_used() >= end:
                break
        return np.concatenate(chunks, axis=2)
