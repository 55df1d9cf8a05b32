"""Running work on all cores when it is mostly Python, which threads cannot share."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future

from kiebitz.compute.work import Answer, Item, all_cores
from kiebitz.errors import KiebitzError


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def process_map(
    function: Callable[[Item], Answer], items: Iterable[Item], workers: int | None = None
) -> Generator[Answer, None, None]:
    """Like `ordered_map`, on processes. Close the generator (`contextlib.closing`) to end them at once.

    loky starts the workers, so scripts need no `__main__` guard, and classes from a notebook can be sent.
    """
    workers = workers or all_cores()
    if workers == 1:
        yield from map(function, items)
        return
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(os.getpid(),), env={"OPENBLAS_NUM_THREADS": "1"}
    )
    running: deque[Future[Answer]] = deque()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) >= 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor as error:
        raise KiebitzError(f"a worker process died: {str(error).splitlines()[0]}") from error
    finally:
        pool.shutdown(kill_workers=bool(running))
