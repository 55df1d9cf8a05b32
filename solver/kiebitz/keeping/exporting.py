"""The records of many games at once, from a sound file or a damaged one."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kiebitz.compute.stopping import checkpoint
from kiebitz.keeping import rows, salvage
from kiebitz.keeping.database import Database, StorageError
from kiebitz.keeping.listing import listing
from kiebitz.reading.lines import game_of


class Exported(NamedTuple):
    """In a damaged file, `started` may be lost and then empty, and a lost `id` is `game-` and a number."""

    id: str
    game: str
    started: str
    text: str


class Lost(NamedTuple):
    id: str
    name: str | None


@dataclass(frozen=True)
class Export:
    """The `games` that could be read, the oldest first. If there is `damage`, `lost` names the others."""

    games: tuple[Exported, ...]
    lost: tuple[Lost, ...] = ()
    damage: StorageError | None = None


def export(database: Database, ids: Sequence[str], game: str | None, status: str | None) -> Export:
    try:
        with database.reading(thorough=True) as connection:
            chosen = ids or [entry["id"] for entry in listing(connection, game, status, None, 0).games[::-1]]
            found = {row["id"]: row for row in (rows.find(connection, game_id) for game_id in chosen)}
    except StorageError as error:
        if error.code != "damaged":
            raise
        return salvaged(database, error, ids, game, status)
    return Export(tuple(map(_exported, found.values())))


def _exported(row: sqlite3.Row) -> Exported:
    checkpoint()
    return Exported(row["id"], row["game"], row["started"], rows.text_of(row))


def salvaged(
    database: Database,
    damage: StorageError,
    ids: Sequence[str],
    game: str | None = None,
    status: str | None = None,
) -> Export:
    """A game whose status is lost is given whatever `status` is asked for."""
    wanted = dict.fromkeys(map(rows.spelled, ids))
    games, lost = [], []
    for one in salvage.remains(database.content()):
        checkpoint()
        game_id = one.id or f"game-{one.number}"
        if (ids and game_id not in wanted) or (status and one.status not in (None, status)):
            continue
        if (text := one.text()) is None:
            lost += [Lost(game_id, one.name)] * bool(one.id)  # without an id, it may be any stray bytes
        elif game in (None, game_of(text)):
            games.append(Exported(game_id, game_of(text), one.started or "", text))
    named = {one.id for one in games} | {one.id for one in lost}
    return Export(tuple(games), (*lost, *(Lost(one, None) for one in wanted if one not in named)), damage)
