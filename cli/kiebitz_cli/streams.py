"""The standard streams of a real process, which may be closed, full, or set to a code page."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any

from kiebitz.errors import cause_of
from kiebitz.language import tr

_FAILED = 2


class _Closed(io.RawIOBase):
    """Stands in for a stream that the process was started without, and says so when it is used."""

    def __init__(self, name: str) -> None:
        self.name = name

    def readable(self) -> bool:
        return self.name == "input"

    def writable(self) -> bool:
        return self.name == "output"

    def readinto(self, _buffer: Any) -> int:
        closed = tr("standard input is closed") if self.readable() else tr("standard output is closed")
        raise OSError(errno.EBADF, closed)

    write = readinto


class _Forgiving(io.FileIO):
    """Standard error, where a note that cannot be written must not cost the answer."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data) or 0
        except OSError:
            return len(data)


def prepare_streams() -> None:
    """Output that goes to a file or a pipe is UTF-8, without a byte-order mark, whatever the system prefers."""
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Closed("input")), "utf-8")
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Closed("output")), "utf-8")
    if sys.stderr is None or (not sys.stderr.isatty() and sys.stderr is sys.__stderr__):
        raw = (
            _Forgiving(sys.stderr.fileno(), "w", closefd=False) if sys.stderr else _Forgiving(os.devnull, "w")
        )
        sys.stderr = io.TextIOWrapper(
            io.BufferedWriter(raw), "utf-8", "backslashreplace", line_buffering=True
        )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")


def report_failure(error: OSError) -> int:
    """Say in one line what the system refused, and return the exit status."""
    cause = cause_of(error)
    if error.filename is not None:
        cause = f"{error.filename}: {cause}"
    elif error.errno in (errno.ENOSPC, errno.EFBIG):
        cause = tr("cannot write the output: {cause}", cause=cause)
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError):
        sys.stdout.close()  # or Python would try again as it exits, and complain
    if error.errno != errno.EPIPE:  # whoever closed the pipe has read enough
        print(tr("Error: {message}", message=cause), file=sys.stderr)
    return _FAILED
