"""The loss of a batch of examples and its gradient, in real numbers.

Few signals are above 0, and loops that skip the others are faster here than a library's dense matrices.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Ints, fitting, inline
from kiebitz.learning.network import MOST_SIGNAL, UNIT, Network, Shape, Singles

Layers = tuple[Singles, Singles, Singles]
_MOST = MOST_SIGNAL / UNIT
_SAFE_SUM = 12.0  # sums wrap at ±16, so beyond this they are pulled back


class Examples(NamedTuple):
    """One example a row. An output counts by its weight, and not at all where that is 0."""

    inputs: NDArray[np.int32]
    used: NDArray[np.int32]
    stacks: NDArray[np.int32]
    targets: Singles
    weights: Singles


def empty_examples(shape: Shape, size: int) -> Examples:
    inputs, used, stacks = (np.zeros(room, dtype=np.int32) for room in ((size, shape.inputs), size, size))
    targets, weights = (np.zeros((size, shape.outputs), dtype=np.float32) for _ in range(2))
    return Examples(inputs, used, stacks, targets, weights)


@inline
def keep_inputs(examples: Examples, row: int, network: Network, used: int, stack: int) -> None:
    """Make what the network is looking at the inputs of one example."""
    examples.used[row], examples.stacks[row] = used, stack
    for n in range(used):
        examples.inputs[row, n] = network.inputs[n]


@fitting
def _forward(below: Singles, matrix: Singles, first: int, live: Ints, above: Singles) -> int:
    """One dense layer. Lists the units below whose signal is above 0, and returns how many they are."""
    found = 0
    for unit in range(len(below)):
        live[found] = unit
        found += below[unit] > 0
    bias = matrix[first + len(below)]
    for unit in range(len(above)):
        above[unit] = bias[unit]
    for source in live[:found]:
        signal, row = min(below[source], np.float32(_MOST)), matrix[first + source]
        for unit in range(len(above)):
            above[unit] += signal * row[unit]
    return found


@fitting
def _backward(
    below: Singles, matrix: Singles, slopes: Singles, first: int, live: Ints, above: Singles
) -> float:
    """Add to the matrix's slopes from those `above`, and turn the sums `below` into their slopes.

    Returns the penalty on sums that come near wrapping.
    """
    bias, penalty = slopes[first + len(below)], np.float32(0)
    for unit in range(len(above)):
        bias[unit] += above[unit]
    for unit in range(len(below)):
        excess = min(below[unit] + np.float32(_SAFE_SUM), np.float32(0))
        penalty += excess * excess
        below[unit] = below[unit] if below[unit] > 0 else excess
    for source in live:
        total, row, row_slopes = below[source], matrix[first + source], slopes[first + source]
        signal, slope = min(total, np.float32(_MOST)), np.float32(0)
        for unit in range(len(above)):
            slope += row[unit] * above[unit]
        for unit in range(len(above)):
            row_slopes[unit] += signal * above[unit]
        excess = max(total - np.float32(_SAFE_SUM), np.float32(0))
        penalty += excess * excess
        below[source] = slope if total < _MOST else excess
    return float(penalty / 2)


@fitting
def _errors(scores: Singles, targets: Singles, weights: Singles, relative: int) -> float:
    """Turn scores into the slopes of the loss, which is returned."""
    level, mass, loss = 0.0, 1e-12, 0.0
    for n in range(relative):
        level += weights[n] * (scores[n] - targets[n])
        mass += weights[n]
    level /= mass
    for n in range(len(scores)):
        error = scores[n] - targets[n] - (level if n < relative else 0.0)
        scores[n] = weights[n] * error
        loss += weights[n] * error * error / 2
    return loss


@fitting
def _add_gradient(
    layers: Layers, examples: Examples, order: Ints, relative: int, slopes: Layers, sums: Layers, live: Ints
) -> float:
    (embedding, hidden, output), (first, second, scores), loss = layers, sums, 0.0
    lower, upper = live[: len(first)], live[len(first) :]
    for example in order:
        inputs, stack = examples.inputs[example, : examples.used[example]], examples.stacks[example]
        in_hidden, in_output = stack * (len(first) + 1), stack * (len(second) + 1)
        for unit in range(len(first)):
            first[unit] = 0
        for index in inputs:
            row = embedding[index]
            for unit in range(len(first)):
                first[unit] += row[unit]
        below = _forward(first, hidden, in_hidden, lower, second)
        above = _forward(second, output, in_output, upper, scores)
        loss += _errors(scores, examples.targets[example], examples.weights[example], relative)
        loss += _backward(second, output, slopes[2], in_output, upper[:above], scores)
        loss += _backward(first, hidden, slopes[1], in_hidden, lower[:below], second)
        for index in inputs:
            row = slopes[0][index]
            for unit in range(len(first)):
                row[unit] += first[unit]
    return loss


def add_gradient(layers: Layers, examples: Examples, relative: int, slopes: Layers) -> float:
    """Add the gradient of the loss to `slopes`, and return that loss: half the sum of weighted squared errors.

    The first `relative` outputs are fitted only up to a constant.
    """
    first, second, scores = (np.zeros(layer.shape[1], dtype=layer.dtype) for layer in layers)
    live = np.zeros(len(first) + len(second), dtype=np.int64)
    order = np.argsort(examples.stacks, kind="stable")  # one stack after the other stays in the cache
    return _add_gradient(layers, examples, order, relative, slopes, (first, second, scores), live)
