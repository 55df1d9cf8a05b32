"""How much work an answer may take, and running that work on threads.

Kernels release the GIL, so threads use all cores. Work is cut into short pieces whose results do not depend
on the thread that ran them; between pieces it can be stopped.
"""

import hashlib
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field, replace
from functools import partial
from time import monotonic
from typing import TypedDict, TypeVar

from kiebitz.compute.cores import all_cores
from kiebitz.compute.stopping import checkpoint, result_of, stop_when
from kiebitz.errors import blaming
from kiebitz.language import current, speaking
from kiebitz.reading.fields import parse_int, parse_positive

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Progress = Callable[[float], None]

DEFAULT_SEED = 0
MAX_SEED = 2**63 - 1
MAX_SAMPLES = 1_000_000
MAX_SECONDS = 86_400
MAX_THREADS = 256

_in_worker = ContextVar("in_worker", default=False)


class BudgetOptions(TypedDict, total=False):
    """The keyword arguments that every sampling call takes; see `Budget`."""

    samples: int | None
    time: float | None
    seed: int
    threads: int | None
    progress: Progress | None


@dataclass(frozen=True)
class Budget:
    """Validated `BudgetOptions`. The clock starts when it is made, and is read only if `time` is given.

    `progress` is called now and then with the share done, from 0 to 1. An exception that it raises ends the
    work and reaches the caller.
    """

    samples: int | None = None
    time: float | None = None
    seed: int = DEFAULT_SEED
    threads: int | None = None
    progress: Progress | None = None
    started: float = field(default_factory=monotonic, compare=False)

    def __post_init__(self) -> None:
        ranges = {"samples": (1, MAX_SAMPLES), "seed": (0, MAX_SEED), "threads": (1, MAX_THREADS)}
        for name, (low, high) in ranges.items():
            if getattr(self, name) is not None or name == "seed":
                with blaming(name):
                    object.__setattr__(self, name, parse_int(getattr(self, name), low, high))
        if self.time is not None:
            with blaming("time"):
                object.__setattr__(self, "time", parse_positive(self.time, MAX_SECONDS, "seconds"))

    def time_used(self) -> float:
        """The share of `time` that has passed; always 0 without a time limit."""
        return 0.0 if self.time is None else (monotonic() - self.started) / self.time

    def out_of_time(self) -> bool:
        return self.time_used() >= 1

    def report(self, done: float) -> None:
        """Pass on the share done. Call it between pieces of work: it is a `checkpoint`."""
        checkpoint()
        if self.progress is not None:
            self.progress(min(1.0, max(done, self.time_used())))

    def part(self, start: float, end: float) -> "Budget":
        """The same budget, for a step whose progress runs from `start` to `end` of the whole."""
        return replace(self, progress=lambda done: self.report(start + (end - start) * done))


def subseed(seed: int, *labels: int | str) -> int:
    """An independent seed for one labelled piece of a seeded job."""
    text = " ".join(map(str, (seed, *labels)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 2


def _spoken(language: str, function: Callable[[Item], Answer], item: Item) -> Answer:
    with speaking(language):
        return function(item)


def in_this_language(function: Callable[[Item], Answer]) -> Callable[[Item], Answer]:
    """For a function that is sent to another process, which knows nothing of the language spoken here."""
    return partial(_spoken, current(), function)


def ordered_map(
    function: Callable[[Item], Answer], items: Iterable[Item], threads: int | None = None
) -> Generator[Answer, None, None]:
    """Yield `function(item)` for each item, in order, computed a little ahead on `threads` (default: all).

    Leaving the loop early abandons the rest. Inside another map's worker it starts no more threads.
    """
    threads = threads or all_cores()
    if threads == 1 or _in_worker.get() or (isinstance(items, Sequence) and len(items) < 2):
        for item in items:
            checkpoint()
            yield function(item)
        return
    abandoned = threading.Event()

    def still_wanted() -> None:
        if abandoned.is_set():
            raise CancelledError

    def work(item: Item) -> Answer:
        _in_worker.set(True)
        with stop_when(still_wanted):
            checkpoint()
            return function(item)

    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Answer]] = deque()
    try:
        for item in items:
            running.append(pool.submit(copy_context().run, work, item))
            if len(running) >= 4 * threads:
                yield result_of(running.popleft())
        while running:
            yield result_of(running.popleft())
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


def map_all(function: Callable[[Item], Answer], items: Sequence[Item], budget: Budget) -> list[Answer]:
    """`function(item)` for every item, on the budget's threads, with its progress reports."""
    answers = []
    for answer in ordered_map(function, items, budget.threads):
        answers.append(answer)
        budget.report(len(answers) / len(items))
    return answers
