"""The one rule for "the same game": a record stands in for another only if it holds every fact of it.

Where two records share a deal and neither holds the other, both are kept, and the user is told.
"""

import sqlite3
from dataclasses import dataclass
from itertools import chain
from typing import Any

from kiebitz.errors import IllegalMove, LimitExceeded, quoted
from kiebitz.keeping import likeness, rows
from kiebitz.keeping.listing import IMPORTED, RUNNING
from kiebitz.keeping.values import timestamp
from kiebitz.language import Sentence, say, tr
from kiebitz.reading.lines import MAX_RECORD_BYTES
from kiebitz.records.record import GameRecord
from kiebitz.results import Json, listed


@dataclass(frozen=True)
class Added:
    """What became of a record. The `outcome` is `new`, `known`, `updated` or `replaced`.

    A known one was kept already, and an updated one has taken the place of a record that it holds whole. `alike`
    names other kept games that may be the same one.
    """

    id: str
    outcome: str
    alike: tuple[str, ...] = ()

    @property
    def new(self) -> bool:
        return self.outcome == "new"

    @property
    def note(self) -> Sentence | None:
        if not self.alike:
            return None
        return say(
            "kept_beside_alike",
            "The game {id} has a deal in common with {others}, but it is not certain that they are one game, so "
            "nothing was replaced. A deal that is the same in both counts once.",
            id=self.id,
            others=listed(self.alike),
        )

    def to_dict(self) -> Json:
        told = {"outcome": self.outcome, "alike": list(self.alike), "note": self.note}
        return {"id": self.id, "new": self.new} | told


def stands_for(record: GameRecord[Any], other: GameRecord[Any]) -> bool:
    """Bare results fit many games by chance, so they are the same game only as the start of a like sheet."""
    bare = likeness.deals_without_cards(other)
    by_chance = bare == len(other.deals) and (
        likeness.deals_without_cards(record) < bare or record.names != other.names
    )
    return record.holds(other) and not by_chance


def held_by(connection: sqlite3.Connection, record: GameRecord[Any]) -> list[sqlite3.Row]:
    """The imported games whose place the record can take, the oldest first."""
    found = (rows.find(connection, game_id) for game_id in likeness.shorter(connection, record))
    return [row for row in found if row["status"] == IMPORTED and stands_for(record, rows.all_facts(row))]


def add(connection: sqlite3.Connection, record: GameRecord[Any], name: str | None) -> Added:
    _check_size(record, name)
    shorter, alike = likeness.shorter(connection, record), likeness.alike(connection, record)
    # A running game is marked only at the end of each deal, so it may be ahead of its marks.
    running = (one for one in (*shorter, *alike) if rows.find(connection, one)["status"] == RUNNING)
    for game_id in chain(likeness.longer(connection, record), running):
        if stands_for(rows.all_facts(rows.find(connection, game_id)), record):
            return Added(game_id, "known")
    if held := held_by(connection, record):
        number, game_id = held[0]["number"], held[0]["id"]
        rows.delete(connection, held[1:])
    else:
        number, game_id = rows.insert(connection, record, IMPORTED, name)
    _write(connection, number, record)
    gone = {row["id"] for row in held}
    others = [one for one in dict.fromkeys((*alike, *shorter)) if one not in gone]
    return Added(game_id, "updated" if held else "new", tuple(others))


def replace(connection: sqlite3.Connection, game_id: str, record: GameRecord[Any]) -> Added:
    """The user's word that a record is a kept game, corrected. A played game becomes an imported one."""
    _check_size(record, None)
    row = rows.find(connection, game_id)
    if row["status"] == RUNNING:
        fault = tr("the game {id} is still running; end it before you replace its record", id=row["id"])
        raise IllegalMove(fault, code="running_game")
    if row["game"] != record.game:
        fault = tr(
            "this is a record of {found}, not of {wanted}",
            found=record.game.title(),
            wanted=row["game"].title(),
        )
        raise IllegalMove(fault, "record", code="other_game", game=record.game)
    if row["record"] != str(record):
        rows.set_contents(connection, row["number"], settings=None, seed=None, actions=None, heading=None)
        _write(connection, row["number"], record)
    others = [one for one in likeness.alike(connection, record) if one != row["id"]]
    return Added(row["id"], "replaced", tuple(others))


def _write(connection: sqlite3.Connection, number: int, record: GameRecord[Any]) -> None:
    connection.execute(
        "UPDATE games SET status = ?, updated = ? WHERE number = ?", (IMPORTED, timestamp(), number)
    )
    rows.write_record(connection, number, record, is_final=True)


def _check_size(record: GameRecord[Any], name: str | None) -> None:
    if len(str(record).encode()) > MAX_RECORD_BYTES:
        fault = tr(
            "written out in full, {name} is over the limit of {limit:,} bytes",
            name=quoted(name) if name else tr("the record"),
            limit=MAX_RECORD_BYTES,
        )
        raise LimitExceeded(fault, "record", limit=MAX_RECORD_BYTES)
