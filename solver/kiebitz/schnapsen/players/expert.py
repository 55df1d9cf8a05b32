"""The computer players that search. Their budgets are counts of worlds, so their games can be replayed."""

import math
import random
from dataclasses import replace

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, hot, int64
from kiebitz.compute.work import MAX_SAMPLES, Budget
from kiebitz.errors import blaming
from kiebitz.reading.fields import parse_bool, parse_int
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import CLOSE, MOST_MOVES, list_moves, load, play
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.guaranteed import guarantee
from kiebitz.schnapsen.values.match_equity import stakes_of
from kiebitz.schnapsen.values.rollout import instinct_scores, rollout_judge
from kiebitz.schnapsen.values.sampling import DETERMINIZATION, Judge, open_card_results

_TIE = 1e-3
_TRAP_WORLDS = 32
_INSTINCT_WORLDS = 200  # the network's opinion counts as much as this many rollouts
_ROUNDS = ((0.25, 0.8), (0.75, 0.2))  # a share of the samples, for the moves at most this far behind


def _parse_samples(samples: int, fewest: int) -> int:
    with blaming("samples"):
        return parse_int(samples, fewest, MAX_SAMPLES)


def _parse_switch(name: str, value: bool) -> bool:
    with blaming(name):
        return parse_bool(value)


def _mean_utility(judge: Judge, worlds: Worlds, moves: Ints, samples: int, seed: int) -> Floats:
    states, chances, _ = worlds.at_most(samples, seed)
    utilities = stakes_of(worlds.position).utility[judge.results(states, moves) + 3]
    return (chances[:, None] * utilities).sum(axis=0)


def _best(scores: Floats) -> Ints:
    return np.flatnonzero(scores >= scores.max() - _TIE)


class DeterminizationPlayer:
    """Solves `samples` equally likely worlds with open cards and plays the best move on average."""

    def __init__(self, samples: int = 256) -> None:
        self._samples = _parse_samples(samples, 1)

    def choose(self, view: Position, rng: random.Random) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        worlds, codes = Worlds(replace(view, hints=())), encode_moves(moves, view.trump)
        scores = _mean_utility(DETERMINIZATION, worlds, codes, self._samples, rng.getrandbits(62))
        return moves[rng.choice(_best(scores).tolist())]


@hot
def _after_a_slip(memory: Ints, states: Ints, moves: Ints, replies: Ints, totals: Floats) -> None:
    """Add up each move's open-card value if the opponent's next move, should one follow, is a random one."""
    for row in range(len(states)):
        for column in range(len(moves)):
            after = play(load(states, row), moves[column])
            slips = 0 if after.result or after.turn == 0 else list_moves(after, int64(0), replies)
            if slips == 0:
                totals[column] += value_for(memory, after, int64(0), int64(0))
            for reply in replies[:slips]:
                totals[column] += value_for(memory, play(after, reply), int64(0), int64(0)) / slips


def _best_traps(worlds: Worlds, moves: Ints, seed: int) -> Ints:
    """Which of these equally good moves gain most when the opponent goes wrong."""
    totals, states = np.zeros(len(moves)), worlds.at_most(_TRAP_WORLDS, seed)[0]
    _after_a_slip(thread_memory(), states, moves, np.zeros(MOST_MOVES, dtype=np.int64), totals)
    return _best(totals)


def _rollout_scores(worlds: Worlds, moves: Ints, samples: int, seed: int) -> Floats:
    """Instinct's opinion, corrected by rollouts of the moves still in the running; the others get -inf."""
    scores, judge, weight = instinct_scores(worlds, moves), rollout_judge(worlds.position), _INSTINCT_WORLDS
    for number, (share, margin) in enumerate(_ROUNDS):
        running, size = scores >= scores.max() - margin, math.ceil(share * samples)
        scores[~running] = -np.inf
        if size and running.sum() > 1:
            means = _mean_utility(judge, worlds, moves[running], size, seed + number)
            # Instinct knows only differences between moves, so the rollouts set the level.
            earlier = scores[running] + (means - scores[running]).mean()
            scores[running] = (weight * earlier + size * means) / (weight + size)
            weight += size
    return scores


def _guaranteed_utility(worlds: Worlds, move: int) -> float:
    """What a closing move, or a move in a closed deal, is sure of."""
    states, chances = worlds.enumerate(stock_orders=False)
    values, utility = open_card_results(states, np.array([move]))[:, 0], stakes_of(worlds.position).utility
    return float(guarantee(states, chances, move, values, utility, Budget()).chances @ utility)


class Expert:
    """Our strongest player. With all four switches off it plays like `DeterminizationPlayer`.

    `rollouts`: moves are played out blind, not solved with open cards; with `samples=0`, instinct alone decides.
    `guaranteed`: the closer's moves are valued by the best plan that never peeks.
    `hints`: worlds are weighted by the exchanges and marriages that the opponent did not make.
    `traps`: among equal moves, it plays one after which the opponent can go wrong.
    """

    def __init__(
        self,
        samples: int = 1024,
        *,
        rollouts: bool = True,
        guaranteed: bool = True,
        hints: bool = True,
        traps: bool = True,
    ) -> None:
        self._samples = _parse_samples(samples, 0)
        self._rollouts = _parse_switch("rollouts", rollouts)
        self._guaranteed = _parse_switch("guaranteed", guaranteed)
        self._hints = _parse_switch("hints", hints)
        self._traps = _parse_switch("traps", traps)

    def choose(self, view: Position, rng: random.Random) -> Move:
        moves = view.legal_moves()
        if self._rollouts and (view.face_down > 1 or not self._samples):
            moves = [move for move in moves if move.exchange] or moves  # declining pays only at the very end
        if len(moves) == 1:
            return moves[0]
        worlds, seed = Worlds(view if self._hints else replace(view, hints=())), rng.getrandbits(62)
        codes = encode_moves(moves, view.trump)
        best = _best(self._scores(worlds, codes, seed))
        if self._traps and len(best) > 1:
            best = best[_best_traps(worlds, codes[best], seed)]
        return moves[rng.choice(best.tolist())]

    def _scores(self, worlds: Worlds, moves: Ints, seed: int) -> Floats:
        view = worlds.position
        as_closer = self._guaranteed & ((moves & CLOSE != 0) | (view.closed_by == "me"))
        if self._rollouts and view.face_up:
            scores = _rollout_scores(worlds, moves, self._samples, seed)
            running = np.isfinite(scores)
            if running.sum() > 1 and self._samples:
                # Instinct may misplay a close in the rollouts, but the guaranteed value can always be had.
                for n in np.flatnonzero(as_closer & running):
                    scores[n] = max(scores[n], _guaranteed_utility(worlds, moves[n]))
            return scores
        scores = _mean_utility(DETERMINIZATION, worlds, moves, max(1, self._samples), seed)
        for n in np.argsort(-scores):  # open cards flatter the closer, so only the leading moves need a check
            if as_closer[n] and scores[n] >= scores.max() - _TIE:
                scores[n] = _guaranteed_utility(worlds, moves[n])
        return scores
