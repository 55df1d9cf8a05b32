"""Learning the network by self-play.

The network plays deals under a mix of rules and match scores, now and then at random. At each decision its
likelier moves are played out on the true cards, and the network, which sees only the mover's view, is fitted to the
differences between the results. Averaged over many deals these are the moves' expected gains.
"""

import random
from functools import cache
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, hot, inline, int64, random_below
from kiebitz.learning.gradients import Examples, keep_inputs
from kiebitz.learning.network import UNIT, Shorts, Singles
from kiebitz.learning.trainer import Course
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK
from kiebitz.schnapsen.engine.encoding import encode_rules
from kiebitz.schnapsen.engine.public import Public, after_move, need_of, packed_needs
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import State, play
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.game.score import Needs
from kiebitz.schnapsen.policy.features import MOST_NEED, SHAPE, SIZES, VALUE
from kiebitz.schnapsen.policy.network import (
    FACTS,
    MOST_CHOICES,
    MOVE,
    ORDER,
    SCORE,
    STACK,
    USED,
    Policy,
    draw_move,
    policy_of,
    weigh_moves,
)
from kiebitz.schnapsen.policy.selfplay import fresh_deal
from kiebitz.schnapsen.policy.suits import output_of
from kiebitz.schnapsen.policy.weights import Model
from kiebitz.schnapsen.rules import PRESETS, Rules
from kiebitz.schnapsen.training.recipes import recipes
from kiebitz.schnapsen.values.match_equity import stakes_at

_PRESET_DEALS = {"standard": 22, "closer-points": 3, "sharp": 2, "vu": 3}
_SWITCHED_DEALS, _SWITCH_CHANCE = 10, 0.25  # the standard rules, with each switch turned now and then
_MATCH_SHARE = 0.4  # of the deals
_NEEDS = (1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7)  # to draw from: small ones change the play most
_TEMPERATURE, _EXPLORING = 0.03, 1 / 30
_EARLY_SHARE = 0.4  # of the decisions at tricks 1 and 2, which cost most to play out and lose least
_TRUST = 0.3  # in the network's own value of each later decision, against playing on from there
_VALUE_WEIGHT = 0.15
_SCORES_A_PIECE = 512
_FINE = 1 << 16


class _Focus(NamedTuple):
    """A move's weight in the fit is `least` plus its chance at the temperature `spread`.

    Below `rare` it is played out only now and then, and counts for more when it is.
    """

    spread: float
    least: float
    rare: float


class _Mix(NamedTuple):
    """Rules and `Public.needs` to draw from, and what each result is worth, by my need and the opponent's."""

    rules: Ints
    needs: Ints
    utilities: Floats


_FIRST_FOCUS, _LAST_FOCUS = _Focus(0.2, 0.04, 0.12), _Focus(0.1, 0.015, 0.08)


@inline
def _happens(rng: Ints, chance: float) -> bool:
    return random_below(rng, _FINE) < chance * _FINE


@inline
def _blended_result(
    policy: Policy, memory: Ints, state: State, public: Public, move: int, utility: Floats, rng: Ints
) -> float:
    """A move played out, with part of the luck replaced by the network's values on the way: TD(lambda)."""
    seat, blend, rest = state.turn, 0.0, 1.0
    while True:
        public, state = after_move(public, state, move), play(state, move)
        if state.result or state.stock == EMPTY_STOCK:
            return blend + rest * utility[value_for(memory, state, seat, int64(0)) + 3]
        choices = weigh_moves(policy, state, public)
        if state.turn == seat and choices > 1:
            blend, rest = blend + rest * _TRUST * policy.network.scores[VALUE] / UNIT, rest * (1 - _TRUST)
        move = draw_move(policy, choices, rng)


@inline
def _pick_trials(
    policy: Policy, choices: int, focus: _Focus, rng: Ints, weights: Singles, trials: Ints
) -> int:
    """List the moves to play out, the policy's own choice first, and set their weights. Returns how many."""
    table, best, total, found = policy.table, -1 << 15, 0.0, 1
    trials[0] = draw_move(policy, choices, rng)
    for n in range(choices):
        best = max(best, table[SCORE, n])
    for n in range(choices):
        total += np.exp((table[SCORE, n] - best) / (UNIT * focus.spread))
    for n in range(choices):
        move, weight = (
            table[MOVE, n],
            focus.least + np.exp((table[SCORE, n] - best) / (UNIT * focus.spread)) / total,
        )
        if move == trials[0] or _happens(rng, weight / focus.rare):
            weights[output_of(move, table[FACTS, ORDER])] = max(weight, focus.rare)
            trials[found], found = move, found + (move != trials[0])
    return found


@hot
def _play_and_teach(
    policy: Policy, memory: Ints, mix: _Mix, focus: _Focus, rng: Ints, examples: Examples, trials: Ints
) -> None:
    row, facts = 0, policy.table[FACTS]
    while True:
        state = fresh_deal(rng, mix.rules[random_below(rng, len(mix.rules))])
        public = Public(int64(0), int64(0), mix.needs[random_below(rng, len(mix.needs))])
        while not state.result and state.stock != EMPTY_STOCK:
            # 1. The move that the deal goes on with.
            choices = weigh_moves(policy, state, public)
            move = draw_move(policy, choices, rng)
            if _happens(rng, _EXPLORING):
                move = policy.table[MOVE, random_below(rng, choices)]

            # 2. An example, in which every move meets the same luck.
            if choices > 1 and (facts[STACK] > 1 or _happens(rng, _EARLY_SHARE)):
                targets, weights, order = examples.targets[row], examples.weights[row], facts[ORDER]
                keep_inputs(examples, row, policy.network, facts[USED], facts[STACK])
                utility = mix.utilities[need_of(public, state.turn), need_of(public, 1 - state.turn)]
                found, luck = _pick_trials(policy, choices, focus, rng, weights, trials), rng[0]
                for trial in trials[:found]:
                    rng[0] = luck
                    targets[output_of(trial, order)] = _blended_result(
                        policy, memory, state, public, trial, utility, rng
                    )
                targets[VALUE], weights[VALUE] = targets[output_of(trials[0], order)], _VALUE_WEIGHT
                row += 1
                if row == len(examples.used):
                    return
            public, state = after_move(public, state, move), play(state, move)


def rule_mix(seed: int) -> Ints:
    """Rules to draw from."""
    presets = np.repeat([encode_rules(PRESETS[name]) for name in _PRESET_DEALS], list(_PRESET_DEALS.values()))
    switches = SIZES["switch"][1]
    turned = np.random.default_rng(seed).random((_SWITCHED_DEALS, switches)) < _SWITCH_CHANCE
    return np.concatenate([presets, presets[0] ^ turned @ (1 << np.arange(switches))])


def random_needs(rng: random.Random) -> Needs | None:
    """The score of a deal to learn from, if it has one."""
    return (rng.choice(_NEEDS), rng.choice(_NEEDS)) if rng.random() < _MATCH_SHARE else None


@cache
def _utilities() -> Floats:
    """The network is not told who deals next, nor of shutouts. Outside a match both needs are 0."""
    needs = [None, *range(1, MOST_NEED + 1)]
    return np.array([[stakes_at(need, other, Rules()).utility for other in needs] for need in needs])


def _mix(seed: int) -> _Mix:
    rng = random.Random(seed)
    needs = [packed_needs(*random_needs(rng) or (0, 0)) for _ in range(_SCORES_A_PIECE)]
    return _Mix(rule_mix(seed), np.array(needs), _utilities())


def _collect(weights: Shorts, examples: Examples, seed: int, done: float) -> None:
    focus = _Focus(
        *(first + done * (last - first) for first, last in zip(_FIRST_FOCUS, _LAST_FOCUS, strict=True))
    )
    policy, trials = policy_of(Model(weights, _TEMPERATURE)), np.zeros(MOST_CHOICES + 1, dtype=np.int64)
    _play_and_teach(policy, thread_memory(), _mix(seed), focus, np.array([seed]), examples, trials)


def self_play() -> Course:
    return Course(SHAPE, _collect, relative=VALUE, recipes=recipes(), rate=2e-3, piece=2048, pieces=4)
