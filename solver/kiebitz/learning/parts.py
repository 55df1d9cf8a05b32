"""Rows of a matrix as sums of shared parts, and Adam's steps on those parts.

Rows that share a part learn from each other's examples: 41 points from 40, one stage from the next. The sums
are taken before the network plays, so sharing costs it no time.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Ints, fitting
from kiebitz.learning.network import Shorts, Singles

Recipe = Mapping[Hashable, float]  # how much of each named part a row holds
_MEAN_RATE, _SQUARE_RATE, _LEAST_SPREAD = 0.1, 0.002, 1e-5


class _Mixture(NamedTuple):
    """A sparse matrix, row by row."""

    ends: Ints
    sources: Ints
    amounts: Singles


def _mixture(targets: Ints, sources: Ints, amounts: Singles, size: int) -> _Mixture:
    order = np.argsort(targets, kind="stable")
    return _Mixture(np.searchsorted(targets[order], np.arange(size + 1)), sources[order], amounts[order])


@fitting
def _mix_row(mixture: _Mixture, target: int, sources: Singles, total: Singles) -> None:
    for n in range(len(total)):
        total[n] = 0
    for entry in range(mixture.ends[target], mixture.ends[target + 1]):
        source, amount = sources[mixture.sources[entry]], mixture.amounts[entry]
        for n in range(len(total)):
            total[n] += amount * source[n]


@fitting
def _fold(mixture: _Mixture, parts: Singles, units: Singles, real: Singles, whole: Shorts) -> None:
    for index in range(len(real)):
        row, unit, rounded = real[index], units[index], whole[index]
        _mix_row(mixture, index, parts, row)
        most = np.float32(32767) / unit
        for n in range(len(row)):
            row[n] = min(max(row[n], -most), most)
            rounded[n] = np.int32(row[n] * unit + np.float32(32768.5)) - np.int32(32768)


@fitting
def _adam(
    mixture: _Mixture, slopes: Singles, state: Singles, slope: Singles, rate: float, decay: float
) -> None:
    for index in range(state.shape[1]):
        part, mean, square = state[0, index], state[1, index], state[2, index]
        _mix_row(mixture, index, slopes, slope)
        for n in range(len(part)):
            # The small terms keep unused parts from fading into denormal numbers, which are very slow.
            pull = slope[n] + np.float32(decay) * part[n] + np.float32(1e-15)
            mean[n] += np.float32(_MEAN_RATE) * (pull - mean[n]) + np.float32(1e-25)
            square[n] += np.float32(_SQUARE_RATE) * (pull * pull + np.float32(1e-20) - square[n])
            part[n] -= np.float32(rate) * mean[n] / (np.sqrt(square[n]) + np.float32(_LEAST_SPREAD))


class Parts:
    """The parts of one matrix. `state` holds their values, and Adam's two running means."""

    def __init__(self, recipes: Sequence[Recipe], columns: int) -> None:
        numbers: dict[Hashable, int] = {}
        entries = [
            (row, numbers.setdefault(name, len(numbers)), amount)
            for row, recipe in enumerate(recipes)
            for name, amount in recipe.items()
        ]
        rows, parts = (np.array([entry[n] for entry in entries], dtype=np.int64) for n in (0, 1))
        amounts = np.array([entry[2] for entry in entries], dtype=np.float32)
        self.names = list(numbers)
        self.state = np.zeros((3, len(numbers), columns), dtype=np.float32)
        self._to_rows = _mixture(rows, parts, amounts, len(recipes))
        self._to_parts = _mixture(parts, rows, amounts, len(numbers))

    def fold(self, units: Singles, real: Singles, whole: Shorts) -> None:
        """Write the matrix, in real numbers and in these units."""
        _fold(self._to_rows, self.state[0], units, real, whole)

    def step(self, slopes: Singles, number: int, rate: float, decay: float) -> None:
        """Step `number`, from 1, against the slopes of the rows. `decay` pulls rarely seen parts towards 0."""
        warming = (1 - (1 - _SQUARE_RATE) ** number) ** 0.5
        _adam(self._to_parts, slopes, self.state, np.zeros_like(slopes[0]), rate * warming, decay)
