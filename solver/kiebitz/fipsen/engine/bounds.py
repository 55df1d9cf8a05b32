"""What can be said about a position between tricks without searching it.

`hands` is always (declarer, next seat, opposite, previous seat), and `trump` a suit from 0 to 3.
"""

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import count, highest, inline
from kiebitz.fipsen.game.codes import DIAMONDS

Hands = tuple[int, int, int, int]


def _sure_trumps() -> NDArray[np.int8]:
    """[own, others]: the tricks that `own` trumps must win, as each higher trump kills one at most."""
    own, others = np.ogrid[:256, :256]
    sure, killers = np.zeros((2, 256, 256), np.int8)
    for rank in reversed(range(8)):
        held = (own >> rank & 1).astype(bool)
        sure += held & (killers == 0)
        killers += (others >> rank & 1).astype(np.int8) - (held & (killers > 0))
    return sure


SURE_TRUMPS = _sure_trumps()


@inline
def holding(cards: int, suit: int) -> int:
    """One suit of a set, moved to the lowest byte."""
    return cards >> 8 * suit & 255


@inline
def _above(own: int, other: int) -> int:
    """How many cards of a holding beat every card of another."""
    return count(own >> highest(other << 1 | 1))


@inline
def top_run(own: int, other: int) -> int:
    """The rounds that a holding wins, led from the top, before `other` can win one by following suit."""
    winners = _above(own, other)
    return count(own) if winners >= count(other) else winners


@inline
def _side_run(own: int, other: int, can_ruff: bool) -> int:
    """Like `top_run`, against a defender who may ruff as soon as he is out of the suit."""
    return min(top_run(own, other), count(other) if can_ruff else 8)


@inline
def cashable(hands: Hands, trump: int) -> int:
    """Tricks that a declarer on lead is sure of: top trumps, then side winners, then the sure trumps left.

    When it comes to all tricks this is exact. A defender who can stop the run holds a guard no longer than
    the declarer's suit, so he can never be forced to throw it away, or he has trumps to outlast the declarer.
    """
    own = holding(hands[0], trump)
    left, across, right = holding(hands[1], trump), holding(hands[2], trump), holding(hands[3], trump)
    rounds = min(top_run(own, left), top_run(own, across), top_run(own, right))
    ruffs = count(left) > rounds, count(across) > rounds, count(right) > rounds
    survivors = (left if ruffs[0] else 0) | (across if ruffs[1] else 0) | (right if ruffs[2] else 0)
    tricks = max(rounds, SURE_TRUMPS[own, survivors])
    for step in range(1, 4):
        suit = trump + step & 3
        side = holding(hands[0], suit)
        tricks += min(
            _side_run(side, holding(hands[1], suit), ruffs[0]),
            _side_run(side, holding(hands[2], suit), ruffs[1]),
            _side_run(side, holding(hands[3], suit), ruffs[2]),
        )
    return tricks


@inline
def waiting(hands: Hands, trump: int) -> int:
    """Tricks that the declarer is sure of when a defender leads.

    His sure trumps; and if he alone has trumps, his top side cards too, since he never has to discard.
    """
    defence = hands[1] | hands[2] | hands[3]
    own, others = holding(hands[0], trump), holding(defence, trump)
    tops = 0
    for step in range(1, 4):
        suit = trump + step & 3
        tops += _above(holding(hands[0], suit), holding(defence, suit))
    return SURE_TRUMPS[own, others] + (tops if (own != 0) & (others == 0) else 0)


@inline
def losers(hands: Hands, trump: int) -> int:
    """Tricks that the declarer is sure to lose: to one defender's trumps, or with side cards.

    A defender's cards above the declarer's whole side suit each catch one of its cards, for he keeps them
    until that suit is played. Only a defender who guards two suits can be squeezed, which costs one trick.
    """
    own = holding(hands[0], trump)
    to_trumps = max(
        SURE_TRUMPS[holding(hands[1], trump), own],
        SURE_TRUMPS[holding(hands[2], trump), own],
        SURE_TRUMPS[holding(hands[3], trump), own],
    )
    caught = guards = squeezed = 0
    for suit in range(DIAMONDS):
        side = 0 if suit == trump else holding(hands[0], suit)
        left = _above(holding(hands[1], suit), side)
        across = _above(holding(hands[2], suit), side)
        right = _above(holding(hands[3], suit), side)
        catches = min(max(left, across, right), count(side))
        able = (left >= catches) | (across >= catches) << 1 | (right >= catches) << 2
        guard = able if (catches > 0) & (count(able) == 1) else 0
        caught += catches
        squeezed |= guards & guard
        guards |= guard
    return max(to_trumps, caught - (squeezed != 0))
