"""Solving an ending: rounds on all its pieces, until best responses prove the gap."""

import logging
import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats
from kiebitz.compute.work import Budget, ordered_map
from kiebitz.schnapsen.equilibrium import rounds
from kiebitz.schnapsen.equilibrium.building import Game, build
from kiebitz.schnapsen.equilibrium.cost import check_memory, cost_of
from kiebitz.schnapsen.equilibrium.ending import Ending, check_solvable
from kiebitz.schnapsen.equilibrium.first_move import first_move, learn
from kiebitz.schnapsen.equilibrium.habits import NO_HABIT, Habit
from kiebitz.schnapsen.equilibrium.limits import DEFAULT_GAP, DEFAULT_MEMORY, GIGABYTE, MOST_ROUNDS
from kiebitz.schnapsen.equilibrium.solved import POINTS, Solved

# In the first rounds every hand makes every first move. So the opponent has a sound answer even to a move that
# no hand makes in the end, and that move's value means something.
_TRIAL_ROUNDS = 8
_FIRST_CHECK = 8
_SMALL_WALK, _SMALL_GAME = (
    100_000,
    3_000_000,
)  # visits, and bytes: below them, threads cost more than they save
_WORTH_SAYING = GIGABYTE // 2
_BUILDING_SHARE = 0.8  # of the time

_log = logging.getLogger("kiebitz")


class _Proof(NamedTuple):
    """What best responses make of the average strategies. The arrays are by move and hand."""

    lower: float
    upper: float
    frequencies: Floats
    values: Floats
    regret: float  # of the asked hand

    @property
    def error(self) -> float:
        return max(self.upper - self.lower, self.regret)


def _payoffs(utility: Floats) -> rounds.Singles:
    return np.array([utility, -utility], dtype=np.float32)


class _Run:
    """The state of one solve. Each piece writes only rows of its own, so threads change no result."""

    def __init__(self, ending: Ending, game: Game, threads: int | None) -> None:
        self.ending, self.game = ending, game
        self.first = first_move(game.legal, ending.opposed)
        self._weights = [side.weights.astype(np.float32) for side in (ending.mine, ending.theirs)]
        self._threads = 1 if sum(piece.size for piece in game.pieces) < _SMALL_GAME else threads
        self._order = sorted(range(len(game.pieces)), key=lambda n: -game.pieces[n].size)
        self._longest = max(len(side.regrets) for piece in game.pieces for side in piece[:2])
        self._own = threading.local()

    def _for_each_piece(self, step: Callable[[int, rounds.Piece, rounds.Singles], None]) -> None:
        def one(n: int) -> None:
            if not hasattr(self._own, "scratch"):
                self._own.scratch = np.empty((rounds.SCRATCH_ROWS, self._longest), dtype=np.float32)
            step(n, self.game.pieces[n], self._own.scratch)

        for _ in ordered_map(one, self._order, self._threads):
            pass

    def _by_move_and_hand(self) -> rounds.Singles:
        return np.zeros((len(self.game.moves), 2, len(self.ending.mine.hands)), dtype=np.float32)

    def play_round(self, utility: Floats, share: float) -> rounds.Singles:
        """Returns what each first move was worth to each hand."""
        payoffs, worth, part = _payoffs(utility), self._by_move_and_hand(), np.float32(share)
        reach, theirs = self.first.behaviour * self._weights[0], self._weights[1]
        self._for_each_piece(
            lambda n, piece, scratch: rounds.play_round(
                piece, payoffs, reach[n], theirs, part, scratch, worth[n]
            )
        )
        return worth

    def prove(self, utility: Floats) -> _Proof:
        ending, payoffs, worth = self.ending, _payoffs(utility), self._by_move_and_hand()
        opp_worth = np.zeros((len(worth), len(ending.theirs.hands)), dtype=np.float32)
        self._for_each_piece(
            lambda n, piece, scratch: rounds.judge(piece, payoffs, scratch, worth[n], opp_worth[n])
        )
        frequencies = np.zeros(self.game.legal.shape)
        for row, piece in zip(frequencies, self.game.pieces, strict=True):
            row[piece.hands] = piece.mine.average[: len(piece.hands)]
        frequencies /= frequencies.sum(axis=0)
        values = np.where(self.game.legal, worth[:, 0] / ending.opposed, np.nan)
        best, total = np.nanmax(values, axis=0), (ending.mine.weights * ending.opposed).sum()
        lower = -float((opp_worth.sum(axis=0, dtype=np.float64) * ending.theirs.weights).sum() / total)
        own = (worth[:, 0, ending.asked] - worth[:, 1, ending.asked]) / ending.opposed[ending.asked]
        regret = float(best[ending.asked] - (frequencies[:, ending.asked] * own).sum())
        upper = max(lower, float((best * ending.chances).sum()))
        return _Proof(lower, upper, frequencies, values, max(regret, 0.0))

    def chances(self, utility: Floats) -> tuple[Floats, Floats]:
        """Of each result: for the whole range, and for the asked hand after each move."""
        weights, payoffs = np.zeros((len(self.game.moves), 2, len(POINTS))), _payoffs(utility)
        unused = self._by_move_and_hand()[0], np.zeros_like(self._weights[1])

        def count(n: int, piece: rounds.Piece, scratch: rounds.Singles) -> None:
            rounds.judge(piece, payoffs, scratch, *unused)
            rounds.tally(piece, self.ending.asked, scratch, weights[n])

        self._for_each_piece(count)
        whole, own = weights[:, 0].sum(axis=0), weights[:, 1]
        return whole / whole.sum(), own / np.maximum(own.sum(axis=1, keepdims=True), 1e-300)


def _iterate(run: _Run, utility: Floats, gap: float, most_rounds: int, budget: Budget) -> tuple[_Proof, int]:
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
    if cost.memory > _WORTH_SAYING:
        _log.warning(
            "Solving %s deals takes up to %.1f GB of memory.", f"{cost.deals:,}", cost.memory / GIGABYTE
        )
    walking = budget.part(0, _BUILDING_SHARE)
    game = build(
        ending, habit, recorded, memory, replace(walking, threads=1) if cost.visits < _SMALL_WALK else walking
    )
    run = _Run(ending, game, budget.threads)
    proof, done = _iterate(run, utility, gap, most_rounds, budget.part(_BUILDING_SHARE, 1))
    whole, own = run.chances(utility)
    return Solved(
        ending=ending,
        game=game,
        lower=proof.lower,
        upper=proof.upper,
        measured=[run.prove(measure)[:2] for measure in measures],
        regret=proof.regret,
        chances=whole,
        frequencies=proof.frequencies,
        values=proof.values,
        asked_chances=own,
        rounds=done,
    )
