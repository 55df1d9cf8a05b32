"""A game as rows of the file. Each function works within its caller's transaction."""

import json
import secrets
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from kiebitz.errors import KiebitzError, quoted
from kiebitz.games import game_named, parse_record
from kiebitz.keeping import likeness
from kiebitz.keeping.listing import IMPORTED, RUNNING
from kiebitz.keeping.values import Damaged, digest, inflated, timestamp
from kiebitz.language import tr
from kiebitz.play.match import Sitting
from kiebitz.reading.lines import Comment
from kiebitz.records.record import GameRecord
from kiebitz.results import Json, Key, Keyed, Part

Row = sqlite3.Row | Json
CONTENTS = ("settings", "seed", "actions", "record", "heading")
_NAME_LENGTH = 200


class UnknownGame(KiebitzError):
    code = "unknown_game"


@dataclass(frozen=True)
class Kept(Keyed):
    """A played game in one `state`. `match` knows the hidden cards and the seed; `to_dict` does not."""

    id: str
    game: str
    status: str
    state: int
    match: Sitting[Any] = field(repr=False)

    KEYS = (
        Part(Sitting, lambda kept: kept.match, without=("moves",)),
        *("id", "game", "status", "state"),
        Key("actions", list[str], lambda kept: kept.match.actions if kept.status == RUNNING else []),
        "can_take_back",
    )

    @property
    def can_take_back(self) -> bool:
        """Not once the deal is over, when all its cards are shown."""
        return self.status == RUNNING and self.match.deal.mover is not None and self.match.may_take_back


def _storable(text: object) -> str:
    """A file's name may hold bytes that are no text."""
    return str(text).encode(errors="replace").decode()


def spelled(game_id: str) -> str:
    return _storable(game_id).strip().lower()


def find(connection: sqlite3.Connection, game_id: str) -> sqlite3.Row:
    row = connection.execute(
        f"SELECT g.*, {', '.join(CONTENTS)}, checksum FROM games g LEFT JOIN contents c ON c.game = number "
        "WHERE id = ?",
        (spelled(game_id),),
    ).fetchone()
    if row is None:
        if connection.execute("SELECT 1 FROM games NOT INDEXED WHERE id = ?", (spelled(game_id),)).fetchone():
            raise Damaged
        raise UnknownGame(
            tr("there is no game {word}; it may have been deleted", word=quoted(game_id)),
            word=_storable(game_id),
        )
    check_sum(row)
    return row


def check_sum(row: Row) -> None:
    if row["checksum"] != digest(*(row[column] for column in CONTENTS)):
        raise Damaged


def set_contents(connection: sqlite3.Connection, number: int, **changes: object) -> None:
    before = connection.execute("SELECT * FROM contents WHERE game = ?", (number,)).fetchone()
    values = [changes.get(column, before[column]) for column in CONTENTS]
    connection.execute(
        f"UPDATE contents SET {' = ?, '.join(CONTENTS)} = ?, checksum = ? WHERE game = ?",
        (*values, digest(*values), number),
    )


def replayed(row: Row) -> Sitting[Any]:
    """The match of a played game."""
    start = game_named(row["game"]).Sitting.from_settings(json.loads(row["settings"]) | {"seed": row["seed"]})
    return start.replayed(json.loads(row["actions"]))


def heading_of(record: GameRecord[Any]) -> str | None:
    """What a record says beside its play: names and remarks."""
    said = {
        key: value for key, value in vars(record).items() if value and key not in ("deals", "level", "seed")
    }
    return json.dumps(said, default=str) if said else None


def record_of(row: Row, match: Sitting[Any]) -> GameRecord[Any]:
    """The record of a played game, without its seed."""
    heading = json.loads(row["heading"] or "{}")
    if "comments" in heading:
        heading["comments"] = [Comment(*comment) for comment in heading["comments"]]
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in heading.items()}
    return replace(match.record(), **fields)


def text_of(row: Row) -> str:
    return str(record_of(row, replayed(row))) if row["status"] == RUNNING else row["record"]


def all_facts(row: Row) -> GameRecord[Any]:
    """A game's record as it stands, with its seed."""
    record = parse_record(text_of(row))
    return record if row["status"] == IMPORTED else replace(record, seed=row["seed"])


def delete(connection: sqlite3.Connection, games: Iterable[sqlite3.Row]) -> None:
    connection.executemany("DELETE FROM games WHERE number = ?", [(row["number"],) for row in games])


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
    set_contents(connection, number, actions=json.dumps(kept.match.log))
    if record is not None:
        write_record(connection, number, record, is_final=kept.status != RUNNING)


def write_record(
    connection: sqlite3.Connection, number: int, record: GameRecord[Any], *, is_final: bool
) -> None:
    """Each deal that is new or changed now waits for its review; in a running game, once it is over."""
    over = [deal.outcome is not None for deal in record.deals]
    result = record.winner and ("won" if record.winner == "me" else "lost")
    connection.execute(
        "UPDATE games SET deals = ?, score = ?, result = ?, level = ? WHERE number = ?",
        (sum(over), json.dumps(record.totals), result, record.level, number),
    )
    set_contents(connection, number, record=str(record))
    likeness.note(connection, number, record)
    wanted = {deal: own for deal, own in enumerate(deal_digests(record), 1) if over[deal - 1] or is_final}
    for deal, text in connection.execute("SELECT deal, text FROM deals WHERE game = ?", (number,)).fetchall():
        if deal in wanted and wanted[deal][0] == text:
            del wanted[deal]
        else:
            _forget(connection, number, deal, record)
    for deal, digests in wanted.items():
        connection.execute(
            "INSERT INTO deals (game, deal, of_game, text, play, repeated) "
            "VALUES (:game, :deal, :of_game, :text, :play, :repeated)",
            {"game": number, "deal": deal, "of_game": record.game} | deal_columns(connection, *digests),
        )


def deal_digests(record: GameRecord[Any]) -> list[tuple[str, str | None]]:
    """Each deal's `text` and `play`, as schema.sql explains them."""
    settings = sorted(record.assumptions())
    return [
        (
            digest(settings, sorted(deal.facts())),
            digest(outline, deal.trick_lines(), deal.closing_lines()) if outline and deal.outcome else None,
        )
        for deal in record.deals
        for outline in [deal.outline()]
    ]


def deal_columns(connection: sqlite3.Connection, text: str, play: str | None) -> Json:
    earlier = connection.execute("SELECT 1 FROM deals WHERE play = ?", (play,)).fetchone()
    return {"text": text, "play": play, "repeated": earlier is not None}


def _forget(connection: sqlite3.Connection, number: int, deal: int, record: Any) -> None:
    """Drop a changed deal's review. A mistake that the record still holds keeps its place in the schedule."""
    connection.execute("DELETE FROM deals WHERE game = ? AND deal = ?", (number, deal))
    query = "SELECT number, example FROM mistakes WHERE game = ? AND deal = ? AND NOT caught"
    mistakes = connection.execute(query, (number, deal)).fetchall()
    turns = record.turns() if mistakes else ()
    made = {digest(turn.position.to_dict(), turn.played) for turn in turns if turn.deal == deal}
    for mistake, blob in mistakes:
        example = json.loads(inflated(blob))
        if digest(example["position"], example["played"]) not in made:
            connection.execute("DELETE FROM mistakes WHERE number = ?", (mistake,))
