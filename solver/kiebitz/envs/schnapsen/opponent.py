"""Schnapsen's `network` player, for many deals at once."""

import numpy as np

from kiebitz.compute.compiled import Ints, int64, kernel
from kiebitz.envs.schnapsen.arrays import ACTION_OF, replayed, trump_of
from kiebitz.errors import InvalidText, quoted
from kiebitz.language import tr
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import MOST_MOVES, list_moves, play
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.players.network import known_model
from kiebitz.schnapsen.policy.network import Policy, draw_move, policy_of, weigh_moves
from kiebitz.schnapsen.roster import make_player


@kernel
def _choose(
    policy: Policy, memory: Ints, packs: Ints, logs: Ints, rules: int, rows: Ints, seeds: Ints
) -> Ints:
    """Once the stock is exhausted nothing is hidden, and the search plays. Drawing a move advances its seed."""
    actions, moves = np.zeros(len(rows), np.int64), np.zeros(MOST_MOVES, np.int64)
    for n, row in enumerate(rows):
        state, public = replayed(packs[row], logs[row], rules)
        best, move = -4, 0
        if state.stock != EMPTY_STOCK:
            move = draw_move(policy, weigh_moves(policy, state, public), seeds[row : row + 1])
        else:
            for other in moves[: list_moves(state, int64(0), moves)]:
                value = value_for(memory, play(state, other), state.turn, int64(0))
                if value > best:
                    best, move = value, other
        actions[n] = ACTION_OF[trump_of(packs[row]), move]
    return actions


class Opponent:
    def __init__(self, name: str) -> None:
        if (model := known_model(make_player(name))) is None:
            fault = tr("{word} cannot play on arrays; use {choices}", word=quoted(name), choices="network")
            raise InvalidText(fault, code="not_a_choice", choices=["network"])
        self._policy = policy_of(model)

    def actions(self, packs: Ints, logs: Ints, rules: int, rows: Ints, seeds: Ints) -> Ints:
        return _choose(self._policy, thread_memory(), packs, logs, rules, rows, seeds)
