"""Playing chunks on a Dask cluster. The rows come back over the network, so no disk is shared."""

import logging
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from kiebitz import __version__
from kiebitz.errors import KiebitzError, quoted
from kiebitz.reading.fields import is_blank
from kiebitz.study.chunks import Played, play_chunk
from kiebitz.study.settings import Settings

_CONNECT_SECONDS = 10
_POLL_SECONDS = 2
_log = logging.getLogger("kiebitz")


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """A client of the scheduler at `address`."""
    if is_blank(address):
        raise KiebitzError("scheduler: give its address, such as tcp://127.0.0.1:8786", "scheduler")
    try:
        from distributed import Client
    except ImportError:
        raise KiebitzError("a scheduler needs Dask: pip install 'kiebitz[cluster]'", "scheduler") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise KiebitzError(
            f"no Dask scheduler answers at {quoted(address)}. Start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://127.0.0.1:8786",
            "scheduler",
        ) from None
    with client:
        yield client


def _play_as_version(version: str, settings: Settings, chunk: range) -> Played:
    if version != __version__:
        raise KiebitzError(f"a worker runs Kiebitz {__version__}, but this machine runs {version}")
    return play_chunk(settings, chunk)


def play_on_cluster(
    client: Any, settings: Settings, chunks: Iterator[range]
) -> Generator[Played, None, None]:
    """Yield the chunks as they finish. Dask gives those of a lost worker to another."""
    from distributed import KilledWorker, wait

    running: set[Any] = set()
    had_workers = True
    try:
        while True:
            threads = sum(client.nthreads().values())
            if had_workers and not threads:
                _log.warning("The scheduler has no workers. Waiting for one: `dask worker ADDRESS`.")
            had_workers = threads > 0
            for chunk in islice(chunks, max(0, 2 * threads + 1 - len(running))):
                running.add(client.submit(_play_as_version, __version__, settings, chunk, pure=False))
            if not running:
                return
            with client.as_current(), suppress(TimeoutError):
                wait(running, timeout=_POLL_SECONDS, return_when="FIRST_COMPLETED")
            for future in [future for future in running if future.done()]:
                running.remove(future)
                yield future.result()
    except KiebitzError:
        raise
    except KilledWorker:
        raise KiebitzError("the same chunk killed several workers; their logs may say why") from None
    except (Exception, CancelledError) as error:
        cause = f"{type(error).__name__}: {next(iter(str(error).splitlines()), '').rstrip(':')}"
        raise KiebitzError(
            f"the cluster failed ({cause}). Is the scheduler running, and Kiebitz installed on every worker?"
        ) from error
