"""Which player is thinking just now, so that one that hangs or dies can be named."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from time import monotonic
from typing import NamedTuple

from kiebitz.language import tr, tr_later

NOTE_SECONDS = 10.0
SLOW_SETUP_SECONDS = 0.1
_log = logging.getLogger("kiebitz")


class Activity(NamedTuple):
    """A player at work on a move, or being set up. `seed` is the deal's, and None before the first."""

    player: str
    seed: int | None
    is_move: bool

    @property
    def when(self) -> str:
        if self.seed is None:
            return tr("on a move") if self.is_move else tr("while being set up")
        if self.is_move:
            return tr("on a move in the deal with seed {seed}", seed=self.seed)
        return tr("while being set up in the deal with seed {seed}", seed=self.seed)


def note_slow_setups(setups: Iterable[tuple[str, float]], noted: set[str]) -> None:
    """Name each player that took long to be set up every time in one process, unless it is `noted` already."""
    times = defaultdict(list)
    for player, seconds in setups:
        times[player].append(seconds)
    for player, own in times.items():
        if len(own) > 1 and min(own) >= SLOW_SETUP_SECONDS and player not in noted:
            noted.add(player)
            note = tr_later(
                "{player} takes {seconds:.1f} s to be set up, for every deal anew, and its time for a move leaves "
                "that out. Load a model once: at the top of its file, or in a function under functools.cache."
            )
            _log.warning(tr(note, player=player, seconds=sum(own) / len(own)))


class Watch:
    """One thread writes `activity`, and another may `look` at it."""

    def __init__(self) -> None:
        self._state: tuple[Activity | None, float] = None, 0.0
        self._noted: object = None

    @property
    def activity(self) -> Activity | None:
        return self._state[0]

    def set(self, activity: Activity | None) -> None:
        self._state = activity, monotonic()

    def look(self) -> float:
        """For how many seconds the present activity has lasted. A long one is noted in the log, once."""
        activity, since = state = self._state
        seconds = monotonic() - since if activity else 0.0
        if activity and seconds >= NOTE_SECONDS and state is not self._noted:
            self._noted = state
            note = tr_later("{player} has spent {seconds:g} seconds {when}. Still waiting.")
            _log.warning(tr(note, player=activity.player, seconds=NOTE_SECONDS, when=activity.when))
        return seconds

    def note_interruption(self) -> None:
        if activity := self.activity:
            _log.warning(tr("{player} was interrupted {when}.", player=activity.player, when=activity.when))

    @contextmanager
    def looked_after(self) -> Iterator[None]:
        """Have another thread `look` now and then, while this one runs the players."""
        finished = threading.Event()

        def keep_looking() -> None:
            while not finished.wait(NOTE_SECONDS / 20):
                self.look()

        threading.Thread(target=copy_context().run, args=(keep_looking,), daemon=True).start()
        try:
            yield
        finally:
            finished.set()
