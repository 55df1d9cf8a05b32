"""Judging moves by playing the worlds out between two copies of the network, which never peek."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, hot, int64
from kiebitz.learning.network import UNIT
from kiebitz.schnapsen.engine.encoding import encode, mask_of
from kiebitz.schnapsen.engine.public import Public, public_facts
from kiebitz.schnapsen.engine.state import State, load
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.game.history import ME, open_moves
from kiebitz.schnapsen.game.move import ruled_out_by
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.policy.network import (
    MOVE,
    ODDS,
    SCORE,
    Policy,
    draw_move,
    play_out,
    policy_of,
    weigh_moves,
)
from kiebitz.schnapsen.policy.selfplay import fresh_deal
from kiebitz.schnapsen.policy.weights import Model
from kiebitz.schnapsen.values.sampling import Judge


@hot
def _play_all_out(
    policy: Policy, memory: Ints, states: Ints, public: Public, moves: Ints, rng: Ints, results: Ints
) -> None:
    """In each world, every move meets the same luck in the players' mixing."""
    for row in range(len(states)):
        luck = rng[0]
        for column in range(len(moves)):
            rng[0] = luck
            results[row, column] = play_out(policy, memory, load(states, row), public, moves[column], rng)
        rng[0] = luck + 1


def played_out(states: Ints, public: Public, moves: Ints, seed: int, model: Model | None = None) -> Ints:
    """Each move's game points in each world."""
    results = np.zeros((len(states), len(moves)), dtype=np.int64)
    _play_all_out(policy_of(model), thread_memory(), states, public, moves, np.array([seed]), results)
    return results


@hot
def count_results(
    policy: Policy, memory: Ints, rng: Ints, rules: int, needs: int, pairs: int, counts: Ints
) -> None:
    """Count the first leader's game points, -3 to 3, in fresh deals: each also with the two hands swapped."""
    public = Public(int64(0), int64(0), needs)
    for _ in range(pairs):
        dealt = fresh_deal(rng, rules)
        for state in (dealt, State(dealt.other, dealt.hand, *dealt[2:])):
            move = draw_move(policy, weigh_moves(policy, state, public), rng)
            counts[play_out(policy, memory, state, public, move, rng) + 3] += 1


def table_facts(position: Position) -> Public:
    """What both players know. Only a history tells which cards the opponent knows me to lack."""
    public, history, lacking = public_facts(position), position.history, 0
    for place in range(open_moves(history) + 1, len(history), 2):
        if history[place].seat == ME:
            led, reply = history[place - 1].move.card, history[place].move.card
            lacking |= mask_of(ruled_out_by(led, reply, position.trump), position.trump)
    return public._replace(lacking=public.lacking | lacking)


def blind_judge(position: Position) -> Judge:
    public = table_facts(position)

    def results(states: Ints, moves: Ints, seed: int = 0) -> Ints:
        return played_out(states, public, moves, seed)

    return Judge(results, samples=81_920, precision=0.022, block=256, giving_up=0.0, level=0.015)


@hot
def _weigh_first(policy: Policy, states: Ints, public: Public) -> int:
    return weigh_moves(policy, load(states, 0), public)


class Opinion(NamedTuple):
    """The network's moves, their scores below the best in game points, and its chance of playing each."""

    moves: Ints
    scores: Floats
    chances: Floats


def opinion(view: Position, model: Model | None = None) -> Opinion:
    """The stock must not be exhausted. The network sees only the view, so any placing of the unseen cards will do."""
    unseen = view.unseen
    world = encode([replace(view, opp_hand=unseen[view.face_down :], stock=unseen[: view.face_down])])
    policy = policy_of(model)
    table = policy.table[:, : _weigh_first(policy, world, table_facts(view))]
    return Opinion(table[MOVE], (table[SCORE] - table[SCORE].max()) / UNIT, table[ODDS] / table[ODDS].sum())
