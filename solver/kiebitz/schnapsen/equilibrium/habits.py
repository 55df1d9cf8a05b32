"""A habit that binds the opponent, seat 1, and the moves that it leaves."""

from typing import NamedTuple

from kiebitz.compute.compiled import inline
from kiebitz.schnapsen.engine.bits import TRUMP_JACK
from kiebitz.schnapsen.engine.state import (
    CLOSE,
    EXCHANGE,
    MARRY,
    State,
    marriageable,
    may_close,
    may_exchange,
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
