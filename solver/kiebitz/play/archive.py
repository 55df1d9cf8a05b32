"""Games between computer players as a folder of records, for `review` and `leaks`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from kiebitz.errors import KiebitzError, cause_of
from kiebitz.language import tr
from kiebitz.play.arena import replayed
from kiebitz.play.referee import Referee
from kiebitz.reading.lines import MAX_NAME


class Entry(NamedTuple):
    """A game from the side of `player`, who had `seat`."""

    seed: int
    moves: str
    seat: int
    player: str
    others: str


def file_name(player: str) -> str:
    """A player's name, fit for a file on any system."""
    return re.sub(r"\W+", "-", player).strip("-")[-MAX_NAME:] or "player"


def prepare(folder: str | os.PathLike[str], *, fresh: bool = False) -> Path:
    """The folder, made if need be. Call it before long work. A `fresh` one must hold no records yet."""
    path = Path(folder)
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KiebitzError(
            tr("cannot use {folder!r} as a folder: {cause}", folder=str(path), cause=cause_of(error)),
            "records",
        ) from None
    if not os.access(path, os.W_OK):
        raise KiebitzError(tr("cannot write to {folder!r}", folder=str(path)), "records")
    if fresh and any(path.rglob("*.txt")):
        fault = tr(
            "{folder!r} already holds text files, which would mix with these games; choose another folder",
            folder=str(path),
        )
        raise KiebitzError(fault, "records", code="other_file")
    return path


def save_records(referee: Referee, entries: Iterable[Entry], folder: str | os.PathLike[str]) -> None:
    """A numbered file for each game, with all cards. No file of another game is replaced."""
    path = prepare(folder)
    for number, (seed, moves, seat, player, others) in enumerate(entries, 1):
        record = referee.record(replayed(referee, seed, moves), seat, player[-MAX_NAME:], others[-MAX_NAME:])
        record.save(path / f"{number:06}-{file_name(others)}.txt")
