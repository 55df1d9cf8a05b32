"""Worlds: the ways to place the cards that a player cannot see.

They are built from the player's view alone. All are equally likely, unless the position has `hints` or
`ranges` weights them.
"""

import math
from copy import copy
from itertools import permutations

import numpy as np

from kiebitz.cards import Suit
from kiebitz.compute.compiled import Floats, Ints, count, hot, lowest, random_below
from kiebitz.schnapsen.engine.bits import TRUMPS, all_marriages, points_in
from kiebitz.schnapsen.engine.encoding import encode, mask_of
from kiebitz.schnapsen.engine.state import State
from kiebitz.schnapsen.game.hints import Hints
from kiebitz.schnapsen.game.position import Position

OTHER, STOCK = State._fields.index("other"), State._fields.index("stock")
_FINE = (1 << 20) - 1


@hot
def _list_hands(known: int, pool: int, size: int, keys: Ints) -> None:
    """Every hand of `size` cards from `pool` beside the known ones, each with its rough strength above it."""
    found, cards = 0, pool
    while found < len(keys):
        if count(cards) == size:
            hand = cards | known
            trumps = 10 * count(hand & TRUMPS) + points_in(hand & TRUMPS)
            keys[found] = (trumps + points_in(hand) + all_marriages(hand) // 2) << 20 | hand
            found += 1
        cards = cards - 1 & pool


@hot
def _deal_block(hands: Ints, cumulative: Floats, unseen: int, rng: Ints, spare: Ints, states: Ints) -> None:
    """Deal a Latin hypercube: each row alone is a fair draw, and together they spread evenly.

    The hands come one from each slice of the list by strength. For each place in the stock, the rows share
    out the slices of the cards that remain, in random order.
    """
    size, place = len(states), 0
    rest, slices = spare[0], spare[1]
    for row in range(size):
        share = (row + (random_below(rng, _FINE) + 0.5) / _FINE) / size
        while cumulative[place] < share and place < len(hands) - 1:
            place += 1
        states[row, OTHER], rest[row], slices[row] = hands[place], unseen ^ hands[place], row
    for left in range(count(rest[0]), 0, -1):
        for row in range(size):
            swap = row + random_below(rng, size - row)
            slices[row], slices[swap] = slices[swap], slices[row]
            cards = rest[row]
            for _ in range((slices[row] * left + random_below(rng, left)) // size):
                cards &= cards - 1
            states[row, STOCK] = states[row, STOCK] << 5 | lowest(cards)
            rest[row] ^= cards & -cards


def hint_weights(hands: Ints, hints: Hints, trump: Suit) -> Floats:
    weights = np.ones(len(hands))
    for hint in hints:
        weights[np.all([hands & mask_of(group, trump) != 0 for group in hint.groups], axis=0)] *= hint.weight
    return weights


class Worlds:
    """The opponent's possible `hands`, weakest first, with their `chances`; and states built from them."""

    def __init__(self, position: Position) -> None:
        trump = position.trump
        self.position = position
        self._blank = encode([position.view()])
        self._unseen, known = mask_of(position.unseen, trump), mask_of(position.known, trump)
        pool = self._unseen & ~known & ~mask_of(position.not_held, trump)
        size = position.opp_hand_size - len(position.known)
        keys = np.zeros(math.comb(pool.bit_count(), size), dtype=np.int64)
        _list_hands(known, pool, size, keys)
        self.hands: Ints = np.sort(keys) & (1 << 20) - 1
        weights = hint_weights(self.hands, position.hints, trump)
        self.chances: Floats = weights / weights.sum()

    def weighted(self, weights: Floats) -> "Worlds":
        """The same worlds, with each hand's chance multiplied by its weight."""
        worlds, weights = copy(self), self.chances * weights
        worlds.chances = weights / weights.sum()
        return worlds

    def __len__(self) -> int:
        """How many there are, counting the orders of the stock."""
        return len(self.hands) * math.factorial(self.position.face_down)

    def enumerate(self, stock_orders: bool) -> tuple[Ints, Floats]:
        """Every world and its chance. Without `stock_orders`, one for each hand: enough if nobody draws."""
        size = self.position.face_down
        in_stock = (self._unseen ^ self.hands)[:, None] >> np.arange(20) & 1
        cards = np.nonzero(in_stock)[1].reshape(len(self.hands), size)
        orders = np.array(list(permutations(range(size))) if stock_orders else [range(size)], dtype=np.int64)
        states = np.repeat(self._blank, len(self.hands) * len(orders), axis=0)
        states[:, OTHER] = np.repeat(self.hands, len(orders))
        states[:, STOCK] = (
            states[:, STOCK] << 5 * size | (cards[:, orders] << 5 * np.arange(size)).sum(2).ravel()
        )
        return states, np.repeat(self.chances / len(orders), len(orders))

    def sample(self, size: int, seed: int) -> Ints:
        """A stratified block of worlds. Its mean is unbiased, but its rows are not independent."""
        states, spare = np.repeat(self._blank, size, axis=0), np.zeros((2, size), dtype=np.int64)
        _deal_block(self.hands, np.cumsum(self.chances), self._unseen, np.array([seed]), spare, states)
        return states

    def at_most(self, size: int, seed: int) -> tuple[Ints, Floats, bool]:
        """All worlds if they are no more than `size`, else a sample; their chances; and whether they are all."""
        drawing = self.position.stock_is_open
        if (len(self) if drawing else len(self.hands)) <= size:
            return *self.enumerate(stock_orders=drawing), True
        return self.sample(size, seed), np.full(size, 1 / size), False
