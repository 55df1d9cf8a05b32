"""Blind Schnapsen deals, against the C++ trial at the same size of network."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kiebitz.compute.compiled import Ints, hot, int64
from kiebitz.schnapsen import Rules
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK
from kiebitz.schnapsen.engine.encoding import encode_rules
from kiebitz.schnapsen.engine.public import Public, after_move
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import play
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.policy import instinct
from kiebitz.schnapsen.policy.features import SHAPE
from kiebitz.schnapsen.policy.network import Policy, draw_move, policy_of, weigh_moves
from kiebitz.schnapsen.policy.selfplay import fresh_deal
from kiebitz.schnapsen.policy.weights import NEWEST, model_of
from solvers import race

_TRIAL, _DEALS = Path(__file__).with_name("trial"), 100_000


@hot
def duel(one: Policy, other: Policy, memory: Ints, rng: Ints, rules: int, results: Ints) -> None:
    """The first network's game points in each shuffle, from both seats."""
    for shuffle in range(len(results)):
        start = fresh_deal(rng, rules)
        for seat in range(2):
            state, public = start, Public(int64(0), int64(0), int64(0))
            while not state.result and state.stock != EMPTY_STOCK:
                policy = one if state.turn == seat else other
                move = draw_move(policy, weigh_moves(policy, state, public), rng)
                public, state = after_move(public, state, move), play(state, move)
            results[shuffle, seat] = value_for(memory, state, seat, int64(0))


def against_the_trial(seed: int) -> Iterator[str]:
    """Blind deals between two networks on one thread, against C++"""
    if not shutil.which("g++"):
        yield "skipped: the trial needs g++"
        return
    file = instinct.WEIGHTS_FILE.with_name(f"{NEWEST}.npz")
    policies = [policy_of(model_of(file)) for _ in range(2)]  # two copies, as the trial has
    results, rules = np.zeros((_DEALS // 2, 2), dtype=np.int64), encode_rules(Rules())
    with tempfile.TemporaryDirectory() as folder:
        program, weights = Path(folder, "selfplay"), Path(folder, "start.bin")
        flags = ["-O3", "-march=native", "-ffast-math", "-fno-strict-aliasing", "-std=c++17"]
        subprocess.run(["g++", *flags, _TRIAL / "selfplay.cpp", "-o", program], check=True)
        subprocess.run([sys.executable, _TRIAL / "widen.py", instinct.WEIGHTS_FILE, weights], check=True)
        match = [program, "match", weights, "0.02", weights, "0.02"]
        loading, theirs, ours = race(
            lambda: subprocess.check_output([*match, "2"]),
            lambda: subprocess.check_output([*match, str(_DEALS)]),
            lambda: duel(*policies, thread_memory(), np.array([seed]), rules, results),
        )
    yield (
        f"{(theirs - loading) / ours:.1f} times as fast ({_DEALS:,} deals in {ours:.2f} s against "
        f"{theirs - loading:.2f} s; layers of {SHAPE.width}, {SHAPE.hidden} and {SHAPE.outputs})"
    )
