"""The study's player, who sees only a `Position`: instinct proposes, and blind rollouts check."""

from collections.abc import Sequence

import numpy as np

from kiebitz.compute.compiled import Floats
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.rollout import instinct_scores, rollout_judge

WORLDS = 128
_INSTINCT_WORLDS = 128  # instinct's opinion counts as much as so many worlds
_SHORTLIST = 0.4  # a move is played out if instinct puts it within this many game points of its favourite


def weighted(results: np.ndarray, chances: Floats) -> Floats:
    """Each move's mean over the worlds, rounded so that no machine's last digit decides a tie."""
    return (chances[:, None] * results).sum(axis=0).round(6)


def opinions(worlds: Worlds, moves: Sequence[Move], seed: int) -> Floats:
    """What the player expects of each move, in game points."""
    codes = encode_moves(moves, worlds.position.trump)
    states, chances, exhaustive = worlds.at_most(WORLDS, seed)
    means = weighted(rollout_judge(worlds.position).results(states, codes), chances)
    if exhaustive:
        return means
    # Instinct ranks only moves with the same exchange, so each kind takes its level from the rollouts.
    doubt, exchanges = instinct_scores(worlds, codes) - means, np.array([move.exchange for move in moves])
    for kind in set(exchanges):
        doubt[exchanges == kind] -= doubt[exchanges == kind].mean()
    return (means + doubt * _INSTINCT_WORLDS / (WORLDS + _INSTINCT_WORLDS)).round(6)


def choose(view: Position, seed: int) -> Move:
    """The move to play. Like instinct, it exchanges whenever it may."""
    moves = view.legal_moves()
    moves = [move for move in moves if move.exchange] or moves
    if len(moves) == 1:
        return moves[0]
    worlds = Worlds(view)
    if view.face_down > 1:  # later, the worlds are few enough to try every move in all of them
        hunches = instinct_scores(worlds, encode_moves(moves, view.trump))
        moves = [move for move, hunch in zip(moves, hunches, strict=True) if hunch > -_SHORTLIST]
    return moves[int(opinions(worlds, moves, seed).argmax())] if len(moves) > 1 else moves[0]
