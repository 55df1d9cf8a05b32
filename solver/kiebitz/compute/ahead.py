"""Compiling on a second core. numba compiles one kernel at a time, so that takes a second process."""

import atexit
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from kiebitz.compute.clock import CLOCK
from kiebitz.compute.cores import all_cores
from kiebitz.compute.stopping import checkpoint

_PROGRAM = "kiebitz.preparing"
_POLL_SECONDS = 0.1
_PATIENCE_SECONDS = 120


class Ahead:
    """Kernels that a question needs last. The `question` in `kiebitz.preparing` caches them, those of `source` too.

    Whatever goes wrong there costs only time: this process then compiles them as usual.
    """

    def __init__(self, question: str, source: Path) -> None:
        self._question, self._source = question, source
        self._lock = threading.Lock()
        self._settled = False
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, threads: int | None) -> None:
        """Begin, unless the kernels are cached or only one core may be used."""
        from kiebitz.compute.caching import awaits_compiling  # it loads numba

        with self._lock:
            if self._settled or threads == 1:
                return
            self._settled = True
            if all_cores() > 1 and awaits_compiling(self._source):
                with suppress(OSError):
                    self._process = subprocess.Popen(
                        [sys.executable, "-P", "-m", _PROGRAM, self._question],
                        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                        stdin=subprocess.DEVNULL,
                        stdout=subprocess.DEVNULL,
                        stderr=subprocess.DEVNULL,
                    )
                    atexit.register(self._end)

    def wait(self) -> None:
        """Call this before the kernels are first used."""
        if (process := self._process) is None or process.poll() is not None:
            return
        CLOCK.pause()
        try:
            for _ in range(round(_PATIENCE_SECONDS / _POLL_SECONDS)):
                checkpoint()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
                    return
            self._end()
        finally:
            CLOCK.resume()

    def _end(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
