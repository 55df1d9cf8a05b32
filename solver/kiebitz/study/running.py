"""Filling a study's folder with deals, on this machine or on a cluster."""

from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from kiebitz.compute.processes import process_map
from kiebitz.compute.work import Budget, all_cores
from kiebitz.errors import KiebitzError
from kiebitz.study.chunks import play_chunk, play_tables
from kiebitz.study.cluster import connected, play_on_cluster
from kiebitz.study.folder import Folder
from kiebitz.study.settings import Settings

_CHECKED_DEALS = 8


def _check_players(folder: Folder, held: list[range]) -> None:
    """Play a few stored deals again: a release whose players differ must not add to the study.

    In a new study this merely compiles the kernels, once and before the workers start.
    """
    sample = held[0][:_CHECKED_DEALS] if held else range(1)
    fresh = play_tables(folder.settings, sample)["deals"]
    if held and not fresh.equals(folder.read("deals", held[:1]).slice(0, len(sample))):
        raise KiebitzError(
            f"this version of Kiebitz plays the deals in {str(folder.path)!r} differently, so it cannot add to "
            "them. Use the version that its manifest names, or choose another folder"
        )


def fill(path: Path, settings: Settings, deals: int, budget: Budget, scheduler: str | None) -> None:
    """Play whichever of the first `deals` deals the folder lacks."""
    with ExitStack() as stack:
        client = None if scheduler is None else stack.enter_context(connected(scheduler))
        folder = stack.enter_context(Folder.claim(path, settings))
        held = folder.chunks()
        done = sum(len(chunk[: max(0, deals - chunk.start)]) for chunk in held)
        if done == deals:
            return
        _check_players(folder, held)
        folder.drop_unfinished(deals)
        budget.report(done / deals)
        if client is None:
            workers = min(budget.threads or all_cores(), sum(1 for _ in folder.missing(deals)))
            played = process_map(partial(play_chunk, settings), folder.missing(deals), workers)
        else:
            played = play_on_cluster(client, settings, folder.missing(deals))
        for chunk, files in stack.enter_context(closing(played)):
            folder.write(chunk, files)
            done += len(chunk)
            budget.report(done / deals)
