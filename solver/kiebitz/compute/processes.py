"""Running work on all cores when it is mostly Python, which threads cannot share."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any

from kiebitz.compute.clock import CLOCK
from kiebitz.compute.cores import all_cores
from kiebitz.compute.stopping import result_of
from kiebitz.compute.work import Answer, Item, in_this_language, ordered_map
from kiebitz.errors import KiebitzError
from kiebitz.language import tr


def _start_worker(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and never outlive it: on every system, its death closes its end of a pipe."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _timing_compilation(function: Callable[[Item], Answer], item: Item) -> tuple[Answer, float]:
    before = CLOCK.paused()
    return function(item), CLOCK.paused() - before


def process_map(
    function: Callable[[Item], Answer], items: Iterable[Item], workers: int | None = None
) -> Generator[Answer, None, None]:
    """Like `ordered_map`, on processes. Close the generator (`contextlib.closing`) to end them at once.

    loky starts the workers, so scripts need no `__main__` guard, and classes from a notebook can be sent.
    """
    workers = workers or all_cores()
    if workers == 1:
        yield from ordered_map(function, items, 1)
        return
    from loky import ProcessPoolExecutor

    lifeline, held = Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(lifeline,), env={"OPENBLAS_NUM_THREADS": "1"}
    )
    running: deque[Future[tuple[Answer, float]]] = deque()

    def next_answer() -> Answer:
        answer, compiling = result_of(running[0])
        running.popleft()
        CLOCK.discount(compiling / workers)
        return answer

    with lifeline, held:
        try:
            for item in items:
                running.append(pool.submit(_timing_compilation, in_this_language(function), item))
                if len(running) >= 2 * workers:
                    yield next_answer()
            while running:
                yield next_answer()
        except BrokenExecutor as error:
            cause = str(error).splitlines()[0]
            raise KiebitzError(
                tr("a worker process died: {cause}", cause=cause), code="worker_died"
            ) from error
        finally:
            pool.shutdown(kill_workers=bool(running))
