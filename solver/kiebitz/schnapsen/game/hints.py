"""Soft evidence: a leader who did not exchange or marry probably could not, though draws may change that.

Only facts that both players see go into it.
"""

from collections.abc import Set
from typing import NamedTuple

from kiebitz.cards import SUITS, Card, Suit
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import HAND_SIZE, couple

_LEAST_WEIGHT = 0.05  # how often a player is taken to pass up the chance


class Hint(NamedTuple):
    """Worlds in which the opponent holds all of `cards` count `weight` times as much as the others."""

    cards: tuple[Card, ...]
    weight: float


Hints = tuple[Hint, ...]


def after_lead(hints: Hints, move: Move, trump: Suit, *, could_exchange: bool, could_marry: bool) -> Hints:
    """The hints about a leader after a lead to an open stock, where the rules allowed those two."""
    weights = dict(hints)
    if could_exchange and not move.exchange:
        weights["J" + trump,] = _LEAST_WEIGHT
    if could_marry and not move.marry and not move.close:
        for suit in SUITS:
            weights[tuple(card for card in couple(suit) if card != move.card)] = _LEAST_WEIGHT
    return tuple(map(Hint._make, weights.items()))


def after_draw(hints: Hints) -> Hints:
    """Each card in the hand is now the new one with a chance of a fifth, and a new card breaks the hint."""
    return tuple(
        Hint(cards, round(1 - (1 - weight) * (1 - 1 / HAND_SIZE) ** len(cards), 3)) for cards, weight in hints
    )


def about(hints: Hints, unseen: Set[Card]) -> Hints:
    """The hints that still tell worlds apart."""
    return tuple(hint for hint in hints if unseen >= set(hint.cards)) if len(unseen) > HAND_SIZE else ()
