"""`determinization` and `expert`. They never change, so that they can measure the strength of others."""

import math
import random
from dataclasses import replace

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.work import Budget
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.engine.state import CLOSE
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.players.weighing import (
    TIE,
    best_places,
    best_traps,
    parse_samples,
    parse_switch,
)
from kiebitz.schnapsen.policy.weights import FIRST
from kiebitz.schnapsen.values.assessing import ByInstinct, mean_utility
from kiebitz.schnapsen.values.guaranteed import guarantee
from kiebitz.schnapsen.values.match_equity import stakes_of
from kiebitz.schnapsen.values.sampling import DETERMINIZATION, open_card_results

_ROUNDS = ((0.25, 0.8), (0.75, 0.2))  # a share of the samples, for the moves at most this far behind


def _utility(view: Position) -> Floats:
    """By the first match table, whichever network is in use."""
    return stakes_of(view, FIRST).utility


class DeterminizationPlayer:
    """Solves `samples` equally likely worlds with open cards and plays the best move on average."""

    def __init__(self, samples: int = 256) -> None:
        self._samples = parse_samples(samples, 1)

    def choose(self, view: Position, rng: random.Random) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        worlds, codes = Worlds(replace(view, hints=())), encode_moves(moves, view.trump)
        scores = mean_utility(
            DETERMINIZATION, worlds, codes, _utility(view), self._samples, rng.getrandbits(62)
        )
        return moves[rng.choice(best_places(scores).tolist())]


def _guaranteed_utility(worlds: Worlds, move: int) -> float:
    """What a closing move, or a move in a closed deal, is sure of."""
    states, chances = worlds.enumerate(stock_orders=False)
    values, utility = open_card_results(states, np.array([move]))[:, 0], _utility(worlds.position)
    return float(guarantee(states, chances, move, values, utility, Budget()).chances @ utility)


class Expert:
    """With all four switches off it plays like `DeterminizationPlayer`.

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
        self._samples = parse_samples(samples, 0)
        self._rollouts = parse_switch("rollouts", rollouts)
        self._guaranteed = parse_switch("guaranteed", guaranteed)
        self._hints = parse_switch("hints", hints)
        self._traps = parse_switch("traps", traps)

    def choose(self, view: Position, rng: random.Random) -> Move:
        moves = view.legal_moves()
        if self._rollouts and (view.face_down > 1 or not self._samples):
            moves = [move for move in moves if move.exchange] or moves  # declining pays only at the very end
        if len(moves) == 1:
            return moves[0]
        assessor, seed = ByInstinct(view if self._hints else replace(view, hints=())), rng.getrandbits(62)
        codes = encode_moves(moves, view.trump)
        best = best_places(self._scores(assessor, codes, seed))
        if self._traps and len(best) > 1:
            best = best[best_traps(assessor.worlds, codes[best], seed)]
        return moves[rng.choice(best.tolist())]

    def _scores(self, assessor: ByInstinct, moves: Ints, seed: int) -> Floats:
        view, worlds, utility = assessor.view, assessor.worlds, _utility(assessor.view)
        as_closer = self._guaranteed & ((moves & CLOSE != 0) | (view.closed_by == "me"))
        if self._rollouts and view.face_up:
            rounds = [(math.ceil(share * self._samples), margin) for share, margin in _ROUNDS]
            scores = assessor.corrected(assessor.opinion(moves), moves, utility, rounds, seed)
            running = np.isfinite(scores)
            if running.sum() > 1 and self._samples:
                # Instinct may misplay a close in the rollouts, but the guaranteed value can always be had.
                for n in np.flatnonzero(as_closer & running):
                    scores[n] = max(scores[n], _guaranteed_utility(worlds, moves[n]))
            return scores
        scores = mean_utility(DETERMINIZATION, worlds, moves, utility, max(1, self._samples), seed)
        for n in np.argsort(-scores):  # open cards flatter the closer, so only the leading moves need a check
            if as_closer[n] and scores[n] >= scores.max() - TIE:
                scores[n] = _guaranteed_utility(worlds, moves[n])
        return scores
