"""A habit that binds the opponent, seat 1: the moves that it leaves, and its open-card value."""

from typing import NamedTuple

from kiebitz.compute.compiled import Ints, hot, inline, int64, lowest
from kiebitz.schnapsen.engine.bits import TRUMP_JACK
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import (
    CLOSE,
    EXCHANGE,
    MARRY,
    State,
    marriageable,
    may_close,
    may_exchange,
    play,
    playable,
)

MARRIED = 20  # in a set of moves, a card's bit lies this much higher if it is led with its marriage


class Habit(NamedTuple):
    """`shunned` is CLOSE or 0. `kept` is the bit of a card that is played only when no other may be, or 0."""

    shunned: int = 0
    kept: int = 0


NO_HABIT = Habit()


@inline
def moves_with(state: State, options: int, habit: Habit) -> int:
    """The set of moves that begin with `options`, of EXCHANGE and CLOSE. Marriages may be led in silence."""
    if (options & CLOSE and not may_close(state)) or (options & EXCHANGE and not may_exchange(state)):
        return 0
    cards = playable(state, options)
    if state.turn:
        if options & habit.shunned or (options & EXCHANGE and habit.kept == TRUMP_JACK):
            return 0
        cards = cards & ~habit.kept or cards
    return cards | (cards & marriageable(state, options)) << MARRIED


@inline
def move_at(place: int, options: int) -> int:
    """The move of one bit in a set of moves."""
    return options | place if place < MARRIED else options | MARRY | place - MARRIED


@hot
def open_value(memory: Ints, state: State, habit: Habit, guess: int) -> int:
    """Seat 0's game points once the stock is exhausted, with both playing as well as the habit lets them."""
    if state.result or not habit.kept & (state.hand if state.turn else state.other):
        return value_for(memory, state, int64(0), guess)
    moves, sign, best = moves_with(state, int64(0), habit), -1 if state.turn else 1, -3
    while moves:
        best = max(
            best, sign * open_value(memory, play(state, move_at(lowest(moves), int64(0))), habit, guess)
        )
        moves &= moves - 1
    return sign * best
