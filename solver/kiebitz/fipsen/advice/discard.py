"""`discard`: what to put away, and which trumps to name."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Unpack

from kiebitz.cards import SUIT_NAMES, SUITS, CardList, Suit
from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import ImpossiblePosition, blaming, quoted
from kiebitz.fipsen.advice.rating import FIPS_ADVICE, Plan, Rating, doubt, fips_rating, rate
from kiebitz.fipsen.beliefs.worlds import Evidence
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import (
    Cards,
    bit_of,
    has_siebener_fips,
    in_order,
    parse_seat,
    read_cards,
    refuse_kieker_with_courts,
    refuse_overlap,
)
from kiebitz.fipsen.game.tricks import without
from kiebitz.fipsen.reading.fields import Calls, Seat, read, read_dealt_hand, setting
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.values.sampling import plays_blind
from kiebitz.results import Json, Result, listed

_OPEN_WORLDS = 4_000  # there are up to a hundred choices, and the open cards only shortlist them


@dataclass(frozen=True)
class DiscardAdvice(Result):
    """The sensible discards with their trumps, best first."""

    hand: Cards
    skat: Cards
    seat: int
    contract: Contract
    auction: Auction
    choices: tuple[Rating, ...]

    @property
    def best(self) -> Rating:
        return self.choices[0]

    @property
    def summary(self) -> str:
        best = self.best
        away = f"Put away {listed(best.discard)}. " if best.discard else ""
        return away + self.trump_advice + doubt(self.choices, _described)

    @property
    def trump_advice(self) -> str:
        best = self.best
        return (
            f"Name {SUIT_NAMES[best.trump]}: {best.contract} then {best.prospect}."
            if best.trump
            else FIPS_ADVICE
        )

    def _table(self) -> list[Json]:
        return [choice.to_dict() for choice in self.choices]

    def to_dict(self) -> Json:
        return {
            **setting(self.hand, self.seat, self.auction),
            "skat": " ".join(self.skat),
            "contract": str(self.contract),
            "best": self.best.to_dict(),
            "summary": self.summary,
            "choices": self._table(),
        }


def _described(choice: Rating) -> str:
    return f"putting away {listed(choice.discard)} for {choice.name}" if choice.discard else choice.name


def _sensible_keeps(cards: Cards) -> list[Cards]:
    """The ways to keep five cards that keep the top of each suit."""
    return [
        keep
        for keep in combinations(cards, 5)
        if not any(
            out[1] == card[1] and bit_of(out) > bit_of(card) for out in without(cards, keep) for card in keep
        )
    ]


def weigh_discards(
    hand: Cards,
    skat: Cards,
    seat: int,
    auction: Auction,
    namings: Iterable[tuple[Contract, Suit]],
    blind: bool,
    budget: Budget,
    keep: Cards = (),
) -> DiscardAdvice:
    """`discard` for validated input. With `keep` the discard is made, and only trumps are left to name."""
    cards, namings = in_order(hand + skat), list(namings)
    if has_siebener_fips(cards):
        ace = next(card for card in cards if card[0] == "A")
        choices = [fips_rating(tuple(card for card in cards if card[0] != "7" and card != ace))]
    else:
        plans = [
            Plan(contract, trump, kept, without(cards, kept))
            for kept in ([keep] if keep else _sensible_keeps(cards))
            for contract, trump in namings
            if trump == "D" or any(card[1] == trump for card in kept)
        ]
        evidence = Evidence.of(seat, hand, auction, skat)
        choices = [
            rating for _, rating in rate(plans, evidence, auction.rules, blind, budget, (), _OPEN_WORLDS)
        ]
    return DiscardAdvice(hand, skat, seat, namings[0][0], auction, tuple(choices))


def discard(
    hand: CardList,
    skat: CardList,
    seat: Seat,
    contract: str | int,
    *,
    auction: Calls = None,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    method: str | None = None,
    notation: str | None = None,
    **budget: Unpack[BudgetOptions],
) -> DiscardAdvice:
    """The best discard and trumps for five dealt cards and the skat (five cards for a Kieker).

    Diamonds are weighed too, with the Ruten that they add.
    """
    calls = read("auction", Auction.parse, auction, Rules.parse(first_lead, option_ranking))
    place, bid = read("seat", parse_seat, seat), read("contract", Contract.parse, contract)
    cards = read_dealt_hand(hand, place, calls, notation)
    with blaming("contract"):
        if bid.hand:
            raise ImpossiblePosition(f"{quoted(bid)} leaves the skat untouched, so there is no discard")
        if bid.kieker:
            refuse_kieker_with_courts(cards)
        contracts = calls.check_declaration(place, [bid, replace(bid, ruten=True)])
    with blaming("skat"):
        drawn = in_order(read_cards(skat, notation, bid.draws))
        refuse_overlap(cards, drawn)
    namings = {trump: (c, trump) for trump in SUITS for c in contracts if c.ruten == (trump == "D")}
    return weigh_discards(cards, drawn, place, calls, namings.values(), plays_blind(method), Budget(**budget))
