"""Seat 0's first decision, which joins the pieces. Arrays are by move and hand.

A hand takes up a move only once that move has been its best. So a hand with several equal moves plays one of
them, and does not seem to mix for a reason.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Floats, Ints, hot, int64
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


def first_move(legal: Flags, opposed: Floats) -> FirstMove:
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


def learn(first: FirstMove, worth: Singles) -> None:
    """One step of regret matching+. `worth[move]` holds each hand's gain, and the gain that it may expect next."""
    gains, hopes = worth[:, 0], worth[:, 1]
    open_to_it = np.where(first.legal, hopes, -np.inf)
    best = np.arange(len(worth))[:, None] == (open_to_it >= open_to_it.max(axis=0) - first.noise).argmax(
        axis=0
    )
    first.taken_up[best] = True
    value, expected = ((first.behaviour * figures).sum(axis=0) for figures in (gains, hopes))
    first.regrets[:] = np.maximum(first.regrets + gains - value, 0) * first.taken_up
    urges = np.maximum(first.regrets + hopes - expected, 0) * first.taken_up
    total = urges.sum(axis=0)
    first.behaviour[:] = best
    np.divide(urges, total, out=first.behaviour, where=total > 0)
