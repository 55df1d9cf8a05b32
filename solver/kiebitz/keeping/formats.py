"""The file's format: making it, checking that it is sound, and migrating an older one."""

import json
import secrets
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from kiebitz.errors import KiebitzError
from kiebitz.games import parse_record
from kiebitz.keeping import likeness, rows
from kiebitz.keeping.listing import IMPORTED
from kiebitz.keeping.values import Damaged, inflated, packed
from kiebitz.language.messages import Text
from kiebitz.language.sentences import code_of
from kiebitz.results import Json

FORMAT = 2
APPLICATION = int.from_bytes(b"Kieb")
_PACKED = {"reviews": "review", "mistakes": "example", "puzzles": "puzzle"}
_TABLES_OF_FORMAT_1 = ("games", "contents", "deals", "reviews", "losses", "mistakes", "puzzles", "answers")


def create(connection: sqlite3.Connection) -> None:
    """Statement by statement, since `executescript` would end the transaction."""
    statement = ""
    for line in Path(__file__).with_name("schema.sql").read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
    connection.execute("INSERT INTO file VALUES (?)", (secrets.token_hex(3),))
    connection.execute(f"PRAGMA application_id = {APPLICATION}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def _columns(connection: sqlite3.Connection) -> set[tuple[str, ...]]:
    every = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    return set(map(tuple, connection.execute(every)))


@cache
def _our_columns() -> set[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as connection:
        create(connection)
        return _columns(connection)


def _check_pages(connection: sqlite3.Connection, thorough: bool) -> None:
    check = "PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)"
    if connection.execute(check).fetchone()[0] != "ok":
        raise Damaged


def check(connection: sqlite3.Connection, *, thorough: bool = False) -> None:
    """Raise `Damaged` unless every page and every game is sound; `thorough` adds the indexes and the reviews."""
    _check_pages(connection, thorough)
    if not _our_columns() <= _columns(connection) or not connection.execute("SELECT * FROM file").fetchone():
        raise Damaged
    for row in connection.execute("SELECT g.*, c.* FROM games g LEFT JOIN contents c ON c.game = number"):
        rows.check_sum(row)
    for table, column in _PACKED.items() if thorough else ():
        for (blob,) in connection.execute(f"SELECT {column} FROM {table}"):
            inflated(blob)


def migrate(connection: sqlite3.Connection) -> None:
    """From format 1, within the caller's transaction. Every row keeps its number."""
    _check_pages(connection, thorough=True)
    old = {
        table: [dict(row) for row in connection.execute(f"SELECT * FROM {table}")]
        for table in (*_TABLES_OF_FORMAT_1, "sqlite_sequence")
    }
    for table in reversed(_TABLES_OF_FORMAT_1):
        connection.execute(f"DROP TABLE {table}")
    create(connection)
    try:
        _fill(connection, old)
    except (KiebitzError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Damaged from error  # format 1 has no checksums, so garbled values show only in being read
    check(connection)


def _fill(connection: sqlite3.Connection, old: dict[str, list[Json]]) -> None:
    def insert(table: str, row: Json) -> None:
        marks = ", ".join("?" * len(row))
        connection.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])

    contents, digests = {row["game"]: row for row in old["contents"]}, {}
    for game in old["games"]:
        number, record = game["number"], parse_record(contents[game["number"]]["record"])
        insert("games", {column: value for column, value in game.items() if column != "digest"})
        insert("contents", contents[number])
        is_played = game["status"] != IMPORTED
        rows.set_contents(connection, number, heading=rows.heading_of(record) if is_played else None)
        if is_played:
            rows.replayed(rows.find(connection, game["id"]))
        likeness.note(connection, number, record)
        digests[number] = rows.deal_digests(record)
    for deal in old["deals"]:
        insert("deals", deal | rows.deal_columns(connection, *digests[deal["game"]][deal["deal"] - 1]))
    for row in old["reviews"]:
        review = json.loads(inflated(row["review"]))
        texts = {"decisions": list(map(_decision, review["decisions"])), "notes": _texts(review["notes"])}
        insert("reviews", row | {"review": packed(review | texts)})
    for row in old["mistakes"]:
        insert("mistakes", row | {"example": packed(_decision(json.loads(row["example"])))})
    for row in old["puzzles"]:
        insert("puzzles", row | {"puzzle": packed(json.loads(row["puzzle"]))})
    for table in ("losses", "answers"):
        for row in old[table]:
            insert(table, row)
    connection.execute("DELETE FROM sqlite_sequence")  # lest a deleted mistake's number be given again
    for row in old["sqlite_sequence"]:
        insert("sqlite_sequence", row)


def _decision(decision: Json) -> Json:
    plan = {"plan": _texts(decision["plan"])} if "plan" in decision else {}
    return decision | plan | {"comment": _text(decision["comment"])}


def _texts(wordings: list[Any]) -> list[Any]:
    return list(map(_text, wordings))


def _text(wording: Any) -> Any:
    """A text of format 1, ready to be packed. A message gets the code that has the same English, if one has.

    format-1.messages.json keeps the other messages in the catalogues.
    """
    form: Json
    if isinstance(wording, list):
        form = {"join": "", "parts": _texts(wording)}
    elif not isinstance(wording, dict):
        return wording
    elif "capital" in wording:
        form = {"capital": _text(wording["capital"])}
    else:
        message, many, context = wording["message"], wording["many"], wording["context"]
        code = code_of(message, many)
        named = {"code": code} if code else {"message": message, "many": many, "context": context}
        form = {key: value for key, value in named.items() if value}
        form["facts"] = {name: _text(value) for name, value in wording["values"].items()}
    return Text.made("", form)
