"""Learning the weights of `policy` by self-play.

Deals are played by instinct, with some exploration. At each decision every move is played out on the true
cards, and the network, which sees only the mover's view, is fitted to the differences between the results.
Averaged over many deals these are the moves' expected gains. Moves that it favours weigh most in the fit.
"""

import io
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Ints, hot, int64, kernel, random_below
from kiebitz.compute.work import Budget
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK
from kiebitz.schnapsen.engine.encoding import encode_rules
from kiebitz.schnapsen.engine.state import EXCHANGE, MOST_MOVES, list_moves, play
from kiebitz.schnapsen.engine.transpositions import new_memory
from kiebitz.schnapsen.policy.instinct import (
    HIDDEN,
    INPUTS,
    OUTPUTS,
    ROWS,
    WIDTH,
    Network,
    Public,
    Weights,
    after_move,
    network_of,
    output_of,
    play_out,
    score_moves,
    usual_options,
)
from kiebitz.schnapsen.policy.selfplay import fresh_deal, varied_move
from kiebitz.schnapsen.rules import PRESETS

_RULE_MIX = ("standard", "standard", "standard", "closer-points", "vu", "vu")
_BATCH, _BATCHES_A_ROUND = 1024, 16
_LEARNING_RATE = 2e-3
_TEMPERATURE, _LEAST_WEIGHT = 0.2, 0.04


class _Examples(NamedTuple):
    inputs: Ints
    results: Weights  # by output; NaN where there is no such move


@kernel
def _collect(network: Network, memory: Ints, rule_mix: Ints, rng: Ints, examples: _Examples) -> None:
    moves, found = np.zeros(MOST_MOVES, dtype=np.int64), 0
    while True:
        state = fresh_deal(rng, rule_mix[random_below(rng, len(rule_mix))])
        public = Public(int64(0), int64(0))
        while not state.result and state.stock != EMPTY_STOCK:
            options, choices = usual_options(state), list_moves(state, int64(0), moves)
            if choices > 1:
                order = score_moves(network, state, public, options)
                for n in range(INPUTS):
                    examples.inputs[found, n] = network.inputs[n]
                for move in moves[:choices]:
                    if move & EXCHANGE == options:
                        result = play_out(network, memory, state, public, move)
                        examples.results[found, output_of(move, order)] = result
                found += 1
                if found == len(examples.inputs):
                    return
            move = varied_move(network, state, public, rng, moves)
            public, state = after_move(public, state, move), play(state, move)


@hot
def _sum_rows(rows: Weights, inputs: Ints, sums: Weights) -> None:
    for example in range(len(inputs)):
        for row in inputs[example]:
            for unit in range(WIDTH):
                sums[example, unit] += rows[row, unit]


@hot
def _add_to_rows(rows: Weights, inputs: Ints, terms: Weights) -> None:
    for example in range(len(inputs)):
        for row in inputs[example]:
            for unit in range(WIDTH):
                rows[row, unit] += terms[example, unit]


def _gradients(network: Network, inputs: Ints, results: Weights) -> list[Weights]:
    first = np.zeros((len(inputs), WIDTH), dtype=np.float32)
    _sum_rows(network.embedding, inputs, first)
    first = np.maximum(first, 0)
    second = np.maximum(first @ network.hidden[:-1] + network.hidden[-1], 0)
    scores = second @ network.output[:-1] + network.output[-1]

    legal = ~np.isnan(results)
    favour = np.where(legal, scores, -np.inf) / _TEMPERATURE
    favour = np.exp(np.maximum(favour - favour.max(axis=1, keepdims=True), -20))
    weight = (favour / favour.sum(axis=1, keepdims=True) + _LEAST_WEIGHT) * legal
    error = np.where(legal, scores - results, 0)
    error -= (weight * error).sum(axis=1, keepdims=True) / weight.sum(axis=1, keepdims=True)

    at_scores = (weight * error / len(inputs)).astype(np.float32)
    at_second = at_scores @ network.output[:-1].T * (second > 0)
    at_first = at_second @ network.hidden[:-1].T * (first > 0)
    embedding = np.zeros_like(network.embedding)
    _add_to_rows(embedding, inputs, at_first)
    hidden = np.vstack([first.T @ at_second, at_second.sum(axis=0)])
    return [embedding, hidden, np.vstack([second.T @ at_scores, at_scores.sum(axis=0)])]


def train(decisions: int, budget: Budget) -> bytes:
    """Learn from this many decisions, on one thread, with Adam. Returns the content of a weights file."""
    generator = np.random.default_rng(budget.seed)
    shapes = (((ROWS, WIDTH), 0.05), ((WIDTH + 1, HIDDEN), 0.12), ((HIDDEN + 1, OUTPUTS), 0.02))
    weights = [generator.normal(0, spread, shape).astype(np.float32) for shape, spread in shapes]
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    network, memory, rng = network_of(*weights), new_memory(), np.array([budget.seed])
    rule_mix = np.array([encode_rules(PRESETS[name]) for name in _RULE_MIX])
    size = _BATCH * _BATCHES_A_ROUND
    rounds, steps = max(1, decisions // size), 0
    for done in range(rounds):
        examples = _Examples(np.zeros((size, INPUTS), np.int64), np.full((size, OUTPUTS), np.nan, np.float32))
        _collect(network, memory, rule_mix, rng, examples)
        for batch in generator.permutation(size).reshape(-1, _BATCH):
            steps += 1
            rate = _LEARNING_RATE * (1 - done / rounds) * (1 - 0.999**steps) ** 0.5
            gradients = _gradients(network, examples.inputs[batch], examples.results[batch])
            for layer, mean, square, gradient in zip(weights, means, squares, gradients, strict=True):
                gradient += 1e-5 * layer  # decay keeps rarely seen inputs from fitting noise
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient * gradient + 1e-20 - square)
                layer -= rate * mean / (np.sqrt(square) + 1e-6)
        budget.report((done + 1) / rounds)
    file = io.BytesIO()
    embedding, hidden, output = (layer.astype(np.float16) for layer in weights)
    np.savez_compressed(file, embedding=embedding, hidden=hidden, output=output)
    return file.getvalue()
