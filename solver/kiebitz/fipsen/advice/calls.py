"""Valuing the calls open to a seat, and choosing one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kiebitz.compute.work import Budget
from kiebitz.estimate import Estimate, mean_of
from kiebitz.fipsen.advice.finishing import finishing
from kiebitz.fipsen.advice.rating import NO_LOSS
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.advice.standing import Standings
from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, Word
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.policy.bidding import GAMBLE
from kiebitz.fipsen.selfplay import CARD_PLAY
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
    costs against the advised call, compared deal by deal. `if_it_stands` is his own score if everybody now passes,
    and at -1 or worse the call is a `gamble`.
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
    if_it_stands: float = 0.0
    if_it_stands_ci95: float = 0.0
    gamble: bool = False

    ROUNDS = True

    @property
    def is_sound(self) -> bool:
        """Whether it is no gamble, beyond the sampling error."""
        return self.if_it_stands - self.if_it_stands_ci95 > GAMBLE


class Valued(NamedTuple):
    """The calls, the advised one first and the others by value, as yet without what they score if they stand.

    `highest` is the highest bid that is worth more than passing now. `margin` is that of `BidAdvice`.
    """

    calls: tuple[CallValue, ...]
    highest: str | None
    margin: Estimate | None
    standings: Standings


def _is_level(choice: Sampled, leader: Sampled) -> bool:
    lead, ci95, worlds = leader.lead_over(choice)
    return worlds == leader.best.shape[1] and lead <= max(NEGLIGIBLE, min(ci95, _UNSURE))


def _plainness(word: Word, after: Auction) -> tuple[int, int]:
    """Calls without options are the plainest, and of those the lowest."""
    return len(word.options) if isinstance(word, Contract) else 0, after.rank


def _highest(sampled: Sequence[Sampled], afters: Sequence[Auction]) -> int:
    """The highest call that beats passing, or the pass, which is call 0."""
    paying = [index for index in leading(sampled) if sampled[index].mean > sampled[0].mean]
    return max(paying, key=lambda index: afters[index].rank, default=0)


def _near_the_highest(sampled: Sequence[Sampled], afters: Sequence[Auction]) -> list[int]:
    """The calls whose lead over passing leaves open which is the highest, and with them the pass."""
    leads = [choice.lead_over(sampled[0]) for choice in sampled]
    sure = max(after.rank * (lead.mean > lead.ci95) for after, lead in zip(afters, leads, strict=True))
    near = [n for n, lead in enumerate(leads) if afters[n].rank > sure and abs(lead.mean) < lead.ci95]
    return [*near, 0] if near else []


def open_calls(situation: Situation, also: Word | None = None) -> list[Word]:
    """All legal calls from the pass up, except bids that announce Durch; of those, only `also`."""
    auction = situation.auction
    words = [
        word for word in auction.legal_calls(situation.hand) if word in (PASS, HOLD, also, *USUAL_CONTRACTS)
    ]
    return sorted(words, key=lambda word: (auction.after(word).rank, "ruten" in str(word)))  # Hand binds less


def best_call(
    situation: Situation,
    words: Sequence[Word],
    standings: Standings,
    budget: Budget,
    effort: Effort = _EFFORT,
) -> tuple[int, list[Sampled]]:
    """Which of some `open_calls` to advise, and the samples of each."""
    afters, model = [situation.auction.after(word) for word in words], situation.model

    def allowed(index: int) -> bool:
        return model.own_bidders or standings.is_sound(words[index])

    def leader_of(sampled: Sequence[Sampled]) -> int:
        return next(filter(allowed, leading(sampled)))

    def unsettled(sampled: Sequence[Sampled]) -> list[int]:
        behind = map(sampled[leader_of(sampled)].lead_over, sampled)
        close = [n for n, lead in enumerate(behind) if lead.mean <= max(lead.ci95, NEGLIGIBLE)]
        return close + _near_the_highest(sampled, afters) if model.own_bidders else close

    def shortlist(sampled: Sequence[Sampled]) -> list[int]:
        return [0, *leading(sampled, _LEADERS), leader_of(sampled), _highest(sampled, afters)]

    if model.method == NETWORK:
        CARD_PLAY.start(budget.threads)
    comparison = Comparison(situation.worlds, finishing(situation, afters), len(words), budget)
    if model.method != NETWORK:
        sampled = comparison.shortlist(model.method == ROLLOUT, shortlist)
        return leader_of(sampled), sampled
    sampled = comparison.race(effort, unsettled)
    leader = sampled[leader_of(sampled)]
    level = [index for index in leading(sampled) if _is_level(sampled[index], leader)]
    level.sort(key=lambda index: _plainness(words[index], afters[index]))
    return next(filter(allowed, level)), sampled


def value_calls(situation: Situation, budget: Budget, also: Word | None = None) -> Valued:
    """The `open_calls` of the seat on turn."""
    words, standings = open_calls(situation, also), Standings(situation, budget)
    best, sampled = best_call(situation, words, standings, budget)
    order = sorted(leading(sampled), key=lambda index: index != best)
    losses = [NO_LOSS if index == best else sampled[best].lead_over(sampled[index], _SPAN) for index in order]
    appeals = [math.exp(-max(0.0, sampled[best].mean - sampled[index].mean) / NEGLIGIBLE) for index in order]
    calls = tuple(
        _call_value(words[index], sampled[index], appeal / sum(appeals), loss)
        for index, appeal, loss in zip(order, appeals, losses, strict=True)
    )
    afters = [situation.auction.after(word) for word in words]
    highest = max(_highest(sampled, afters), best, key=lambda index: afters[index].rank)
    margin = losses[order.index(0) or 1] if order[1:] else None
    return Valued(calls, str(afters[highest].bid) if best else None, margin, standings)


def _call_value(word: Word, sampled: Sampled, frequency: float, loss: Estimate) -> CallValue:
    value, seen = mean_of(sampled.best[0], _SPAN), mean_of(sampled.open_cards[0], _SPAN)
    own, wins = (mean_of(figure).mean for figure in sampled.best[1:])
    figures = value.mean, value.ci95, own, sampled.blind is not None, value.n, frequency, wins
    return CallValue(str(word), *figures, max(0.0, loss.mean), loss.ci95, seen.mean, seen.ci95)
