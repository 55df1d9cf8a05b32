"""`bid`: pass, hold or raise, given the auction so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from kiebitz.cards import CardList
from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import IllegalMove, blaming
from kiebitz.estimate import Estimate, mean_of
from kiebitz.fipsen.advice.rating import FIPS_ADVICE, SIEBENER_FIPS
from kiebitz.fipsen.beliefs.worlds import Evidence, Worlds
from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, Word
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS
from kiebitz.fipsen.game.pack import Cards, has_siebener_fips, parse_seat
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.reading.fields import Calls, Seat, read, read_dealt_hand, read_optional, setting
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import EQUAL_SKILLS, play_contracts
from kiebitz.fipsen.values.sampling import Comparison, Sampled, leading, plays_blind
from kiebitz.results import Json, Result, rounded

_LEADERS = 2
_SPAN = 10.0  # how far the value of a deal that the sample missed may lie from the rest
_NOTICEABLE = 0.05  # an own score nearer to 0 is not worth a remark


@dataclass(frozen=True)
class CallValue:
    """`value` is the caller's expected score less the mean of the others'; `score` is his own alone."""

    call: str
    value: float
    ci95: float
    score: float
    blind: bool
    worlds: int

    def to_dict(self) -> Json:
        return vars(self) | {key: rounded(getattr(self, key)) for key in ("value", "ci95", "score")}


@dataclass(frozen=True)
class BidAdvice(Result):
    """The calls open to a seat, best first.

    `limit` is the highest bid worth more than passing, and `margin` the best call's lead over the best call
    of the other kind (passing, or staying in), compared deal by deal. `plan` is the contract to play if the
    best call wins the auction.
    """

    hand: Cards
    seat: int
    auction: Auction
    calls: tuple[CallValue, ...]
    limit: str | None = None
    margin: Estimate | None = None
    plan: str | None = None

    @property
    def best(self) -> str:
        return self.calls[0].call if self.calls else SIEBENER_FIPS

    @property
    def summary(self) -> str:
        if not self.calls:
            return FIPS_ADVICE
        return " ".join(filter(None, [self._advice(), self._others_matter(), self._doubt()]))

    def _advice(self) -> str:
        if self.best == PASS:
            return "Pass."
        said = str(self.auction.bid) if self.best == HOLD else self.best
        further = "" if self.limit == said else f", stay in up to {self.limit}"
        plan = "" if self.plan == said else f" If {said} wins the auction, play it as {self.plan}."
        return f"{'Hold' if self.best == HOLD else 'Say'} {said}{further}, and pass above that.{plan}"

    def _others_matter(self) -> str:
        """Says so when the caller's own score alone would advise otherwise."""
        top, selfish = self.calls[0], max(self.calls, key=lambda call: call.score)
        if self.best != PASS and top.score < -_NOTICEABLE:
            return f"On its own that scores {top.score:+.1f}, but passing would give the others more."
        if selfish.score > top.score + max(_NOTICEABLE, top.ci95):
            return f"For your own score alone {selfish.call} is better, but it would give the others more."
        return ""

    def _doubt(self) -> str:
        if self.margin is None or self.margin.mean > self.margin.ci95:
            return ""
        return f"{'Staying in' if self.best == PASS else 'Passing'} is about as good."

    def _table(self) -> list[Json]:
        return [call.to_dict() for call in self.calls]

    def to_dict(self) -> Json:
        return {
            **setting(self.hand, self.seat, self.auction),
            "best": self.best,
            **{key: self.calls[0].to_dict()[key] if self.calls else None for key in ("value", "ci95")},
            "limit": self.limit,
            "plan": self.plan,
            "summary": self.summary,
            "calls": self._table(),
        }


def _consequences(afters: Sequence[Auction], seat: int, packs: Ints, seed: int, blind: bool) -> np.ndarray:
    """[auction, value | own score, world] once table bidders have finished each auction and it is played."""
    rules = afters[0].rules
    worth = policy.table_worth(packs[:, :4], rules)
    declarers, codes = np.stack([policy.finish(after, worth) for after in afters], axis=1)
    # Many calls end in the same contract, which is then played only once.
    shape = len(packs), 5, codes.max() + 1
    endings, which = np.unique(
        np.ravel_multi_index((np.arange(len(packs)), declarers + 1, codes), shape), return_inverse=True
    )
    rows, seats, contracts = np.unravel_index(endings, shape)
    skills = EQUAL_SKILLS if blind else None
    outcomes = play_contracts(packs, seats - 1, contracts, rules, seed, skills=skills, rows=rows)
    figures = np.stack([outcomes.advantage(seat), outcomes.score * (seats == seat)])
    return figures[:, which.reshape(codes.shape)].swapaxes(0, 1)


def advise_call(hand: Cards, seat: int, auction: Auction, blind: bool, budget: Budget) -> BidAdvice:
    """`bid` for validated input."""
    if has_siebener_fips(hand):
        return BidAdvice(hand, seat, auction, ())
    words: list[Word] = [word for word in auction.legal_calls(hand) if word in (PASS, HOLD, *USUAL_CONTRACTS)]
    words.sort(key=lambda word: (auction.after(word).rank, "ruten" in str(word)))  # in a tie, Hand binds less
    afters = [auction.after(word) for word in words]

    def measure(packs: Ints, choices: Sequence[int], seed: int, blind: bool) -> np.ndarray:
        return _consequences([afters[index] for index in choices], seat, packs, seed, blind)

    def highest(sampled: Sequence[Sampled]) -> int:
        """The highest call that beats passing, or the pass, which is call 0."""
        paying = [index for index in leading(sampled) if sampled[index].mean > sampled[0].mean]
        return max(paying, key=lambda index: afters[index].rank, default=0)

    def wanted(sampled: Sequence[Sampled]) -> list[int]:
        return [0, *leading(sampled, _LEADERS), highest(sampled)]

    sampled = Comparison(Worlds(Evidence.of(seat, hand, auction)), measure, budget).run(
        len(words), blind, wanted
    )
    order, limit = leading(sampled), highest(sampled)
    calls = tuple(_call_value(words[index], sampled[index]) for index in order)
    margin = sampled[order[0]].lead_over(sampled[0 if order[0] else order[1]], _SPAN) if order[1:] else None
    plan = policy.favourite(afters[order[0]].commitments(), hand, seat, auction.rules) if order[0] else None
    reach = str(afters[limit].bid) if limit else None
    return BidAdvice(hand, seat, auction, calls, reach, margin, str(plan) if plan else None)


def _call_value(word: Word, sampled: Sampled) -> CallValue:
    value, own = mean_of(sampled.best[0], _SPAN), mean_of(sampled.best[1])
    return CallValue(str(word), value.mean, value.ci95, own.mean, sampled.blind is not None, value.n)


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
            raise IllegalMove(f"it is over: {calls.outcome}")
        if place not in (None, calls.turn):
            so_far = f"after {calls}" if calls.calls else "before any call"
            raise IllegalMove(
                f"seat {place} would call out of turn: {so_far} it is seat {calls.turn}'s turn; "
                "give every call so far, passes included"
            )
    cards = read_dealt_hand(hand, calls.turn, calls, notation)
    return advise_call(cards, calls.turn, calls, plays_blind(method), Budget(**budget))
