"""Seat 0's first decision, which joins the pieces. Arrays are by move and hand.

A hand takes up a move only once that move has been its best. So a hand with several equal moves plays one of
them, and does not seem to mix for a reason.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Ints, hot, int64
from kiebitz.schnapsen.engine.state import MOST_MOVES, State, list_moves, load
from kiebitz.schnapsen.equilibrium.rounds import Singles

Flags = NDArray[np.bool_]
MOVE_CODES = 256
_NOISE = 2e-5  # of float32 sums, in game points


class FirstMove(NamedTuple):
    legal: Flags
    taken_up: Flags
    regrets: Singles
    behaviour: Singles
    noise: Singles  # by hand


def first_move(legal: Flags, opposed: Singles) -> FirstMove:
    """Every hand makes all its moves alike. `opposed` is the weight of the hands that each can meet."""
    behaviour = (legal / legal.sum(axis=0)).astype(np.float32)
    noise = (_NOISE * opposed).astype(np.float32)
    return FirstMove(legal, np.zeros_like(legal), np.zeros_like(behaviour), behaviour, noise)


@hot
def _mark_moves(states: Ints, hands: Ints, moves: Ints, legal: Flags) -> None:
    for place in range(len(hands)):
        state = State(hands[place], *load(states, 0)[1:])
        for n in range(list_moves(state, int64(1), moves)):
            legal[moves[n], place] = True


def moves_of_hands(states: Ints, hands: Ints) -> Flags:
    """Which hands have each of the MOVE_CODES, in the one state of `states`. Marriages may be led in silence."""
    legal = np.zeros((MOVE_CODES, len(hands)), dtype=np.bool_)
    _mark_moves(states, hands, np.zeros(MOST_MOVES, dtype=np.int64), legal)
    return legal


@hot
def learn(first: FirstMove, worth: Singles) -> None:
    """One step of regret matching+. `worth[move]` holds each hand's gain, and the gain that it may expect next."""
    moves, hands = first.legal.shape
    for hand in range(hands):
        best = -1
        for move in range(moves):
            if first.legal[move, hand] and (
                best < 0 or worth[move, 1, hand] > worth[best, 1, hand] + first.noise[hand]
            ):
                best = move
        first.taken_up[best, hand] = True
        value, expected, total = 0.0, 0.0, 0.0
        for move in range(moves):
            value += first.behaviour[move, hand] * worth[move, 0, hand]
            expected += first.behaviour[move, hand] * worth[move, 1, hand]
        for move in range(moves):
            if first.taken_up[move, hand]:
                first.regrets[move, hand] = max(0.0, first.regrets[move, hand] + worth[move, 0, hand] - value)
                total += max(0.0, first.regrets[move, hand] + worth[move, 1, hand] - expected)
        for move in range(moves):
            urge = max(0.0, first.regrets[move, hand] + worth[move, 1, hand] - expected)
            if total > 0:
                first.behaviour[move, hand] = urge / total if first.taken_up[move, hand] else 0.0
            else:
                first.behaviour[move, hand] = move == best
