"""Listening on a port, with uvicorn and the warm-up on background threads."""

import asyncio
import errno
import socket
import threading
import time
from contextlib import ExitStack

import uvicorn

from kiebitz.errors import KiebitzError, cause_of, quoted
from kiebitz.keeping import Games, StorageError
from kiebitz.language import tr
from kiebitz.preparing import QUESTIONS
from kiebitz_web.app import create_app
from kiebitz_web.guards import is_everywhere
from kiebitz_web.jobs import Jobs
from kiebitz_web.reviewing import Reviewer
from kiebitz_web.settings import Settings

_GIVE_WAY_SECONDS = 60.0  # in all, since no deadline holds until the warm-up is over


def warm_up(jobs: Jobs) -> None:
    """numba compiles one kernel at a time, so between two questions the requests go first."""
    patience = _GIVE_WAY_SECONDS
    for ask in QUESTIONS:
        ask()
        while jobs.running and patience > 0:
            time.sleep(0.1)
            patience -= 0.1


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
        # asyncio sets TCP_NODELAY only on sockets that name their protocol. Without it a reply waits 40 ms.
        return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())
    except UnicodeError:
        raise KiebitzError(tr("{host} is not a host name or address", host=quoted(host)), "host") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise KiebitzError(
                tr(
                    "port {port} is in use, perhaps by another kiebitz serve; stop that, or take a free port",
                    port=port,
                ),
                "port",
                code="port_in_use",
                options={"port": 0},
            ) from None
        raise KiebitzError(
            tr(
                "cannot listen on {host}, port {port}: {cause}",
                host=quoted(host),
                port=port,
                cause=cause_of(error),
            ),
            "host",
        ) from None


class Server:
    """It listens from the moment it is made, and answers from `start` on. Port 0 takes any free port.

    `trouble` is why it does not review the kept games, such as another server that does. The questions work
    without them, and each request for a game meets the file as it then is.
    """

    def __init__(self, settings: Settings, port: int = 0, games: Games | None = None) -> None:
        self._socket = _listen(settings.host, port)
        self.jobs, self.games = Jobs(settings.limits), games or Games()
        self.trouble: StorageError | None = None
        self._held = ExitStack()
        host = "localhost" if is_everywhere(settings.host) else settings.host
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self._socket.getsockname()[1]}"
        app = create_app(settings, self.jobs, self.games)
        self._uvicorn = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def _serve(self) -> None:
        """Windows's default loop closes the listener when a client resets during accept (cpython 93821)."""
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._uvicorn.serve([self._socket]))

    def start(self, *, warm: bool = True, review: bool = True) -> None:
        if warm:
            self.jobs.warming.set()
            threading.Thread(target=self._warm_up, daemon=True).start()
        if review:
            self._start_reviewing()
        self._thread.start()

    def _start_reviewing(self) -> None:
        try:
            self._held.enter_context(self.games.serving())
        except StorageError as error:
            self.trouble = error
            return
        reviewer = Reviewer(self.games, self.jobs)
        reviewer.start()
        self._held.callback(reviewer.stop)

    def _warm_up(self) -> None:
        try:
            warm_up(self.jobs)
        finally:
            self.jobs.warming.clear()

    def wait(self) -> None:
        """Block while it runs, in short waits, which Ctrl-C interrupts on every system."""
        while self._thread.is_alive():
            self._thread.join(0.5)

    def stop(self) -> None:
        self._uvicorn.should_exit = True
        self.wait()
        self._held.close()
        self.jobs.reviews.stop_all()
