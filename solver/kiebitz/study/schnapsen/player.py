"""The study's player, who sees only a `Position`: a network proposes, and blind rollouts check."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.schnapsen.beliefs.ranges import belief_of
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.engine.state import EXCHANGE
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.blind import opinion, played_out, table_facts
from kiebitz.schnapsen.values.rollout import instinct_scores, rollout_judge

WORLDS = 128
_INSTINCT_WORLDS = 128  # instinct's opinion counts as much as so many worlds
_SHORTLIST = 0.4  # a move is played out if instinct puts it within this many game points of its favourite


class Mind:
    """How the released players see a position: by the network of `expert`, with a view's hints for a belief."""

    def __init__(self, view: Position) -> None:
        self.view = view

    @cached_property
    def worlds(self) -> Worlds:
        return Worlds(self.view)

    def results(self, states: Ints, moves: Ints, seed: int) -> Ints:
        """Each move's game points in each world, played out blind."""
        return rollout_judge(self.view).results(states, moves)

    def hunches(self, moves: Ints) -> Floats:
        """Each move's score, in game points below the favourite with the same exchange; NaN without an opinion."""
        return instinct_scores(self.worlds, moves)


class NetworkMind(Mind):
    """By the network that advice rests on, with the worlds weighted by the opponent's play."""

    @cached_property
    def worlds(self) -> Worlds:
        return belief_of(self.view, read=True).worlds

    def results(self, states: Ints, moves: Ints, seed: int) -> Ints:
        return played_out(states, table_facts(self.view), moves, seed)

    def hunches(self, moves: Ints) -> Floats:
        known, scores, _ = opinion(self.view)
        by_move = dict(zip(known.tolist(), scores.tolist(), strict=True))
        return np.array([by_move.get(move, np.nan) for move in moves.tolist()])


def weighted(results: np.ndarray, chances: Floats) -> Floats:
    """Each move's mean over the worlds, rounded so that no machine's last digit decides a tie."""
    return (chances[:, None] * results).sum(axis=0).round(6)


def opinions(mind: Mind, moves: Sequence[Move], seed: int) -> Floats:
    """What the player expects of each move, in game points."""
    codes = encode_moves(moves, mind.view.trump)
    states, chances, exhaustive = mind.worlds.at_most(WORLDS, seed)
    means = weighted(mind.results(states, codes, seed), chances)
    if exhaustive:
        return means
    # Instinct ranks only moves with the same exchange, so each kind takes its level from the rollouts.
    doubt = mind.hunches(codes) - means
    for exchange in (0, EXCHANGE):
        if (kind := (codes & EXCHANGE == exchange) & ~np.isnan(doubt)).any():
            doubt[kind] -= doubt[kind].mean()
    return (means + np.nan_to_num(doubt) * _INSTINCT_WORLDS / (WORLDS + _INSTINCT_WORLDS)).round(6)


def choose(mind: Mind, seed: int) -> Move:
    """The move to play. Like instinct, it exchanges whenever it may."""
    view = mind.view
    moves = view.legal_moves()
    moves = [move for move in moves if move.exchange] or moves
    if (
        len(moves) > 1 and view.face_down > 1
    ):  # later, the worlds are few enough to try every move in all of them
        hunches = mind.hunches(encode_moves(moves, view.trump))
        moves = [move for move, hunch in zip(moves, hunches, strict=True) if hunch > -_SHORTLIST]
    return moves[int(opinions(mind, moves, seed).argmax())] if len(moves) > 1 else moves[0]
