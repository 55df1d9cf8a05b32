"""`bid`: pass, hold or raise, given the auction so far. `odds` and hints take their call from here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Unpack

from kiebitz.cards import CardList
from kiebitz.compute.work import Budget, BudgetOptions, ordered_map
from kiebitz.errors import IllegalMove, blaming
from kiebitz.estimate import Estimate
from kiebitz.fipsen.advice import call_words
from kiebitz.fipsen.advice.calls import CallValue, Valued, value_calls
from kiebitz.fipsen.advice.explained import Explained
from kiebitz.fipsen.advice.limit import limit_after
from kiebitz.fipsen.advice.rating import (
    SIEBENER_FIPS,
    Rating,
    fips_advice,
    ratings_of,
    sample_plans,
    usual_plans,
)
from kiebitz.fipsen.advice.reasons.calls import between_calls
from kiebitz.fipsen.advice.reasons.departures import Departure, reason_by_standings, reason_for
from kiebitz.fipsen.advice.situation import Model, Situation
from kiebitz.fipsen.advice.standing import Standings
from kiebitz.fipsen.game.auction import PASS, Auction, Word, parse_word
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.game.opponents import HONEST, Company
from kiebitz.fipsen.game.pack import Cards, has_siebener_fips, parse_seat
from kiebitz.fipsen.policy.bidding import GAMBLE, favourite
from kiebitz.fipsen.reading.fields import (
    SETTING,
    Calls,
    Seat,
    read,
    read_action,
    read_dealt_hand,
    read_optional,
)
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.values.sampling import Effort, stage
from kiebitz.language import say, tr, tr_later
from kiebitz.results import SUMMARY, Json, Key, Part, Summary

_GLANCE = Effort(first=500, most=2_000, open_cards=1)  # at the contracts, for a reason
_WORTH_A_WORD = 0.1  # what a gamble must gain to be pointed out


@dataclass(frozen=True)
class BidAdvice(Explained[CallValue]):
    """The calls open to a seat: the advised one, then the others by value.

    `limit` is the highest bid to stay in at, and `margin` the advised call's lead over the best call of the other
    kind (passing, or staying in), compared deal by deal. `plan` is the contract to play if the others all pass
    after it, and `standing` has its figures. `tempting` is a call that is worth more, but too much of a gamble.
    """

    hand: Cards
    seat: int
    auction: Auction
    calls: tuple[CallValue, ...]
    limit: str | None = None
    margin: Estimate | None = None
    plan: str | None = None
    why: Departure | None = None
    opponents: str = HONEST
    standing: Rating | None = None
    tempting: CallValue | None = None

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
        "opponents",
        "explanation",
    )

    def _two_sides(self) -> tuple[CallValue | None, CallValue | None]:
        """Passing, and the best way to stay in."""
        others = (call for call in self.calls if (call.call == PASS) != (self.best == PASS))
        return next(iter(self.calls), None), next(others, None)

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
            return Summary.of(say("fipsen_pass", "Pass."), *self.remarks)
        advice = call_words.advice(self.auction, parse_word(self.best), self.limit)
        return Summary.of(
            advice,
            *self._on_the_call(),
            self.standing.durch_note if self.standing else "",
            *self._on_rivals(),
        )

    @property
    def remarks(self) -> list[str]:
        """The sentences after the first, but for one on a late Durch."""
        return [*self._on_the_call(), *self._on_rivals()]

    def _on_the_call(self) -> list[str]:
        if self.plan is None:
            return [self.reason or ""]
        after = self.auction.after(parse_word(self.best))
        if self.standing:
            playing: str = call_words.if_it_stands(self.standing, after)
        elif self.plan in (str(after.bid), self.why and self.why.played_as):
            playing = ""
        else:
            playing = call_words.played_as(self.plan, after)
        return [self.reason or "", playing]

    def _on_rivals(self) -> list[str]:
        gamble = call_words.gamble(self.tempting, self.calls[0]) if self.tempting else ""
        if self.margin is None or self.margin.mean > self.margin.ci95:
            return [gamble]
        if self.best == PASS:
            return [gamble, say("fipsen_staying_level", "Staying in is about as good.")]
        return [gamble, say("fipsen_passing_level", "Passing is about as good.")]

    def explained(self, ratings: Sequence[Rating]) -> "BidAdvice":
        """With the reason that the hand's contracts, best first, call for."""
        return replace(self, why=reason_for(self.auction, self.calls[0], ratings))

    def _table(self) -> list[Json]:
        return [call.to_dict() for call in self.calls]


def _with_standings(calls: Sequence[CallValue], standings: Standings) -> tuple[CallValue, ...]:
    def completed(call: CallValue) -> CallValue:
        if call.call == PASS:
            return call
        own = standings.of(parse_word(call.call))
        return replace(
            call, if_it_stands=own.score, if_it_stands_ci95=own.score_ci95, gamble=own.score <= GAMBLE
        )

    return tuple(map(completed, calls))


def _without_gambling(calls: Sequence[CallValue]) -> tuple[CallValue, ...]:
    """The same calls, of which none that may be a gamble is ever to be made."""
    shares = [call.frequency * (call.is_sound or call is calls[0]) for call in calls]
    return tuple(
        replace(call, frequency=share / sum(shares)) for call, share in zip(calls, shares, strict=True)
    )


def _by_own_bidders(situation: Situation, valued: Valued, budget: Budget) -> BidAdvice:
    """The advice of a method that brings its own bidders. It has no reason yet."""
    hand, seat, auction = situation.hand, situation.seat, situation.auction
    word, plan = parse_word(valued.calls[0].call), None
    if word != PASS:
        plan = valued.standings.closely(word, budget).contract
        if situation.model.by_table:
            plan = str(favourite(auction.after(word).commitments(), hand, seat, auction.rules))
    calls = _with_standings(valued.calls, valued.standings)
    company = str(situation.model.opponents)
    return BidAdvice(hand, seat, auction, calls, valued.highest, valued.margin, plan, opponents=company)


def _against_opponents(situation: Situation, valued: Valued, budget: Budget) -> BidAdvice:
    words, standings = [parse_word(call.call) for call in valued.calls], valued.standings
    own = None if words[0] == PASS else standings.closely(words[0], budget)
    # Both take many small samples, so they run side by side.
    jobs: list[Callable[[], Any]] = [
        lambda: limit_after(situation, words[0], budget) if own else None,
        lambda: reason_by_standings(situation, valued.calls, standings),
    ]
    limit, why = ordered_map(lambda job: job(), jobs, budget.threads)
    advised, *others = calls = _without_gambling(_with_standings(valued.calls, standings))
    tempting = (call for call in others if call.value - advised.value > max(call.loss_ci95, _WORTH_A_WORD))
    margin = valued.margin
    if own is None:
        sound = (call for call in others if call.is_sound)
        margin = next((Estimate(call.loss, call.loss_ci95, call.worlds) for call in sound), None)
    return BidAdvice(
        situation.hand,
        situation.seat,
        situation.auction,
        calls,
        limit,
        margin,
        own.contract if own else None,
        why,
        str(situation.model.opponents),
        own,
        next((call for call in tempting if not call.is_sound), None),
    )


def call_advice(situation: Situation, budget: Budget, also: Word | None = None) -> BidAdvice:
    """For a hand that is no Siebener Fips. With a method's own bidders it is yet to be `explained`."""
    valued = value_calls(situation, stage(budget, 0, 0.85), also)
    completing = _by_own_bidders if situation.model.own_bidders else _against_opponents
    advice = completing(situation, valued, stage(budget, 0.85, 1))
    budget.report(1.0)
    against = next((call for call in advice.calls if also is not None and call.call == str(also)), None)
    return replace(advice, against=against, explain=partial(between_calls, situation, valued.standings.of))


def fips_call(situation: Situation) -> BidAdvice:
    return BidAdvice(
        situation.hand, situation.seat, situation.auction, (), opponents=str(situation.model.opponents)
    )


def advise_call(situation: Situation, budget: Budget, also: Word | None = None) -> BidAdvice:
    """`bid` for validated input. A call that is `also` named is valued in any case, and compared with the best."""
    if has_siebener_fips(situation.hand):
        return fips_call(situation)
    if not situation.model.own_bidders:
        return call_advice(situation, budget, also)
    advice, plans = call_advice(situation, stage(budget, 0, 0.85), also), usual_plans(situation.hand)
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
    opponents: Company = None,
    against: str | int | None = None,
    **budget: Unpack[BudgetOptions],
) -> BidAdvice:
    """What to call with five cards. `seat`, if given, must be the one on turn after the `auction` so far.

    `opponents` says how the others bid: `honest`, `timid`, `bold`, `network` or `table`, or three of those from
    the left. The explanation compares the best call with the one `against`, or else bidding with passing.
    """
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
    view = View(calls.turn, "auction", calls.turn, cards, (), (), calls, None, None, None)
    other = read_optional("against", read_action, against, view)
    situation = Situation(cards, calls.turn, calls, Model.read(method, opponents))
    return advise_call(situation, Budget(**budget), parse_word(other) if other else None)
