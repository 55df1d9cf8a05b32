"""The rollouts of `expert`: worlds played out by two copies of its instinct. Advice uses `blind`."""

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, hot
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.public import public_facts
from kiebitz.schnapsen.engine.state import EXCHANGE, load
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.policy.instinct import (
    Network,
    Public,
    output_of,
    play_out,
    score_moves,
    shipped_network,
)
from kiebitz.schnapsen.values.sampling import Judge


@hot
def _play_all_out(
    network: Network, memory: Ints, states: Ints, public: Public, moves: Ints, results: Ints
) -> None:
    for row in range(len(states)):
        for column in range(len(moves)):
            results[row, column] = play_out(network, memory, load(states, row), public, moves[column])


def rollout_judge(position: Position) -> Judge:
    public = public_facts(position)

    def results(states: Ints, moves: Ints, seed: int = 0) -> Ints:
        played_out = np.zeros((len(states), len(moves)), dtype=np.int64)
        _play_all_out(shipped_network(), thread_memory(), states, public, moves, played_out)
        return played_out

    return Judge(results, samples=32768, precision=0.025)


@hot
def _score_all(network: Network, states: Ints, public: Public, moves: Ints, scores: Floats) -> None:
    for column in range(len(moves)):
        order = score_moves(network, load(states, 0), public, moves[column] & EXCHANGE)
        scores[column] = network.scores[output_of(moves[column], order)]


def instinct_scores(worlds: Worlds, moves: Ints) -> Floats:
    """The network's opinion of each move, in game points below its favourite with the same exchange."""
    scores, any_world = np.zeros(len(moves)), worlds.sample(1, 0)  # the network sees only the view
    _score_all(shipped_network(), any_world, public_facts(worlds.position), moves, scores)
    for alike in (moves & EXCHANGE == 0, moves & EXCHANGE != 0):
        scores[alike] -= scores[alike].max(initial=-np.inf)
    return scores
