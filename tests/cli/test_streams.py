"""Standard streams that are full, closed or in a code page. Only a real process has them."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kiebitz_cli.streams import report_failure

pytestmark = pytest.mark.skipif(
    not os.path.exists("/dev/full"), reason="it needs a POSIX shell and /dev/full"
)

SCORE = "fipsen score --contract 3 --tricks 3"


def shell(words, rows=None, **environment):
    command = f"'{Path(sys.executable).with_name('kiebitz')}' {words}"
    return subprocess.run(command, shell=True, input=rows, capture_output=True, env=os.environ | environment)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        *((f"{each} >/dev/full", "cannot write the output") for each in (SCORE, f"{SCORE} --csv", "--help")),
        (f"{SCORE} --file - <&-", "no rows"),
    ],
)
def test_a_stream_that_fails_costs_one_line(words, message):
    result = shell(words)
    (line,) = result.stderr.decode().splitlines()
    assert result.returncode == 2 and line.startswith("Error: ") and message in line


def test_redirected_output_is_utf_8_and_needs_no_standard_error():
    rows = "note,contract,tricks\nPlzeň ♠,3,3\n".encode()
    result = shell("fipsen score --file - --csv 2>&-", rows, PYTHONIOENCODING="cp1252")
    assert result.returncode == 0
    assert result.stdout.startswith(b"row,") and "1,Plzeň ♠,3,3,3".encode() in result.stdout


@pytest.mark.parametrize(
    ("system", "code", "quiet"),
    [("linux", errno.EPIPE, True), ("win32", errno.EINVAL, True), ("linux", errno.EINVAL, False)],
)
def test_a_closed_pipe_is_no_error_to_print(monkeypatch, system, code, quiet):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(sys, "stdout", io.StringIO())
        patch.setattr(sys, "stderr", said := io.StringIO())
        report_failure(OSError(code, os.strerror(code)))
    assert (said.getvalue() == "") == quiet
