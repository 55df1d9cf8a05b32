"""Rebuilds the cheat sheet's rules and their costs: `python -m kiebitz.study.fipsen.build_sheet`.

The rules are fitted on one set of deals, and their cost is measured on another. All cards are played blind.
"""

import json
from functools import cache
from itertools import product

import numpy as np

from kiebitz.compute.work import ordered_map, subseed
from kiebitz.estimate import Estimate
from kiebitz.fipsen import Rules
from kiebitz.fipsen.game.codes import KIEKER, LONG_SUITS, SKAT
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy.bidding import CODES, Ints, Worth
from kiebitz.fipsen.rules import FIRST_LEADS, OPTION_RANKINGS
from kiebitz.fipsen.selfplay import play_contracts, play_deals, shuffle_packs
from kiebitz.reading.files import write_atomically
from kiebitz.results import Json
from kiebitz.study.fipsen import thumb
from kiebitz.study.fipsen.experiments import Block, replayed
from kiebitz.study.fipsen.frames import NAMES
from kiebitz.study.means import estimate_from, group_sums

FITTING_HANDS, MEASURING_DEALS = 600, 24_000
_HOPELESS = -4  # a contract is not tried if the table expects less of it
_BEARABLE = -1.0  # passing lets somebody else score, so a contract may lose this much and still be bid
_MOST_BIDS = 3
_SPAN = 6


@cache
def _scores(first_lead: str, seats: tuple[int, ...], kind: int, hands: int) -> Worth:
    """The mean score of each usual contract, for one kind of hand in some seats."""
    rules, seed = Rules(first_lead), subseed(0, "fit", *seats, kind)
    packs = shuffle_packs(200 * hands, seed)
    declarers = np.resize(seats, len(packs))
    rows = np.flatnonzero(thumb.kinds_of(packs[np.arange(len(packs)), declarers]) == kind)[:hands]
    expected = policy.table_worth(packs[rows, :SKAT], rules)[np.arange(len(rows)), declarers[rows]].mean(
        axis=0
    )
    scores = np.full(len(CODES), -np.inf, np.float32)
    for column in np.flatnonzero((expected > _HOPELESS) & (CODES & KIEKER == 0)):
        played = play_contracts(
            packs, declarers[rows], CODES[column], rules, seed, rows=rows, suits=LONG_SUITS
        )
        scores[column] = played.score.mean()
    return scores


def fit(rules: Rules, seats: tuple[int, ...], kind: int, hands: int) -> Json:
    """The contract that scores best, then the best that outranks it, and so on while they are bearable."""
    scores, ranks = _scores(rules.first_lead, seats, kind, hands), policy.ranks_under(rules)
    bids: list[str] = []
    while len(bids) < _MOST_BIDS and scores.max() > _BEARABLE:
        bids.append(NAMES[scores.argmax()])
        scores = np.where(ranks > ranks[scores.argmax()], scores, -np.inf)
    return {"bids": bids}


def rule_worth(sheet: dict[str, list[Json]], hands: Ints) -> Worth:
    """The bidder who follows the sheet to the letter: the first of his bids that is enough, or a pass."""
    worth = np.full((4, len(thumb.KINDS), len(CODES)), -1, np.float32)
    for group, seats in thumb.SEAT_GROUPS.items():
        for kind, rule in enumerate(sheet[group]):
            for place, bid in enumerate(rule["bids"]):
                worth[seats, kind, NAMES.index(bid)] = _MOST_BIDS - place
    return worth[np.arange(4), thumb.kinds_of(hands)]


def _figure(estimate: Estimate) -> list[float]:
    return [round(estimate.mean, 3), round(estimate.ci95, 3), estimate.n]


def build(rules: Rules, hands: int = FITTING_HANDS, deals: int = MEASURING_DEALS) -> Json:
    """The rules by seat, each with its cost: what a seat loses by them against bidding from the table."""
    sheet = {
        group: [fit(rules, seats, kind, hands) for kind in range(len(thumb.KINDS))]
        for group, seats in thumb.SEAT_GROUPS.items()
    }
    seed = subseed(0, "measure")
    block = Block(shuffle_packs(deals, seed), 0, np.arange(deals), rules, seed)
    dealt = block.packs[:, :SKAT]
    table, by_rule, kinds = policy.table_worth(dealt, rules), rule_worth(sheet, dealt), thumb.kinds_of(dealt)
    usual, costs = play_deals(block.packs, table, rules, seed), np.zeros(dealt.shape)
    for seat in range(4):
        worth = np.where(np.arange(4)[:, None] == seat, by_rule, table)
        costs[:, seat] = usual.advantage(seat + 1) - replayed(block, usual, worth, rules).advantage(seat + 1)
    for group, seats in thumb.SEAT_GROUPS.items():
        sums = group_sums(kinds[:, seats], len(thumb.KINDS), block.rows[:, None], costs[:, seats], 1.0)
        for rule, own in zip(sheet[group], sums, strict=True):
            rule["cost"] = _figure(estimate_from(own, False, _SPAN))
    overall = estimate_from(group_sums(0, 1, block.rows[:, None], costs, 1.0)[0], False, _SPAN)
    return {"deals": deals, "cost": _figure(overall), "rules": sheet}


if __name__ == "__main__":
    every = [Rules(*choice) for choice in product(FIRST_LEADS, OPTION_RANKINGS)]
    sheets = dict(zip(map(thumb.key_of, every), ordered_map(build, every), strict=True))
    write_atomically(thumb.SHEET_FILE, f"{json.dumps(sheets)}\n".encode())
