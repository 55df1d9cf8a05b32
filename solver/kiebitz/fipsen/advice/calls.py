"""Valuing the calls open to a seat: the auction is finished after each, and the result played out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kiebitz.compute.work import Budget
from kiebitz.estimate import Estimate, mean_of
from kiebitz.fipsen.advice.rating import NO_LOSS
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, Word
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.networks import TABLE
from kiebitz.fipsen.selfplay import CARD_PLAY, Outcomes, bid_and_play, finish_auctions, play_contracts
from kiebitz.fipsen.values.sampling import NEGLIGIBLE, NETWORK, ROLLOUT, Comparison, Effort, Sampled, leading
from kiebitz.results import Keyed

_EFFORT = Effort(first=750, most=12_000, open_cards=500)
_LEADERS = 2
_SPAN = 10.0  # how far the value of a deal that the sample missed may lie from the rest
_UNSURE = 0.12  # a lead within its interval counts as level only up to this


@dataclass(frozen=True)
class CallValue(Keyed):
    """`value` is the caller's expected score less the mean of the others'; `score` is his own alone.

    `frequency` is how often to make the call, `wins` how often he then becomes the declarer, and `loss` what it
    costs against the advised call, compared deal by deal.
    """

    call: str
    value: float
    ci95: float
    score: float
    blind: bool
    worlds: int
    frequency: float
    wins: float
    loss: float
    loss_ci95: float
    value_open_cards: float
    open_cards_ci95: float

    ROUNDS = True


class Valued(NamedTuple):
    """The calls, the advised one first and the others by value. `limit` and `margin` are those of `BidAdvice`."""

    calls: tuple[CallValue, ...]
    limit: str | None
    margin: Estimate | None


def _figures(outcomes: Outcomes, seat: int) -> np.ndarray:
    declares = outcomes.declarer == seat - 1
    return np.stack([outcomes.advantage(seat), outcomes.score * declares, declares])


def _by_network(
    afters: Sequence[Auction], situation: Situation, packs: Ints, seed: int, blind: bool
) -> np.ndarray:
    """[auction, value | own score | declares, world] once the network has finished each auction in all seats."""
    bidders, skills = seat_bidders(seed), situation.skills(blind)
    return np.array(
        [_figures(bid_and_play(packs, after, bidders, seed, skills), situation.seat) for after in afters]
    )


def _by_table(
    afters: Sequence[Auction], situation: Situation, packs: Ints, seed: int, blind: bool
) -> np.ndarray:
    """The same with table bidders."""
    rules, bidders = situation.auction.rules, seat_bidders(seed, [TABLE] * 4)
    orders = np.array(
        [finish_auctions(packs, after, bidders, seed, as_listed=True).orders for after in afters]
    )
    _, declarers, codes, _, _ = orders.transpose(2, 0, 1)
    # Many calls end in the same contract, which is then played only once.
    shape = len(packs), 5, codes.max() + 1
    endings, which = np.unique(
        np.ravel_multi_index((np.arange(len(packs)), declarers + 1, codes), shape), return_inverse=True
    )
    rows, seats, contracts = np.unravel_index(endings, shape)
    outcomes = play_contracts(
        packs, seats - 1, contracts, rules, seed, skills=situation.skills(blind), rows=rows
    )
    return _figures(outcomes, situation.seat)[:, which.reshape(codes.shape)].swapaxes(0, 1)


def _is_level(choice: Sampled, leader: Sampled) -> bool:
    lead, ci95, worlds = leader.lead_over(choice)
    return worlds == leader.best.shape[1] and lead <= max(NEGLIGIBLE, min(ci95, _UNSURE))


def _plainness(word: Word, after: Auction) -> tuple[int, int]:
    """Calls without options are the plainest, and of those the lowest."""
    return len(word.options) if isinstance(word, Contract) else 0, after.rank


def value_calls(situation: Situation, budget: Budget, also: Word | None = None) -> Valued:
    """All legal calls of the seat on turn, except bids that announce Durch; of those, only `also`."""
    auction = situation.auction
    words = [
        word for word in auction.legal_calls(situation.hand) if word in (PASS, HOLD, also, *USUAL_CONTRACTS)
    ]
    words.sort(key=lambda word: (auction.after(word).rank, "ruten" in str(word)))  # in a tie, Hand binds less
    afters, by_network = [auction.after(word) for word in words], situation.method == NETWORK
    if by_network:
        CARD_PLAY.start(budget.threads)

    def measure(packs: Ints, choices: Sequence[int], seed: int, blind: bool) -> np.ndarray:
        finished = _by_network if by_network else _by_table
        return finished([afters[index] for index in choices], situation, packs, seed, blind)

    def highest(sampled: Sequence[Sampled]) -> int:
        """The highest call that beats passing, or the pass, which is call 0."""
        paying = [index for index in leading(sampled) if sampled[index].mean > sampled[0].mean]
        return max(paying, key=lambda index: afters[index].rank, default=0)

    def unsettled(sampled: Sequence[Sampled]) -> list[int]:
        """The calls that may be level with the best, and the pass while a call's lead over it leaves the limit open."""
        leader, leads = sampled[leading(sampled)[0]], [choice.lead_over(sampled[0]) for choice in sampled]
        sure = max(after.rank * (lead.mean > lead.ci95) for after, lead in zip(afters, leads, strict=True))
        near = [n for n, lead in enumerate(leads) if afters[n].rank > sure and abs(lead.mean) < lead.ci95]
        behind = [leader.lead_over(choice) for choice in sampled]
        return [
            *near,
            *[0] * bool(near),
            *(n for n, lead in enumerate(behind) if lead.mean <= max(lead.ci95, NEGLIGIBLE)),
        ]

    comparison = Comparison(situation.worlds, measure, len(words), budget)
    if by_network:
        sampled = comparison.race(_EFFORT, unsettled)
    else:
        sampled = comparison.shortlist(
            situation.method == ROLLOUT, lambda sampled: [0, *leading(sampled, _LEADERS), highest(sampled)]
        )
    order = leading(sampled)
    level = [
        index for index in order if by_network and _is_level(sampled[index], sampled[order[0]])
    ] or order[:1]
    best = min(level, key=lambda index: _plainness(words[index], afters[index]))
    order.sort(key=lambda index: index != best)

    losses = [NO_LOSS if index == best else sampled[best].lead_over(sampled[index], _SPAN) for index in order]
    appeals = [math.exp(-max(0.0, sampled[best].mean - sampled[index].mean) / NEGLIGIBLE) for index in order]
    calls = tuple(
        _call_value(words[index], sampled[index], appeal / sum(appeals), loss)
        for index, appeal, loss in zip(order, appeals, losses, strict=True)
    )
    limit = max(highest(sampled), best, key=lambda index: afters[index].rank) if best else 0
    margin = losses[order.index(0) or 1] if order[1:] else None
    return Valued(calls, str(afters[limit].bid) if limit else None, margin)


def _call_value(word: Word, sampled: Sampled, frequency: float, loss: Estimate) -> CallValue:
    value, seen = mean_of(sampled.best[0], _SPAN), mean_of(sampled.open_cards[0], _SPAN)
    own, wins = (mean_of(figure).mean for figure in sampled.best[1:])
    figures = value.mean, value.ci95, own, sampled.blind is not None, value.n, frequency, wins
    return CallValue(str(word), *figures, max(0.0, loss.mean), loss.ci95, seen.mean, seen.ci95)
