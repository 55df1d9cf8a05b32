"""The network that advice rests on: it scores moves from one seat's view, and mixes among the best.

A move's odds are exp(score / temperature), taken from a table of integers so that seeded play is the same
everywhere. It always exchanges and shows its marriages. Once the stock is exhausted nothing is hidden, and the
search takes over.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Ints, count, hot, inline, int64, lowest, random_below
from kiebitz.learning.network import UNIT, Network, network_of
from kiebitz.learning.vectors import evaluator
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK
from kiebitz.schnapsen.engine.public import Public, after_move
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import CLOSE, MARRY, State, marriageable, may_close, play, playable
from kiebitz.schnapsen.policy.features import SHAPE, read_view
from kiebitz.schnapsen.policy.instinct import INPUTS, usual_options
from kiebitz.schnapsen.policy.instinct import read_view as read_as_expert
from kiebitz.schnapsen.policy.suits import output_of
from kiebitz.schnapsen.policy.weights import TEMPERATURE as TEMPERATURE
from kiebitz.schnapsen.policy.weights import Model, shipped_model

MOST_CHOICES = 10
# The rows of `Policy.table`. The first three have a column for each choice.
MOVE, SCORE, ODDS, FACTS = range(4)
USED, STACK, ORDER = range(3)  # the facts of the last view
_BEST_ODDS = 1 << 16

_evaluate = evaluator(SHAPE)


class Policy(NamedTuple):
    """A model for kernels, with one thread's room. `odds` is by the distance from the best score."""

    network: Network
    odds: Ints
    table: Ints
    as_expert: bool
    knows_score: bool


@cache
def _odds_at(temperature: float) -> Ints:
    steps = np.arange(int(12 * temperature * UNIT) + 1)
    return np.rint(_BEST_ODDS * np.exp(-steps / max(temperature * UNIT, 1e-9))).astype(np.int64)


def policy_of(model: Model | None = None) -> Policy:
    """A model, by default the shipped one, for use on one thread."""
    weights, temperature, as_expert, knows_score = model or shipped_model()
    table = np.zeros((4, MOST_CHOICES), dtype=np.int64)
    return Policy(network_of(SHAPE, weights), _odds_at(temperature), table, as_expert, knows_score)


@hot
def weigh_moves(policy: Policy, state: State, public: Public) -> int:
    """Fill `policy.table` with the mover's choices, and return how many there are. The stock is not exhausted."""
    network, table, options = policy.network, policy.table, usual_options(state)
    cards, marriages = playable(state, options), marriageable(state, options)
    if count(cards) == 1:
        table[MOVE, 0], table[SCORE, 0], table[ODDS, 0] = lowest(cards), 0, _BEST_ODDS
        return 1
    if policy.as_expert:
        used, stack, order = INPUTS, 0, read_as_expert(network.inputs, state, public, options)
    else:
        told = Public(public.shown, public.lacking, public.needs if policy.knows_score else 0)
        used, stack, order = read_view(network.inputs, state, told, options)
    _evaluate(network, used, stack)
    table[FACTS, USED], table[FACTS, STACK], table[FACTS, ORDER] = used, stack, order
    found, best, kinds = 0, -1 << 15, 1 + may_close(state)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        move = options | card | MARRY * (marriages >> card & 1)
        output = output_of(move, order)
        for closing in range(kinds):
            score = network.scores[output + 20 * closing]
            table[MOVE, found], table[SCORE, found] = move | CLOSE * closing, score
            found, best = found + 1, max(best, score)
    for n in range(found):
        behind = best - table[SCORE, n]
        table[ODDS, n] = policy.odds[min(behind, len(policy.odds) - 1)] * (behind < len(policy.odds))
    return found


@inline
def total_odds(policy: Policy, choices: int) -> int:
    total = 0
    for n in range(choices):
        total += policy.table[ODDS, n]
    return total


@inline
def draw_move(policy: Policy, choices: int, rng: Ints) -> int:
    """One of the choices that `weigh_moves` listed, by their odds."""
    ticket, chosen = random_below(rng, total_odds(policy, choices)), 0
    for n in range(choices - 1):
        ticket -= policy.table[ODDS, n]
        chosen += ticket >= 0
    return policy.table[MOVE, chosen]


@hot
def play_out(policy: Policy, memory: Ints, state: State, public: Public, move: int, rng: Ints) -> int:
    """The mover's game points when `move` is played and both then follow the policy."""
    seat = state.turn
    while True:
        public, state = after_move(public, state, move), play(state, move)
        if state.result or state.stock == EMPTY_STOCK:
            return value_for(memory, state, seat, int64(0))
        move = draw_move(policy, weigh_moves(policy, state, public), rng)
