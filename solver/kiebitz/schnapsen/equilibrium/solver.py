"""Solving an ending: rounds on all its pieces, until best responses prove the gap."""

import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from kiebitz.compute.ahead import Ahead
from kiebitz.compute.compiled import Floats
from kiebitz.compute.cores import all_cores
from kiebitz.compute.work import Budget
from kiebitz.language import tr
from kiebitz.schnapsen.equilibrium.building import build
from kiebitz.schnapsen.equilibrium.cost import check_memory, cost_of
from kiebitz.schnapsen.equilibrium.ending import Ending, check_solvable
from kiebitz.schnapsen.equilibrium.first_move import learn
from kiebitz.schnapsen.equilibrium.habits import NO_HABIT, Habit
from kiebitz.schnapsen.equilibrium.limits import DEFAULT_GAP, DEFAULT_MEMORY, GIGABYTE, MOST_ROUNDS
from kiebitz.schnapsen.equilibrium.run import Proof, Run
from kiebitz.schnapsen.equilibrium.solved import POINTS, Solved

# In the first rounds every hand makes every first move. So the opponent has a sound answer even to a move that
# no hand makes in the end, and that move's value means something.
_TRIAL_ROUNDS = 8
_FIRST_CHECK = 8
_SMALL_WALK = 100_000  # visits: below it, threads cost more than they save
_IDLE_MIX = 0.005  # what a mix must be worth to its hand
_ROUNDING = 1e-8
_WORTH_SAYING = GIGABYTE // 2
_BUILDING_SHARE = 0.8  # of the time

KERNELS = Ahead("endings", Path(__file__).with_name("growing.py"))

_log = logging.getLogger("kiebitz")


def _iterate(run: Run, utility: Floats, gap: float, most_rounds: int, budget: Budget) -> tuple[Proof, int]:
    """Rounds with cubic averaging. A check costs as much as a round, so it comes when it is likely to pass."""
    for trial in range(_TRIAL_ROUNDS):
        worth = run.play_round(utility, 1)
        if trial == _TRIAL_ROUNDS - 1:
            learn(run.first, worth)
        budget.report(0)
    done, total, next_check, likely_end = 0, 0, _FIRST_CHECK, 8.0 * _FIRST_CHECK
    while True:
        done += 1
        total += done**3
        learn(run.first, run.play_round(utility, done**3 / total))
        must_end = done >= most_rounds or budget.out_of_time()
        if must_end or done == next_check:
            proof = run.prove(utility)
            if must_end or proof.error <= gap:
                return proof, done
            likely_end = done * math.sqrt(proof.error / gap)
            next_check = max(done + 4, min(math.ceil(likely_end), 2 * done))
        budget.report(done / max(likely_end, next_check))


def _without_idle_mix(run: Run, proof: Proof, utility: Floats, gap: float) -> tuple[Proof, float]:
    """Let the asked hand keep to one move, if a best response gains nothing by knowing that.

    Otherwise the mix stays, and the second figure is the least that keeping to one move would cost the hand.
    """
    shares, costs = proof.frequencies[:, run.ending.asked], []
    if np.count_nonzero(shares) == 1:
        return proof, 0.0
    for move in np.argsort(-shares, kind="stable")[: np.count_nonzero(shares > shares.max() / 10)]:
        undo = run.make_pure(move)
        pure = run.prove(utility)
        costs.append((proof.lower - pure.lower - _ROUNDING) / run.ending.chances[run.ending.asked])
        if costs[-1] <= _IDLE_MIX and pure.error <= max(gap, proof.error):
            return pure, 0.0
        undo()
    return proof, max(0.0, float(min(costs)))


def solve_ending(
    ending: Ending,
    budget: Budget,
    *,
    utility: Floats = POINTS,
    gap: float = DEFAULT_GAP,
    most_rounds: int = MOST_ROUNDS,
    habit: Habit = NO_HABIT,
    memory: int = DEFAULT_MEMORY,
    recorded: int = 0,
    measures: Sequence[Floats] = (),
) -> Solved:
    """Solve for `utility`, a rising array over the results -3 to 3.

    It ends once both the gap and the asked hand's regret are at most `gap`; or after `most_rounds`, or the
    budget's time, which cannot cut the building short. `Solved.choices` will reach `recorded` moves deep.
    The same strategies get bounds in each of the `measures`, which are other utilities.
    """
    check_solvable(ending.position)
    cost = cost_of(ending)
    check_memory(cost.memory, memory)
    affordable = 2 + (memory - cost.memory) // cost.for_a_thread
    threads = 1 if cost.visits < _SMALL_WALK else min(budget.threads or all_cores(), affordable)
    if (needed := cost.memory + max(0, threads - 2) * cost.for_a_thread) > _WORTH_SAYING:
        note = tr(
            "Solving {n:,} deals takes up to {memory:.1f} GB of memory.",
            n=cost.deals,
            memory=needed / GIGABYTE,
        )
        _log.warning(note)
    KERNELS.wait()
    game = build(ending, habit, recorded, memory, replace(budget.part(0, _BUILDING_SHARE), threads=threads))
    run = Run(ending, game, budget.threads)
    proof, done = _iterate(run, utility, gap, most_rounds, budget.part(_BUILDING_SHARE, 1))
    proof, mix_worth = _without_idle_mix(run, proof, utility, gap)
    whole, own = run.chances(utility)
    return Solved(
        ending=ending,
        game=game,
        lower=proof.lower,
        upper=proof.upper,
        measured=[run.prove(measure)[:2] for measure in measures],
        regret=proof.regret,
        mix_worth=mix_worth,
        chances=whole,
        frequencies=proof.frequencies,
        values=proof.values,
        asked_chances=own,
        rounds=done,
    )
