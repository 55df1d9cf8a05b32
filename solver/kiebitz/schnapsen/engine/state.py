"""The rules of play on integers, for kernels: any position, under every switch.

A move is its card, plus the bits EXCHANGE, CLOSE and MARRY.
"""

from typing import NamedTuple

from kiebitz.compute.compiled import Ints, count, hot, inline, lowest
from kiebitz.schnapsen.engine.bits import (
    BEATERS,
    CARD_POINTS,
    CLOSE_NEEDS_TRICK,
    CLOSER_POINTS,
    CLOSING,
    COUNT_AFTER_CLOSE,
    EMPTY_STOCK,
    EXCHANGE_NEEDS_TRICK,
    LATE_CLOSE,
    LATE_EXCHANGE,
    MARRIAGE_NEEDS_TRICK,
    MARRIAGE_WAITS,
    TRUMP_JACK,
    best_marriage,
    face_up_card,
    marriage_leads,
    stock_after_exchange,
    stock_allows,
    strict_replies,
)
from kiebitz.schnapsen.rules import GOAL, failed_close_cost, game_points_against

CARD, EXCHANGE, CLOSE, MARRY = 31, 32, 64, 128
NO_CARD = -1
MOST_MOVES = 36  # five cards and four quiet marriage leads, with or without exchange and close


class State(NamedTuple):
    """A deal with all its cards, from the side of the seat `turn`, who is to move."""

    hand: int
    other: int
    stock: int
    points: int
    other_points: int
    pending: int
    other_pending: int
    led: int
    # In a closed deal: what this seat scores by winning and by losing, and +1 or -1 for who closed. Else 0.
    # Under COUNT_AFTER_CLOSE the closer's gain is what going out would earn now: it falls as the other scores.
    gain: int
    loss: int
    closer: int
    rules: int
    turn: int
    result: int  # this seat's game points once the deal is over, else 0


STATE_SIZE = len(State._fields)
_game_points_against, _failed_close_cost = inline(game_points_against), inline(failed_close_cost)


@inline
def load(rows: Ints, n: int) -> State:
    """The state in row `n` of an array."""
    r = rows[n]
    return State(r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8], r[9], r[10], r[11], r[12], r[13])


@inline
def store(rows: Ints, n: int, state: State) -> None:
    for field in range(STATE_SIZE):
        rows[n, field] = state[field]


@inline
def is_drawing(state: State) -> bool:
    return state.stock != EMPTY_STOCK and state.closer == 0


@inline
def _stakes_with(state: State, points: int) -> tuple[int, int, int]:
    """`gain`, `loss` and `closer` once the seat `turn` has `points`."""
    counts_on = state.closer < 0 and state.rules & COUNT_AFTER_CLOSE != 0
    return state.gain, -_game_points_against(points) if counts_on else state.loss, state.closer


@inline
def may_exchange(state: State) -> bool:
    has_right = state.points > 0 or not state.rules & EXCHANGE_NEEDS_TRICK
    can = state.led == NO_CARD and state.closer == 0 and state.hand & TRUMP_JACK != 0
    return can and has_right and stock_allows(state.stock, state.rules, LATE_EXCHANGE)


@inline
def may_close(state: State) -> bool:
    has_right = state.points > 0 or not state.rules & CLOSE_NEEDS_TRICK
    can = state.led == NO_CARD and state.closer == 0 and state.rules & CLOSING != 0
    return can and has_right and stock_allows(state.stock, state.rules, LATE_CLOSE)


@inline
def hand_after(state: State, move: int) -> int:
    """The hand to lead from, after the move's exchange."""
    return state.hand ^ TRUMP_JACK | 1 << face_up_card(state.stock) if move & EXCHANGE else state.hand


@inline
def playable(state: State, options: int) -> int:
    """The cards that may be played, after any exchange among `options`."""
    if state.led == NO_CARD or is_drawing(state):
        return hand_after(state, options)
    return strict_replies(state.hand, state.led)


@inline
def marriageable(state: State, options: int) -> int:
    """Those of the playable cards that may be led with a marriage."""
    if state.led != NO_CARD or (state.points == 0 and state.rules & MARRIAGE_NEEDS_TRICK):
        return 0
    return marriage_leads(hand_after(state, options), state.rules)


@hot
def list_moves(state: State, quiet_marriages: int, moves: Ints) -> int:
    """Fill `moves` and return how many there are. If `quiet_marriages` is 1, they are also led unannounced."""
    found = 0
    for options in (0, CLOSE, EXCHANGE, EXCHANGE | CLOSE):
        if (options & CLOSE and not may_close(state)) or (options & EXCHANGE and not may_exchange(state)):
            continue
        cards, marriages = playable(state, options), marriageable(state, options)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if marriages >> card & 1:
                moves[found] = options | MARRY | card
                found += 1
            if quiet_marriages or not marriages >> card & 1:
                moves[found] = options | card
                found += 1
    return found


@inline
def _turned(state: State) -> State:
    """The same deal from the other side."""
    cards = state.other, state.hand, state.stock
    counts = state.other_points, state.points, state.other_pending, state.pending
    stakes = -state.loss, -state.gain, -state.closer
    return State(*cards, *counts, state.led, *stakes, state.rules, 1 - state.turn, -state.result)


@inline
def _lead(state: State, move: int) -> State:
    card, hand = move & CARD, hand_after(state, move)
    points, pending, result = state.points, state.pending, 0
    if move & MARRY and points and not state.rules & MARRIAGE_WAITS:
        points += best_marriage(1 << card)
    elif move & MARRY:
        pending += best_marriage(1 << card)
    stakes = _stakes_with(state, points)
    if move & CLOSE or (state.closer and count(hand) == 5):  # the closing lead fixes the stakes
        cost = _failed_close_cost(state.rules & CLOSER_POINTS != 0, points, state.other_points)
        stakes = _game_points_against(state.other_points), -cost, 1
    if points >= GOAL:
        result = stakes[0] or _game_points_against(state.other_points)
    cards = (
        hand ^ 1 << card,
        state.other,
        stock_after_exchange(state.stock) if move & EXCHANGE else state.stock,
    )
    counts = points, state.other_points, pending, state.other_pending
    return _turned(State(*cards, *counts, card, *stakes, state.rules, state.turn, result))


@inline
def _take_trick(state: State, reply: int) -> State:
    """The trick goes to the seat `turn`; `reply` is still in one of the hands."""
    hand, other, stock = state.hand & ~(1 << reply), state.other & ~(1 << reply), state.stock
    points, result = state.points + state.pending + CARD_POINTS[state.led] + CARD_POINTS[reply], 0
    if points >= GOAL:
        result = state.gain or _game_points_against(state.other_points)
    elif hand == 0:
        result = 1 if state.closer == 0 else state.loss if state.closer > 0 else state.gain
    elif is_drawing(state):
        hand, other, stock = hand | 1 << (stock & 31), other | 1 << (stock >> 5 & 31), stock >> 10
    counts, stakes = (points, state.other_points, 0, state.other_pending), _stakes_with(state, points)
    return State(hand, other, stock, *counts, NO_CARD, *stakes, state.rules, state.turn, result)


@hot
def play(state: State, move: int) -> State:
    """The state after a legal move, from the side of whoever moves next."""
    if state.led == NO_CARD:
        return _lead(state, move)
    return _take_trick(state if BEATERS[state.led] >> move & 1 else _turned(state), move)
