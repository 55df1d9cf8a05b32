"""Running the library's work off the event loop: each request on a thread of its own, for as long as it is wanted."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request

from kiebitz.compute.clock import CLOCK
from kiebitz.compute.stopping import stop_when
from kiebitz.errors import LimitExceeded
from kiebitz.language import tr
from kiebitz_web.replies import Refused
from kiebitz_web.review_jobs import ReviewJobs
from kiebitz_web.settings import Limits

Answer = TypeVar("Answer")


class Jobs:
    """`warming` is set while kernels load at start. Neither that nor compiling counts against the deadline."""

    def __init__(self, limits: Limits) -> None:
        self.warming = threading.Event()
        self.reviews = ReviewJobs()
        self._limits = limits
        self._pool = ThreadPoolExecutor(limits.running)
        self._running: set[Future[Any]] = set()

    @property
    def running(self) -> int:
        return len(self._running)

    def _watchdog(self, abandoned: threading.Event, timed: bool) -> Callable[[], None]:
        """A check that ends the work by raising."""
        started = CLOCK.now()

        def check() -> None:
            nonlocal started
            if abandoned.is_set():
                raise CancelledError
            if self.warming.is_set() or not timed:
                started = CLOCK.now()
            elif CLOCK.now() - started > self._limits.deadline:
                raise LimitExceeded(
                    tr(
                        "the work was stopped at this server's limit of {limit:g} seconds",
                        limit=self._limits.deadline,
                    ),
                    code="deadline",
                    limit=self._limits.deadline,
                )

        return check

    async def run(self, request: Request, work: Callable[[], Answer], timed: bool = True) -> Answer:
        """The work's answer. Call it once the body is read: all that can still arrive is the client's leaving."""
        if self.running >= self._limits.running:
            message = tr(
                "{count} requests are being worked on, which is the limit; try again", count=self.running
            )
            raise Refused(429, message, "too_many_requests")
        abandoned = threading.Event()

        def watched() -> Answer:
            with stop_when(self._watchdog(abandoned, timed)):
                return work()

        future = self._pool.submit(copy_context().run, watched)  # in the request's language
        self._running.add(future)
        future.add_done_callback(self._running.discard)
        answer = asyncio.wrap_future(future)
        leaving: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([answer, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise ClientDisconnect
            return answer.result()
        finally:
            abandoned.set()
            answer.cancel()
            leaving.cancel()
