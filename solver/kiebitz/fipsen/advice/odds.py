"""`odds`: every contract open to a hand, with its chance and expected score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

from kiebitz.cards import SUITS, CardList, Suit, parse_suit
from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import blaming
from kiebitz.fipsen.advice.rating import FIPS_ADVICE, SIEBENER_FIPS, Plan, Rating, doubt, fips_rating, rate
from kiebitz.fipsen.beliefs.worlds import Evidence
from kiebitz.fipsen.game.auction import PASS, Auction
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import (
    SEATS,
    Cards,
    courts_in,
    has_siebener_fips,
    parse_seat,
    refuse_kieker_with_courts,
)
from kiebitz.fipsen.reading.fields import Calls, Seat, read, read_dealt_hand, read_optional, setting
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.values.sampling import plays_blind
from kiebitz.results import Json, Result


@dataclass(frozen=True)
class Odds(Result):
    """A hand's contracts, best first. `asked` are those of them that the question named."""

    hand: Cards
    seat: int
    auction: Auction
    contracts: tuple[Rating, ...]
    asked: tuple[Rating, ...] = ()

    @property
    def best(self) -> str:
        """The contract with the highest score, or `pass` if none is above 0."""
        return self.contracts[0].contract if self.contracts[0].score > 0 else PASS

    @property
    def highest(self) -> Rating | None:
        """The highest bid that scores above 0."""
        paying = [row for row in self.contracts if row.score > 0 and row.contract != SIEBENER_FIPS]
        return max(paying, key=self._rank, default=None)

    def _rank(self, row: Rating) -> int:
        return Contract.parse(row.contract).rank(self.auction.rules)

    @property
    def summary(self) -> str:
        top, highest = self.contracts[0], self.highest
        if top.contract == SIEBENER_FIPS:
            return FIPS_ADVICE
        named = [f"{row.name} {row.prospect}." for row in self.asked[:1] if row != top or highest is None]
        if highest is None:
            return " ".join([*named, f"Pass: no contract pays. The best, {top.name}, {top.prospect}."])
        verb = "The best contract is" if self.auction.calls else "Bid"
        advice = [f"{verb} {top.name}: it {top.prospect}.{doubt(self.contracts, lambda row: row.name)}"]
        if self._rank(top) <= self.auction.rank and self.auction.holder != self.seat:
            advice.append(f"But {self.auction.outcome}.")
        if self._rank(highest) == self._rank(top):
            advice.append("No higher bid pays.")
        else:
            advice.append(f"It still pays to go up to {highest.name} ({highest.score:+.1f}).")
        return " ".join(named + advice)

    def _table(self) -> list[Json]:
        rows = [row.to_dict() | {"asked": row in self.asked} for row in self.contracts]
        return [{key: value for key, value in row.items() if key != "discard"} for row in rows]

    def to_dict(self) -> Json:
        top = self.contracts[0].to_dict()
        return {
            **setting(self.hand, self.seat, self.auction),
            "best": self.best,
            **{key: None if self.best == PASS else top[key] for key in ("trump", "make", "ci95", "score")},
            "limit": self.highest and self.highest.contract,
            "summary": self.summary,
            "contracts": self._table(),
        }


def plans_for(contracts: Iterable[Contract]) -> list[Plan]:
    """The ways to play some contracts: a Hand game in each suit, the others with trumps left open."""
    return [
        Plan(contract, trump)
        for contract in contracts
        for trump in (["D"] if contract.ruten else list(SUITS[:3]) if contract.hand else [None])
    ]


def odds_of(
    hand: Cards,
    seat: int,
    auction: Auction,
    plans: Sequence[Plan],
    blind: bool,
    budget: Budget,
    asked: Sequence[Plan] = (),
) -> Odds:
    """`odds` for validated input and a given list of plans."""
    if has_siebener_fips(hand):
        return Odds(hand, seat, auction, (fips_rating(),))
    rated = rate(plans, Evidence.of(seat, hand, auction), auction.rules, blind, budget, asked)
    named = tuple(rating for plan, rating in rated if plan in asked)
    return Odds(hand, seat, auction, tuple(rating for _, rating in rated), named)


def _asked_plans(hand: Cards, contract: Contract | None, trump: Suit | None) -> list[Plan]:
    if contract is None:
        return [plan for plan in plans_for(c for c in USUAL_CONTRACTS if c.hand) if plan.trump == trump]
    with blaming("contract"):
        if contract.kieker:
            refuse_kieker_with_courts(hand)
        return [Plan(contract.with_trump(trump), trump)] if trump else plans_for([contract])


def odds(
    hand: CardList,
    seat: Seat,
    *,
    contract: str | int | None = None,
    trump: str | None = None,
    auction: Calls = None,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    method: str | None = None,
    notation: str | None = None,
    **budget: Unpack[BudgetOptions],
) -> Odds:
    """The odds of five cards from one seat.

    The leading contracts are played out blind, and so is a `contract` asked for; a `trump` alone asks for the
    Hand games in that suit. An `auction` weights the others' hands by their calls.
    """
    calls = read("auction", Auction.parse, auction, Rules.parse(first_lead, option_ranking))
    place = read("seat", parse_seat, seat)
    cards = read_dealt_hand(hand, place, calls, notation)
    named = read_optional("contract", Contract.parse, contract)
    asked = _asked_plans(cards, named, read_optional("trump", parse_suit, trump, notation))
    usual = plans_for(c for c in USUAL_CONTRACTS if not (c.kieker and courts_in(cards)))
    plans = list(dict.fromkeys([*usual, *asked]))
    return odds_of(cards, place, calls, plans, plays_blind(method), Budget(**budget), asked)


def odds_by_seat(hand: CardList, **options: Any) -> list[Odds]:
    """`odds` from each of the four seats, with the same options. A `time` is shared among them."""
    whole = Budget(time=options.get("time"), progress=options.get("progress"))

    def part(seat: int) -> Json:
        return {
            "time": whole.time and whole.time / 4,
            "progress": lambda done: whole.report((seat - 1 + done) / 4),
        }

    return [odds(hand, seat, **options | part(seat)) for seat in SEATS]
