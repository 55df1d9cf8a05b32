"""Comparing choices on the same sampled worlds, in rounds, so that the work goes to those that may be best.

Worlds come in numbered blocks with a seed each. The rounds are fixed, so the threads change nothing.
"""

from collections.abc import Callable, Iterable, Sequence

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
