"""Why one discard, or one choice of trumps, is better than another."""

from collections.abc import Iterator
from functools import partial

from kiebitz.cards import SUITS
from kiebitz.compute.work import subseed
from kiebitz.explanation import Reason
from kiebitz.fipsen.advice.rating import Rating
from kiebitz.fipsen.advice.reasons.cards import guard, winner
from kiebitz.fipsen.advice.reasons.games import Way, explained_ways, of_suit
from kiebitz.fipsen.advice.reasons.traces import WORLDS, Candidate, Trace, Traces, weightiest
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.game.codes import SKAT, SPARE
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import naming
from kiebitz.fipsen.game.pack import bit_of, in_order, mask_of, suit_word
from kiebitz.fipsen.game.tricks import Play, without
from kiebitz.fipsen.policy.bidder import said_in
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.language import say, tr
from kiebitz.results import listed


def _trace(situation: Situation, worlds: Ints, way: Way) -> Trace:
    seat, auction, packs = situation.seat, situation.auction, worlds.copy()
    if way.contract.draws:
        packs[:, [seat - 1, SKAT, SPARE]] = mask_of(way.hand), mask_of(way.rating.discard), 0
    start = Play(seat, way.trump, auction.rules.first_leader(seat))
    return Trace(packs, start, way.contract, said_in(auction, way.contract, seat))


def _candidates(both: Traces, better: Way, worse: Way) -> Iterator[Candidate | None]:
    kept, instead = without(better.hand, worse.hand), without(worse.hand, better.hand)
    trumps, other_trumps = (of_suit(way.hand, way.trump) for way in (better, worse))
    if len(trumps) > len(other_trumps):
        text = say(
            "fipsen_keeps_trumps",
            "Keep your trumps: you have {count} with {cards}, and else only {other_count}.",
            cards=listed(without(trumps, other_trumps)),
            count=len(trumps),
            other_count=len(other_trumps),
        )
        yield both.fact(
            "trumps", text, trumps=list(trumps), other_trumps=list(other_trumps), cards=list(trumps)
        )
    yield both.event(
        "keep",
        lambda **f: say(
            "fipsen_keeps_a_trick",
            "Keeping {kept} brings a trick {chance}; keeping {instead}, {other_chance}.",
            kept=listed(kept),
            instead=listed(instead),
            **f,
        ),
        both.first.takes_a_trick(kept),
        both.second.takes_a_trick(instead),
        kept=list(kept),
        instead=list(instead),
        cards=list(kept),
    )
    for number, suit in enumerate(SUITS):
        if suit != better.trump and of_suit(worse.hand, suit) and not of_suit(better.hand, suit):
            first, second = (
                (trace.trumped & (trace.winner == 0) & (trace.led == number)).any(axis=1)
                for trace in (both.first, both.second)
            )
            yield both.event(
                "void",
                lambda suit=suit, **f: say(
                    "fipsen_void",
                    "With no {suit} left, you trump that suit {chance}; else {other_chance}.",
                    suit=suit_word(suit),
                    **f,
                ),
                first,
                second,
                suit=suit,
                cards=list(of_suit(worse.hand, suit)),
            )
    for card in without(better.hand, kept):
        lower = [low for low in of_suit(kept, card[1]) if bit_of(low) < bit_of(card)]
        yield guard(both, lower[0], card) if lower and not of_suit(instead, card[1]) else winner(both, card)


def _in_the_play(situation: Situation, seed: int, better: Way, worse: Way, **compared: str) -> list[Reason]:
    if better.trump != worse.trump or better.hand == worse.hand:
        return []
    worlds = situation.worlds.draw(WORLDS, subseed(seed, "reasons"))
    both = Traces(_trace(situation, worlds, better), _trace(situation, worlds, worse), 1, **compared)
    if not both.show(worse.rating.loss - better.rating.loss):
        return []
    found = [candidate for candidate in _candidates(both, better, worse) if candidate]
    return weightiest(sorted(found, key=lambda candidate: candidate.reason.code == "winner"))


def between_discards(situation: Situation, seed: int, better: Rating, worse: Rating) -> tuple[Reason, ...]:
    def names(rating: Rating) -> tuple[str, str]:
        if better.discard == worse.discard:
            return naming(Contract.parse(rating.contract), rating.trump or ""), rating.name
        cards = " ".join(rating.discard)
        return cards, tr("putting away {cards}", cards=cards)

    cards = in_order(situation.hand + situation.skat)
    one, other = (Way(rating, without(cards, rating.discard)) for rating in (better, worse))
    return explained_ways(one, other, names, partial(_in_the_play, situation, seed))
