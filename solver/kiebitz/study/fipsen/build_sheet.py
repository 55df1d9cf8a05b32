"""Fits the cheat sheet's rules. `python -m kiebitz.study.fipsen.build_sheet` rebuilds those that are shipped.

One seat follows a rule among its opponents, and the card network plays. The rules are fitted on one set of deals,
and their cost is measured on another.
"""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product

import numpy as np

from kiebitz.compute.compiled import Floats
from kiebitz.compute.work import ordered_map, subseed
from kiebitz.estimate import mean_of
from kiebitz.fipsen import Auction, Rules
from kiebitz.fipsen.game.codes import KIEKER, RUTEN
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.bidding import CODES, Ints, Worth
from kiebitz.fipsen.policy.networks import WINNERS
from kiebitz.fipsen.rules import FIRST_LEADS, OPTION_RANKINGS
from kiebitz.fipsen.selfplay import bid_and_play, dealt_fips
from kiebitz.reading.files import write_atomically
from kiebitz.results import Json
from kiebitz.study.fipsen import thumb
from kiebitz.study.fipsen.experiments import best_bidder, kinds_at
from kiebitz.study.fipsen.frames import NAMES

FITTING_DEALS, MEASURING_DEALS = 30_000, 40_000  # for each group of seats
QUICK_DEALS = 8_000  # the same, where somebody waits for a sheet
_GAMBLE = -1  # no bid is tried of which the score table expects as little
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

    def __init__(
        self, rules: Rules, opponents: Opponents, seats: tuple[int, ...], kind: int, deals: int, use: str
    ) -> None:
        self._rules, self._opponents, self._seed = rules, opponents, subseed(0, use, *seats, kind)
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
        """The seat's score less the mean of the others' in each deal, by a rule or else by the best bidder."""
        found = []
        for seat, packs in self._packs.items():
            kinds = kinds_at(self._opponents, seat + 1)
            kinds[seat] = best_bidder(self._opponents) if bids is None else WINNERS
            bidders = seat_bidders(0, kinds)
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


class _Fitting:
    """Finds the best rule for one kind of hand."""

    def __init__(self, sample: _Deals, kind: int, ranks: Ints) -> None:
        # Ruten without the 7 would be a bluff on most hands of a kind, which pays only if the others bid on.
        barred = KIEKER if kind < thumb.WITH_THE_SEVEN else KIEKER | RUTEN
        self._expected, self._ranks = np.where(CODES & barred, -np.inf, sample.expected()), ranks
        self.gain = cache(lambda bids: float(sample.results(bids).mean()))

    def best(self, allowed: Callable[[Bids], bool], start: Bids | None) -> Bids:
        """Change one bid at a time for as long as that gains, from the table's favourite contract or from `start`."""
        candidates = np.flatnonzero(self._expected > _GAMBLE).tolist()
        bids: Bids = (int(self._expected.argmax()),)
        if start is not None and not allowed(bids):
            bids = start
        while True:
            rules = filter(allowed, _neighbours(bids, candidates, self._ranks))
            if (best := max(rules, key=lambda rule: (self.gain(rule), -len(rule)))) == bids:
                return bids
            bids = best


def reach(bids: Sequence[int], ranks: Ints) -> Ints:
    """The ranks of a rule's first and last bid; 0 for a pass."""
    return ranks[[bids[0], bids[-1]]] if bids else np.zeros(2, np.int64)


def fit(rules: Rules, opponents: Opponents, seats: tuple[int, ...], kinds: range, deals: int) -> list[Bids]:
    """Rules for some kinds, the best hands first, by which a better hand neither opens lower nor gives up sooner.

    They are fitted from the weakest hand up and from the best down, each within what its neighbour leaves.
    """
    ranks = policy.ranks_under(rules)
    fittings = {
        kind: _Fitting(_Deals(rules, opponents, seats, kind, deals, "fit"), kind, ranks) for kind in kinds
    }

    def keeps_order(neighbour: Bids | None, step: int, bids: Bids) -> bool:
        return neighbour is None or bool((step * (reach(neighbour, ranks) - reach(bids, ranks)) >= 0).all())

    def in_one_direction(step: int) -> dict[int, Bids]:
        found: dict[int, Bids] = {}
        for kind in kinds[::step]:
            neighbour = found.get(kind - step)
            # The weaker neighbour's rule suits a better hand too; a weaker hand can always pass.
            start = neighbour if step < 0 else ()
            found[kind] = fittings[kind].best(partial(keeps_order, neighbour, step), start)
        return found

    def gain(found: dict[int, Bids]) -> float:
        return sum(_share(kind) * fittings[kind].gain(bids) for kind, bids in found.items())

    best = max(map(in_one_direction, (-1, 1)), key=gain)
    return [best[kind] for kind in kinds]


def fit_all(rules: Rules, opponents: Opponents, deals: int = FITTING_DEALS) -> dict[str, list[Bids]]:
    """For each group of seats, a rule for each kind of hand."""
    return {
        group: [bids for kinds in thumb.LADDERS for bids in fit(rules, opponents, seats, kinds, deals)]
        for group, seats in thumb.SEAT_GROUPS.items()
    }


def named(fitted: dict[str, list[Bids]]) -> dict[str, list[Json]]:
    return {group: [{"bids": [NAMES[n] for n in bids]} for bids in own] for group, own in fitted.items()}


def costs(rules: Rules, opponents: Opponents, fitted: dict[str, list[Bids]], measuring: int) -> Json:
    """The rules, each with its cost: what a seat loses by it against the best bidder for that table."""
    sheet, cost, doubts, deals = named(fitted), 0.0, [], 0
    for (group, seats), kind in product(thumb.SEAT_GROUPS.items(), range(len(thumb.KINDS))):
        fresh, weight = (
            _Deals(rules, opponents, seats, kind, measuring, "cost"),
            _share(kind) * len(seats) / 4,
        )
        own = mean_of(fresh.results(None) - fresh.results(fitted[group][kind]), _SPAN)
        sheet[group][kind]["cost"] = _figure(*own)
        cost, deals = cost + weight * own.mean, deals + own.n
        doubts.append(weight * own.ci95)
    return {"deals": deals, "cost": _figure(cost, math.hypot(*doubts), deals), "rules": sheet}


def build(rules: Rules, fitting: int = FITTING_DEALS, measuring: int = MEASURING_DEALS) -> Json:
    """The sheet for an honest table."""
    return costs(rules, Opponents(), fit_all(rules, Opponents(), fitting), measuring)


def _figure(mean: float, ci95: float, count: int) -> list[float]:
    return [round(mean, 3), round(ci95, 3), count]


if __name__ == "__main__":
    every = [Rules(*choice) for choice in product(FIRST_LEADS, OPTION_RANKINGS)]
    sheets = dict(zip(map(thumb.key_of, every), ordered_map(build, every), strict=True))
    write_atomically(thumb.SHEET_FILE, f"{json.dumps(sheets)}\n".encode())
