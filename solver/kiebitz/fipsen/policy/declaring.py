"""The declarer's choice of five cards and trumps, from the table and his own cards alone."""

from math import comb

import numpy as np

from kiebitz.compute.compiled import count, highest, hot, inline, int64, lowest
from kiebitz.fipsen.engine.contracts import named, need_of, value_of
from kiebitz.fipsen.game.codes import ANY_SUIT, DURCH, LONG_SUITS, ONLY_DIAMONDS, RUTEN
from kiebitz.fipsen.policy.tables import TrickTable

_BINOMIALS = np.array([[comb(card, place) for card in range(25)] for place in range(1, 6)])


@inline
def hand_number(hand: int) -> int:
    """A hand's place among all hands in the order of their masks (the combinatorial number system)."""
    number = 0
    for place in range(5):
        number += _BINOMIALS[place, lowest(hand)]
        hand &= hand - 1
    return number


@inline
def _top(cards: int, suit: int, length: int) -> int:
    """The `length` highest cards of one suit."""
    kept = cards & 255 << 8 * suit
    for _ in range(count(kept) - length):
        kept &= kept - 1
    return kept


@hot
def promise(table: TrickTable, number: int, trump: int, offset: int, code: int) -> float:
    """The open-card score that the table expects of a hand. Spare strength breaks ties."""
    chances = table.chances[table.classes[number, trump], offset]
    late_durch = 0.0 if code & DURCH else chances[5]
    spare = chances[2] + chances[3] + chances[4] + chances[5]
    return value_of(named(code, trump)) * (3 * chances[need_of(code)] - 2 + late_durch) + spare / 100


@hot
def declare(cards: int, code: int, suits: int, offset: int, table: TrickTable) -> tuple[int, int]:
    """The five of `cards` to keep, and trumps out of the set `suits`.

    Only the length of each suit is a real choice: within a suit, the highest cards are kept.
    """
    best, choice = -np.inf, (0, 0)
    for spades in range(min(5, count(cards & 0xFF)) + 1):
        for hearts in range(min(5 - spades, count(cards & 0xFF00)) + 1):
            for diamonds in range((cards >> 24) + 1):
                clubs = 5 - spades - hearts - diamonds
                if not 0 <= clubs <= count(cards & 0xFF0000):
                    continue
                kept = (
                    _top(cards, 0, spades) | _top(cards, 1, hearts) | _top(cards, 2, clubs) | diamonds << 24
                )
                number, rest = hand_number(kept), suits
                while rest:
                    trump = highest(rest)
                    rest ^= 1 << trump
                    score = promise(table, number, trump, offset, code)
                    if score >= best:
                        best, choice = score, (kept, trump)
    return choice


@hot
def honour(cards: int, plain: int, ruten: int, offset: int, table: TrickTable) -> tuple[int, int]:
    """The contract and the suits to `declare` with, where a call allows `plain` or `ruten`. Either may be 0."""
    if ruten == plain | RUTEN:
        return plain, ANY_SUIT
    if plain and ruten:
        kept, trump = declare(cards, plain, int64(LONG_SUITS), offset, table)
        other, diamonds = declare(cards, ruten, int64(ONLY_DIAMONDS), offset, table)
        worth = promise(table, hand_number(kept), trump, offset, plain)
        plain *= worth >= promise(table, hand_number(other), diamonds, offset, ruten)
    return (plain, LONG_SUITS) if plain else (ruten, ONLY_DIAMONDS)
