"""A game as rows of the file. Each function works within its caller's transaction."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from kiebitz.errors import KiebitzError, LimitExceeded, quoted
from kiebitz.games import parse_record
from kiebitz.keeping.database import timestamp
from kiebitz.keeping.listing import IMPORTED, RUNNING
from kiebitz.language import tr
from kiebitz.play.match import Sitting
from kiebitz.reading.lines import MAX_RECORD_BYTES
from kiebitz.records.record import GameRecord
from kiebitz.results import Json

_NAME_LENGTH = 200


class UnknownGame(KiebitzError):
    code = "unknown_game"


@dataclass(frozen=True)
class Kept:
    """A played game in one `state`. `match` knows the hidden cards and the seed; `to_dict` does not."""

    id: str
    game: str
    status: str
    state: int
    match: Sitting[Any] = field(repr=False)

    @property
    def can_take_back(self) -> bool:
        """Not once the deal is over, when all its cards are shown."""
        return self.status == RUNNING and self.match.deal.mover is not None and self.match.may_take_back

    def to_dict(self) -> Json:
        table = {key: value for key, value in self.match.to_dict().items() if key != "moves"}
        facts = {"id": self.id, "game": self.game, "status": self.status, "state": self.state}
        actions = self.match.actions if self.status == RUNNING else []
        return table | facts | {"actions": actions, "can_take_back": self.can_take_back}


def _storable(text: object) -> str:
    """A file's name may hold bytes that are no text."""
    return str(text).encode(errors="replace").decode()


def find(connection: sqlite3.Connection, game_id: str) -> sqlite3.Row:
    row = connection.execute(
        "SELECT g.*, settings, seed, actions, record FROM games g JOIN contents c ON c.game = number WHERE id = ?",
        (_storable(game_id).strip().lower(),),
    ).fetchone()
    if row is None:
        raise UnknownGame(
            tr("there is no game {word}; it may have been deleted", word=quoted(game_id)),
            word=_storable(game_id),
        )
    return row


def insert(
    connection: sqlite3.Connection, record: GameRecord[Any], status: str, name: str | None
) -> tuple[int, str]:
    game_id, now = secrets.token_hex(6), timestamp()
    number = connection.execute(
        "INSERT INTO games (id, game, status, started, updated, name, level, deals, score, state) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, 0, '[]', 0)",
        (game_id, record.game, status, now, now, name and _storable(name)[:_NAME_LENGTH], record.level),
    ).lastrowid
    assert number is not None
    connection.execute("INSERT INTO contents (game) VALUES (?)", (number,))
    return number, game_id


def write(connection: sqlite3.Connection, number: int, kept: Kept, record: GameRecord[Any] | None) -> None:
    connection.execute(
        "UPDATE games SET status = ?, state = ?, updated = ? WHERE number = ?",
        (kept.status, kept.state, timestamp(), number),
    )
    connection.execute("UPDATE contents SET actions = ? WHERE game = ?", (json.dumps(kept.match.log), number))
    if record is not None:
        _write_record(connection, number, record, is_final=kept.status != RUNNING)


def _write_record(
    connection: sqlite3.Connection, number: int, record: GameRecord[Any], *, is_final: bool
) -> None:
    """Each deal that can no longer change now waits for its review."""
    over = [deal.outcome is not None for deal in record.deals]
    result = record.winner and ("won" if record.winner == "me" else "lost")
    connection.execute(
        "UPDATE games SET deals = ?, score = ?, result = ?, digest = ? WHERE number = ?",
        (sum(over), json.dumps(record.totals), result, _digest(record), number),
    )
    connection.execute("UPDATE contents SET record = ? WHERE game = ?", (str(record), number))
    connection.executemany(
        "INSERT OR IGNORE INTO deals (game, deal, of_game) VALUES (?, ?, ?)",
        [(number, deal, record.game) for deal, is_over in enumerate(over, 1) if is_over or is_final],
    )


def _digest(record: GameRecord[Any]) -> str:
    """Of the players and the first deal, which stay the same as a game goes on."""
    first = record.deals[0]
    lines = [*first.opening_lines(), *first.trick_lines(), *first.closing_lines()]
    start = [record.game, dict(record.names), lines]
    return hashlib.blake2b(json.dumps(start).encode(), digest_size=16).hexdigest()


def _covers(record: GameRecord[Any], other: GameRecord[Any]) -> bool:
    """Whether a record has all the deals, finished or not, and all the remarks of another."""
    return (
        len(other.deals) <= len(record.deals)
        and all(deal.continues(old) for deal, old in zip(record.deals, other.deals, strict=False))
        and set(other.comments) <= set(record.comments)
    )


def add(
    connection: sqlite3.Connection, record: GameRecord[Any], name: str | None, export: Callable[[str], str]
) -> tuple[str, bool]:
    """Import a record. Lest a deal count twice, one that continues an imported game takes that game's place."""
    if len(str(record).encode()) > MAX_RECORD_BYTES:
        fault = tr(
            "written out in full, {name} is over the limit of {limit:,} bytes",
            name=quoted(name) if name else tr("the record"),
            limit=MAX_RECORD_BYTES,
        )
        raise LimitExceeded(fault, "record", limit=MAX_RECORD_BYTES)
    alike = "SELECT number, id, status, record FROM games JOIN contents c ON c.game = number WHERE digest = ?"
    for number, game_id, status, text in connection.execute(alike, (_digest(record),)).fetchall():
        kept = parse_record(export(game_id) if status == RUNNING else text)
        continues = _covers(record, kept) and len(str(record)) > len(text)
        if status == IMPORTED and continues:
            unfinished = [(number, n) for n, deal in enumerate(kept.deals, 1) if not deal.outcome]
            connection.executemany("DELETE FROM deals WHERE game = ? AND deal = ?", unfinished)
            connection.execute("UPDATE games SET updated = ? WHERE number = ?", (timestamp(), number))
            _write_record(connection, number, record, is_final=True)
            return game_id, False
        if _covers(kept, record):
            return game_id, False
    number, game_id = insert(connection, record, IMPORTED, name)
    _write_record(connection, number, record, is_final=True)
    return game_id, True
