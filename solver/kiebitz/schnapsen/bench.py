"""Timing the open-card search, for `kiebitz bench schnapsen`."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kiebitz.compute.work import subseed
from kiebitz.results import Json
from kiebitz.schnapsen.advice.solve import with_open_cards
from kiebitz.schnapsen.engine.encoding import encode
from kiebitz.schnapsen.engine.search import value_states
from kiebitz.schnapsen.engine.transpositions import NODES, new_memory
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.reading import fields as parsing

FIELDS = parsing.FIELDS
_DEALS_A_CALL = 200  # Ctrl-C is noticed between calls


def draw(count: int, seed: int) -> list[Json]:
    """Fresh deals, as rows with all cards face up."""
    return [Deal.shuffled(subseed(seed, number)).open_cards().to_dict() for number in range(count)]


def run(rows: Sequence[Mapping[str, Any]]) -> Json:
    """Solve each row on this thread, remembering nothing between them. `seconds` is CPU time in the search."""
    states = encode([with_open_cards(Position.parse(**row)) for row in rows])
    memory, values = new_memory(), np.zeros(len(states), dtype=np.int64)
    value_states(memory, states[:0], True, values)  # compile or load
    started = time.thread_time()
    for first in range(0, len(states), _DEALS_A_CALL):
        value_states(memory, states[first : first + _DEALS_A_CALL], True, values[first:])
    seconds = round(time.thread_time() - started, 4)
    return {
        "deals": len(states),
        "seconds": seconds,
        "nodes": int(memory[NODES]),
        "checksum": int(values.sum()),
    }
