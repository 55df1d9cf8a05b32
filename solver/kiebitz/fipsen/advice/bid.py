"""`bid`: pass, hold or raise, given the auction so far. `odds` and hints take their call from here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Unpack

from kiebitz.cards import CardList
from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import IllegalMove, blaming
from kiebitz.estimate import Estimate
from kiebitz.fipsen.advice.calls import CallValue, value_calls
from kiebitz.fipsen.advice.rating import (
    EFFORT,
    SIEBENER_FIPS,
    Rating,
    fips_advice,
    ratings_of,
    sample_plans,
    usual_plans,
)
from kiebitz.fipsen.advice.reasons import Reason, reason_for
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.advice.skat import open_contracts, weigh_skat
from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, Word, parse_word
from kiebitz.fipsen.game.pack import Cards, has_siebener_fips, parse_seat
from kiebitz.fipsen.policy.bidding import favourite
from kiebitz.fipsen.reading.fields import SETTING, Calls, Seat, read, read_dealt_hand, read_optional
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.values.sampling import NETWORK, Effort, read_method, stage
from kiebitz.language import tr, tr_later
from kiebitz.results import SUMMARY, Json, Key, Part, Result, Summary

_GLANCE = Effort(first=500, most=2_000, open_cards=1)  # at the contracts, for a reason
# By whether the call is a hold, and whether higher bids pay too.
_ADVICE = {
    (False, False): tr_later("Say {bid}, and pass above that."),
    (False, True): tr_later("Say {bid}, stay in up to {limit}, and pass above that."),
    (True, False): tr_later("Hold {bid}, and pass above that."),
    (True, True): tr_later("Hold {bid}, stay in up to {limit}, and pass above that."),
}


@dataclass(frozen=True)
class BidAdvice(Result):
    """The calls open to a seat: the advised one, then the others by value.

    `limit` is the highest bid worth more than passing, and `margin` the advised call's lead over the best call
    of the other kind (passing, or staying in), compared deal by deal. `plan` is the contract to play if the
    others all pass after it.
    """

    hand: Cards
    seat: int
    auction: Auction
    calls: tuple[CallValue, ...]
    limit: str | None = None
    margin: Estimate | None = None
    plan: str | None = None
    why: Reason | None = None

    KEYS = (
        *SETTING,
        "best",
        Part(CallValue | None, lambda advice: next(iter(advice.calls), None), ("value", "ci95")),
        "limit",
        "plan",
        "reason",
        Key("reason_code", str | None, lambda advice: advice.why and advice.why.code),
        SUMMARY,
        "calls",
    )

    @property
    def best(self) -> str:
        return self.calls[0].call if self.calls else SIEBENER_FIPS

    @property
    def reason(self) -> str | None:
        """Why the call is not the best contract; None where it is."""
        return self.why.text if self.why else None

    @property
    def summary(self) -> Summary:
        if not self.calls:
            return Summary.of(fips_advice())
        if self.best == PASS:
            return Summary.of(tr("Pass."), self.reason or "", self._doubt())
        said = str(self.auction.bid) if self.best == HOLD else self.best
        if self.auction.after(parse_word(self.best)).turn is None:
            advice = tr("Say {bid}, which wins the auction.", bid=said)
            playing = tr_later("Play it as {contract}.")
        else:
            advice = tr(_ADVICE[self.best == HOLD, self.limit != said], bid=said, limit=self.limit)
            playing = tr_later("If the others all pass, play it as {contract}.")
        plan = "" if self.plan in (said, self.why and self.why.played_as) else tr(playing, contract=self.plan)
        return Summary.of(advice, self.reason or "", plan, self._doubt())

    def _doubt(self) -> str:
        if self.margin is None or self.margin.mean > self.margin.ci95:
            return ""
        return tr("Staying in is about as good.") if self.best == PASS else tr("Passing is about as good.")

    def explained(self, ratings: Sequence[Rating]) -> "BidAdvice":
        """With the reason that the hand's contracts, best first, call for."""
        return replace(self, why=reason_for(self.auction, self.calls[0], ratings))

    def _table(self) -> list[Json]:
        return [call.to_dict() for call in self.calls]


def _plan(situation: Situation, word: Word, budget: Budget) -> str:
    """What the advice on the skat will be if the others all pass after a call."""
    won = situation.auction.after(word)
    if situation.method != NETWORK:
        return str(favourite(won.commitments(), situation.hand, situation.seat, won.rules))
    while won.turn:
        won = won.after(PASS)
    advice = weigh_skat(
        replace(situation, auction=won), open_contracts(won), budget, EFFORT._replace(open_cards=1)
    )
    return advice.best.contract


def unexplained_call(situation: Situation, budget: Budget, also: Word | None = None) -> BidAdvice:
    """The advice without its reason, for a hand that is no Siebener Fips."""
    calls, limit, margin = value_calls(situation, stage(budget, 0, 0.85), also)
    word = parse_word(calls[0].call)
    plan = None if word == PASS else _plan(situation, word, stage(budget, 0.85, 1))
    return BidAdvice(situation.hand, situation.seat, situation.auction, calls, limit, margin, plan)


def advise_call(situation: Situation, budget: Budget, also: Word | None = None) -> BidAdvice:
    """`bid` for validated input. A call that is `also` named is valued even if it announces Durch."""
    if has_siebener_fips(situation.hand):
        return BidAdvice(situation.hand, situation.seat, situation.auction, ())
    advice, plans = unexplained_call(situation, stage(budget, 0, 0.85), also), usual_plans(situation.hand)
    glance = replace(stage(budget, 0.85, 1), samples=budget.samples and min(budget.samples, _GLANCE.most))
    sampled = sample_plans(plans, situation, glance, _GLANCE, open_worlds=_GLANCE.most)
    return advice.explained(list(ratings_of(plans, sampled).values()))


def bid(
    hand: CardList,
    seat: Seat | None = None,
    auction: Calls = None,
    *,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    method: str | None = None,
    notation: str | None = None,
    **budget: Unpack[BudgetOptions],
) -> BidAdvice:
    """What to call with five cards. `seat`, if given, must be the one on turn after the `auction` so far."""
    calls = read("auction", Auction.parse, auction, Rules.parse(first_lead, option_ranking))
    place = read_optional("seat", parse_seat, seat)
    with blaming("auction"):
        if calls.turn is None:
            raise IllegalMove(tr("it is over: {outcome}", outcome=calls.outcome), code="auction_over")
        if place not in (None, calls.turn):
            fault = (
                tr_later(
                    "seat {seat} would call out of turn: after {calls} it is seat {turn}'s turn; give every call so "
                    "far, passes included"
                )
                if calls.calls
                else tr_later(
                    "seat {seat} would call out of turn: before any call it is seat {turn}'s turn; give every call so "
                    "far, passes included"
                )
            )
            raise IllegalMove(tr(fault, seat=place, calls=calls, turn=calls.turn), code="out_of_turn")
    cards = read_dealt_hand(hand, calls.turn, calls, notation)
    return advise_call(Situation(cards, calls.turn, calls, read_method(method)), Budget(**budget))
