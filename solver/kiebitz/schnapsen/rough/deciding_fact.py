"""The forgotten fact that changes the answer: the yes-or-no question that best sorts the positions by it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kiebitz.estimate import Share
from kiebitz.language import capital, say, tr, tr_later, trn
from kiebitz.results import rounded
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rough.answers import Branch, Flip
from kiebitz.schnapsen.rules import GOAL, SCHNEIDER

_NEGLIGIBLE = 0.03  # an answer that is wrong less often needs no condition
_WORTH_SAYING = 0.15  # how much more often an answer must hold on one side
_SHUFFLES = 200
_FEWEST = 6  # drawn positions on each side of a fact
# For each count, the clause for 0 and that for any other bound. Each follows "if" or "whether".
_COUNTS = {
    "opp_points": (tr_later("the opponent had no trick"), tr_later("the opponent had under {bound} points")),
    "points": (tr_later("you had no trick"), tr_later("you had under {bound} points")),
    "opp_points_at_close": (
        tr_later("the opponent had no trick at the close"),
        tr_later("the opponent had under {bound} points at the close"),
    ),
    "points_at_close": (
        tr_later("you had no trick at the close"),
        tr_later("you had under {bound} points at the close"),
    ),
}


class _Question(NamedTuple):
    field: str
    words: str
    holds: Callable[[Position], bool]


def _under(field: str, bound: int) -> _Question:
    words = tr(_COUNTS[field][bound > 1], bound=bound)
    return _Question(field, words, lambda position: getattr(position, field) < bound)


def _about(card: str) -> Iterator[_Question]:
    yield _Question(
        "played", tr("{card} had been played", card=card), lambda position: card in position.played
    )
    yield _Question("trump", tr("{card} lay face up", card=card), lambda position: card == position.face_up)
    yield _Question(
        "opp_marriages",
        tr("the opponent had shown {card}", card=card),
        lambda position: card in position.known,
    )


def _before(trick: int) -> _Question:
    words = trn("at most {n} trick had been played", "at most {n} tricks had been played", trick)
    return _Question("tricks", words, lambda position: position.trick_number <= trick + 1)


def _questions(positions: Sequence[Position]) -> Iterator[_Question]:
    """The most natural first, as the first of equals is taken."""
    yield from (_under(field, bound) for field in _COUNTS for bound in (SCHNEIDER, 1))
    yield from map(_before, range(9))
    yield from (question for card in PACK for question in _about(card))
    for field in _COUNTS:
        values = {getattr(position, field) for position in positions}
        yield from (_under(field, bound) for bound in range(2, GOAL) if bound in values)


def _telling(holds: np.ndarray, shares: np.ndarray, right: np.ndarray) -> np.ndarray:
    """For each question, how much of the variance of `right` lies between its two sides."""
    inside = holds @ shares
    excess = holds @ (shares[:, None] * (right - shares @ right))
    return (excess**2).sum(axis=1) / (inside * (1 - inside))


def find_flip(
    positions: Sequence[Position],
    weights: Sequence[float],
    answers: Sequence[Collection[str]],
    exhaustive: bool,
    words: Callable[[str], str],
) -> Flip | None:
    """`answers` holds each position's right answers, or none if anything goes; `words` makes advice of one.

    Among so many questions, one always sorts a sample a little by chance. A question counts only if it does
    better than the best of them does, 19 times in 20, with the answers shuffled, and if the
    intervals of an answer's share on its two sides do not meet.
    """
    names = list(dict.fromkeys(name for own in answers for name in own))
    cases = [n for n, own in enumerate(answers) if own]
    shares, right = (
        np.array(weights)[cases],
        np.array([[name in answers[n] for name in names] for n in cases]),
    )
    asked = {question: [question.holds(positions[n]) for n in cases] for question in _questions(positions)}
    questions = [question for question, replies in asked.items() if len(set(replies)) == 2]
    if not questions or shares.sum() - (shares @ right).max() < _NEGLIGIBLE:
        return None
    shares /= shares.sum()
    holds, rng = np.array([asked[question] for question in questions]), np.random.default_rng(0)
    by_chance = [_telling(holds, shares, rng.permutation(right)).max() for _ in range(_SHUFFLES)]
    telling = _telling(holds, shares, right).round(9)
    counting = np.flatnonzero(telling > (0 if exhaustive else np.quantile(by_chance, 0.95) + 1e-9))
    if not counting.size:
        return None
    hits = np.sum([((side * shares) @ right).max(axis=1) for side in (holds, ~holds)], axis=0)
    best = max(counting, key=lambda n: (rounded(hits[n]), telling[n]))

    def share_on(side: np.ndarray, answer: int) -> Share:
        share, count = min(1.0, shares[side] @ right[side, answer] / shares[side].sum()), int(side.sum())
        return Share.around(share) if exhaustive else Share.of(share * count, count)

    sides = holds[best], ~holds[best]
    if not exhaustive and min(side.sum() for side in sides) < _FEWEST:
        return None
    commonest = [int((shares[side] @ right[side]).argmax()) for side in sides]
    compared = [[share_on(side, answer) for side in sides] for answer in commonest]
    if not any(one.low > other.high or other.low > one.high for one, other in compared):
        return None
    then, otherwise = (
        Branch(names[answer], rounded(compared[side][side].share), rounded(compared[side][side].ci95))
        for side, answer in enumerate(commonest)
    )
    question = questions[best]
    advice = words(then.answer)
    if then.answer == otherwise.answer:
        if abs(then.share - otherwise.share) < _WORTH_SAYING:
            return None
        text = say(
            "flip_matters_most",
            "It matters most whether {fact}: '{advice}' holds in {then} of the positions if so, and "
            "in {otherwise} if not.",
            fact=question.words,
            advice=advice,
            then=then.often.text(),
            otherwise=otherwise.often.text(),
        )
    else:
        text = say(
            "flip_changes_advice",
            "{advice} if {fact}{often}; otherwise {other}{other_often}.",
            advice=capital(advice),
            fact=question.words,
            often=then.how_often(),
            other=words(otherwise.answer),
            other_often=otherwise.how_often(),
        )
    return Flip(question.field, question.words, then, otherwise, text)
