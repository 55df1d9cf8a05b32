"""Timing the open-card search alone, on one thread."""

from collections.abc import Mapping, Sequence
from time import thread_time
from typing import Any

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.fipsen.advice.solve import OpenDeal
from kiebitz.fipsen.game.pack import SEATS, cards_of
from kiebitz.fipsen.selfplay import shuffle_packs
from kiebitz.results import Json

FIELDS = ("hands", "trump", "seat", "first_lead")


def draw(count: int, seed: int) -> list[Json]:
    """Random deals, each with a random declarer and random trumps."""
    random = np.random.default_rng([seed, 1])
    return [
        {
            "hands": " / ".join(" ".join(cards_of(hand)) for hand in pack[:4]),
            "trump": SUITS[random.integers(4)],
            "seat": SEATS[random.integers(4)],
        }
        for pack in shuffle_packs(count, seed).tolist()
    ]


def run(rows: Sequence[Mapping[str, Any]]) -> Json:
    """Solve the deals. `seconds` is CPU time without parsing or compiling, `checksum` the sum of tricks."""
    from kiebitz.fipsen.engine.search import solve_all

    deals = np.zeros((len(rows), 6), np.int64)
    for deal, row in zip(deals, rows, strict=True):
        given: Json = {field: row.get(field) for field in FIELDS}
        hands, trump, leader, _ = OpenDeal.parse(**given).arguments()
        deal[:] = *hands, trump, leader
    tricks, nodes = np.zeros(len(rows), np.int64), np.zeros(1, np.int64)
    solve_all(deals[:0], 0, tricks, nodes)
    started = thread_time()
    solve_all(deals, 0, tricks, nodes)
    seconds = thread_time() - started
    return {
        "deals": len(rows),
        "seconds": round(seconds, 6),
        "nodes": int(nodes[0]),
        "checksum": int(tricks.sum()),
    }
