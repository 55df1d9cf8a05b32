"""Rebuilds the cheat sheet's rules and their costs: `python -m kiebitz.study.fipsen.build_sheet`.

One seat follows a rule among three bidding networks, and the card network plays. The rules are fitted on one
set of deals, and their cost is measured on another.
"""

import json
import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np

from kiebitz.compute.compiled import Floats
from kiebitz.compute.work import ordered_map, subseed
from kiebitz.estimate import mean_of
from kiebitz.fipsen import Auction, Rules
from kiebitz.fipsen.game.codes import KIEKER, RUTEN
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.bidding import CODES, Ints, Worth
from kiebitz.fipsen.policy.networks import NETWORK, WINNERS
from kiebitz.fipsen.rules import FIRST_LEADS, OPTION_RANKINGS
from kiebitz.fipsen.selfplay import bid_and_play, dealt_fips
from kiebitz.reading.files import write_atomically
from kiebitz.results import Json
from kiebitz.study.fipsen import thumb
from kiebitz.study.fipsen.frames import NAMES

FITTING_DEALS, MEASURING_DEALS = 30_000, 40_000  # for each group of seats
_HOPELESS = -4  # a contract is not tried if the table expects less of it
_MOST_BIDS = 3
_SPAN = 6

Bids = tuple[int, ...]  # columns of the usual contracts, by rising rank


@cache
def _hands_of(kind: int) -> Ints:
    return tables.all_hands()[thumb.kinds_of(tables.all_hands()) == kind]


def _share(kind: int) -> float:
    return len(_hands_of(kind)) / len(tables.all_hands())


def rule_worth(bids: Sequence[int]) -> Worth:
    """The bidder who follows a rule to the letter: the first of his bids that is enough, or a pass."""
    worth = np.full(len(CODES), -1, np.float32)
    worth[list(bids)] = _MOST_BIDS - np.arange(len(bids))
    return worth


class _Deals:
    """Deals in which the seats of a group, in turn, hold one kind of hand. Rare kinds get more than their share."""

    def __init__(self, rules: Rules, seats: tuple[int, ...], kind: int, deals: int, use: str) -> None:
        self._rules, self._seed = rules, subseed(0, use, *seats, kind)
        roots = [math.sqrt(_share(other)) for other in range(len(thumb.KINDS))]
        size = max(deals // 50, round(deals * roots[kind] / sum(roots))) // len(seats)
        rng, self._packs = np.random.default_rng(self._seed), {}
        for seat in seats:
            held = rng.choice(_hands_of(kind), size)[:, None] >> np.arange(25) & 1
            cards = 1 << np.argsort(rng.random(held.shape) - held)  # the hand first, and the rest shuffled
            packs = np.add.reduceat(cards, [0, 5, 10, 15, 20, 22], axis=1)
            packs[:, [0, seat]] = packs[:, [seat, 0]]
            self._packs[seat] = packs

    def expected(self) -> Worth:
        """The table's mean score of each contract."""
        by_seat = [
            policy.table_worth(packs[:, :4], self._rules)[:, seat] for seat, packs in self._packs.items()
        ]
        return np.concatenate(by_seat).mean(axis=0)

    def results(self, bids: Bids | None) -> Floats:
        """The seat's score less the mean of the others' in each deal, by a rule or else by the network."""
        found = []
        for seat, packs in self._packs.items():
            by_rule = bids is not None
            bidders = seat_bidders(
                0, [WINNERS if by_rule and other == seat else NETWORK for other in range(4)]
            )
            listed = np.tile(rule_worth(bids or ()), (len(bidders.book.winners), 1))
            bidders = bidders._replace(book=bidders.book._replace(winners=listed))
            outcomes = bid_and_play(packs, Auction(self._rules), bidders, self._seed)
            dealt_fips(packs, outcomes)
            found.append(outcomes.advantage(seat + 1))
        return np.concatenate(found)


def _neighbours(bids: Bids, candidates: Sequence[int], ranks: Ints) -> Iterator[Bids]:
    """The rules with one bid more, fewer or other."""
    for kept in (bids, *(bids[:place] + bids[place + 1 :] for place in range(len(bids)))):
        yield kept
        for column in candidates:
            if len(kept) < _MOST_BIDS and ranks[column] not in ranks[list(kept)]:
                yield tuple(sorted((*kept, column), key=ranks.__getitem__))


def fit(rules: Rules, seats: tuple[int, ...], kind: int, deals: int) -> Bids:
    """From the table's favourite contract, change one bid at a time for as long as that gains."""
    sample, ranks = _Deals(rules, seats, kind, deals, "fit"), policy.ranks_under(rules)
    # Ruten without the 7 would be a bluff on most hands of a kind, which pays only if the others bid on.
    barred = KIEKER if kind < thumb.WITH_THE_SEVEN else KIEKER | RUTEN
    expected = np.where(CODES & barred, -np.inf, sample.expected())
    candidates = np.flatnonzero(expected > _HOPELESS).tolist()

    @cache
    def merit(bids: Bids) -> tuple[float, int]:
        return float(sample.results(bids).mean()), -len(bids)

    bids: Bids = (int(expected.argmax()),)
    while (best := max(_neighbours(bids, candidates, ranks), key=merit)) != bids:
        bids = best
    return bids


def build(rules: Rules, fitting: int = FITTING_DEALS, measuring: int = MEASURING_DEALS) -> Json:
    """The rules by seat, each with its cost: what a seat loses by it against bidding like the network."""
    sheet: dict[str, list[Json]] = {group: [] for group in thumb.SEAT_GROUPS}
    cost, doubts, deals = 0.0, [], 0
    for (group, seats), kind in product(thumb.SEAT_GROUPS.items(), range(len(thumb.KINDS))):
        bids, fresh = fit(rules, seats, kind, fitting), _Deals(rules, seats, kind, measuring, "cost")
        own, weight = mean_of(fresh.results(None) - fresh.results(bids), _SPAN), _share(kind) * len(seats) / 4
        sheet[group].append({"bids": [NAMES[column] for column in bids], "cost": _figure(*own)})
        cost, deals = cost + weight * own.mean, deals + own.n
        doubts.append(weight * own.ci95)
    return {"deals": deals, "cost": _figure(cost, math.hypot(*doubts), deals), "rules": sheet}


def _figure(mean: float, ci95: float, count: int) -> list[float]:
    return [round(mean, 3), round(ci95, 3), count]


if __name__ == "__main__":
    every = [Rules(*choice) for choice in product(FIRST_LEADS, OPTION_RANKINGS)]
    sheets = dict(zip(map(thumb.key_of, every), ordered_map(build, every), strict=True))
    write_atomically(thumb.SHEET_FILE, f"{json.dumps(sheets)}\n".encode())
