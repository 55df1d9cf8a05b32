"""What the network sees: one seat's view as the numbers of input rows.

The opponent's hand and the stock enter only as one set of unseen cards. The order of past cards is left out:
it earns next to nothing, and so the network is the same with a history and without.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import count, inline, lowest
from kiebitz.learning.network import Shape
from kiebitz.schnapsen.engine.bits import (
    CARD_POINTS,
    CLOSING,
    JACKS,
    KINGS,
    LATE_CLOSE,
    LATE_EXCHANGE,
    QUEENS,
    TRUMPS,
    all_marriages,
    best_marriage,
    face_down_cards,
    face_up_card,
    married,
    points_in,
    stock_size,
)
from kiebitz.schnapsen.engine.public import Public, need_of
from kiebitz.schnapsen.engine.state import EXCHANGE, NO_CARD, State, hand_after
from kiebitz.schnapsen.policy.suits import BASE_THREE, renamed, suit_order
from kiebitz.schnapsen.rules import GOAL, MATCH_LENGTH, SCHNEIDER

# The phases are tricks 1 and 2, trick 3, 4, 5, closed by me, and closed by the opponent. Each has a stack of
# layers for leading and one for replying.
PHASES, STACKS = 6, 12
_SWITCHES, _STANDARD = 10, CLOSING | LATE_CLOSE | LATE_EXCHANGE
_GAPS = 32  # steps of two points, from 8 beyond the goal to 54 short of it
MOST_NEED = MATCH_LENGTH  # a greater need looks like this one


class Inputs(NamedTuple):
    """One entry for each kind of input. A *place* is a suit, in the order of `suit_order`."""

    suit: int  # place; each card mine, possibly the opponent's, or neither
    mine: int  # stack, place, my cards
    theirs: int  # stack, place, the opponent's possible cards
    known: int  # place, the opponent's known cards, if any
    led: int  # phase, the card led, if any
    moment: int  # open, closed by me or by the opponent; cards left; reply or not; face-up card or stake
    my_count: int  # stack, my count with pending points and the card led
    other_count: int
    levels: int  # phase; for each player no trick, under 33 or more; for each, points pending or not
    cash: int  # phase, the opponent's trumps beyond my top ones, the gap that my top cards leave
    trump_cash: int  # phase, the gap that my top trumps leave
    threat: int  # phase, the gap that the opponent's possible top cards leave
    switch: int  # open or closed, each rule that differs from the standard
    needs: int  # only in a match: open, closed by me or by the opponent; my need; the opponent's
    my_need: int  # stack, my need
    other_need: int


SIZES = {
    "suit": (4, 243),
    "mine": (STACKS, 4, 32),
    "theirs": (STACKS, 4, 32),
    "known": (4, 32),
    "led": (PHASES, 20),
    "moment": (3, 5, 2, 5),
    "my_count": (STACKS, GOAL + 1),
    "other_count": (STACKS, GOAL + 1),
    "levels": (PHASES, 3, 3, 2, 2),
    "cash": (PHASES, 3, _GAPS),
    "trump_cash": (PHASES, _GAPS),
    "threat": (PHASES, _GAPS),
    "switch": (2, _SWITCHES),
    "needs": (3, MOST_NEED, MOST_NEED),
    "my_need": (STACKS, MOST_NEED),
    "other_need": (STACKS, MOST_NEED),
}
*_STARTS, _ROWS = np.cumsum([0, *(math.prod(SIZES[name]) for name in Inputs._fields)]).tolist()
FIRST = Inputs(*_STARTS)
VALUE = 40  # the outputs are 20 cards, 20 cards with closing, the position's value, and padding
SHAPE = Shape("Schnapsen moves 2", _ROWS, 27 + _SWITCHES, width=256, hidden=96, outputs=48, stacks=STACKS)
SCORELESS_SHAPE = SHAPE._replace(name="Schnapsen moves 1", rows=FIRST.needs, inputs=SHAPE.inputs - 3)


@inline
def _top_cards(cards: int, rivals: int) -> int:
    """Those of `cards` that no rival of their suit beats."""
    rivals |= rivals >> 1 & JACKS * 0b01111
    rivals |= rivals >> 2 & JACKS * 0b00111
    return cards & ~(rivals | rivals >> 4 & JACKS)


@inline
def _gap_after(points: int, winners: int, victims: int) -> int:
    """How far from the goal a count stays when `winners` take the cheapest of `victims`."""
    tricks = count(winners)
    jacks = min(tricks, count(victims & JACKS))
    queens = min(tricks - jacks, count(victims & QUEENS))
    kings = min(tricks - jacks - queens, count(victims & KINGS))
    points += points_in(winners) + 10 * tricks - 8 * jacks - 7 * queens - 6 * kings
    return min(max((GOAL + 9 - points) >> 1, 0), _GAPS - 1)


@inline
def _level(points: int) -> int:
    return (points > 0) + (points >= SCHNEIDER)


@inline
def read_view(inputs: NDArray[np.int32], state: State, public: Public, options: int) -> tuple[int, int, int]:
    """Describe the mover's view after any exchange in `options`. Returns the inputs used, stack and suit order."""
    unseen = state.other | face_down_cards(state.stock)
    hand, known = hand_after(state, options), unseen & public.shown
    possible = unseen & ~(public.lacking >> 20 * (1 - state.turn))
    reply = int(state.led != NO_CARD)
    order = suit_order(hand, possible, reply << (state.led & 31))

    if state.closer == 0:
        left, closed = stock_size(state.stock) // 2, 0
        phase, detail = max(0, 4 - left), 0 if options & EXCHANGE else face_up_card(state.stock)
    else:
        left, closed = count(hand), 1 if state.closer > 0 else 2
        phase, detail = 3 + closed, state.gain - state.loss - 3
    stack = 2 * phase + reply

    for place in range(4):
        shift = 5 * (order >> 2 * place & 3)
        mine, theirs = hand >> shift & 31, possible >> shift & 31
        inputs[3 * place] = FIRST.suit + 243 * place + BASE_THREE[mine] + 2 * BASE_THREE[theirs]
        inputs[3 * place + 1] = FIRST.mine + 32 * (4 * stack + place) + mine
        inputs[3 * place + 2] = FIRST.theirs + 32 * (4 * stack + place) + theirs

    on_table = CARD_POINTS[state.led] if reply else 0
    own, other = state.points + state.pending + on_table, state.other_points + state.other_pending + on_table
    levels = (3 * phase + _level(state.points)) * 3 + _level(state.other_points)
    tops, with_marriages = _top_cards(hand, possible), own + all_marriages(hand)
    loose_trumps = min(max(count(possible & TRUMPS) - count(tops & TRUMPS), 0), 2)
    threat = _gap_after(other + best_marriage(married(possible)) // 2, _top_cards(possible, hand), hand)
    inputs[12] = FIRST.moment + ((5 * closed + left - 1) * 2 + reply) * 5 + detail
    inputs[13] = FIRST.my_count + (GOAL + 1) * stack + min(own, GOAL)
    inputs[14] = FIRST.other_count + (GOAL + 1) * stack + min(other, GOAL)
    inputs[15] = FIRST.levels + 4 * levels + 2 * (state.pending > 0) + (state.other_pending > 0)
    inputs[16] = FIRST.cash + _GAPS * (3 * phase + loose_trumps) + _gap_after(with_marriages, tops, possible)
    inputs[17] = FIRST.trump_cash + _GAPS * phase + _gap_after(with_marriages, tops & TRUMPS, possible)
    inputs[18] = FIRST.threat + _GAPS * phase + threat

    inputs[19], used = FIRST.led + 20 * phase + renamed(state.led * reply, order), 19 + reply
    if known:
        for place in range(4):
            cards = known >> 5 * (order >> 2 * place & 3) & 31
            inputs[used] = FIRST.known + 32 * place + cards
            used += cards != 0
    switches = state.rules ^ _STANDARD
    while switches:
        inputs[used] = FIRST.switch + _SWITCHES * (closed > 0) + lowest(switches)
        switches, used = switches & switches - 1, used + 1
    if public.needs:
        need = min(need_of(public, state.turn), MOST_NEED) - 1
        other_need = min(need_of(public, 1 - state.turn), MOST_NEED) - 1
        inputs[used] = FIRST.needs + MOST_NEED * (MOST_NEED * closed + need) + other_need
        inputs[used + 1] = FIRST.my_need + MOST_NEED * stack + need
        inputs[used + 2] = FIRST.other_need + MOST_NEED * stack + other_need
        used += 3
    return used, stack, order
