"""Many deals at once, on arrays. The games' kernels know the rules; this keeps the deals going."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kiebitz.compute.work import MAX_SEED, subseed
from kiebitz.envs.layouts import NOBODY, Arrays, Bits, Floats, Ints, Opponent
from kiebitz.envs.stepping import Progress, checked, coding_of, rules_of
from kiebitz.errors import IllegalMove, ImpossiblePosition, KiebitzError, blaming
from kiebitz.games import game_named
from kiebitz.language import tr
from kiebitz.reading.fields import parse_int

MAX_SIZE = 1_000_000


class Step(NamedTuple):
    """A row for each deal. Where one is `done`, the first three are about the next deal, which has begun."""

    observations: Bits  # of each mover
    action_masks: Bits
    movers: Ints
    rewards: Floats  # the payoff of the player who just acted; 0 unless the deal is done
    done: NDArray[np.bool_]
    payoffs: Floats  # of every player


class Batch:
    """`size` deals, each replaced as soon as it ends. With an opponent, row n is player n modulo the players."""

    def __init__(
        self, game: str, size: int, seed: int, opponent: str | None, rules: Mapping[str, Any]
    ) -> None:
        with blaming("size"):
            self.size = parse_int(size, 1, MAX_SIZE)
        self.game, self.rules, self._coding = game_named(game).name, rules_of(game, rules), coding_of(game)
        self.layout, self.players = self._coding.LAYOUT, len(self._coding.SEATS)
        self._opponent: Opponent | None = None
        if opponent is not None:
            with blaming("opponent"):
                self._opponent = import_module(f"kiebitz.envs.{self.game}.opponent").Opponent(opponent)
        self._arrays: Arrays = import_module(f"kiebitz.envs.{self.game}.arrays")
        self._house, self._rows = self._arrays.house_of(self.rules), np.arange(self.size)
        self._seed = seed
        self.reset()

    def reset(self, seed: int | None = None) -> Step:
        """Begin the series of deals that `seed` gives, by default the batch's own, from its first."""
        with blaming("seed"):
            self._seed = parse_int(self._seed if seed is None else seed, 0, MAX_SEED)
        self._shuffler = np.random.default_rng(self._seed)
        self._mixer = np.random.default_rng(subseed(self._seed, "opponent"))
        self._packs = self._coding.shuffle(self._shuffler, self.size)
        self._logs = np.full((self.size, self._coding.LONGEST_DEAL), NOBODY)
        self._last_packs, self._last_logs = self._packs.copy(), self._logs.copy()
        self._lengths, self._movers, self._seeds = np.zeros((3, self.size), np.int64)
        self._begin(self._rows)
        return self._report(np.zeros(self.size), np.zeros(self.size, bool), self._no_payoffs())

    def step(self, actions: ArrayLike) -> Step:
        """One action in every deal. If any is not legal, this raises `IllegalMove` and plays none."""
        chosen, actors, payoffs = self._checked(actions), self._movers.copy(), self._no_payoffs()
        self._play(self._rows, chosen, payoffs)
        self._let_opponent_play(self._rows, payoffs)
        done = self._movers == NOBODY
        ended = np.flatnonzero(done)
        self._last_packs[ended], self._last_logs[ended] = self._packs[ended], self._logs[ended]
        self._packs[ended] = self._coding.shuffle(self._shuffler, len(ended))
        self._begin(ended)
        return self._report(payoffs[self._rows, actors], done, payoffs)

    def advice(self) -> Ints:
        """What the opponent would do in each mover's place, seeing no more than he does. Asking changes nothing."""
        if self._opponent is None:
            raise KiebitzError(tr("advice comes from the opponent, and this batch has none"), "opponent")
        return self._opponent.actions(self._packs, self._logs, self._house, self._rows, self._seeds.copy())

    def deal(self, row: int, *, finished: bool = False) -> Any:
        """A row's `Deal`, with all its cards: the present one, or the last that was `finished`."""
        with blaming("row"):
            row = parse_int(row, 0, self.size - 1)
        packs, logs = (self._last_packs, self._last_logs) if finished else (self._packs, self._logs)
        if finished and logs[row, 0] == NOBODY:
            raise ImpossiblePosition(tr("no deal of this row is finished yet"), "row")
        progress = Progress(self._coding.deal_of(packs[row], self.rules))
        for action in logs[row, logs[row] != NOBODY]:
            progress = progress.after(self._coding, action)
        return progress.deal

    def _no_payoffs(self) -> Floats:
        return np.zeros((self.size, self.players))

    def _checked(self, actions: ArrayLike) -> Ints:
        chosen = np.asarray(actions)
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            fault = tr(
                "the actions must be whole numbers in the shape {wanted}, not {kind} in the shape {shape}",
                wanted=(self.size,),
                kind=chosen.dtype,
                shape=chosen.shape,
            )
            raise IllegalMove(fault, "actions")
        known = (chosen >= 0) & (chosen < len(self.layout.actions))
        legal = known & (self._masks[self._rows, np.where(known, chosen, 0)] == 1)
        if not legal.all():
            row = int(legal.argmin())
            try:
                checked(self.layout, chosen[row], np.flatnonzero(self._masks[row]).tolist())
            except IllegalMove as error:
                raise error.within(tr("row {number}", number=row), row=row) from None
        return chosen.astype(np.int64)

    def _begin(self, rows: Ints) -> None:
        """In either game every player has a turn before the deal can end, so the opponent finishes none here."""
        self._seeds[rows] = self._mixer.integers(2**61, size=len(rows))
        self._logs[rows], self._lengths[rows], self._movers[rows] = NOBODY, 0, 0
        self._let_opponent_play(rows, self._no_payoffs())

    def _play(self, rows: Ints, actions: Ints, payoffs: Floats) -> None:
        self._logs[rows, self._lengths[rows]] = actions
        self._lengths[rows] += 1
        self._arrays.settle(self._packs, self._logs, self._house, rows, self._movers, payoffs)

    def _let_opponent_play(self, rows: Ints, payoffs: Floats) -> None:
        while self._opponent is not None:
            movers = self._movers[rows]
            rows = rows[(movers != NOBODY) & (movers != rows % self.players)]
            if not len(rows):
                return
            actions = self._opponent.actions(self._packs, self._logs, self._house, rows, self._seeds)
            self._play(rows, actions, payoffs)

    def _report(self, rewards: Floats, done: NDArray[np.bool_], payoffs: Floats) -> Step:
        """The arrays are new, and the caller's to keep or change."""
        observations = np.zeros((self.size, self.layout.size), np.int8)
        self._masks = np.zeros((self.size, len(self.layout.actions)), np.int8)
        self._arrays.observe(self._packs, self._logs, self._house, self._movers, observations, self._masks)
        return Step(observations, self._masks.copy(), self._movers.copy(), rewards, done, payoffs)
