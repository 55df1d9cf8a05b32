"""Comparing choices on sampled worlds, by one of the three methods."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.racing import Blocks, StoppingRule, growing_rounds, lead_over, race
from kiebitz.compute.work import MAX_SAMPLES, Budget, subseed
from kiebitz.errors import blaming
from kiebitz.estimate import Estimate
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.reading.fields import is_blank, parse_choice

NETWORK, ROLLOUT, DETERMINIZATION = "network", "rollout", "determinization"
METHODS = ("auto", NETWORK, ROLLOUT, DETERMINIZATION)
OPEN_WORLDS = 10_000  # a chance to ±0.01
NEGLIGIBLE = 0.05  # points

_RULE = StoppingRule(negligible=NEGLIGIBLE)
_OPEN_BLOCK, _SEARCHED_BLOCK, _NETWORK_BLOCK = 500, 50, 250
_SEARCHED_WORLDS = 1_200  # a chance to ±0.03
_OPEN_SHARE = 0.2  # of the time and of the progress bar, when blind play follows

Samples = NDArray[np.float32]  # [figure, world]; figure 0 is the one to maximize
# Given packs, some choices by their index, a seed, and whether to play blind: [choice, figure, world].
Measure = Callable[[Ints, Sequence[int], int, bool], NDArray[np.number]]


class Source(Protocol):
    def draw(self, count: int, seed: int) -> Ints: ...


def names_a_method(method: object) -> bool:
    """Whether it is one of METHODS other than `auto`."""
    with blaming("method"):
        return not is_blank(method) and parse_choice(method, METHODS) != "auto"


def read_method(method: object) -> str:
    """One of METHODS, with `auto` resolved."""
    return parse_choice(method, METHODS) if names_a_method(method) else NETWORK


def stage(budget: Budget, start: float, end: float) -> Budget:
    """The budget of a step that begins now, and has a share of the time and of the progress bar."""
    return replace(
        budget.part(start, end), time=budget.time and budget.time * (end - start), started=monotonic()
    )


class Sampled(NamedTuple):
    """One choice's samples. All choices meet the same worlds in one order; blind play gets fresh ones."""

    open_cards: Samples
    blind: Samples | None = None

    @property
    def best(self) -> Samples:
        """The samples to go by."""
        return self.open_cards if self.blind is None else self.blind

    @property
    def mean(self) -> float:
        return float(self.best[0].mean(dtype=np.float64))

    def with_blind(self, samples: Samples) -> "Sampled":
        return self._replace(blind=samples if self.blind is None else np.hstack([self.blind, samples]))

    def lead_over(self, other: "Sampled", span: float = 0.0) -> Estimate:
        """How much better this choice is than another, compared world by world where both were played alike."""
        if (self.blind is None) != (other.blind is None):
            return lead_over(self.open_cards[0], other.open_cards[0], span)
        return lead_over(self.best[0], other.best[0], span)


Wanted = Callable[[Sequence[Sampled]], Iterable[int]]


def leading(sampled: Sequence[Sampled], number: int | None = None) -> list[int]:
    """The indexes of the best choices, best first. A tie goes to the earlier choice."""
    return sorted(range(len(sampled)), key=lambda index: -sampled[index].mean)[:number]


def _may_beat(choice: Sampled, leader: Sampled) -> bool:
    """Whether a choice might be better than the leader by enough to matter."""
    lead = leader.lead_over(choice)
    return lead.mean - lead.ci95 < -NEGLIGIBLE


class Effort(NamedTuple):
    """The network's worlds on the default budget: for every choice, for the leading ones, and with open cards."""

    first: int
    most: int
    open_cards: int


@dataclass(frozen=True)
class Comparison:
    """Samples the choices of one question within a budget."""

    worlds: Source
    measure: Measure
    choices: int
    budget: Budget

    def race(self, effort: Effort, unsettled: Wanted = lambda _: ()) -> list[Sampled]:
        """Play all choices blind. The best go on with those that might beat them, and with the `unsettled` ones."""
        budget, everyone = self.budget, range(self.choices)
        first = budget.samples or effort.first
        most = budget.samples or (MAX_SAMPLES if budget.time else effort.most)
        worlds = range(min(first if budget.samples else most, effort.open_cards))
        opened = self._sample(everyone, False, worlds, _OPEN_BLOCK, stage(budget, 0, _OPEN_SHARE))

        def joined(found: list[Blocks]) -> list[Sampled]:
            return [Sampled(opened[index], np.hstack(found[index])) for index in everyone]

        def sift(found: list[Blocks], running: list[int]) -> list[int]:
            sampled = joined(found)
            values = {n: Estimate(sampled[n].mean, math.inf, sampled[n].best.shape[1]) for n in running}
            return _RULE.going_on(
                values, lambda one, other: sampled[one].lead_over(sampled[other]), {*unsettled(sampled)}
            )

        rounds = growing_rounds(-(-first // _NETWORK_BLOCK), -(-most // _NETWORK_BLOCK))
        block = self._block(everyone, True, range(most), _NETWORK_BLOCK)
        sampled = joined(race(block, self.choices, rounds, sift, stage(budget, _OPEN_SHARE, 1)))
        # A choice that dropped out can end on top, when the leader's luck runs out. It then catches up.
        while not budget.time and (met := sampled[top := leading(sampled)[0]].best.shape[1]) < most:
            (rest,) = self._sample([top], True, range(met, most), _NETWORK_BLOCK, budget.part(1, 1))
            sampled[top] = sampled[top].with_blind(rest)
        budget.report(1.0)
        return sampled

    def shortlist(self, blind: bool, wanted: Wanted, open_worlds: int = OPEN_WORLDS) -> list[Sampled]:
        """Sample all choices with open cards, then those that `wanted` names blind, until none is left.

        On the default budget, a close race between the best two gets as many blind worlds again.
        """
        budget, done = self.budget, _OPEN_SHARE if blind else 1.0
        given = budget.samples or (MAX_SAMPLES if budget.time else None)
        opened = self._sample(
            range(self.choices), False, range(given or open_worlds), _OPEN_BLOCK, stage(budget, 0, done)
        )
        sampled, worlds, may_extend = list(map(Sampled, opened)), given or _SEARCHED_WORLDS, not given
        while blind:
            due, first = sorted({index for index in wanted(sampled) if sampled[index].blind is None}), 0
            best, *second = leading(sampled, 2)
            if not due and may_extend and second and _may_beat(sampled[second[0]], sampled[best]):
                due, first, may_extend = [best, *second], worlds, False
            if not due:
                break
            start, done = done, done + 0.7 * (1 - done)
            played = self._sample(
                due, True, range(first, first + worlds), _SEARCHED_BLOCK, stage(budget, start, done)
            )
            for index, samples in zip(due, played, strict=True):
                sampled[index] = sampled[index].with_blind(samples)
            worlds = played[0].shape[1]  # fewer only if the time ran out
        budget.report(1.0)
        return sampled

    def _block(
        self, choices: Sequence[int], blind: bool, worlds: range, size: int
    ) -> Callable[[Sequence[int], int], Samples]:
        def block(running: Sequence[int], number: int) -> Samples:
            first = worlds.start + number * size
            seed = subseed(self.budget.seed, "blind" if blind else "open", first)
            packs = self.worlds.draw(min(size, worlds.stop - first), seed)
            return self.measure(packs, [choices[index] for index in running], seed, blind).astype(np.float32)

        return block

    def _sample(
        self, choices: Sequence[int], blind: bool, worlds: range, size: int, budget: Budget
    ) -> list[Samples]:
        """Some choices on the same worlds, in blocks of one size."""
        block, rounds = self._block(choices, blind, worlds, size), [len(worlds[::size])]
        return list(map(np.hstack, race(block, len(choices), rounds, lambda _, running: running, budget)))
