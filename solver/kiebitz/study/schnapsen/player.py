"""The study's player, who sees only a `Position`: a network proposes, and blind rollouts check."""

from collections.abc import Sequence

import numpy as np

from kiebitz.compute.compiled import Floats
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.engine.state import EXCHANGE
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.values.assessing import Assessor, blend

WORLDS = 128
_OPINION_SHARE = 0.5  # the network's opinion counts as much as those worlds
_SHORTLIST = 0.4  # a move is played out if the network puts it within this many game points of its favourite


def weighted(results: np.ndarray, chances: Floats) -> Floats:
    """Each move's mean over the worlds, rounded so that no machine's last digit decides a tie."""
    return (chances[:, None] * results).sum(axis=0).round(6)


def opinions(assessor: Assessor, moves: Sequence[Move], seed: int) -> Floats:
    """What the player expects of each move, in game points."""
    codes = encode_moves(moves, assessor.view.trump)
    states, chances, exhaustive = assessor.worlds.at_most(WORLDS, seed)
    means = weighted(assessor.judge.results(states, codes, seed), chances)
    if exhaustive:
        return means
    # A network ranks only moves with the same exchange, so each kind takes its level from the rollouts.
    scores = assessor.opinion(codes)
    for kind in (codes & EXCHANGE == 0, codes & EXCHANGE != 0):
        means[kind] = blend(scores[kind], means[kind], _OPINION_SHARE)
    return means.round(6)


def choose(assessor: Assessor, seed: int) -> Move:
    """The move to play. Like the network, it exchanges whenever it may."""
    view = assessor.view
    moves = view.legal_moves()
    moves = [move for move in moves if move.exchange] or moves
    if len(moves) > 1 and view.face_down > 1:  # later, every move is tried in all worlds
        scores = assessor.opinion(encode_moves(moves, view.trump))
        moves = [move for move, score in zip(moves, scores, strict=True) if score > -_SHORTLIST]
    return moves[int(opinions(assessor, moves, seed).argmax())] if len(moves) > 1 else moves[0]
