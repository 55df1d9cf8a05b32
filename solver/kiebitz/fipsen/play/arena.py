"""`arena`: two bidders take the same seat on the same deals, and their results are compared."""

from dataclasses import dataclass, replace
from time import monotonic
from typing import Unpack

import numpy as np

from kiebitz.compute.work import Budget, BudgetOptions, map_all, subseed
from kiebitz.estimate import Estimate, mean_of
from kiebitz.fipsen.advice.bid import advise_call
from kiebitz.fipsen.game.auction import Auction, parse_word
from kiebitz.fipsen.game.pack import cards_of, has_siebener_fips
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy.bidding import Ints, Worth
from kiebitz.fipsen.reading.fields import read
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import play_contracts, shuffle_packs
from kiebitz.fipsen.values.sampling import plays_blind
from kiebitz.reading.fields import parse_choice, parse_int
from kiebitz.results import Json, Result, counted, rounded

BIDDERS = ("adviser", "table", "winners")
MAX_DEALS = 1_000_000
_SPAN = 10.0


@dataclass(frozen=True)
class Duel(Result):
    """`gain` is what the first bidder gains on the second a deal; `score_gain` counts his own score alone."""

    first: str
    second: str
    others: str
    rules: Rules
    gain: Estimate
    score_gain: Estimate

    @property
    def summary(self) -> str:
        gain, own = self.gain, self.score_gain
        verdict = "That is clear of zero." if abs(gain.mean) > gain.ci95 else "That could be chance."
        return (
            f"Over {counted(gain.n, 'deal')} against three {self.others} bidders, {self.first} gains "
            f"{gain.mean:+.2f} ± {gain.ci95:.2f} points a deal on {self.second}, "
            f"counting the others' scores, and {own.mean:+.2f} ± {own.ci95:.2f} in its own score. {verdict}"
        )

    def _table(self) -> list[Json]:
        figures = {
            "points_per_deal": self.gain.mean,
            "ci95": self.gain.ci95,
            "p_value": self.gain.p_value,
            "own_score_per_deal": self.score_gain.mean,
            "own_score_ci95": self.score_gain.ci95,
        }
        names = {"a": self.first, "b": self.second, "others": self.others, "deals": self.gain.n}
        return [names | {key: rounded(value) for key, value in figures.items()}]

    def to_dict(self) -> Json:
        return self._table()[0] | self.rules.to_dict() | {"summary": self.summary}


def _worth(bidder: str, pack: Ints, rules: Rules) -> Worth:
    return policy.winners_worth(pack[:4]) if bidder == "winners" else policy.table_worth(pack[:4], rules)


def _result(
    pack: Ints, seat: int, bidder: str, others: str, rules: Rules, blind: bool, budget: Budget
) -> list[float]:
    """A seat's score less the mean of the others', and its own score, on one deal."""
    worth = _worth(others, pack, rules)
    worth[seat - 1] = _worth(bidder, pack, rules)[seat - 1]
    auction = Auction(rules)
    while turn := auction.turn:
        if turn == seat and bidder == "adviser":
            advice = advise_call(
                cards_of(int(pack[seat - 1])), seat, auction, blind, replace(budget, started=monotonic())
            )
            auction = auction.after(parse_word(advice.best))
        else:
            auction = auction.after(policy.next_call(auction, worth[turn - 1]))
    outcome = play_contracts(
        pack[None], *policy.finish(auction, worth[None]), rules, subseed(budget.seed, "real")
    )
    return [outcome.advantage(seat)[0], outcome.score[0] * (auction.declarer == seat)]


def arena(
    first: str,
    second: str,
    deals: int | str = 1000,
    *,
    others: str = "table",
    first_lead: str | None = None,
    option_ranking: str | None = None,
    method: str | None = None,
    **budget: Unpack[BudgetOptions],
) -> Duel:
    """Compare two of BIDDERS, in each seat in turn. All cards are played blind.

    `method`, `samples` and `time` are the adviser's for each call.
    """
    rules, blind, work = Rules.parse(first_lead, option_ranking), plays_blind(method), Budget(**budget)
    bidders = [read("bidder", parse_choice, name, BIDDERS) for name in (first, second)]
    others = read("others", parse_choice, others, BIDDERS[1:])
    packs = shuffle_packs(read("deals", parse_int, deals, 1, MAX_DEALS), work.seed)

    def difference(number: int) -> np.ndarray:
        pack, seat = packs[number], number % 4 + 1
        if any(has_siebener_fips(cards_of(hand)) for hand in pack[:4].tolist()):
            return np.zeros(2)
        own = Budget(work.samples, work.time, subseed(work.seed, number), threads=1)
        results = np.array([_result(pack, seat, bidder, others, rules, blind, own) for bidder in bidders])
        return results[0] - results[1]

    gains = np.array(map_all(difference, range(len(packs)), replace(work, time=None)))
    return Duel(
        bidders[0], bidders[1], others, rules, mean_of(gains[:, 0], _SPAN), mean_of(gains[:, 1], _SPAN)
    )
