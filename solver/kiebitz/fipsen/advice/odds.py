"""`odds`: every contract open to a hand, with its chance and expected score, and the call to make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

from kiebitz.cards import CardList, Suit, parse_suit
from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import blaming
from kiebitz.explanation import Reason
from kiebitz.fipsen.advice.bid import BidAdvice, call_advice, fips_call
from kiebitz.fipsen.advice.rating import (
    SIEBENER_FIPS,
    Plan,
    Rating,
    fips_advice,
    fips_rating,
    plans_for,
    ratings_of,
    runner_up,
    sample_plans,
    usual_plans,
)
from kiebitz.fipsen.advice.situation import Model, Situation
from kiebitz.fipsen.advice.skat import SkatAdvice, weigh_skat
from kiebitz.fipsen.advice.ways import open_contracts
from kiebitz.fipsen.game.auction import PASS, Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.opponents import HONEST, Company
from kiebitz.fipsen.game.pack import SEATS, Cards, has_siebener_fips, parse_seat, refuse_kieker_with_courts
from kiebitz.fipsen.reading.fields import SETTING, Calls, Seat, read, read_dealt_hand, read_optional
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.values.sampling import NETWORK, stage
from kiebitz.language import tr
from kiebitz.results import SUMMARY, Json, Key, Keyed, Part, Result, Summary


@dataclass(frozen=True)
class OddsRow(Keyed):
    """A contract among the odds. All rows have an `alternative`, or none has."""

    rating: Rating
    asked: bool
    alternatives: bool

    KEYS = (
        Part(Rating, lambda row: row.rating, ("contract", "trump")),
        Key("alternative", str | None, lambda row: row.rating.alternative, lambda row: row.alternatives),
        Part(Rating, lambda row: row.rating, without=("discard", "alternative", "late_durch")),
        "asked",
        Part(Rating, lambda row: row.rating, ("late_durch",)),
    )


@dataclass(frozen=True)
class Odds(Result):
    """A hand's contracts, best first. `asked` are those of them that the question named.

    `advice` is that of `bid` if the seat is on turn, and that of `discard` if it has won the auction.
    """

    hand: Cards
    seat: int
    auction: Auction
    contracts: tuple[Rating, ...]
    asked: tuple[Rating, ...] = ()
    advice: BidAdvice | SkatAdvice | None = None
    opponents: str = HONEST

    KEYS = (
        *SETTING,
        "call",
        Part(BidAdvice | None, lambda odds: odds._advice_of(BidAdvice), ("reason", "reason_code")),
        Part(SkatAdvice | None, lambda odds: odds._advice_of(SkatAdvice), ("take_skat",)),
        "best",
        Part(
            Rating | None,
            lambda odds: None if odds.best == PASS else odds.contracts[0],
            ("trump", "make", "ci95", "make_low", "make_high", "score"),
        ),
        Key("limit", str | None, lambda odds: odds.highest and odds.highest.contract),
        SUMMARY,
        Key("contracts", list[OddsRow], lambda odds: odds._table()),
        Key("on_contracts", Mapping[str, str], lambda odds: odds.on_contracts.to_dict()),
        "opponents",
        "explanation",
    )

    @property
    def explanation(self) -> tuple[Reason, ...]:
        """That of the `advice`."""
        return self.advice.explanation if self.advice else ()

    @property
    def best(self) -> str:
        """The contract with the highest score, or `pass` if none is above 0."""
        return self.contracts[0].contract if self.contracts[0].score > 0 else PASS

    @property
    def call(self) -> str | None:
        """What to say now; None unless the seat is on turn."""
        return self.advice.best if isinstance(self.advice, BidAdvice) else None

    @property
    def highest(self) -> Rating | None:
        """The highest bid that scores above 0."""
        paying = [row for row in self.contracts if row.score > 0 and row.contract != SIEBENER_FIPS]
        return max(paying, key=self._rank, default=None)

    def _rank(self, row: Rating) -> int:
        return Contract.parse(row.contract).rank(self.auction.rules)

    @property
    def summary(self) -> Summary:
        return self._in_words(self.advice)

    @property
    def on_contracts(self) -> Summary:
        """The summary without the call."""
        return self._in_words(None if self.call else self.advice)

    def _in_words(self, advice: BidAdvice | SkatAdvice | None) -> Summary:
        top = self.contracts[0]
        if top.contract == SIEBENER_FIPS:
            return Summary.of(fips_advice())
        named = [
            tr("{name} makes {chance} and scores {score:+.1f} on average.", **row.words)
            for row in self.asked[:1]
        ]
        if isinstance(advice, SkatAdvice):
            return Summary.of(*named, advice.summary.headline, advice.summary.details)
        if self.highest is None:
            best = [
                tr(
                    "No contract pays on its own: the best, {name}, makes {chance} and scores {score:+.1f} on average.",
                    **top.words,
                )
            ]
        else:
            best = [
                tr(
                    "The best contract is {name}: it makes {chance} and scores {score:+.1f} on average.",
                    **top.words,
                ),
                top.durch_note,
                runner_up(self.contracts),
            ]
        if top in self.asked[:1]:
            named, best = best, []
        if advice is None:
            return Summary.of(*named, *best, *self._reach())
        return Summary.of(*named, advice.summary.headline, *best, *self._rest_of(advice))

    def _rest_of(self, advice: BidAdvice) -> list[str]:
        """What the call's advice goes on to say. A late Durch is spoken of once."""
        if self.contracts[0].durch_note:
            return advice.remarks
        return [advice.summary.details]

    def _reach(self) -> list[str]:
        """How high the contracts pay, for a seat that is not told what to call."""
        top, highest = self.contracts[0], self.highest
        if highest is None:
            return []
        outbid = self._rank(top) <= self.auction.rank and self.auction.holder != self.seat
        but = tr("But {outcome}.", outcome=self.auction.outcome) if outbid else ""
        if self._rank(highest) == self._rank(top):
            return [but, tr("No higher contract pays on its own.")]
        return [but, tr("The highest that pays on its own is {name} ({score:+.1f}).", **highest.words)]

    def _advice_of(self, kind: type) -> Result | None:
        return self.advice if isinstance(self.advice, kind) else None

    def _table(self) -> list[Json]:
        alternatives = any(row.alternative for row in self.contracts)
        return [OddsRow(row, row in self.asked, alternatives).to_dict() for row in self.contracts]


def _rate(
    situation: Situation, budget: Budget, asked: Sequence[Plan], quoted: Sequence[Rating] = ()
) -> dict[Plan, Rating]:
    """The network plays unusual plans apart from the race, so that asking for one changes no other figure.

    Plans that are `quoted` from the advice on the skat meet as many worlds as there, and so get the same figures.
    """
    usual, names = (
        usual_plans(situation.hand),
        [(row.contract, row.trump) for row in quoted if not row.alternative],
    )
    extra = [plan for plan in asked if plan not in usual]
    if situation.method != NETWORK:
        return ratings_of(usual + extra, sample_plans(usual + extra, situation, budget, asked=asked))
    precise = [index for index, plan in enumerate(usual) if (str(plan.contract), plan.trump) in names]
    sampled = sample_plans(usual, situation, stage(budget, 0, 0.8 if extra else 1), precise=lambda _: precise)
    if extra:
        sampled += sample_plans(extra, situation, stage(budget, 0.8, 1))
    return ratings_of(usual + extra, sampled)


def odds_of(situation: Situation, budget: Budget, asked: Sequence[Plan] = ()) -> Odds:
    """`odds` for validated input."""
    hand, seat, auction = situation.hand, situation.seat, situation.auction
    company = str(situation.model.opponents)
    advice: BidAdvice | SkatAdvice | None = None
    if has_siebener_fips(hand):
        advice = fips_call(situation) if auction.turn == seat else None
        return Odds(hand, seat, auction, (fips_rating(),), (), advice, company)
    if auction.turn == seat:
        call = call_advice(situation, stage(budget, 0, 0.5))
        rated = _rate(situation, stage(budget, 0.5, 1), asked)
        advice = call.explained(list(rated.values())) if situation.model.own_bidders else call
    elif auction.declarer == seat:
        advice = weigh_skat(situation, open_contracts(auction), stage(budget, 0, 0.3))
        sides = [row for row in (advice.with_skat, advice.without_skat) if row]
        rated = _rate(situation, stage(budget, 0.3, 1), asked, sides)
    else:
        rated = _rate(situation, budget, asked)
    budget.report(1.0)
    named = tuple(row for plan, row in rated.items() if plan in asked)
    return Odds(hand, seat, auction, tuple(rated.values()), named, advice, company)


def _asked_plans(hand: Cards, contract: Contract | None, trump: Suit | None) -> list[Plan]:
    if contract is None:
        return [plan for plan in usual_plans(hand) if plan.contract.hand and plan.trump == trump]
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
    opponents: Company = None,
    **budget: Unpack[BudgetOptions],
) -> Odds:
    """The odds of five cards from one seat, and what `bid` or `discard` advises if the seat is on turn.

    A `contract` asked for is stated first; a `trump` alone asks for the Hand games in that suit. An `auction`
    weights the others' hands by their calls, as such `opponents` would make them; see `bid`.
    """
    calls = read("auction", Auction.parse, auction, Rules.parse(first_lead, option_ranking))
    place = read("seat", parse_seat, seat)
    cards = read_dealt_hand(hand, place, calls, notation)
    named = read_optional("contract", Contract.parse, contract)
    asked = _asked_plans(cards, named, read_optional("trump", parse_suit, trump, notation))
    return odds_of(Situation(cards, place, calls, Model.read(method, opponents)), Budget(**budget), asked)


def odds_by_seat(hand: CardList, **options: Any) -> list[Odds]:
    """`odds` from each of the four seats, with the same options. A `time` is shared among them."""
    whole = Budget(time=options.get("time"), progress=options.get("progress"))

    def part(seat: int) -> Json:
        return {
            "time": whole.time and whole.time / 4,
            "progress": lambda done: whole.report((seat - 1 + done) / 4),
        }

    return [odds(hand, seat, **options | part(seat)) for seat in SEATS]
