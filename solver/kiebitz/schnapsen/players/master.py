"""The players that read the play: `master`, and `advice`, which does what `analyze` says."""

import math
import random

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.work import Budget
from kiebitz.schnapsen.advice.analyze import analyze
from kiebitz.schnapsen.advice.blind_values import GAP, quick_ending
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.equilibrium.ending import Ending
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.players.weighing import (
    best_places,
    best_traps,
    parse_samples,
    parse_switch,
)
from kiebitz.schnapsen.values.assessing import ByNetwork, mean_utility
from kiebitz.schnapsen.values.match_equity import stakes_of
from kiebitz.schnapsen.values.sampling import DETERMINIZATION

# A share of the samples, for the moves at most this far behind.
_ROUNDS = ((1 / 16, 0.7), (3 / 16, 0.25), (3 / 4, 0.08))
_UNSCORED = -0.1  # stands in for the network's opinion of keeping the trump jack


class Master:
    """Our strongest player: the network's opinion, corrected by rollouts over the hands that the play suggests.

    `read`: the opponent's moves weight the hands. `solve`: endings that are quick to solve are played by their
    equilibrium.
    """

    def __init__(self, samples: int = 4096, *, read: bool = True, solve: bool = True) -> None:
        self._samples = parse_samples(samples, 1)
        self._read, self._solve = parse_switch("read", read), parse_switch("solve", solve)

    def choose(self, view: Position, rng: random.Random) -> Move:
        moves = view.legal_moves()
        if view.face_down > 1:
            moves = [move for move in moves if move.exchange] or moves  # declining pays only at the very end
        if len(moves) == 1:
            return moves[0]
        reads = self._read and view.read_play is not False
        if self._solve and view.face_down and (ending := quick_ending(view, reads, self._samples)):
            moves = _equilibrium_moves(ending, rng)
        if len(moves) == 1:
            return moves[0]
        assessor, seed = ByNetwork(view, reads), rng.getrandbits(62)
        codes = encode_moves(moves, view.trump)
        best = best_places(self._scores(assessor, codes, seed))
        if len(best) > 1:
            best = best[best_traps(assessor.worlds, codes[best], seed)]
        return moves[rng.choice(best.tolist())]

    def _scores(self, assessor: ByNetwork, codes: Ints, seed: int) -> Floats:
        utility = stakes_of(assessor.view).utility
        if not assessor.view.face_down:
            return mean_utility(DETERMINIZATION, assessor.worlds, codes, utility, 1, seed)
        first = np.nan_to_num(assessor.opinion(codes), nan=_UNSCORED)
        rounds = [(math.ceil(share * self._samples), margin) for share, margin in _ROUNDS]
        return assessor.corrected(first, codes, utility, rounds, seed)


def _equilibrium_moves(ending: Ending, rng: random.Random) -> list[Move]:
    """One move, drawn as the equilibrium mixes. If no move matters against best play, all, to choose a trap from."""
    from kiebitz.schnapsen.equilibrium.solver import solve_ending

    utility = stakes_of(ending.position).utility
    entries = solve_ending(ending, Budget(threads=1), utility=utility, gap=GAP).asked_moves()
    if np.ptp([entry.value for entry in entries]) <= GAP:
        return ending.position.legal_moves()
    return rng.choices([entry.move for entry in entries], [entry.frequency for entry in entries])


class AdvicePlayer:
    """Plays the `best` of `analyze` with its default method. Without `samples`, that has its default budget."""

    def __init__(self, samples: int | None = None) -> None:
        self._samples = None if samples is None else parse_samples(samples, 1)

    def choose(self, view: Position, rng: random.Random) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        return analyze(view, samples=self._samples, seed=rng.getrandbits(62), threads=1, details=False).best
