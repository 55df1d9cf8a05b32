"""What the players that search share. Their budgets are counts of worlds, so their games can be replayed."""

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, hot, int64
from kiebitz.compute.work import MAX_SAMPLES
from kiebitz.errors import blaming
from kiebitz.reading.fields import parse_bool, parse_int
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import MOST_MOVES, list_moves, load, play
from kiebitz.schnapsen.engine.transpositions import thread_memory

TIE = 1e-3
_TRAP_WORLDS = 32


def parse_samples(samples: int, fewest: int) -> int:
    with blaming("samples"):
        return parse_int(samples, fewest, MAX_SAMPLES)


def parse_switch(name: str, value: bool) -> bool:
    with blaming(name):
        return parse_bool(value)


def best_places(scores: Floats) -> Ints:
    return np.flatnonzero(scores >= scores.max() - TIE)


@hot
def _after_a_slip(memory: Ints, states: Ints, moves: Ints, replies: Ints, totals: Floats) -> None:
    """Add up each move's open-card value if the opponent's next move, should one follow, is a random one."""
    for row in range(len(states)):
        for column in range(len(moves)):
            after = play(load(states, row), moves[column])
            slips = 0 if after.result or after.turn == 0 else list_moves(after, int64(0), replies)
            if slips == 0:
                totals[column] += value_for(memory, after, int64(0), int64(0))
            for reply in replies[:slips]:
                totals[column] += value_for(memory, play(after, reply), int64(0), int64(0)) / slips


def best_traps(worlds: Worlds, moves: Ints, seed: int) -> Ints:
    """Which of these equally good moves gain most when the opponent goes wrong."""
    totals, states = np.zeros(len(moves)), worlds.at_most(_TRAP_WORLDS, seed)[0]
    _after_a_slip(thread_memory(), states, moves, np.zeros(MOST_MOVES, dtype=np.int64), totals)
    return best_places(totals)
