"""Reviewing the kept games in the background, deal by deal, on one thread that gives way to requests."""

import logging
import threading
from concurrent.futures import CancelledError

from kiebitz.compute.stopping import stop_when
from kiebitz.keeping import Games, StorageError
from kiebitz_web.jobs import Jobs

_LOOK_SECONDS = 2.0  # between two looks for work, which the command line may have brought too
_RETRY_SECONDS = 60.0
_GIVE_WAY_SECONDS = 0.1


class Reviewer:
    def __init__(self, games: Games, jobs: Jobs) -> None:
        self._games, self._jobs = games, jobs
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def _give_way(self) -> None:
        """It only slows down: a request may be waiting for something that the review holds."""
        if self._stopping.wait(_GIVE_WAY_SECONDS if self._jobs.running else 0):
            raise CancelledError

    def _review_one(self) -> float:
        """Returns how long to wait before the next."""
        try:
            is_free = not (self._jobs.warming.is_set() or self._jobs.reviews.busy)
            with stop_when(self._give_way):
                busy = is_free and self._games.review_next(threads=1)
        except CancelledError:
            return 0
        except StorageError as error:
            logging.getLogger(__name__).warning("Reviews are waiting: %s", error)
            return _RETRY_SECONDS
        except Exception:  # a fault of ours must not end the reviews of a server that runs for days
            logging.getLogger(__name__).exception("A review failed")
            return _RETRY_SECONDS
        return 0 if busy else _LOOK_SECONDS

    def _run(self) -> None:
        while not self._stopping.wait(self._review_one()):
            pass
