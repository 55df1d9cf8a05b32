"""The shipped tables of open-card odds, and the suit symmetry that keeps them small.

Hands are numbered in the order of their bit masks. Hands that differ only by swapping spades, hearts and
clubs (trumps staying trumps) form a class, and a table has a row for each class. `build_tables` makes them.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kiebitz.fipsen.game.codes import DIAMONDS

FOLDER = Path(__file__).with_name("data")
TRICKS_FILE, SCORES_FILE = "tricks.npz", "scores.npz"
SCORE_UNIT = 100  # scores are stored in hundredths
BARRED = -300.0  # the score of a Kieker for a hand that may not bid it


class TrickTable(NamedTuple):
    """`chances[classes[hand, trump], lead offset, n]`: the chance that five cards take at least n tricks.

    `credence`, indexed alike, is how readily a defender believes that they were declared for n tricks.
    """

    classes: NDArray[np.int32]
    chances: NDArray[np.float32]
    credence: NDArray[np.float32]


@cache
def all_hands() -> NDArray[np.int64]:
    """The masks of all 53,130 hands, ascending."""
    hands = np.zeros(1, np.int64)
    for _ in range(5):
        hands = np.concatenate([hands[hands < 1 << top] | 1 << top for top in range(25)])
    return hands


def hand_numbers(hands: ArrayLike) -> NDArray[np.intp]:
    return np.searchsorted(all_hands(), np.asarray(hands))


@cache
def classify(trump: int) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """One hand of each class, with spades as trumps unless diamonds are, and the class of every hand."""
    hands = all_hands()
    suits = [hands >> 8 * suit & 255 for suit in range(3)]
    trumps = [] if trump == DIAMONDS else [suits.pop(trump)]
    first, second, third = trumps + list(np.sort(suits, axis=0))
    return np.unique(first | second << 8 | third << 16 | hands & 1 << 24, return_inverse=True)


def trick_table_from(path: Path) -> TrickTable:
    with np.load(path) as stored:
        shares = stored["counts"] / stored["worlds"]
    certain = np.ones((*shares.shape[:2], 2))  # no contract asks for under two tricks
    classes = [classify(trump)[1] for trump in range(4)]
    classes[DIAMONDS] = classes[DIAMONDS] + len(classify(0)[0])
    chances = np.dstack([certain, shares]).astype(np.float32)
    # A declarer may be a trick short after a poor skat, and nothing is ruled out.
    credence = chances**2 + 0.05 * np.roll(chances, 1, axis=2) ** 2 + 0.001
    return TrickTable(np.stack(classes, axis=1).astype(np.int32), chances, credence.astype(np.float32))


@cache
def trick_table() -> TrickTable:
    return trick_table_from(FOLDER / TRICKS_FILE)


@cache
def score_table() -> NDArray[np.float32]:
    """[class, lead offset, usual contract]: a dealt hand's expected score, before the skat is seen."""
    with np.load(FOLDER / SCORES_FILE) as stored:
        return (stored["scores"] / SCORE_UNIT).astype(np.float32)


def score_rows(hands: ArrayLike) -> NDArray[np.intp]:
    """The rows of `score_table` for some hands."""
    return classify(DIAMONDS)[1][hand_numbers(hands)]
