"""Schnapsen's observations and actions on the engine's integers. `coding.py` is the readable twin.

The engine turns the suits so that trumps come first. Here `trump` is a suit's number, by which the tables turn
them back.
"""

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.compute.compiled import Floats, Ints, hot, inline, int64, kernel, lowest
from kiebitz.envs.layouts import NOBODY, Bits
from kiebitz.envs.schnapsen.coding import LAYOUT, MOVES, PLACE_OF
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK, TRUMPS, face_down_cards, face_up_card, stock_size
from kiebitz.schnapsen.engine.encoding import card_of, encode_moves, encode_rules
from kiebitz.schnapsen.engine.public import Public, after_move
from kiebitz.schnapsen.engine.state import (
    CARD,
    CLOSE,
    EXCHANGE,
    MARRY,
    MOST_MOVES,
    NO_CARD,
    State,
    list_moves,
    play,
)
from kiebitz.schnapsen.rules import GOAL, Rules

# By trumps: the engine's move for each action and back, and the place of each of the engine's cards.
MOVE_OF = np.array([encode_moves(MOVES, trump) for trump in SUITS])
ACTION_OF = np.full((len(SUITS), 2 * MARRY), NOBODY)
np.put_along_axis(ACTION_OF, MOVE_OF, np.arange(len(MOVES)), axis=1)
_PLACE_OF = np.array([[PLACE_OF[card_of(card, trump)] for card in range(20)] for trump in SUITS])
(
    _HAND,
    _UNSEEN,
    _KNOWN,
    _NOT_HELD,
    _SHOWN,
    _TRUMPS,
    _FACE_UP,
    _LED,
    _EXCHANGED,
    _POINTS,
    _PENDING,
    _CLOSED_BY,
    _STAKES,
    _FACE_DOWN,
    _TO_MOVE,
    _MOVES,
    _MOVE_FLAGS,
    _DRAWS,
) = LAYOUT.starts.values()


def house_of(rules: Rules) -> int:
    return encode_rules(rules)


@inline
def trump_of(pack: Ints) -> int:
    return pack[19] // 5


@hot
def dealt(pack: Ints, rules: int) -> State:
    """The first 20 actions are the plain cards, so `MOVE_OF` numbers a card too."""
    cards, hand, other, stock = MOVE_OF[trump_of(pack)], 0, 0, EMPTY_STOCK
    for n in range(5):
        hand, other = hand | 1 << cards[pack[n]], other | 1 << cards[pack[5 + n]]
    for n in range(19, 9, -1):
        stock = stock << 5 | cards[pack[n]]
    zero = int64(0)
    return State(
        hand, other, stock, zero, zero, zero, zero, int64(NO_CARD), zero, zero, zero, rules, zero, zero
    )


@inline
def nothing_shown() -> Public:
    return Public(int64(0), int64(0), int64(0))


@inline
def replayed(pack: Ints, log: Ints, rules: int) -> tuple[State, Public]:
    state, public = dealt(pack, rules), nothing_shown()
    for action in log:
        if action == NOBODY:
            break
        move = MOVE_OF[trump_of(pack), action]
        public, state = after_move(public, state, move), play(state, move)
    return state, public


@hot
def settle(packs: Ints, logs: Ints, rules: int, rows: Ints, movers: Ints, payoffs: Floats) -> None:
    for row in rows:
        state, _ = replayed(packs[row], logs[row], rules)
        movers[row] = NOBODY if state.result else state.turn
        payoffs[row, state.turn], payoffs[row, 1 - state.turn] = state.result, -state.result


@inline
def _mark_cards(out: Bits, start: int, trump: int, cards: int) -> None:
    while cards:
        out[start + _PLACE_OF[trump, lowest(cards)]] = 1
        cards &= cards - 1


@inline
def _mark_count(out: Bits, start: int, count: int) -> None:
    for n in range(count):
        out[start + n] = 1


@inline
def _hand_of(state: State, seat: int) -> int:
    return state.hand if state.turn == seat else state.other


@inline
def _mark_present(out: Bits, state: State, public: Public, trump: int, seat: int) -> None:
    hand, unseen = _hand_of(state, seat), _hand_of(state, 1 - seat) | face_down_cards(state.stock)
    _mark_cards(out, _HAND, trump, hand)
    _mark_cards(out, _UNSEEN, trump, unseen)
    _mark_cards(out, _KNOWN, trump, unseen & public.shown)
    _mark_cards(out, _NOT_HELD, trump, unseen & public.lacking >> 20 * (1 - seat))
    _mark_cards(out, _SHOWN, trump, hand & public.shown)
    _mark_cards(out, _TRUMPS, trump, int64(TRUMPS))
    if state.stock != EMPTY_STOCK:
        _mark_cards(out, _FACE_UP, trump, 1 << face_up_card(state.stock))
        _mark_count(out, _FACE_DOWN, stock_size(state.stock) - 1)
    if state.led != NO_CARD:
        _mark_cards(out, _LED, trump, 1 << state.led)
    mover, other = state.turn ^ seat, state.turn ^ seat ^ 1  # the observer is side 0
    _mark_count(out, _POINTS + GOAL * mover, min(state.points, GOAL))
    _mark_count(out, _POINTS + GOAL * other, min(state.other_points, GOAL))
    _mark_count(out, _PENDING + 2 * mover, state.pending // 20)
    _mark_count(out, _PENDING + 2 * other, state.other_pending // 20)
    if state.closer:
        out[_CLOSED_BY + (mover if state.closer > 0 else other)] = 1
        _mark_count(out, _STAKES + 3 * mover, state.gain)
        _mark_count(out, _STAKES + 3 * other, -state.loss)
    out[_TO_MOVE] = state.turn == seat and state.result == 0


@hot
def write_observation(out: Bits, state: State, public: Public, trump: int, log: Ints, seat: int) -> State:
    """What `seat` sees once the actions of `log` are played from `state`. Returns the state then."""
    replies = 0
    for place in range(len(log)):
        if log[place] == NOBODY:
            break
        move, flags = MOVE_OF[trump, log[place]], _MOVE_FLAGS + 4 * place
        _mark_cards(out, _MOVES + 20 * place, trump, 1 << (move & CARD))
        out[flags], out[flags + 1] = state.turn == seat, move & EXCHANGE != 0
        out[flags + 2], out[flags + 3] = move & CLOSE != 0, move & MARRY != 0
        after = play(state, move)
        gained = _hand_of(after, seat) & ~_hand_of(state, seat)
        if move & EXCHANGE:
            _mark_cards(out, _EXCHANGED, trump, 1 << face_up_card(state.stock))
        elif state.led != NO_CARD:
            _mark_cards(out, _DRAWS + 20 * replies, trump, gained)
            replies += 1
        public, state = after_move(public, state, move), after
    _mark_present(out, state, public, trump, seat)
    return state


@kernel
def observe(packs: Ints, logs: Ints, rules: int, movers: Ints, observations: Bits, masks: Bits) -> None:
    moves = np.zeros(MOST_MOVES, np.int64)
    for row in range(len(packs)):
        start, trump = dealt(packs[row], rules), trump_of(packs[row])
        state = write_observation(observations[row], start, nothing_shown(), trump, logs[row], movers[row])
        for n in range(list_moves(state, int64(1), moves)):
            masks[row, ACTION_OF[trump, moves[n]]] = 1
