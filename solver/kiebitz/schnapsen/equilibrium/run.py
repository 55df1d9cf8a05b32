"""One solve in progress: a round or a check on all its pieces, and the figures put together."""

import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats
from kiebitz.compute.work import ordered_map
from kiebitz.schnapsen.equilibrium import rounds
from kiebitz.schnapsen.equilibrium.building import Game
from kiebitz.schnapsen.equilibrium.ending import Ending
from kiebitz.schnapsen.equilibrium.first_move import first_move
from kiebitz.schnapsen.equilibrium.solved import POINTS

_SMALL_GAME = 3_000_000  # bytes: below it, threads cost more than they save


class Proof(NamedTuple):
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


class Run:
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

    def prove(self, utility: Floats) -> Proof:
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
        return Proof(lower, upper, frequencies, values, max(regret, 0.0))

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

    def make_pure(self, move: int) -> Callable[[], None]:
        """Let the asked hand's average make this one of its moves every time. Returns a way to undo that."""
        asked, pieces = self.ending.asked, self.game.pieces
        places = {
            n: int(np.searchsorted(pieces[n].hands, asked)) for n in np.flatnonzero(self.game.legal[:, asked])
        }
        weights = {n: weight for n, place in places.items() if (weight := pieces[n].mine.average[place])}
        before = {n: pieces[n].mine.average.copy() for n in weights}
        for n, weight in weights.items():
            change = sum(weights.values()) - weight if n == move else -weight
            pieces[n].mine.average[:] = rounds.with_more_of(pieces[n], places[n], change)

        def undo() -> None:
            for n, average in before.items():
                pieces[n].mine.average[:] = average

        return undo
