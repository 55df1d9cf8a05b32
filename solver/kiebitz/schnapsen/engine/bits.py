"""Sets of cards as bit masks, with the suits turned so that trumps come first.

    bit   19 18 17 16 15 | 14 .. 10 | 9 .. 5 | 4  3  2  1  0
    card   A  T  K  Q  J |  A .. J  | A .. J | A  T  K  Q  J
              side suit    side suit  side suit   trumps

A stock is one integer: five bits a card, the top card lowest, the face-up card last, and a 1 above them all.
"""

import numpy as np

from kiebitz.compute.compiled import count, highest, inline, lowest
from kiebitz.schnapsen.game.pack import POINTS, RANKS

TRUMPS = 0b11111
TRUMP_JACK = 1
JACKS = 0b00001_00001_00001_00001
QUEENS = JACKS << 1
KINGS = JACKS << 2
CHEAP_CARDS = JACKS | QUEENS | KINGS
EMPTY_STOCK = 1

# The rule switches, as bits of one integer.
CLOSING, LATE_CLOSE, LATE_EXCHANGE, MARRIAGE_LEADS_KING, MARRIAGE_WAITS = 1, 2, 4, 8, 16
EXCHANGE_NEEDS_TRICK, MARRIAGE_NEEDS_TRICK, CLOSER_POINTS = 32, 64, 128
COUNT_AFTER_CLOSE, CLOSE_NEEDS_TRICK = 256, 512
NEEDS_TRICK = EXCHANGE_NEEDS_TRICK | MARRIAGE_NEEDS_TRICK | CLOSE_NEEDS_TRICK

CARD_POINTS = np.array([POINTS[rank + "S"] for rank in RANKS] * 4, dtype=np.int64)
SUIT_OF = np.array([TRUMPS << card // 5 * 5 for card in range(20)], dtype=np.int64)
ABOVE = SUIT_OF & (-2 << np.arange(20, dtype=np.int64))
BEATERS = ABOVE | np.where(SUIT_OF == TRUMPS, 0, TRUMPS)
_TWO_SUIT_POINTS = ((np.arange(1024)[:, None] >> np.arange(10) & 1) @ CARD_POINTS[:10]).astype(np.int16)


@inline
def points_in(cards: int) -> int:
    return int(_TWO_SUIT_POINTS[cards & 1023]) + int(_TWO_SUIT_POINTS[cards >> 10])


@inline
def married(hand: int) -> int:
    """The kings and queens that have their partner in the hand."""
    return (hand & hand >> 1 & QUEENS) * 3


@inline
def marriage_leads(hand: int, rules: int) -> int:
    """The cards that may be led with a marriage."""
    return married(hand) & KINGS if rules & MARRIAGE_LEADS_KING else married(hand)


@inline
def best_marriage(married_cards: int) -> int:
    return 40 if married_cards & TRUMPS else 20 if married_cards else 0


@inline
def all_marriages(hand: int) -> int:
    return 10 * count(married(hand)) + 10 * (married(hand) & 2)


@inline
def strict_replies(hand: int, led: int) -> int:
    """The cards that may answer `led` once nobody draws."""
    replies = hand & TRUMPS or hand
    replies = hand & SUIT_OF[led] or replies
    return hand & ABOVE[led] or replies


@inline
def five_cards(hand: int) -> tuple[int, int, int, int, int]:
    second = hand & hand - 1
    third = second & second - 1
    return lowest(hand), lowest(second), lowest(third), lowest(third & third - 1), highest(hand)


@inline
def stock_size(stock: int) -> int:
    return highest(stock) // 5


@inline
def stock_allows(stock: int, rules: int, late_switch: int) -> bool:
    """Whether the stock is large enough for an exchange or a close."""
    return stock_size(stock) > (0 if rules & late_switch else 2)


@inline
def face_up_card(stock: int) -> int:
    return stock >> highest(stock) - 5 & 31


@inline
def stock_after_exchange(stock: int) -> int:
    return stock ^ face_up_card(stock) << highest(stock) - 5


@inline
def face_down_cards(stock: int) -> int:
    cards = 0
    while stock >> 10:
        cards |= 1 << (stock & 31)
        stock >>= 5
    return cards
