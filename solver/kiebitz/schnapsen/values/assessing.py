"""A network's opinion of the moves, corrected by rollouts: how `expert`, `master` and the studies' players choose."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kiebitz.compute.compiled import Floats, Ints
from kiebitz.schnapsen.beliefs.ranges import belief_of
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.values.blind import blind_judge, opinion
from kiebitz.schnapsen.values.rollout import instinct_scores, rollout_judge
from kiebitz.schnapsen.values.sampling import Judge

_OPINION_WORLDS = 200  # a network's opinion counts as much as this many rollouts


def mean_utility(
    judge: Judge, worlds: Worlds, moves: Ints, utility: Floats, samples: int, seed: int
) -> Floats:
    """What each move is worth, over at most so many worlds."""
    states, chances, _ = worlds.at_most(samples, seed)
    return (chances[:, None] * utility[judge.results(states, moves, seed + 1) + 3]).sum(axis=0)


def blend(scores: Floats, means: Floats, share: float) -> Floats:
    """The means of rollouts, with a share of earlier scores mixed in. A move without a score (NaN) keeps its mean.

    A network knows only differences between moves, so the rollouts set the level.
    """
    surplus = scores - means
    if (scored := ~np.isnan(surplus)).any():
        surplus -= surplus[scored].mean()
    return means + np.nan_to_num(surplus) * share


class Assessor(ABC):
    """A view as one network sees it: the worlds that it believes in, its opinion, and its rollouts."""

    def __init__(self, view: Position) -> None:
        self.view = view

    @cached_property
    def worlds(self) -> Worlds:
        return Worlds(self.view)

    @property
    @abstractmethod
    def judge(self) -> Judge: ...

    @abstractmethod
    def opinion(self, moves: Ints) -> Floats:
        """Each move's score below the favourite with the same exchange; NaN for a move that it never makes."""

    def corrected(
        self, scores: Floats, moves: Ints, utility: Floats, rounds: Sequence[tuple[int, float]], seed: int
    ) -> Floats:
        """An opinion, corrected by rollouts of the moves still in the running; the others get -inf.

        Each round has a number of worlds, and plays out the moves that are at most so far behind.
        """
        weight = _OPINION_WORLDS
        for number, (size, margin) in enumerate(rounds):
            running = scores >= scores.max() - margin
            scores[~running] = -np.inf
            if size and running.sum() > 1:
                means = mean_utility(self.judge, self.worlds, moves[running], utility, size, seed + number)
                scores[running] = blend(scores[running], means, weight / (weight + size))
                weight += size
        return scores


class ByInstinct(Assessor):
    """By the network of `expert`, with the view's hints for a belief."""

    @cached_property
    def judge(self) -> Judge:
        return rollout_judge(self.view)

    def opinion(self, moves: Ints) -> Floats:
        return instinct_scores(self.worlds, moves)


class ByNetwork(Assessor):
    """By the network that advice rests on. With `read`, the opponent's play weights the worlds."""

    def __init__(self, view: Position, read: bool = True) -> None:
        super().__init__(view)
        self._read = read

    @cached_property
    def worlds(self) -> Worlds:
        return belief_of(self.view, self._read).worlds

    @cached_property
    def judge(self) -> Judge:
        return blind_judge(self.view)

    def opinion(self, moves: Ints) -> Floats:
        known, scores, _ = opinion(self.view)
        by_move = dict(zip(known.tolist(), scores.tolist(), strict=True))
        return np.array([by_move.get(move, np.nan) for move in moves.tolist()])
