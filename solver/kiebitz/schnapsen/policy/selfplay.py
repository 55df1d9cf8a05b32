"""Whole deals shuffled and played by instinct, inside kernels."""

import numpy as np

from kiebitz.compute.compiled import Ints, hot, int64, kernel, random_below, random_member
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK, TRUMPS
from kiebitz.schnapsen.engine.state import (
    CLOSE,
    MOST_MOVES,
    NO_CARD,
    STATE_SIZE,
    State,
    list_moves,
    play,
    store,
)
from kiebitz.schnapsen.policy.instinct import Network, Public, after_move, instinct

# Beside a state, `collect_positions` stores the public facts and each seat's points at closing.
SHOWN, LACKING, AT_CLOSE = STATE_SIZE, STATE_SIZE + 1, STATE_SIZE + 2
_EXPLORE_ONE_IN = 14


@hot
def fresh_deal(rng: Ints, rules: int) -> State:
    """A random deal, with seat 0 to lead."""
    face_up = random_member(rng, TRUMPS)
    rest, stock, hand = (1 << 20) - 1 ^ 1 << face_up, EMPTY_STOCK << 5 | face_up, 0
    for drawn in range(14):
        card = random_member(rng, rest)
        rest ^= 1 << card
        if drawn < 9:
            stock = stock << 5 | card
        else:
            hand |= 1 << card
    zero = int64(0)
    return State(
        hand, rest, stock, zero, zero, zero, zero, int64(NO_CARD), zero, zero, zero, rules, zero, zero
    )


@hot
def varied_move(network: Network, state: State, public: Public, rng: Ints, moves: Ints) -> int:
    """Instinct's move, or now and then a random one; always random once the stock is exhausted."""
    if state.stock == EMPTY_STOCK or random_below(rng, _EXPLORE_ONE_IN) == 0:
        return moves[random_below(rng, list_moves(state, int64(0), moves))]
    return instinct(network, state, public)


@kernel
def collect_positions(network: Network, rng: Ints, rules: int, trick: int, rows: Ints) -> None:
    """Fill each row from a deal of its own, at a lead or a reply of `trick`, or of a random trick if it is 0."""
    moves, row = np.zeros(MOST_MOVES, dtype=np.int64), 0
    while row < len(rows):
        state, public = fresh_deal(rng, rules), Public(int64(0), int64(0), int64(0))
        for _ in range(2 * trick - 2 + random_below(rng, 2) if trick else random_below(rng, 20)):
            move = varied_move(network, state, public, rng, moves)
            public, state = after_move(public, state, move), play(state, move)
            if state.result:
                break
            if move & CLOSE:
                rows[row, AT_CLOSE + state.turn] = state.points
                rows[row, AT_CLOSE + 1 - state.turn] = state.other_points
        if not state.result:
            store(rows, row, state)
            rows[row, SHOWN], rows[row, LACKING] = public.shown, public.lacking
            row += 1
