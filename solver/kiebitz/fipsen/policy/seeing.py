"""A `Play` as the kernels' `Public`."""

from typing import TYPE_CHECKING

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import Cards, bit_of
from kiebitz.fipsen.game.tricks import Play
from kiebitz.fipsen.policy.bidding import Ints

if TYPE_CHECKING:
    from kiebitz.fipsen.engine.public import Public, Terms


def terms_of(play: Play, contract: Contract, said: int = 0) -> "Terms":
    from kiebitz.fipsen.engine.public import Terms

    leader = (*play.seats, play.turn)[0]
    return Terms(contract.code, SUITS.index(play.trump), (leader - play.declarer) % 4, said)


def bits_of(cards: Cards) -> Ints:
    return np.array([bit_of(card) for card in cards], np.int64)


def seen_after(play: Play, contract: Contract, cards: Cards = (), said: int = 0) -> "Public":
    """What the table has seen of a play, and then of some more cards."""
    from kiebitz.fipsen.engine.public import replayed

    return replayed(terms_of(play, contract, said), bits_of(play.cards + cards))
