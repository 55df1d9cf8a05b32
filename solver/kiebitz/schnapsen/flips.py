"""The forgotten fact that changes the answer: the yes-or-no question that best sorts the positions by it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kiebitz.estimate import chance_of
from kiebitz.results import counted, rounded
from kiebitz.schnapsen.pack import PACK
from kiebitz.schnapsen.position import Position
from kiebitz.schnapsen.rough_advice import Branch, Flip
from kiebitz.schnapsen.rules import GOAL, SCHNEIDER

# A fact must mend this share of the wrong answers, and in a sample so many draws, since among a hundred
# questions one always helps a little by chance.
_LEAST_MENDED = 0.4
_LEAST_DRAWS = 5
_LEAST_SHARE = 0.03
_COUNTS = {
    "opp_points": "the opponent had {}",
    "points": "you had {}",
    "opp_points_at_close": "the opponent had {} at the close",
    "points_at_close": "you had {} at the close",
}


class _Question(NamedTuple):
    field: str
    words: str
    holds: Callable[[Position], bool]


def _under(field: str, bound: int) -> _Question:
    words = _COUNTS[field].format("no trick" if bound == 1 else f"under {bound} points")
    return _Question(field, words, lambda position: getattr(position, field) < bound)


def _about(card: str) -> Iterator[_Question]:
    yield _Question("played", f"{card} had been played", lambda position: card in position.played)
    yield _Question("trump", f"{card} lay face up", lambda position: card == position.face_up)
    yield _Question(
        "opp_marriages", f"the opponent had shown {card}", lambda position: card in position.known
    )


def _before(trick: int) -> _Question:
    words = f"at most {counted(trick, 'trick')} had been played"
    return _Question("tricks", words, lambda position: position.trick_number <= trick + 1)


def _questions(positions: Sequence[Position]) -> Iterator[_Question]:
    """The most natural first, as the first of equals is taken."""
    yield from (_under(field, bound) for field in _COUNTS for bound in (SCHNEIDER, 1))
    yield from map(_before, range(9))
    yield from (question for card in PACK for question in _about(card))
    for field in _COUNTS:
        values = {getattr(position, field) for position in positions}
        yield from (_under(field, bound) for bound in range(2, GOAL) if bound in values)


def find_flip(
    positions: Sequence[Position],
    weights: Sequence[float],
    answers: Sequence[Collection[str]],
    exhaustive: bool,
    words: Callable[[str], str],
) -> Flip | None:
    """`answers` holds the right answers in each position, and `words` makes advice of one."""
    names = list(dict.fromkeys(name for own in answers for name in own))
    shares = np.array(weights) / sum(weights)
    right = np.array([[name in own for name in names] for own in answers]) * shares[:, None]

    def sides(question: _Question) -> tuple[np.ndarray, np.ndarray]:
        holds = np.array([question.holds(position) for position in positions])
        return holds, ~holds

    def score(question: _Question) -> float:
        return rounded(sum(right[side].sum(axis=0).max() for side in sides(question)))

    def branch(side: np.ndarray) -> Branch:
        totals = right[side].sum(axis=0)
        share, count = min(1.0, totals.max() / shares[side].sum()), int(side.sum())
        interval = 0.0 if exhaustive else chance_of(share * count, count).ci95
        return Branch(names[totals.argmax()], rounded(share), rounded(interval))

    best, blind = max(_questions(positions), key=score), right.sum(axis=0).max()
    least = max(_LEAST_MENDED * (1 - blind), _LEAST_SHARE if exhaustive else _LEAST_DRAWS / len(positions))
    if score(best) - blind < least - 1e-6:
        return None
    then, otherwise = map(branch, sides(best))
    first = words(then.answer)
    text = (
        f"{first[0].upper()}{first[1:]} if {best.words}{then.how_often()}; "
        f"otherwise {words(otherwise.answer)}{otherwise.how_often()}."
    )
    return Flip(best.field, best.words, then, otherwise, text)
