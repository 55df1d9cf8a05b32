"""The cards that decide a close, found by describing the hands that it fails against.

A *clue* says that one card is in the opponent's hand, or in the stock. A set of hands is a bit mask.
"""

from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

import numpy as np

from kiebitz.cards import Card
from kiebitz.compute.compiled import Floats, Ints
from kiebitz.estimate import percent
from kiebitz.results import counted, listed, rounded
from kiebitz.schnapsen.advice.answers import DecidingCards
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import cards_of, mask_of

Clue = tuple[Card, bool]  # the card, and whether the opponent holds it
Case = tuple[Clue, ...]
_MOST_CLUES = _MOST_CASES = 3


def _as_set(members: np.ndarray) -> int:
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")


def _cover(clues: dict[Clue, int], hands: int) -> tuple[list[Case], int]:
    """A few short cases that occur only among `hands` and cover most of them, and the hands left over."""
    pure = {}
    for size in range(1, _MOST_CLUES + 1):
        for case in combinations(clues, size):
            members = reduce(and_, map(clues.__getitem__, case))
            if members and not members & ~hands:
                pure[case] = members
    cases: list[Case] = []
    while hands and len(cases) < _MOST_CASES and any(members & hands for members in pure.values()):
        cases.append(max(pure, key=lambda case: (pure[case] & hands).bit_count()))
        hands &= ~pure[cases[-1]]
    return cases, hands


def _in_words(cases: list[Case], face_down: int) -> str:
    def words(case: Case) -> str:
        held, stocked = ([card for card, holds in case if holds == wanted] for wanted in (True, False))
        where = (
            "is the card in the stock" if face_down == 1 else f"{'are' if stocked[1:] else 'is'} in the stock"
        )
        return " while ".join(
            [f"the opponent holds {listed(held)}"] * bool(held)
            + [f"{listed(stocked)} {where}"] * bool(stocked)
        )

    if len(cases) > 1 and all(len(case) == 1 and case[0][1] == cases[0][0][1] for case in cases):
        cases = [((listed([case[0][0] for case in cases], "or"), cases[0][0][1]),)]
    return ", or when ".join(map(words, cases))


class _Hands(NamedTuple):
    """The opponent's possible hands, with the same chances as behind the values."""

    chances: Floats

    def chance(self, members: int) -> float:
        packed = np.frombuffer(members.to_bytes(len(self.chances) // 8 + 1, "little"), dtype=np.uint8)
        return float(self.chances @ np.unpackbits(packed, count=len(self.chances), bitorder="little"))

    def words(self, members: int) -> str:
        text = f"{counted(members.bit_count(), 'hand')} in {len(self.chances):,}"
        return f"{text}, with a chance of {percent(self.chance(members))}" if np.ptp(self.chances) else text


def _describe(clues: dict[Clue, int], failing: int, hands: _Hands, face_down: int) -> str:
    everyone = (1 << len(hands.chances)) - 1
    if failing in (0, everyone):
        return f"{'fails' if failing else 'is made'} against every hand that the opponent can hold"
    options = []
    for verb, members in (("fails", failing), ("is made", everyone & ~failing)):
        cases, left = _cover(clues, members)
        if not left:
            text = f"{verb} only when {_in_words(cases, face_down)}: {hands.words(members)}"
            options.append((sum(map(len, cases)), text))
    if options:
        return min(options)[1]

    def failure_rate(clue: Clue) -> float:
        return hands.chance(clues[clue] & failing) / (hands.chance(clues[clue]) or 1.0)

    def importance(clue: Clue) -> float:
        """The variance of failure that the card explains, so that a card hardly ever held does not count."""
        held = hands.chance(clues[clue])
        return round(held * (1 - held) * (failure_rate(clue) - failure_rate((clue[0], not clue[1]))) ** 2, 12)

    card = max(clues, key=importance)[0]
    text = (
        f"fails against {hands.words(failing)}. {card} matters most: the close fails "
        f"{percent(failure_rate((card, True)))} of the time when the opponent holds that card, "
        f"and {percent(failure_rate((card, False)))} when not"
    )
    cases, _ = _cover(clues, failing)
    return f"{text}. It always fails when {_in_words(cases[:2], face_down)}" if cases else text


def deciding_cards(worlds: Worlds, results: Ints, subject: str) -> DecidingCards:
    """Explain a closing move from its result against each of the opponent's hands."""
    position, total = worlds.position, len(worlds.hands)
    holders = {card: _as_set(worlds.hands & mask_of([card], position.trump) != 0) for card in position.unseen}
    everyone = (1 << total) - 1
    clues = {
        (card, holds): hands if holds else everyone & ~hands
        for holds in ((False, True) if position.face_down == 1 else (True, False))
        for card, hands in holders.items()
        if hands not in (0, everyone)
    }
    text = f"{subject} {_describe(clues, _as_set(results < 0), _Hands(worlds.chances), position.face_down)}."
    failing = tuple(cards_of(hand, position.trump) for hand in worlds.hands[results < 0].tolist())
    return DecidingCards(text, total, failing, rounded(worlds.chances[results < 0].sum()))
