"""A process of its own for players, which tells who is thinking. Whatever they do in it, the caller lives on.

Both ways the pipes carry pickles: a job in, and out any number of activities and then its answer or its error.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from kiebitz.compute.stopping import checkpoint
from kiebitz.compute.work import Answer, in_this_language
from kiebitz.errors import KiebitzError
from kiebitz.language import tr, tr_later
from kiebitz.play.referee import PlayerFault
from kiebitz.play.watch import Activity, Watch

_POLL_SECONDS = 0.1
_ACTIVITY, _ANSWER, _ERROR, _CLOSED = range(4)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _read_all(pipe: IO[bytes], put: Callable[[Any], None]) -> None:
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            put(pickle.load(pipe))


class PlayerProcess:
    """Runs one job at a time. A player that dies in it, or spends more than `move_time` on a move, is named."""

    def __init__(self, move_time: float | None) -> None:
        self.watch, self._move_time = Watch(), move_time
        self._messages: SimpleQueue[tuple[int, Any]] = SimpleQueue()
        # A fixed hash seed keeps the order of a player's sets the same from run to run.
        settings = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", **os.environ}
        settings["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=settings,
            start_new_session=True,  # Ctrl-C is the caller's business, from the first moment
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        _read_all(self._process.stdout, self._messages.put)
        self._messages.put((_CLOSED, None))

    def run(self, job: Callable[[Watch], Answer]) -> Answer:
        """`job(watch)`, over there. Classes from a script or a notebook can be part of it."""
        import cloudpickle

        assert self._process.stdin is not None
        try:
            parcel = cloudpickle.dumps(in_this_language(job))
        except (pickle.PicklingError, TypeError) as error:
            fault = tr(
                "a player cannot be sent to another process ({cause}); give it by name, or use one thread",
                cause=error,
            )
            raise KiebitzError(fault, code="player_not_sent") from error
        with suppress(OSError):  # if it is dead, the listener says so
            _send(self._process.stdin, parcel)
        while True:
            kind, content = self._next_message()
            if kind == _ANSWER:
                return pickle.loads(content)
            if kind == _ERROR:
                raise pickle.loads(content)
            if kind == _CLOSED:
                raise self._death()
            self.watch.set(content)

    def _next_message(self) -> tuple[int, Any]:
        limit = self._move_time
        while True:
            checkpoint()
            with suppress(Empty):
                return self._messages.get(timeout=min(_POLL_SECONDS, (limit or 1) / 10))
            if (
                self._process.poll() is not None and self._messages.empty()
            ):  # a child of its own may hold the pipe
                return _CLOSED, None
            seconds, activity = self.watch.look(), self.watch.activity
            if activity and activity.is_move and limit and seconds > limit:
                self.close()
                fault = tr_later("{player} took longer than the limit of {limit:g} s {when}")
                raise PlayerFault.of(activity, "player_too_slow", fault, limit=limit)

    def _death(self) -> KiebitzError:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.close()
        status = self._process.returncode
        names = {-number: number.name for number in signal.Signals}
        if status in names:
            cause = tr("signal {name}", name=names[status])
        else:
            cause = tr("exit status {status}", status=status)
        if self.watch.activity is None:
            return KiebitzError(tr("a worker process died with {cause}", cause=cause), code="worker_died")
        fault = tr_later("{player} died with {cause} {when}")
        return PlayerFault.of(self.watch.activity, "player_died", fault, cause=cause)

    def close(self) -> None:
        assert self._process.stdin is not None
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()


class _Telling(Watch):
    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__()
        self._pipe = pipe

    def set(self, activity: Activity | None) -> None:
        _send(self._pipe, (_ACTIVITY, activity))


def _serve() -> None:
    """The other side. It ends when the caller's end of the pipe closes, for whatever reason."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a player prints goes to standard error
    jobs: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        _read_all(incoming, jobs.put)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            reply = _ANSWER, pickle.dumps(pickle.loads(jobs.get())(_Telling(outgoing)))
        except KiebitzError as error:
            reply = _ERROR, pickle.dumps(error)
        except Exception:
            reply = _ERROR, pickle.dumps(RuntimeError(f"in a worker process:\n{traceback.format_exc()}"))
        _send(outgoing, reply)


if __name__ == "__main__":
    _serve()
