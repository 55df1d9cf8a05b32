"""Which player is thinking just now, so that one that hangs or dies can be named."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

NOTE_SECONDS = 10.0
_log = logging.getLogger("kiebitz")


class Thought(NamedTuple):
    """A player at work on a move, or being set up. `seed` is the deal's, and None before the first."""

    player: str
    seed: int | None
    is_move: bool

    @property
    def place(self) -> str:
        work = "on a move" if self.is_move else "while being set up"
        return work if self.seed is None else f"{work} in the deal with seed {self.seed}"


class Watch:
    """One thread writes `thought`, and another may `look` at it."""

    def __init__(self) -> None:
        self._state: tuple[Thought | None, float] = None, 0.0
        self._noted: object = None

    @property
    def thought(self) -> Thought | None:
        return self._state[0]

    def set(self, thought: Thought | None) -> None:
        self._state = thought, monotonic()

    def look(self) -> float:
        """For how many seconds the present thought has lasted. A long one is noted in the log, once."""
        thought, since = state = self._state
        seconds = monotonic() - since if thought else 0.0
        if thought and seconds >= NOTE_SECONDS and state is not self._noted:
            self._noted = state
            _log.warning(
                "%s has spent %g seconds %s. Still waiting.", thought.player, NOTE_SECONDS, thought.place
            )
        return seconds

    def note_interruption(self) -> None:
        if thought := self.thought:
            _log.warning("%s was interrupted %s.", thought.player, thought.place)

    @contextmanager
    def looked_after(self) -> Iterator[None]:
        """Have another thread `look` now and then, while this one runs the players."""
        finished = threading.Event()

        def keep_looking() -> None:
            while not finished.wait(NOTE_SECONDS / 20):
                self.look()

        threading.Thread(target=keep_looking, daemon=True).start()
        try:
            yield
        finally:
            finished.set()
