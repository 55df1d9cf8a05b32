"""One page of the list of kept games."""

import json
import sqlite3
from dataclasses import dataclass
from typing import TypedDict

from kiebitz.errors import blaming
from kiebitz.games import GAMES
from kiebitz.language import tr, trn
from kiebitz.reading.fields import is_blank, parse_choice, parse_int
from kiebitz.results import Json, Key, Result, rounded

RUNNING, FINISHED, IMPORTED = STATUSES = ("running", "finished", "imported")
COLUMNS = ("id", "game", "status", "started", "updated", "name", "level", "deals", "score", "result")
MOST = 10**9
_CHOSEN = "FROM games WHERE (:game IS NULL OR game = :game) AND (:status IS NULL OR status = :status)"


class Entry(TypedDict):
    id: str
    game: str
    status: str
    started: str
    updated: str
    name: str | None
    level: str | None
    deals: int
    score: list[int]
    result: str | None
    reviewed: int
    loss: float | None


@dataclass(frozen=True)
class Listing(Result):
    """Some of the `total` games that were asked for, the last changed first.

    `reviewed` counts a game's judged deals, and `loss` is what the person's decisions lost in one, on average.
    """

    total: int
    games: tuple[Json, ...]

    KEYS = ("summary", "total", Key("games", list[Entry]))

    @property
    def summary(self) -> str:
        if not self.total:
            return tr("No such game is kept.")
        if len(self.games) == self.total:
            return trn("{n:,} kept game.", "{n:,} kept games.", self.total)
        return trn(
            "{shown:,} of {n:,} kept game.",
            "{shown:,} of {n:,} kept games.",
            self.total,
            shown=len(self.games),
        )

    def _table(self) -> tuple[Json, ...]:
        return self.games


def listing(
    connection: sqlite3.Connection, game: object, status: object, limit: object, offset: object
) -> Listing:
    asked: Json = {}
    for name, value, choices in (("game", game, GAMES), ("status", status, STATUSES)):
        with blaming(name):
            asked[name] = None if is_blank(value) else parse_choice(value, choices)
    with blaming("limit"):
        asked["limit"] = MOST if limit is None else parse_int(limit, 1, MOST)
    with blaming("offset"):
        asked["offset"] = parse_int(offset, 0, MOST)
    games = []
    page = f"SELECT * {_CHOSEN} ORDER BY updated DESC, number DESC LIMIT :limit OFFSET :offset"
    for row in connection.execute(page, asked).fetchall():
        reviewed, loss = connection.execute(
            "SELECT COUNT(*) FILTER (WHERE engine != ''), AVG(loss) FROM deals WHERE game = ?",
            (row["number"],),
        ).fetchone()
        entry = {name: row[name] for name in COLUMNS} | {"score": json.loads(row["score"])}
        games.append(entry | {"reviewed": min(reviewed, row["deals"]), "loss": loss and rounded(loss)})
    return Listing(connection.execute(f"SELECT COUNT(*) {_CHOSEN}", asked).fetchone()[0], tuple(games))
