"""The GPU trainer's rules and inputs, compiled as C++, against the engine's."""

import shutil

import numpy as np
import pytest

from gpu import device
from kiebitz.compute.compiled import hot, int64
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK
from kiebitz.schnapsen.engine.encoding import encode_rules
from kiebitz.schnapsen.engine.public import Public, after_move, packed_needs
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import State, play
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.policy import features
from kiebitz.schnapsen.policy.network import FACTS, MOVE, ORDER, STACK, USED, policy_of, weigh_moves
from kiebitz.schnapsen.policy.suits import output_of
from kiebitz.schnapsen.rules import PRESETS

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="the kernels need g++")


@pytest.fixture(scope="module")
def launch():
    compiled = device.on_the_cpu("-O0")
    return lambda name, *arguments: compiled(
        name, *(a if np.isscalar(a) else a.ctypes.data for a in arguments)
    )


@hot
def played(state, public, move):
    return play(state, move), after_move(public, state, move)


@hot
def output(move, order):
    return output_of(move, order)


def decoded(words):
    """A `Deal` as the engine has it."""
    stock, (hand, other, *rest) = int(words[:2].view(np.int64)[0]), words[2:].tolist()
    shown, first_lacks, second_lacks = rest[11:14]
    needs = packed_needs(*words[device.NEEDS_WORD :].tolist())
    return State(hand, other, stock, *rest[:11]), Public(shown, first_lacks | second_lacks << 20, needs)


def is_blind(state):
    return not state.result and state.stock != EMPTY_STOCK


def shuffled(launch, count):
    deals = np.zeros((count, device.DEAL_WORDS), dtype=np.int32)
    launch("shuffle", count, deals, 1, 70, 0, 50, 0)
    return deals


def test_the_sizes_are_the_networks():
    shape = features.SHAPE
    assert (shape.rows, shape.inputs, shape.stacks) == (device.ROWS, device.INPUTS, device.STACKS)
    assert (features.VALUE, shape.outputs) == (device.VALUE, device.OUTPUTS)


def test_the_deals_have_every_card_preset_and_score(launch):
    deals = [decoded(words) for words in shuffled(launch, 3000)]
    for state, _ in deals:
        stock = sum(1 << (state.stock >> shift & 31) for shift in range(0, 50, 5))
        assert (state.hand + state.other + stock, state.hand.bit_count()) == ((1 << 20) - 1, 5)
    commonest = np.argsort(-np.bincount([state.rules for state, _ in deals]))[:4]
    assert set(commonest.tolist()) == set(map(encode_rules, PRESETS.values()))
    assert len({public.needs for _, public in deals}) == 1 + features.MOST_NEED**2


@pytest.mark.parametrize("count", [400, pytest.param(5000, marks=pytest.mark.slow)])
def test_random_deals_have_the_same_inputs_moves_states_and_results(launch, count):
    deals, policy, rng = shuffled(launch, count), policy_of(), np.random.default_rng(0)
    words, inputs = (
        np.zeros(device.CRITIC_BITS // 32, dtype=np.int32),
        np.zeros(device.INPUTS, dtype=np.int16),
    )
    facts, live, expected, stacks = np.zeros(3, dtype=np.int64), np.ones(1, dtype=bool), [], set()
    for number in range(count):
        (state, public), which = decoded(deals[number]), np.array([number])
        while is_blind(state):
            moves = policy.table[MOVE, : weigh_moves(policy, state, public)].tolist()
            move = moves[0]
            if len(moves) > 1:  # the kernels make forced moves by themselves
                assert decoded(deals[number]) == (state, public)
                launch("observe", 1, deals, which, words, inputs, facts, 0)
                used, stack, order = policy.table[FACTS, [USED, STACK, ORDER]].tolist()
                outputs = np.array([output(choice, order) for choice in moves])
                assert inputs[inputs != device.NO_ROW].tolist() == policy.network.inputs[:used].tolist()
                assert facts.tolist() == [(1 << outputs).sum(), stack, state.turn]
                odds = np.where(outputs < 20, 1, 0.1)  # or nearly every deal is closed at once
                chosen = rng.choice(len(moves), p=odds / odds.sum())
                launch("advance", 1, deals, which, outputs[chosen : chosen + 1], live)
                move, stacks = moves[chosen], stacks | {stack}
            state, public = played(state, public, move)
        assert not live[0]
        expected.append(value_for(thread_memory(), state, 0, int64(0)))
    launch("settle", count, deals, results := np.zeros(count, dtype=np.float32))
    assert results.tolist() == expected
    assert len(stacks) == device.STACKS and len(set(expected)) == 6
