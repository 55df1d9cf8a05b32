"""Naming the side suits by what a seat sees of them, so that a network learns each situation only once."""

import numpy as np

from kiebitz.compute.compiled import inline
from kiebitz.schnapsen.engine.state import CARD, CLOSE

BASE_THREE = (np.arange(32)[:, None] >> np.arange(5) & 1) @ 3 ** np.arange(5)  # a suit's five bits as digits


@inline
def suit_order(hand: int, possible: int, led: int) -> int:
    """The side suits sorted by what is seen of them, as two bits each, so that their names do not matter."""
    a = ((led >> 5 & 31) << 10 | (hand >> 5 & 31) << 5 | possible >> 5 & 31) << 2 | 1
    b = ((led >> 10 & 31) << 10 | (hand >> 10 & 31) << 5 | possible >> 10 & 31) << 2 | 2
    c = ((led >> 15) << 10 | (hand >> 15) << 5 | possible >> 15) << 2 | 3
    high, low = max(a, b, c) & 3, min(a, b, c) & 3
    return high << 2 | (6 - high - low) << 4 | low << 6


@inline
def renamed(card: int, order: int) -> int:
    suit = card // 5
    place = 0 if suit == 0 else 1 if order >> 2 & 3 == suit else 2 if order >> 4 & 3 == suit else 3
    return 5 * place + card % 5


@inline
def output_of(move: int, order: int) -> int:
    """Where a move's score stands, given the suit order of the view."""
    return renamed(move & CARD, order) + (20 if move & CLOSE else 0)
