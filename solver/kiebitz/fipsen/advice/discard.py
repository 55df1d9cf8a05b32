"""`discard`: whether to take the skat, what to put away, and which trumps to name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, product
from typing import Unpack

from kiebitz.cards import SUITS, CardList, Suit
from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import ImpossiblePosition, InvalidText, blaming, quoted
from kiebitz.fipsen.advice.explained import Explained, next_idea
from kiebitz.fipsen.advice.rating import (
    EFFORT,
    Plan,
    Rating,
    fips_advice,
    fips_rating,
    ratings_of,
    runner_up,
    sample_plans,
)
from kiebitz.fipsen.advice.reasons.discards import between_discards
from kiebitz.fipsen.advice.situation import Model, Situation
from kiebitz.fipsen.advice.skat import SkatAdvice, weigh_skat
from kiebitz.fipsen.advice.ways import open_contracts
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.opponents import HONEST, Company
from kiebitz.fipsen.game.pack import (
    Cards,
    bit_of,
    has_siebener_fips,
    in_order,
    parse_seat,
    read_cards,
    refuse_kieker_with_courts,
    refuse_overlap,
    suit_word,
)
from kiebitz.fipsen.game.tricks import without
from kiebitz.fipsen.reading.fields import SETTING, Calls, Seat, read, read_dealt_hand, read_optional
from kiebitz.fipsen.rules import Rules
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank
from kiebitz.results import SUMMARY, Json, Summary, as_text, listed, spaced

_OPEN_WORLDS = 4_000  # there are up to a hundred choices, and the open cards only shortlist them
_MANY, _EFFORT_FOR_MANY = 40, EFFORT._replace(first=500, open_cards=1_000)

Naming = tuple[Contract, Suit]


@dataclass(frozen=True)
class DiscardAdvice(Explained[Rating]):
    """The sensible discards with their trumps, best first."""

    hand: Cards
    skat: Cards
    seat: int
    contract: Contract
    auction: Auction
    choices: tuple[Rating, ...]
    opponents: str = HONEST

    KEYS = (
        *SETTING,
        spaced("skat"),
        as_text("contract"),
        "take_skat",
        "best",
        SUMMARY,
        "choices",
        "opponents",
        "explanation",
    )

    def _two_sides(self) -> tuple[Rating, Rating | None]:
        return self.best, next_idea(self.choices)

    @property
    def best(self) -> Rating:
        return self.choices[0]

    @property
    def take_skat(self) -> bool:
        """As in `SkatAdvice`; here it is already settled."""
        return bool(self.skat)

    @property
    def summary(self) -> Summary:
        away = [tr("Put away {cards}.", cards=listed(self.best.discard))] if self.best.discard else []
        return Summary.of(*away, self.trump_advice, self.best.durch_note, runner_up(self.choices))

    @property
    def trump_advice(self) -> str:
        best = self.best
        if best.trump is None:
            return fips_advice()
        return tr(
            "Name {suit}: {contract} then makes {chance} and scores {score:+.1f} on average.",
            suit=suit_word(best.trump),
            contract=best.contract,
            **best.words,
        )

    def _table(self) -> list[Json]:
        return [choice.to_dict() for choice in self.choices]


def _sensible_keeps(cards: Cards) -> list[Cards]:
    """The ways to keep five cards that keep the top of each suit."""
    return [
        keep
        for keep in combinations(cards, 5)
        if not any(
            out[1] == card[1] and bit_of(out) > bit_of(card) for out in without(cards, keep) for card in keep
        )
    ]


def plans_keeping(cards: Cards, keeps: Iterable[Cards], namings: Sequence[Naming]) -> list[Plan]:
    """Each way to keep five of `cards`, with each naming of diamonds or of a suit that it holds."""
    return [
        Plan(contract, trump, kept, without(cards, kept))
        for kept, (contract, trump) in product(keeps, namings)
        if trump == "D" or any(card[1] == trump for card in kept)
    ]


def _advice(situation: Situation, contract: Contract, choices: tuple[Rating, ...]) -> DiscardAdvice:
    cards, company = (situation.hand, situation.skat), str(situation.model.opponents)
    return DiscardAdvice(*cards, situation.seat, contract, situation.auction, choices, company)


def weigh_plans(
    situation: Situation, plans: Sequence[Plan], budget: Budget, named: Contract | None = None
) -> DiscardAdvice:
    """The advice among some discards and trumps. Its contract is the `named` one, or else the best choice's."""
    effort = _EFFORT_FOR_MANY if len(plans) > _MANY else EFFORT
    rated = ratings_of(plans, sample_plans(plans, situation, budget, effort, open_worlds=_OPEN_WORLDS))
    contract = named or next(iter(rated)).contract
    advice = _advice(situation, contract, tuple(rated.values()))
    return replace(advice, explain=partial(between_discards, situation, budget.seed))


def weigh_discards(
    situation: Situation,
    namings: Sequence[Naming],
    budget: Budget,
    named: Contract | None = None,
    also: Cards = (),
) -> DiscardAdvice:
    """`discard` for validated input. A discard that is `also` named is weighed, and compared with the best."""
    cards = in_order(situation.hand + situation.skat)
    if has_siebener_fips(cards):
        ace = next(card for card in cards if card[0] == "A")
        shown = fips_rating(tuple(card for card in cards if card[0] != "7" and card != ace))
        return _advice(situation, named or namings[0][0], (shown,))
    keeps = dict.fromkeys([*_sensible_keeps(cards), *([without(cards, also)] if also else [])])
    advice = weigh_plans(situation, plans_keeping(cards, keeps, namings), budget, named)
    return replace(
        advice, against=next((row for row in advice.choices if also and row.discard == also), None)
    )


def _contracts_from(bid: Contract | None, seat: int, auction: Auction) -> list[Contract]:
    """What the seat may still play: the `bid` with any options added that its calls allow or demand."""
    if bid is None:
        if auction.turn is not None:
            raise InvalidText(tr("none is given; name it, or give the whole auction"), code="missing")
        if auction.declarer != seat:
            raise ImpossiblePosition(
                tr("seat {seat} has none to play: {outcome}", seat=seat, outcome=auction.outcome),
                code="not_the_declarer",
            )
        return open_contracts(auction)
    options = product((bid.hand, not bid.kieker), (bid.ruten, True), (bid.durch, True))
    added = dict.fromkeys(replace(bid, hand=hand, ruten=ruten, durch=durch) for hand, ruten, durch in options)
    allowed = auction.check_declaration(seat, list(added))
    return [c for c in allowed if c.durch == bid.durch or replace(c, durch=False) not in allowed]


def discard(
    hand: CardList,
    skat: CardList | None = None,
    seat: Seat | None = None,
    contract: str | int | None = None,
    *,
    auction: Calls = None,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    method: str | None = None,
    notation: str | None = None,
    opponents: Company = None,
    against: CardList | None = None,
    **budget: Unpack[BudgetOptions],
) -> DiscardAdvice | SkatAdvice:
    """The best discard and trumps for five dealt cards and the skat (five cards for a Kieker).

    Without a `skat`, the question is whether to take it. Diamonds are weighed too, with the Ruten that they add.
    A finished `auction` names the seat and the contract, and every way to honour the last call is weighed.
    The explanation compares the best discard with the one `against`. For `opponents`, see `bid`.
    """
    calls = read("auction", Auction.parse, auction, Rules.parse(first_lead, option_ranking))
    place = read_optional("seat", parse_seat, seat) or read("seat", parse_seat, calls.declarer)
    bid = read_optional("contract", Contract.parse, contract)
    cards = read_dealt_hand(hand, place, calls, notation)
    with blaming("contract"):
        if bid and bid.kieker:
            refuse_kieker_with_courts(cards)
        contracts = _contracts_from(bid, place, calls)
    situation = Situation(cards, place, calls, Model.read(method, opponents))
    if is_blank(skat):
        if not is_blank(against):
            raise ImpossiblePosition(tr("a discard can be compared only when the skat is given"), "against")
        if has_siebener_fips(cards):
            return weigh_discards(situation, [(contracts[0], "S")], Budget(**budget))
        return weigh_skat(situation, contracts, Budget(**budget))
    drawing = [contract for contract in contracts if not contract.hand]
    with blaming("contract"):
        if not drawing:
            fault = tr(
                "{contract} leaves the skat untouched, so there is no discard", contract=quoted(contracts[0])
            )
            raise ImpossiblePosition(fault, code="no_discard")
    with blaming("skat"):
        drawn = in_order(read_cards(skat, notation, drawing[0].draws))
        refuse_overlap(cards, drawn)
    with blaming("against"):
        other = () if is_blank(against) else in_order(read_cards(against, notation, len(drawn)))
        if stray := without(other, cards + drawn):
            raise ImpossiblePosition(tr("{cards}: neither in the hand nor in the skat", cards=listed(stray)))
    namings = [(c, trump) for trump in SUITS for c in drawing if c.ruten == (trump == "D")]
    return weigh_discards(
        replace(situation, skat=drawn), namings, Budget(**budget), bid if bid in drawing else None, other
    )
