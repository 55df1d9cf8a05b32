"""Whether Fipsen's default bidding advice keeps its word, and what it costs at a table of networks.

python benchmarks/fipsen_table.py [gambles] [limits] [networks]
"""

import sys
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from kiebitz import fipsen
from kiebitz.estimate import mean_of
from kiebitz.fipsen.advice.finishing import finishing
from kiebitz.fipsen.advice.hint import weigh_actions
from kiebitz.fipsen.advice.situation import Model, Situation
from kiebitz.fipsen.game.auction import HOLD, PASS, parse_word
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS
from kiebitz.fipsen.policy.bidder import choice_of, word_of
from kiebitz.fipsen.policy.networks import HONEST, NETWORK

ONE = {"threads": 1}


def _call(deal: fipsen.Deal, seed: int, kind: int) -> str:
    return str(word_of(choice_of(deal.auction, deal.hands[deal.turn - 1], seed, kind)))


def _first_turns(seed: int) -> Iterator[fipsen.View]:
    """A fresh hand in each seat by turns, after honest bidders have made the calls before it."""
    for number in count(seed * 1_000_000):
        deal = fipsen.Deal.shuffled(number)
        while deal.phase == "auction" and deal.turn != number % 4 + 1:
            deal = deal.apply(_call(deal, number, HONEST))
        if deal.phase == "auction":
            yield deal.view(deal.turn)


def gambles(seed: int, hands: int = 300, samples: int | None = 1_000) -> Iterator[str]:
    """Each advised bid is followed by passes, and `discard` is asked with another seed"""
    stated, found, apart, pointed_out = [], [], 0, 0
    for view in islice(_first_turns(seed), hands):
        advice = fipsen.bid(view.hand, auction=str(view.auction), samples=samples, **ONE)
        pointed_out += advice.tempting is not None
        if advice.best != PASS:
            won = Situation(view.hand, view.seat, view.auction).if_it_stands(parse_word(advice.best)).auction
            game, call = fipsen.discard(view.hand, auction=str(won), seed=1, **ONE).best, advice.calls[0]
            stated.append(call.if_it_stands)
            found.append(game.score)
            apart += abs(game.score - call.if_it_stands) > game.score_ci95 + call.if_it_stands_ci95
    bias = mean_of(np.subtract(stated, found))
    yield f"{hands} hands, {len(found)} bids; {sum(score <= -1 for score in found)} gambles, worst {min(found):+.2f}"
    yield f"{apart} outside the intervals; if_it_stands is higher by {bias.mean:+.3f} ± {bias.ci95:.3f}"
    yield f"a gamble is pointed out in {pointed_out}"


def _at_and_past(after: fipsen.Auction, seat: int, limit: fipsen.Contract) -> dict[bool, fipsen.Auction]:
    """By whether to stay in: the auctions in which the next seat makes that take the limit, and more."""
    bids = [bid for bid in USUAL_CONTRACTS if not bid.ruten and not bid.kieker or bid == limit]
    rank = limit.rank(after.rules)
    if after.earlier == seat:
        above = [bid for bid in bids if bid.rank(after.rules) > rank]
        calls = {True: limit if rank > after.rank else None, False: above[0] if above else None}
    else:
        below = [bid for bid in bids if after.rank < bid.rank(after.rules) < rank]
        lower = (below[-1] if below else HOLD) if rank > after.rank else None
        calls = {True: lower, False: limit if rank > after.rank else HOLD}
    return {stays: after.after(call) for stays, call in calls.items() if call}


def limits(seed: int, hands: int = 100, samples: int | None = None) -> Iterator[str]:
    """The next seat bids up to the advised limit and past it, and the advice is asked for again with another seed"""
    tried, questions, failing, misses = 0, 0, 0, []
    for view in _first_turns(seed + 1):
        if weigh_actions(view, samples=100, **ONE)[0].action == PASS:
            continue
        advice = fipsen.bid(view.hand, auction=str(view.auction), samples=samples, **ONE)
        after = view.auction.after(parse_word(advice.best))
        if advice.limit is None or after.turn is None:
            continue
        before = len(misses)
        for stays, auction in _at_and_past(after, view.seat, fipsen.Contract.parse(advice.limit)).items():
            later = fipsen.View(view.seat, "auction", view.seat, view.hand, (), (), auction, None, None, None)
            choices = weigh_actions(later, samples=samples, seed=1, **ONE)
            questions += 1
            if (choices[0].action != PASS) != stays:
                promised = max(choice.value for choice in choices if (choice.action != PASS) == stays)
                misses.append(f"{choices[0].value - promised:+.2f} ({' '.join(view.hand)}; {auction})")
        tried, failing = tried + 1, failing + (len(misses) > before)
        if tried == hands:
            break
    yield f"{hands - failing} of {hands} limits hold both ways, in {questions} later questions"
    yield from (f"keeping to the limit costs {miss}" for miss in misses)


def _gain(view: fipsen.View, call: str, other: str, seed: int, worlds: int = 3_000) -> float:
    """What a call gains on another where networks make all further calls, on fresh worlds."""
    situation = Situation(view.hand, view.seat, view.auction, Model.read("network", None))
    measure = finishing(situation, [view.auction.after(parse_word(word)) for word in (call, other)])
    values = measure(situation.worlds.draw(worlds, seed), [0, 1], seed, True)[:, 0]
    return float((values[0] - values[1]).mean())


def networks(seed: int, deals: int = 400, samples: int = 250) -> Iterator[str]:
    """Among three networks: what the default's calls lose in a deal on those of the advice made for networks"""
    advisers = {"--opponents network": {"opponents": "network"}, "--method network": {"method": "network"}}
    losses = np.zeros((len(advisers), deals))
    for n in range(deals):
        number = (seed + 2) * 1_000_000 + n
        deal = fipsen.Deal.shuffled(number)
        while deal.phase == "auction":
            if deal.turn != n % 4 + 1:
                deal = deal.apply(_call(deal, number + len(deal.history), NETWORK))
                continue
            view, budget = deal.view(deal.turn), {"samples": samples, "seed": number, **ONE}
            own, *others = (
                weigh_actions(view, **way, **budget)[0].action for way in ({}, *advisers.values())
            )
            gains = {other: _gain(view, other, own, number) for other in set(others) - {own}}
            losses[:, n] += [gains.get(other, 0.0) for other in others]
            deal = deal.apply(own)
    for name, lost in zip(advisers, map(mean_of, losses), strict=True):
        yield f"on {name}: {lost.mean:+.3f} ± {lost.ci95:.3f} over {deals} deals at {samples} samples"


if __name__ == "__main__":
    for part in (gambles, limits, networks):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(part.__doc__, *(f"  {line}" for line in part(1)), sep="\n", flush=True)
