"""The ways in which people count the tricks in a hand, before the skat."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from kiebitz.fipsen.game.codes import DIAMONDS
from kiebitz.fipsen.policy import tables

Counts = NDArray[np.float32]
Holdings = NDArray[np.int64]  # of one suit, a bit for each card and the ace highest
Tricks = NDArray[np.float64]


def _length(suit: Holdings) -> Tricks:
    return np.sum([suit >> rank & 1 for rank in range(8)], axis=0, dtype=float)


def _honours(suit: Holdings, *worths: float) -> Tricks:
    """The sum of what the ace, the king and so on are worth."""
    return np.sum([worth * (suit >> 7 - place & 1) for place, worth in enumerate(worths)], axis=0)


def _top_run(suit: Holdings, most: int = 5) -> Tricks:
    """How many cards it holds in a row from the ace."""
    return np.sum([suit >> 8 - n == (1 << n) - 1 for n in range(1, most + 1)], axis=0, dtype=float)


def _sure_trumps(suit: Holdings) -> Tricks:
    """Each missing one of the three top trumps costs a trump."""
    return np.maximum(_top_run(suit), _length(suit) - 3 + _honours(suit, 1, 1, 1))


# Each school counts a suit as trumps, and as a side suit.
_SCHOOLS: dict[str, tuple[Callable[[Holdings], Tricks], Callable[[Holdings], Tricks]]] = {
    "winners": (lambda s: np.maximum(_length(s) - 1 + _honours(s, 1), 0), lambda s: _top_run(s, 2)),
    "sure tricks": (_sure_trumps, lambda s: _top_run(s, 1)),
    "half tricks": (
        lambda s: 0.55 * _length(s) + _honours(s, 0.5, 0.3, 0.15) + 0.4 * np.maximum(_length(s) - 3, 0),
        lambda s: _honours(s, 0.9, 0.45, 0.15),
    ),
    "points": (
        lambda s: (_honours(s, 4, 3, 2, 1) + 2 * _length(s)) / 4.5,
        lambda s: _honours(s, 4, 3, 2, 1) / 4.5,
    ),
    "length": (lambda s: 0.85 * _length(s) + _honours(s, 0.3), lambda s: _honours(s, 0.6)),
}
SCHOOLS = len(_SCHOOLS) + 1  # the last goes by experience, and alone minds who leads


def _by_school(hands: Holdings) -> Tricks:
    """[hand, school, a long suit | diamonds as trumps]."""
    suits, holdings = np.stack([hands >> 8 * suit & 255 for suit in range(3)]), np.arange(256)
    found = []
    for as_trumps, as_side in _SCHOOLS.values():
        trumps, side = as_trumps(holdings)[suits], as_side(holdings)[suits]
        found.append([(trumps - side).max(axis=0) + side.sum(axis=0), (hands >> 24) + side.sum(axis=0)])
    return np.transpose(found, (2, 0, 1))


def _by_experience(hands: Holdings) -> Tricks:
    """[hand, lead offset, a long suit | diamonds as trumps]: the mean tricks by the table."""
    table = tables.trick_table()
    tricks = table.chances[table.classes[tables.hand_numbers(hands)], :, 1:].sum(axis=-1, dtype=float)
    return np.stack([tricks[:, :DIAMONDS].max(axis=1), tricks[:, DIAMONDS]], axis=-1)


@cache
def trick_counts() -> Counts:
    """[class of hands, lead offset, school, a long suit | diamonds as trumps].

    With a long suit, all schools count as much on average. So they differ in which hands they like, and a
    person's boldness alone says how high he bids.
    """
    hands = tables.classify(DIAMONDS)[0]
    counted, known = _by_school(hands), _by_experience(hands)
    counted[..., 0] += known[..., 0].mean() - counted[..., 0].mean(axis=0)
    counts = np.empty((len(hands), 4, SCHOOLS, 2), np.float32)
    counts[:, :, :-1], counts[:, :, -1] = counted[:, None], known
    return counts
