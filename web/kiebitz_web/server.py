"""Listening on a port, with uvicorn and the warm-up on background threads."""

import errno
import socket
import threading

import uvicorn

from kiebitz.errors import KiebitzError, quoted
from kiebitz_web.app import create_app
from kiebitz_web.guards import is_everywhere
from kiebitz_web.jobs import Jobs
from kiebitz_web.settings import Settings
from kiebitz_web.warming import warm_up


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except UnicodeError:
        raise KiebitzError(f"{quoted(host)} is not a host name or address", "host") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise KiebitzError(
                f"port {port} is in use, perhaps by another kiebitz serve; stop that, "
                "or choose a port with --port (0 takes any free one)",
                "port",
            ) from None
        raise KiebitzError(
            f"cannot listen on {quoted(host)}, port {port}: {error.strerror}", "host"
        ) from None


class Server:
    """It listens from the moment it is made, and answers from `start` on. Port 0 takes any free port."""

    def __init__(self, settings: Settings, port: int = 0) -> None:
        self._socket = _listen(settings.host, port)
        self.jobs = Jobs(settings.limits)
        host = "localhost" if is_everywhere(settings.host) else settings.host
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self._socket.getsockname()[1]}"
        app = create_app(settings, self.jobs)
        self._uvicorn = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))
        self._thread = threading.Thread(target=self._uvicorn.run, args=([self._socket],), daemon=True)

    def start(self, *, warm: bool = True) -> None:
        if warm:
            self.jobs.warming.set()
            threading.Thread(target=self._warm_up, daemon=True).start()
        self._thread.start()

    def _warm_up(self) -> None:
        try:
            warm_up()
        finally:
            self.jobs.warming.clear()

    def wait(self) -> None:
        """Block while it runs, in short waits, which Ctrl-C interrupts on every system."""
        while self._thread.is_alive():
            self._thread.join(0.5)

    def stop(self) -> None:
        self._uvicorn.should_exit = True
        self.wait()
