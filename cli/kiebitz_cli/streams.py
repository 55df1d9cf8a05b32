"""The standard streams of a real process, which may be closed, full, or set to a code page."""

import errno
import io
import os
import sys
from contextlib import suppress

from kiebitz.errors import cause_of
from kiebitz.language import tr

_FAILED = 2


def prepare_streams() -> None:
    """Output that goes to a file or a pipe is UTF-8, without a byte-order mark, whatever the system prefers."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the process was started without it
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or error.errno == errno.EPIPE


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
    if not _is_closed_pipe(error):  # whoever closed the pipe has read enough
        print(tr("Error: {message}", message=cause), file=sys.stderr)
    return _FAILED
