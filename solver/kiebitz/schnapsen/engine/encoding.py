"""From positions and moves to the kernels' integers, and back."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from kiebitz.cards import SUITS, Card, Suit
from kiebitz.compute.compiled import Ints
from kiebitz.schnapsen.engine import bits
from kiebitz.schnapsen.engine.state import CARD, CLOSE, EXCHANGE, MARRY, NO_CARD, STATE_SIZE
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import RANKS, in_order
from kiebitz.schnapsen.game.position import Cards, Position
from kiebitz.schnapsen.rules import Rules

_CARDS = {
    trump: tuple(rank + suit for suit in SUITS[turns:] + SUITS[:turns] for rank in RANKS)
    for turns, trump in enumerate(SUITS)
}
_NUMBERS = {trump: {card: number for number, card in enumerate(cards)} for trump, cards in _CARDS.items()}
_BITS = {trump: {card: 1 << number for card, number in cards.items()} for trump, cards in _NUMBERS.items()}


def mask_of(cards: Iterable[Card], trump: Suit) -> int:
    return sum(map(_BITS[trump].__getitem__, cards))


def card_of(number: int, trump: Suit) -> Card:
    return _CARDS[trump][number]


def cards_of(mask: int, trump: Suit) -> Cards:
    return in_order(card for number, card in enumerate(_CARDS[trump]) if mask >> number & 1)


def decode_stock(packed: int, trump: Suit) -> tuple[Cards, Card | None]:
    """The face-down cards, top card first, and the face-up card."""
    cards = [card_of(packed >> shift & CARD, trump) for shift in range(0, packed.bit_length() - 1, 5)]
    return tuple(cards[:-1]), cards[-1] if cards else None


def encode_moves(moves: Iterable[Move], trump: Suit) -> Ints:
    numbers = _NUMBERS[trump]
    codes = [numbers[m.card] | EXCHANGE * m.exchange | CLOSE * m.close | MARRY * m.marry for m in moves]
    return np.array(codes, dtype=np.int64)


def decode_move(code: int, trump: Suit) -> Move:
    card = card_of(code & CARD, trump)
    return Move.of(card, exchange=bool(code & EXCHANGE), close=bool(code & CLOSE), marry=bool(code & MARRY))


@cache
def encode_rules(rules: Rules) -> int:
    switches = {
        bits.CLOSING: rules.closing,
        bits.LATE_CLOSE: rules.late_close,
        bits.LATE_EXCHANGE: rules.late_exchange,
        bits.MARRIAGE_LEADS_KING: rules.marriage_leads_king,
        bits.MARRIAGE_WAITS: rules.marriage_waits,
        bits.EXCHANGE_NEEDS_TRICK: rules.exchange_needs_trick,
        bits.MARRIAGE_NEEDS_TRICK: rules.marriage_needs_trick,
        bits.CLOSER_POINTS: rules.failed_close == "closer-points",
        bits.COUNT_AFTER_CLOSE: rules.count_after_close,
        bits.CLOSE_NEEDS_TRICK: rules.close_needs_trick,
    }
    return sum(bit for bit, is_on in switches.items() if is_on)


def _stakes(position: Position) -> tuple[int, int, int]:
    """The `gain`, `loss` and `closer` of a state."""
    made, failed = position.close_stakes()
    return (made, -failed, 1) if position.closed_by == "me" else (failed, -made, -1)


def encode(positions: Sequence[Position]) -> Ints:
    """A `State` in each row, for seat 0. Hidden cards are left out: no opponent's hand, no face-down stock."""
    fields: list[int] = []
    rules, switches = None, 0
    for p in positions:
        numbers, bit = _NUMBERS[p.trump], _BITS[p.trump].__getitem__
        stock = bits.EMPTY_STOCK
        if p.face_up is not None:
            stock = stock << 5 | numbers[p.face_up]
            for card in reversed(p.stock or ()):
                stock = stock << 5 | numbers[card]
        if p.rules is not rules:
            rules, switches = p.rules, encode_rules(p.rules)
        led = NO_CARD if p.led is None else numbers[p.led]
        gain, loss, closer = _stakes(p) if p.closed_by else (0, 0, 0)
        fields += sum(map(bit, p.hand)), sum(map(bit, p.opp_hand or ())), stock, p.points, p.opp_points
        fields += p.pending, p.opp_pending, led, gain, loss, closer, switches, 0, 0
    return np.array(fields, dtype=np.int64).reshape(-1, STATE_SIZE)
