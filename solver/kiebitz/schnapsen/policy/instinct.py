"""The instinct of `expert`: a small network in real numbers, fixed for good as the measure of strength.

Sums are taken in a fixed order, so its choices are the same on every machine. Advice rests on `network`.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Ints, count, hot, inline, int64, lowest
from kiebitz.learning.network import Shape, Shorts, quantized
from kiebitz.schnapsen.engine.bits import (
    CLOSER_POINTS,
    CLOSING,
    EMPTY_STOCK,
    MARRIAGE_WAITS,
    TRUMP_JACK,
    face_down_cards,
    face_up_card,
    stock_size,
)
from kiebitz.schnapsen.engine.public import Public, after_move
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import (
    CLOSE,
    EXCHANGE,
    MARRY,
    NO_CARD,
    State,
    hand_after,
    is_drawing,
    marriageable,
    may_close,
    may_exchange,
    play,
    playable,
)
from kiebitz.schnapsen.policy.suits import BASE_THREE, output_of, renamed, suit_order

Weights = NDArray[np.float32]
WEIGHTS_FILE = Path(__file__).with_name("expert.npz")

# Each input is one value out of a range. Per suit: my cards and the opponent's possible ones, together and
# apart, and those known. Then the card led, the face-up card, both counts (fine and coarse), the opponent's
# and my pending points, the stage, and the rules.
_RANGES = (243, 32, 32, 32) * 4 + (21, 5, 66, 66, 11, 11, 4, 4, 16, 8)
_OFFSETS = np.cumsum((0, *_RANGES), dtype=np.int64)
INPUTS, ROWS = len(_RANGES), int(_OFFSETS[-1])
WIDTH, HIDDEN, OUTPUTS = 128, 64, 48  # outputs: 20 cards, 20 cards with closing, and padding


class Network(NamedTuple):
    """Two hidden layers, and one thread's room to evaluate them. A layer's last row is its bias."""

    embedding: Weights
    hidden: Weights
    output: Weights
    inputs: Ints
    first_layer: Weights
    second_layer: Weights
    scores: Weights


def network_of(embedding: Weights, hidden: Weights, output: Weights) -> Network:
    first, second, scores = (np.zeros(size, dtype=np.float32) for size in (WIDTH, HIDDEN, OUTPUTS))
    return Network(embedding, hidden, output, np.zeros(INPUTS, dtype=np.int64), first, second, scores)


@cache
def _shipped_weights() -> list[Weights]:
    with np.load(WEIGHTS_FILE) as saved:
        return [saved[name].astype(np.float32) for name in ("embedding", "hidden", "output")]


def shipped_network() -> Network:
    """The trained network, for use on one thread."""
    return network_of(*_shipped_weights())


@inline
def read_view(inputs: NDArray[np.integer], state: State, public: Public, options: int) -> int:
    """Describe the mover's view. The opponent's hand and the stock enter only as one set of unseen cards."""
    unseen = state.other | face_down_cards(state.stock)
    hand, known = hand_after(state, options), unseen & public.shown
    possible = unseen & ~(public.lacking >> 20 * (1 - state.turn))
    order = suit_order(hand, possible, 0 if state.led == NO_CARD else 1 << state.led)
    for place in range(4):
        shift = 5 * (order >> 2 * place & 3)
        mine, theirs = hand >> shift & 31, possible >> shift & 31
        inputs[4 * place] = BASE_THREE[mine] + 2 * BASE_THREE[theirs]
        inputs[4 * place + 1], inputs[4 * place + 2] = mine, theirs
        inputs[4 * place + 3] = known >> shift & 31
    inputs[16] = 20 if state.led == NO_CARD else renamed(state.led, order)
    inputs[17] = 0 if options & EXCHANGE or not is_drawing(state) else face_up_card(state.stock)
    inputs[18], inputs[19] = state.points, state.other_points
    inputs[20], inputs[21] = state.points // 6, state.other_points // 6
    inputs[22], inputs[23] = min(3, state.pending // 20), min(3, state.other_pending // 20)
    inputs[24] = (
        stock_size(state.stock) // 2 if state.closer == 0 else count(hand) + (5 if state.closer > 0 else 10)
    )
    inputs[25] = (
        (state.rules & CLOSING != 0)
        + 2 * (state.rules & MARRIAGE_WAITS != 0)
        + 4 * (state.rules & CLOSER_POINTS != 0)
    )
    for n in range(INPUTS):
        inputs[n] += _OFFSETS[n]
    return order


@inline
def _layer(below: Weights, weights: Weights, size: int, above: Weights) -> None:
    for unit in range(size):
        above[unit] = weights[len(below), unit]
    for source in range(len(below)):
        signal = below[source]
        if signal > 0:
            for unit in range(size):
                above[unit] += signal * weights[source, unit]


@hot
def score_moves(network: Network, state: State, public: Public, options: int) -> int:
    """Fill `network.scores` with game points, up to a constant, for the moves after any exchange in `options`."""
    order = read_view(network.inputs, state, public, options)
    first, rows, inputs = network.first_layer, network.embedding, network.inputs
    for unit in range(WIDTH):
        first[unit] = 0
    for n in range(0, INPUTS, 2):
        one, another = inputs[n], inputs[n + 1]
        for unit in range(WIDTH):
            first[unit] += rows[one, unit] + rows[another, unit]
    _layer(first, network.hidden, HIDDEN, network.second_layer)
    _layer(network.second_layer, network.output, OUTPUTS, network.scores)
    return order


@inline
def usual_options(state: State) -> int:
    """Instinct always exchanges."""
    return EXCHANGE if state.hand & TRUMP_JACK and may_exchange(state) else 0


@hot
def instinct(network: Network, state: State, public: Public) -> int:
    """The move with the highest score, in a deal whose stock is open or closed."""
    options = usual_options(state)
    cards, marriages = playable(state, options), marriageable(state, options)
    if count(cards) == 1:
        return lowest(cards)
    order = score_moves(network, state, public, options)
    best, best_score = 0, -np.inf
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        for closing in range(1 + may_close(state)):
            move = options | card | MARRY * (marriages >> card & 1) | CLOSE * closing
            score = network.scores[output_of(move, order)]
            if score > best_score:
                best, best_score = move, score
    return best


@hot
def play_out(network: Network, memory: Ints, state: State, public: Public, move: int) -> int:
    """The mover's game points when `move` is played and both then follow instinct.

    Once the stock is exhausted each player knows the other's hand, so the search finishes the deal.
    """
    seat = state.turn
    while True:
        public, state = after_move(public, state, move), play(state, move)
        if state.result or state.stock == EMPTY_STOCK:
            return value_for(memory, state, seat, int64(0))
        move = instinct(network, state, public)


def as_integers(shape: Shape) -> Shorts:
    """The same network within a larger one of `learning`, in its first stack."""
    embedding, hidden, output = _shipped_weights()
    first, second, third = layers = [np.zeros(size, dtype=np.float32) for size in shape.layers]
    # Dense weights must lie within ±1. A unit's signal may be scaled up where its weights are scaled down.
    upper = np.maximum(abs(output[:-1]).max(axis=1), 1)
    lower = np.maximum(abs(hidden[:-1] * upper).max(axis=1), 1)
    first[:ROWS, :WIDTH] = embedding * lower
    second[:WIDTH, :HIDDEN], second[shape.width, :HIDDEN] = (
        hidden[:-1] * upper / lower[:, None],
        hidden[-1] * upper,
    )
    third[:HIDDEN], third[shape.hidden] = output[:-1] / upper[:, None], output[-1]
    return quantized(shape, layers)
