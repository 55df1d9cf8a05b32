"""Judging moves by playing the worlds out between two players who never peek."""

import numpy as np

from kiebitz.compiled import Ints, hot
from kiebitz.schnapsen.averaging import Judge
from kiebitz.schnapsen.encoding import mask_of
from kiebitz.schnapsen.memory import thread_memory
from kiebitz.schnapsen.policy import Network, Public, play_out, shipped_network
from kiebitz.schnapsen.position import Position
from kiebitz.schnapsen.state import load


@hot
def _play_all_out(
    network: Network, memory: Ints, states: Ints, public: Public, moves: Ints, results: Ints
) -> None:
    for row in range(len(states)):
        for column in range(len(moves)):
            results[row, column] = play_out(network, memory, load(states, row), public, moves[column])


def public_facts(position: Position) -> Public:
    """What both players know, for a state in which this position's player is seat 0."""
    shown, lacking = (
        mask_of(cards, position.trump) for cards in (position.known + position.shown, position.not_held)
    )
    return Public(shown, lacking << 20)


def rollout_judge(position: Position) -> Judge:
    public = public_facts(position)

    def results(states: Ints, moves: Ints) -> Ints:
        played_out = np.zeros((len(states), len(moves)), dtype=np.int64)
        _play_all_out(shipped_network(), thread_memory(), states, public, moves, played_out)
        return played_out

    return Judge(results, samples=32768, precision=0.025)
