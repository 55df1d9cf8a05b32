"""The one way to stop a long computation.

Whoever may want to stop it runs it under `stop_when`. The computation calls `checkpoint` between its pieces,
several times a second. `Budget.report` and the maps of `work` and `processes` do so already, and pass the
conditions on to their threads.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Answer = TypeVar("Answer")

_POLL_SECONDS = 0.1
_checks: ContextVar[tuple[Callable[[], None], ...]] = ContextVar("checks", default=())


@contextmanager
def stop_when(check: Callable[[], None]) -> Iterator[None]:
    """Call `check` at every checkpoint of the work inside, on any of its threads. It stops it by raising."""
    token = _checks.set((*_checks.get(), check))
    try:
        yield
    finally:
        _checks.reset(token)


def checkpoint() -> None:
    """End the work here, with an exception, if it is no longer wanted."""
    for check in _checks.get():
        check()


def result_of(future: Future[Answer]) -> Answer:
    """Wait for another thread or process, without becoming deaf to a stop or, on Windows, to Ctrl-C."""
    checkpoint()
    while not future.done() and not wait([future], _POLL_SECONDS).done:
        checkpoint()
    return future.result()
