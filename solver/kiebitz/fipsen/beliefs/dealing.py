"""Dealing the unseen cards to the three other seats, uniformly among the deals that fit what is known.

Some seats are barred from some cards: a suit that they showed out of, or the courts after a Kieker. Dealing
greedily would be biased and redealing slow, so the ways to place the cards are counted first, and each card
is then dealt in proportion to the ways that it leaves.
"""

import numpy as np

from kiebitz.compute.compiled import (
    Floats,
    Ints,
    count,
    highest,
    hot,
    inline,
    lowest,
    random_member,
)
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.chance import random_share
from kiebitz.fipsen.game.codes import PACK, SKAT, SPARE
from kiebitz.fipsen.policy.declaring import hand_number

Trio = tuple[int, int, int]  # something of the next seat, the opposite one and the previous one

# The cards that the three seats still need are the digits of a number in base 7, each stored plus one so that
# "one too many" is a valid index, whose count stays 0.
_NEXT, _OPPOSITE, _PREVIOUS = 49, 7, 1
WAYS_SHAPE = (21, 343)
_BATCH = 64


@inline
def _room(first: int, second: int, third: int) -> int:
    return (first + 1) * _NEXT + (second + 1) * _OPPOSITE + (third + 1) * _PREVIOUS


@inline
def others(values: Ints | Hands, seat: int) -> Trio:
    return values[seat + 1 & 3], values[seat + 2 & 3], values[seat + 3 & 3]


@inline
def _takers(before: Floats, room: int, card: int, barred: Trio) -> tuple[float, float, float]:
    """The ways that remain if each seat takes the card."""
    return (
        before[room - _NEXT] * (~barred[0] >> card & 1),
        before[room - _OPPOSITE] * (~barred[1] >> card & 1),
        before[room - _PREVIOUS] * (~barred[2] >> card & 1),
    )


@hot
def count_deals(unseen: int, sizes: Trio, barred: Trio, ways: Floats) -> float:
    """How many deals fit. `ways[n, room]` becomes the number of ways to fill `room` from the lowest n cards.

    `ways` must have been all zeros once; it can then be used again and again.
    """
    ways[0, _room(0, 0, 0)] = 1
    cards = count(unseen)
    for dealt in range(cards):
        card, before = lowest(unseen), ways[dealt]
        unseen &= unseen - 1
        for first in range(sizes[0] + 1):
            for second in range(sizes[1] + 1):
                for room in range(_room(first, second, 0), _room(first, second, sizes[2]) + 1):
                    takers = _takers(before, room, card, barred)
                    ways[dealt + 1, room] = before[room] + takers[0] + takers[1] + takers[2]
    return ways[cards, _room(sizes[0], sizes[1], sizes[2])]


@hot
def deal_unseen(unseen: int, sizes: Trio, barred: Trio, ways: Floats, state: Ints, deals: Ints) -> None:
    """Fill rows of (three holdings, scratch) with deals out of those that `count_deals` counted.

    Each card goes to all rows before the next does, which lets the processor work on several at once.
    """
    for row in range(len(deals)):
        deals[row, 0] = deals[row, 1] = deals[row, 2] = 0
        deals[row, 3] = _room(sizes[0], sizes[1], sizes[2])
    for left in range(count(unseen), 0, -1):
        card, before, now = highest(unseen), ways[left - 1], ways[left]
        unseen ^= 1 << card
        for row in range(len(deals)):
            room = deals[row, 3]
            first, second, third = _takers(before, room, card, barred)
            pick = random_share(state) * now[room]
            within = int(pick < first), int(pick < first + second), int(pick < first + second + third)
            one, two, three = within[0], within[1] - within[0], within[2] - within[1]
            deals[row, 0] |= one << card
            deals[row, 1] |= two << card
            deals[row, 2] |= three << card
            deals[row, 3] = room - one * _NEXT - two * _OPPOSITE - three * _PREVIOUS


def workspace() -> tuple[Floats, Ints]:
    """For `deal_packs`. A kernel that allocates nothing loads much faster."""
    return np.zeros(WAYS_SHAPE), np.zeros((_BATCH, 4), np.int64)


@hot
def deal_packs(
    known: Ints,
    seat: int,
    barred: Ints,
    weights: Floats,
    ceiling: float,
    state: Ints,
    work: tuple[Floats, Ints],
    packs: Ints,
) -> bool:
    """Fill `packs` with completions of the pack `known`, of which `seat` has all its five cards.

    A deal's weight is the product of `weights[other seat, hand number]`, and it is accepted with the chance
    weight / ceiling; a ceiling of 0 accepts all. Returns whether any deal fits.
    """
    unseen = PACK & ~(known[0] | known[1] | known[2] | known[3] | known[SKAT] | known[SPARE])
    held, bars, (ways, deals) = others(known, seat), others(barred, seat), work
    sizes = 5 - count(held[0]), 5 - count(held[1]), 5 - count(held[2])
    if count_deals(unseen, sizes, bars, ways) == 0:
        return False
    filled = tried = 0
    while filled < len(packs):
        if tried % _BATCH == 0:
            deal_unseen(unseen, sizes, bars, ways, state, deals)
        pack, dealt, weight = packs[filled], deals[tried % _BATCH], 1.0
        tried += 1
        for step in range(3):
            other = seat + step + 1 & 3
            pack[other] = held[step] | dealt[step]
            weight *= weights[other, hand_number(pack[other])]
        if random_share(state) * ceiling <= weight:
            rest, skat = unseen & ~(dealt[0] | dealt[1] | dealt[2]), known[SKAT]
            while count(skat) < 2:
                skat |= 1 << random_member(state, rest & ~skat)
            pack[seat], pack[SKAT], pack[SPARE] = known[seat], skat, known[SPARE] | rest & ~skat
            filled += 1
    return True
