"""A solved ending, and ways to read it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.schnapsen.engine.encoding import decode_move
from kiebitz.schnapsen.equilibrium import workspace as ws
from kiebitz.schnapsen.equilibrium.building import Game
from kiebitz.schnapsen.equilibrium.ending import Ending
from kiebitz.schnapsen.game.move import Move

POINTS = np.arange(-3.0, 4.0)


class HandMove(NamedTuple):
    """`value`, in the utility, and the `chances` of -3 to 3 are for best play afterwards against the equilibrium."""

    move: Move
    frequency: float
    value: float
    chances: Floats


class Spot(NamedTuple):
    """Where a player chooses: the moves so far, and the hand. All in the engine's codes."""

    seat: int
    after: tuple[int, ...]
    hand: int


@dataclass(frozen=True, kw_only=True)
class Solved:
    """Seat 0's strategy earns at least `lower` against anything, and seat 1's concedes at most `upper`.

    `frequencies` and `values` are by move, as in `moves`, and by hand, as in `ending.mine.hands`. A move that a
    hand lacks has the value NaN. A marriage led in silence is the move of its plain card.
    """

    ending: Ending
    game: Game
    lower: float
    upper: float
    measured: list[tuple[float, float]]  # the same two, by other utilities
    regret: float  # what the asked hand could gain by leaving its strategy
    mix_worth: float  # what it would lose by always making one move, if the opponent knew
    chances: Floats  # of the results -3 to 3, over the whole range
    frequencies: Floats
    values: Floats
    asked_chances: Floats  # by move
    rounds: int

    @property
    def moves(self) -> Ints:
        return self.game.moves

    @property
    def visits(self) -> int:
        """The work of building the game: the same on every machine, and for any number of threads."""
        return self.game.visits

    def asked_moves(self) -> list[HandMove]:
        """Every move of the position's own hand, the most frequent first, and then by value."""
        hand, trump = self.ending.asked, self.ending.position.trump
        entries = [
            HandMove(
                decode_move(int(self.moves[n]), trump),
                float(self.frequencies[n, hand]),
                float(self.values[n, hand]),
                self.asked_chances[n],
            )
            for n in np.flatnonzero(self.game.legal[:, hand])
        ]
        return sorted(entries, key=lambda entry: (-round(entry.frequency, 2), -round(entry.value, 4)))

    def choices(self) -> dict[Spot, dict[int, float]]:
        """Both strategies, down to the recorded depth: how often each move is made in each spot.

        In a spot that is missing, the hand never gets there, or no move changes the value.
        """
        weights: dict[Spot, dict[int, float]] = defaultdict(dict)
        for piece, diary in zip(self.game.pieces, self.game.diaries, strict=True):
            for line in diary.tolist():
                (sequence, seat), end = divmod(line[ws.SEQUENCE], 2), ws.PATH + line[ws.DEPTH]
                average = (piece.theirs if seat else piece.mine).average
                weight = float(average[sequence]) if sequence >= 0 else 0.0
                weights[Spot(seat, tuple(line[ws.PATH : end]), line[ws.HAND])][line[end]] = weight
        return {spot: _as_shares(moves) for spot, moves in weights.items()}


def _as_shares(weights: dict[int, float]) -> dict[int, float]:
    total = sum(weights.values())
    return {move: weight / total if total else 1 / len(weights) for move, weight in weights.items()}
