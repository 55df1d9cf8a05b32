"""The cards that decide a close, found by describing the hands that it fails against.

A *clue* says that one card is in the opponent's hand, or in the stock. A set of hands is a bit mask.
"""

import math
from functools import reduce
from itertools import combinations
from operator import and_
from typing import Literal, NamedTuple

import numpy as np

from kiebitz.cards import Card
from kiebitz.compute.compiled import Floats
from kiebitz.compute.work import subseed
from kiebitz.estimate import percent
from kiebitz.language import capital, joined, say, tr, trc, trn
from kiebitz.results import listed, rounded
from kiebitz.schnapsen.advice.answers import DecidingCards
from kiebitz.schnapsen.advice.figures import Valued
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import cards_of, encode_moves, mask_of
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.values.blind import blind_judge

Clue = tuple[Card, bool]  # the card, and whether the opponent holds it
Case = tuple[Clue, ...]
Premise = Literal["right guesses", "open cards"] | None  # what the closer needs for these results
_MOST_CLUES = _MOST_CASES = 3
_PLAYOUTS = 4000
_SAME_CHANCE = 0.01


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
        holding = trc("when", "the opponent holds {cards}", cards=listed(held))
        if not stocked:
            return holding
        if face_down == 1:
            lying = trc("when", "{cards} is the card in the stock", cards=listed(stocked))
        else:
            lying = trn(
                "{cards} is in the stock", "{cards} are in the stock", len(stocked), cards=listed(stocked)
            )
        return tr("{holding} while {lying}", holding=holding, lying=lying) if held else lying

    if len(cases) > 1 and all(len(case) == 1 and case[0][1] == cases[0][0][1] for case in cases):
        cases = [((listed([case[0][0] for case in cases], "or"), cases[0][0][1]),)]
    return reduce(
        lambda first, second: tr("{first}, or when {second}", first=first, second=second), map(words, cases)
    )


class _Hands(NamedTuple):
    """The opponent's possible hands, with the same chances as behind the values."""

    chances: Floats

    def members(self, members: int) -> Floats:
        """A set of hands as 1 or 0 for each."""
        packed = np.frombuffer(members.to_bytes(len(self.chances) // 8 + 1, "little"), dtype=np.uint8)
        return np.unpackbits(packed, count=len(self.chances), bitorder="little").astype(np.float64)

    def chance(self, members: int) -> float:
        return float(self.chances @ self.members(members))

    def words(self, members: int) -> str:
        text = trn(
            "{n:,} hand in {total:,}",
            "{n:,} hands in {total:,}",
            members.bit_count(),
            total=len(self.chances),
        )
        if not np.ptp(self.chances):
            return text
        return tr("{hands}, with a chance of {chance}", hands=text, chance=percent(self.chance(members)))


def _telling_card(clues: dict[Clue, int], hands: _Hands, failure: Floats) -> tuple[Card, str, str]:
    """The card that says most about each hand's chance of `failure`, and that chance with the card and without."""

    def failure_rate(clue: Clue) -> float:
        chances = hands.chances * hands.members(clues[clue])
        return float(chances @ failure / (chances.sum() or 1.0))

    def importance(clue: Clue) -> float:
        """The variance of failure that the card explains, so that a card hardly ever held does not count."""
        held = hands.chance(clues[clue])
        return round(held * (1 - held) * (failure_rate(clue) - failure_rate((clue[0], not clue[1]))) ** 2, 12)

    card = max(clues, key=importance)[0]
    return card, percent(failure_rate((card, True))), percent(failure_rate((card, False)))


def _blind_failures(worlds: Worlds, move: Move, seed: int) -> Floats:
    """How often the network's close fails against each hand."""
    states, _ = worlds.enumerate(stock_orders=False)
    times, position = math.ceil(_PLAYOUTS / len(states)), worlds.position
    results = blind_judge(position).results(
        np.repeat(states, times, axis=0), encode_moves([move], position.trump), subseed(seed, "deciding")
    )
    return (results < 0).reshape(len(states), times).mean(axis=1)


def _describe(clues: dict[Clue, int], failing: int, hands: _Hands, face_down: int, closing: str) -> str:
    everyone = (1 << len(hands.chances)) - 1
    if failing == everyone:
        return say(
            "close_always_fails",
            "{closing} fails against every hand that the opponent can hold.",
            closing=closing,
        )
    if not failing:
        return say(
            "close_always_made",
            "{closing} is made against every hand that the opponent can hold.",
            closing=closing,
        )
    options = []
    for members in (failing, everyone & ~failing):
        cases, left = _cover(clues, members)
        if not left:
            facts = {"closing": closing, "cases": _in_words(cases, face_down), "hands": hands.words(members)}
            if members == failing:
                text = say("close_fails_only_when", "{closing} fails only when {cases}: {hands}.", **facts)
            else:
                text = say("close_made_only_when", "{closing} is made only when {cases}: {hands}.", **facts)
            options.append((sum(map(len, cases)), text))
    if options:
        return min(options, key=lambda option: option[0])[1]

    card, held, not_held = _telling_card(clues, hands, hands.members(failing))
    text = say(
        "close_hangs_on_card",
        "{closing} fails against {hands}. {card} matters most: the close fails {held} of the "
        "time when the opponent holds that card, and {not_held} when not.",
        closing=closing,
        hands=hands.words(failing),
        card=card,
        held=held,
        not_held=not_held,
    )
    if cases := _cover(clues, failing)[0]:
        return joined(
            (
                text,
                say(
                    "close_always_fails_when",
                    "It always fails when {cases}.",
                    cases=_in_words(cases[:2], face_down),
                ),
            )
        )
    return text


def _closing_in_words(move: Move) -> str:
    if move.marry and move.exchange:
        return tr("closing with {card} and its marriage after the exchange", card=move.card)
    if move.marry:
        return tr("closing with {card} and its marriage", card=move.card)
    if move.exchange:
        return tr("closing with {card} after the exchange", card=move.card)
    return tr("closing with {card}", card=move.card)


def deciding_cards(worlds: Worlds, close: Valued, premise: Premise, seed: int) -> DecidingCards:
    """Explain a closing move from its result against each of the opponent's hands.

    The counts are with open cards. Where the close's own chances differ from those, the text explains its own.
    """
    results, closing = close.results, _closing_in_words(close.move)
    assert results is not None
    position, total = worlds.position, len(worlds.hands)
    holders = {card: _as_set(worlds.hands & mask_of([card], position.trump) != 0) for card in position.unseen}
    everyone = (1 << total) - 1
    clues = {
        (card, holds): hands if holds else everyone & ~hands
        for holds in ((False, True) if position.face_down == 1 else (True, False))
        for card, hands in holders.items()
        if hands not in (0, everyone)
    }
    text = _describe(clues, _as_set(results < 0), _Hands(worlds.chances), position.face_down, closing)
    if premise == "right guesses":
        text = say("if_you_guess_right", "If you always guess right, {sentence}", sentence=text)
    elif premise == "open cards":
        text = say("if_cards_lay_open", "With all cards face up, {sentence}", sentence=text)
    chance = float(worlds.chances[results < 0].sum())
    if abs(close.risk - chance) > _SAME_CHANCE:
        risk = say(
            "close_risk", "{closing} fails {risk} of the time.", closing=closing, risk=percent(close.risk)
        )
        failure = _blind_failures(worlds, close.move, seed) if close.method == "rollout" and clues else None
        # A rollout that was raised to its floor no longer has the network's own results.
        if failure is not None and abs(worlds.chances @ failure - close.risk) <= 3 * _SAME_CHANCE:
            card, held, not_held = _telling_card(clues, _Hands(worlds.chances), failure)
            text = say(
                "card_matters_most",
                "{card} matters most: the close fails {held} of the time when the opponent holds that card, "
                "and {not_held} when not.",
                card=card,
                held=held,
                not_held=not_held,
            )
        text = joined((risk, capital(text)))
    failing = tuple(cards_of(hand, position.trump) for hand in worlds.hands[results < 0].tolist())
    return DecidingCards(capital(text), total, failing, rounded(chance))
