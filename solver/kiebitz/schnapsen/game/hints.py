"""Soft evidence about the opponent's hand: a user's own read, and what the play suggests by itself.

The latter: a leader who did not exchange or marry probably could not, though draws may change that. Only
facts that both players see go into it.
"""

from collections.abc import Collection, Set
from functools import reduce
from typing import NamedTuple

from kiebitz.cards import SUITS, Card, Suit, suit_name
from kiebitz.language import tr
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK, couple
from kiebitz.schnapsen.rules import Rules

_LEAST_WEIGHT = 0.05  # how often a player is taken to pass up the chance
_MEANT = {card: (card,) for card in PACK} | {s: tuple(card for card in PACK if card[1] == s) for s in SUITS}


class Hint(NamedTuple):
    """Worlds in which the opponent holds all of `cards` count `weight` times as much as the others.

    A bare suit among them, such as `H`, stands for any card of that suit.
    """

    cards: tuple[Card | Suit, ...]
    weight: float

    @property
    def groups(self) -> tuple[tuple[Card, ...], ...]:
        """A hand fits the hint if it has some card of every group."""
        return tuple(_MEANT[term] for term in self.cards)

    def fits(self, hand: Collection[Card]) -> bool:
        return all(any(card in hand for card in group) for group in self.groups)

    @property
    def words(self) -> str:
        """The holding: "KS with QS", "any hearts"."""
        terms = (tr("any {suit}", suit=suit_name(term)) if term in SUITS else term for term in self.cards)
        return reduce(lambda first, second: tr("{first} with {second}", first=first, second=second), terms)


Hints = tuple[Hint, ...]


def hints_text(hints: Hints) -> str:
    """Hints as the field `hints` gives them."""
    return ", ".join(f"{' '.join(hint.cards)}: {hint.weight:f}".rstrip("0").rstrip(".") for hint in hints)


def after_lead(hints: Hints, move: Move, trump: Suit, rules: Rules, has_trick: bool, face_down: int) -> Hints:
    """The automatic hints about a leader after a lead to an open stock."""
    weights = dict(hints)
    could_exchange = (has_trick or not rules.exchange_needs_trick) and (rules.late_exchange or face_down > 1)
    if could_exchange and not move.exchange:
        weights["J" + trump,] = _LEAST_WEIGHT
    if (has_trick or not rules.marriage_needs_trick) and not move.marry and not move.close:
        for suit in SUITS:
            weights[tuple(card for card in couple(suit) if card != move.card)] = _LEAST_WEIGHT
    return tuple(map(Hint._make, weights.items()))


def after_parting(hints: Hints, card: Card) -> Hints:
    """A user's hints once the opponent has played a card: what it bears out is no longer in question."""
    rest = (
        Hint(tuple(term for term in cards if card not in _MEANT[term]), weight) for cards, weight in hints
    )
    return tuple(hint for hint in rest if hint.cards)


def after_draw(hints: Hints) -> Hints:
    """Each card in the hand is now the new one with a chance of a fifth, and a new card breaks the hint."""
    return tuple(
        Hint(cards, round(1 - (1 - weight) * (1 - 1 / HAND_SIZE) ** len(cards), 3)) for cards, weight in hints
    )


def about(hints: Hints, unseen: Set[Card]) -> Hints:
    """The hints that still tell worlds apart."""
    if not hints or len(unseen) <= HAND_SIZE:
        return ()
    possible = {*unseen, *(card[1] for card in unseen)}
    return tuple(hint for hint in hints if possible.issuperset(hint.cards))
