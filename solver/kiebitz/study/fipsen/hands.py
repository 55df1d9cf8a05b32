"""Arrays of Fipsen hands, and what a player would say about each: its shape and its winners."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from kiebitz.fipsen.game.codes import COURTS, DIAMONDS
from kiebitz.fipsen.game.pack import cards_of, mask_of
from kiebitz.fipsen.policy.bidding import Ints

HEADS = ("no A or K", "K", "A", "A K")
_LENGTH = np.array([suit.bit_count() for suit in range(256)])
_RUN = np.array([8 - (suit ^ 255).bit_length() for suit in range(256)])  # from the ace down, without a gap
_NAMES = [[cards_of(suit << shift) for suit in range(256)] for shift in (0, 8, 16, 24)]


class Shapes(NamedTuple):
    """One entry a hand. Its trumps are its longest suit, or the higher of two."""

    length: Ints
    head: Ints  # which of HEADS the trumps have
    side_aces: Ints
    aces: Ints
    sevens: Ints
    top_trumps: Ints  # from the ace down, without a gap
    top_cards: Ints  # the same in all three long suits
    diamond: Ints  # 1 with the 7 of diamonds
    kieker: Ints  # 1 if it may bid Kieker


def shapes_of(hands: Ints) -> Shapes:
    suits = np.stack([hands >> 8 * suit & 255 for suit in range(DIAMONDS)])
    trumps, aces = (_LENGTH[suits] << 8 | suits).max(axis=0) & 255, (suits >> 7).sum(axis=0)
    return Shapes(
        length=_LENGTH[trumps],
        head=trumps >> 6,
        side_aces=aces - (trumps >> 7),
        aces=aces,
        sevens=(suits & 1).sum(axis=0) + (hands >> 24),
        top_trumps=_RUN[trumps],
        top_cards=_RUN[suits].sum(axis=0),
        diamond=hands >> 24,
        kieker=(hands & COURTS == 0).astype(np.int64),
    )


def text_of(mask: int) -> str:
    spades, hearts, clubs, diamonds = _NAMES
    return " ".join(
        spades[mask & 255] + hearts[mask >> 8 & 255] + clubs[mask >> 16 & 255] + diamonds[mask >> 24]
    )


def masks_of(texts: Iterable[str]) -> Ints:
    read = cache(lambda text: mask_of(text.split()))
    return np.array([read(text) for text in texts], dtype=np.int64)
