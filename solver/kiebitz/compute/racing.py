"""Comparing choices on the same sampled worlds, in rounds, so that the work goes to those that may be best.

Worlds come in numbered blocks with a seed each. The rounds are fixed, so the threads change nothing.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kiebitz.compute.work import Budget, ordered_map
from kiebitz.estimate import Estimate, mean_of

Blocks = list[np.ndarray]  # what one choice got in each block that it met, from block 0 on


def race(
    measure: Callable[[Sequence[int], int], np.ndarray],
    choices: int,
    rounds: Sequence[int],
    sift: Callable[[list[Blocks], list[int]], Iterable[int]],
    budget: Budget,
) -> list[Blocks]:
    """Each choice's blocks.

    `measure(running, block)` has one entry for each running choice. `rounds` says how many blocks are done after
    each round. Between rounds, `sift(blocks, running)` says which of the running choices go on; the race ends
    when none does, or when the time is up and two blocks are done.
    """
    found: list[Blocks] = [[] for _ in range(choices)]
    running, done = list(range(choices)), 0
    for end in rounds:
        if done:
            running = list(sift(found, running))
        if not running:
            break
        jobs = [(running, block) for block in range(done, end)]
        for entries in ordered_map(lambda job: measure(*job), jobs, budget.threads):
            for choice, entry in zip(running, entries, strict=True):
                found[choice].append(entry)
            done += 1
            budget.report(done / rounds[-1])
            if done > 1 and budget.out_of_time():
                return found
    return found


class StoppingRule(NamedTuple):
    """A game's thresholds for who drops out of a race, and for when it ends early.

    With `negligible`, choices are compared world by world, and one drops out when it is clearly behind the leader or
    clearly within so much of it. Without, it drops out when its own interval lies below the leader's.

    The race may end once the leader's interval is `precision`. Choices that are still level with it are left so once
    that interval is `giving_up` of the precision, or the interval of their difference is `level`.
    """

    negligible: float | None = None
    precision: float = -1.0
    giving_up: float = 0.8
    level: float = -1.0

    def going_on(
        self,
        values: Mapping[int, Estimate],
        lead: Callable[[int, int], Estimate],
        needed: Collection[int] = (),
        rivals: Iterable[float] = (),
    ) -> list[int]:
        """Which of the running choices go on, given their `values` and the `lead` of one over another.

        The `needed` ones never drop out, and no race ends before the leader is told apart from the exact `rivals`.
        """
        leader = max(values, key=lambda choice: values[choice].mean)
        best = values[leader]

        def in_doubt(choice: int) -> bool:
            if self.negligible is None:
                return values[choice].mean + values[choice].ci95 >= best.mean - best.ci95
            gap = lead(leader, choice)
            return gap.mean < gap.ci95 and gap.mean + gap.ci95 > self.negligible

        running = [choice for choice in values if choice == leader or choice in needed or in_doubt(choice)]
        if best.ci95 > self.precision:
            return running
        gaps = [lead(leader, choice) for choice in running if choice != leader]
        settled = all(gap.mean > gap.ci95 or gap.ci95 <= self.level for gap in gaps)
        settled |= best.ci95 <= self.giving_up * self.precision
        return [] if settled and all(abs(best.mean - rival) > best.ci95 for rival in rivals) else running


def growing_rounds(first: int, most: int, later: int | None = None, growth: float = 1.0) -> list[int]:
    """Rounds up to `most` blocks: `first`, and then `later` more or `growth` times those done, whichever is more."""
    rounds = [min(first, most)]
    while rounds[-1] < most:
        rounds.append(min(most, rounds[-1] + max(later or 1, int(growth * rounds[-1]))))
    return rounds


def lead_over(one: np.ndarray, other: np.ndarray, span: float = 0.0) -> Estimate:
    """How much better one choice is than another, on the samples that both have. For `span`, see `mean_of`."""
    shared = min(len(one), len(other))
    return mean_of(one[:shared] - other[:shared], span)
