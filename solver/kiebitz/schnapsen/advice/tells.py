"""What reading the play has told, in a player's words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Ints
from kiebitz.estimate import percent
from kiebitz.language import say, tr, trc
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.answers import Read
from kiebitz.schnapsen.beliefs.inference import Range, Step
from kiebitz.schnapsen.beliefs.ranges import Belief
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.bits import BEATERS, QUEENS, TRUMPS
from kiebitz.schnapsen.engine.encoding import cards_of, mask_of
from kiebitz.schnapsen.engine.state import CARD, CLOSE, EXCHANGE, MARRY
from kiebitz.schnapsen.game.position import Position

_WORTH_TELLING, _MOST_TOLD = 0.12, 3


class _Fact(NamedTuple):
    kind: str
    cards: int
    words: str

    def holds(self, hands: Ints) -> NDArray[np.bool_]:
        held = hands & self.cards
        return (held & held >> 1 & QUEENS if self.kind == "marriage" else held) != 0


def _facts(position: Position) -> Iterator[_Fact]:
    """The plainest first."""
    unseen = mask_of(position.unseen, position.trump)
    if (unseen & TRUMPS).bit_count() > 1:
        yield _Fact("trump", unseen & TRUMPS, trc("schnapsen", "a trump"))
    if couples := unseen & unseen >> 1 & QUEENS:
        yield _Fact("marriage", 3 * couples, tr("a marriage"))
    for card in position.unseen:
        yield _Fact("card", mask_of([card], position.trump), card)


def _yours(card: str) -> str:
    """The card that I led, as the object of a sentence."""
    names = {
        "A": tr("your ace"),
        "T": tr("your ten"),
        "K": tr("your king"),
        "Q": tr("your queen"),
        "J": tr("your jack"),
    }
    return names[card[0]]


def _other_move(step: Step, fact: _Fact, position: Position) -> str | None:
    """What the hands with this fact would mostly have done at this step, if the opponent did not do it.

    That is the first half of a sentence.
    """
    trick = step.place // 2 + 1
    move, weights = step.event.move, step.before.weights * fact.holds(step.before.hands)
    liked, cards = step.favourites, step.favourites & CARD
    kinds = {}
    if step.place % 2:
        led = (position.events() or ())[step.place - 1].move.card
        beaters = int(BEATERS[mask_of([led], position.trump).bit_length() - 1])
        if not beaters & mask_of([move.card], position.trump):
            takes, by_trump = beaters >> cards & 1 == 1, (cards < 5) & (led[1] != position.trump)
            trumped = tr(
                "He would probably have trumped {yours} at trick {trick}", yours=_yours(led), trick=trick
            )
            taken = tr(
                "He would probably have taken {yours} at trick {trick}", yours=_yours(led), trick=trick
            )
            kinds = {trumped: takes & by_trump, taken: takes & ~by_trump}
    else:
        options = (
            (EXCHANGE, move.exchange, tr("He would probably have exchanged at trick {trick}", trick=trick)),
            (MARRY, move.marry, tr("He would probably have shown a marriage at trick {trick}", trick=trick)),
            (CLOSE, move.close, tr("He would probably have closed at trick {trick}", trick=trick)),
        )
        kinds = {words: liked & bit != 0 for bit, done, words in options if not done}
    if fact.kind == "card":
        if step.place % 2:
            played = tr("He would probably have played {card} at trick {trick}", card=fact.words, trick=trick)
        else:
            played = tr("He would probably have led {card} at trick {trick}", card=fact.words, trick=trick)
        kinds[played] = 1 << cards == fact.cards
    return next((words for words, hands in kinds.items() if weights[hands].sum() > 0.5 * weights.sum()), None)


def reads_of(belief: Belief) -> tuple[Read, ...]:
    """The facts whose chances the play has changed most, each with the move that told most about it."""
    worlds, inference = belief
    if inference is None or not inference.steps:
        return ()
    position, hands = worlds.position, worlds.hands
    even = Worlds(position)

    def chance(fact: _Fact, weighted: Range | None) -> float:
        return float(
            (even.weighted(weighted.weights_of(hands)) if weighted else even).chances[fact.holds(hands)].sum()
        )

    changes = {fact: chance(fact, inference.range) - chance(fact, None) for fact in _facts(position)}
    telling = [fact for fact, change in changes.items() if abs(change) >= _WORTH_TELLING]
    others = [(step, inference.without(step.place)) for step in inference.steps] if telling else []
    reads, told = list[Read](), 0
    # A holding that has become rarer has a reason to tell. The rise of the other cards mostly follows from that.
    for fact in sorted(telling, key=lambda f: -abs(changes[f]) * (1 + (f.kind != "card") + (changes[f] < 0))):
        if fact.cards & told or len(reads) == _MOST_TOLD:
            continue
        told, rises = told | fact.cards, changes[fact] > 0
        step, _ = (min if rises else max)(others, key=lambda other: chance(fact, other[1]))
        trick, instead = step.place // 2 + 1, None if rises else _other_move(step, fact, position)
        now, before = chance(fact, inference.range), chance(fact, None)
        figures = {"holding": fact.words, "now": percent(now), "before": percent(before)}
        if instead:
            text = say(
                "tell_from_omission",
                "{reason}: {holding} in his hand is {now}, not {before}.",
                reason=instead,
                **figures,
            )
        else:
            text = say(
                "tell_from_card",
                "After his {card} at trick {trick}, {holding} in his hand is {now}, not {before}.",
                card=step.event.move.card,
                trick=trick,
                **figures,
            )
        reads.append(
            Read(text, fact.kind, cards_of(fact.cards, position.trump), rounded(now), rounded(before), trick)
        )
    return tuple(reads)
