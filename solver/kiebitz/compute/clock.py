"""A clock that stands still while kernels compile, for telling how fast the work itself goes."""

import threading
from time import monotonic


class WorkingClock:
    """Pauses nest, and may come from any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._depth = 0
        self._since = 0.0
        self._paused = 0.0

    def pause(self) -> None:
        with self._lock:
            if not self._depth:
                self._since = monotonic()
            self._depth += 1

    def resume(self) -> None:
        with self._lock:
            self._depth -= 1
            if not self._depth:
                self._paused += monotonic() - self._since

    def discount(self, seconds: float) -> None:
        """Leave out time that another process spent compiling."""
        with self._lock:
            self._paused += seconds

    def paused(self) -> float:
        """The seconds left out so far."""
        with self._lock:
            return self._paused + (monotonic() - self._since if self._depth else 0.0)

    def now(self) -> float:
        return monotonic() - self.paused()


CLOCK = WorkingClock()
