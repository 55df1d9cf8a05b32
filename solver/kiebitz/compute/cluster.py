"""Running work on a Dask cluster. The answers come back over the network, so no disk is shared."""

import logging
import random
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from kiebitz import __version__
from kiebitz.compute.work import Answer, Item, in_this_language, subseed
from kiebitz.errors import KiebitzError, quoted
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank
from kiebitz.reading.shell import install_command

_CONNECT_SECONDS = 10
_POLL_SECONDS = 2
_log = logging.getLogger("kiebitz")


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """A client of the scheduler at `address`."""
    if is_blank(address):
        fault = tr("give its address, such as tcp://127.0.0.1:8786")
        raise KiebitzError(fault).within("scheduler", "scheduler")
    try:
        from distributed import Client
    except ImportError:
        raise KiebitzError(
            tr("a scheduler needs Dask; install it with: {command}", command=install_command("cluster")),
            "scheduler",
            code="missing_extra",
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise KiebitzError(
            tr(
                "no Dask scheduler answers at {address}. Start one with `dask scheduler`, and "
                "give the address that it prints, such as tcp://127.0.0.1:8786",
                address=quoted(address),
            ),
            "scheduler",
        ) from None
    with client:
        yield client


class _Installation(NamedTuple):
    kiebitz: str
    numpy: str
    streams: int  # a digest of seeded random numbers, which numpy may change between versions


def _installation() -> _Installation:
    ours, plain = np.random.default_rng(1), random.Random(1)
    drawn = [
        ours.permutation(20),
        ours.permuted(np.tile(np.arange(25), (2, 1)), axis=1),
        ours.random(8),
        ours.integers(1000, size=8),
        ours.choice(20, 8, replace=False),
        ours.choice(4, 8, p=[0.125, 0.125, 0.25, 0.5]),
        np.array([*plain.sample(range(20), 20), plain.choice(range(1000)), plain.random()]),
    ]
    streams = subseed(0, *(str(numbers.tolist()) for numbers in drawn))
    return _Installation(__version__, np.__version__, streams)


def _as_installation(wanted: _Installation, function: Callable[[Item], Answer], item: Item) -> Answer:
    """Runs on a worker, and refuses if its answer could differ from the client's own."""
    here = _installation()
    if here.kiebitz != wanted.kiebitz:
        raise KiebitzError(
            tr(
                "a worker runs Kiebitz {theirs}, but this machine runs {ours}",
                theirs=here.kiebitz,
                ours=wanted.kiebitz,
            )
        )
    if here.streams != wanted.streams:
        raise KiebitzError(
            tr(
                "a worker with numpy {theirs} draws other random numbers than this machine with "
                "numpy {ours}; install the same versions of numpy and Python on both",
                theirs=here.numpy,
                ours=wanted.numpy,
            )
        )
    return function(item)


def cluster_map(
    client: Any, function: Callable[[Item], Answer], items: Iterator[Item]
) -> Generator[Answer, None, None]:
    """Yield `function(item)` for each item, as they finish. Dask gives the items of a lost worker to another."""
    from distributed import KilledWorker, wait

    running: set[Any] = set()
    had_workers, task = True, in_this_language(partial(_as_installation, _installation(), function))
    try:
        while True:
            threads = sum(client.nthreads().values())
            if had_workers and not threads:
                _log.warning(tr("The scheduler has no workers. Waiting for one: `dask worker ADDRESS`."))
            had_workers = threads > 0
            for item in islice(items, max(0, 2 * threads + 1 - len(running))):
                running.add(client.submit(task, item, pure=False))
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
        raise KiebitzError(tr("the same chunk killed several workers; their logs may say why")) from None
    except (Exception, CancelledError) as error:
        cause = f"{type(error).__name__}: {next(iter(str(error).splitlines()), '').rstrip(':')}"
        raise KiebitzError(
            tr(
                "the cluster failed ({cause}). Is the scheduler running, and Kiebitz installed on every worker?",
                cause=cause,
            )
        ) from error
