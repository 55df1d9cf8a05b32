"""Which kept games a record may be the same as, found without going through them all.

A deal's *outline* is its cards and actions as the person saw them, in order, up to the first that is forgotten.
A record that holds every fact of another has outlines that begin with the other's. So one outline of each game,
its *tip*, is enough to look it up from either side. Digests of its facts then weed out most of the rest.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from kiebitz.records.record import OPENING, GameRecord

Outline = list[str]
_MOST_ALIKE = 3
_FACT_BYTES = 6
_BEGINNING_WITH = "outline >= :start AND outline < :start || '~'"


def _text(outline: Outline) -> str:
    return "".join(f"{word}/" for word in outline)


def _results(record: GameRecord[Any], deals: int) -> Outline:
    """Stands in for the outlines of the first deals, where nothing but their results is known."""
    names = json.dumps(list(record.names.values())).encode().hex()
    return [f"results {names}", *("".join(deal.closing_lines()) for deal in record.deals[:deals])]


def deals_without_cards(record: GameRecord[Any]) -> int:
    """How many a record begins with."""
    return next((number for number, deal in enumerate(record.deals) if deal.outline()), len(record.deals))


def _outlines(record: GameRecord[Any]) -> list[Outline]:
    bare = deals_without_cards(record)
    return [_results(record, bare)] * bool(bare) + list(filter(None, (d.outline() for d in record.deals)))


def _tip(outlines: list[Outline]) -> str:
    """The last that has a whole opening, since games that begin alike differ there."""
    return _text(next((outline for outline in reversed(outlines) if len(outline) >= OPENING), outlines[-1]))


def _facts(record: GameRecord[Any]) -> set[bytes]:
    return {hashlib.blake2b(fact.encode(), digest_size=_FACT_BYTES).digest() for fact in record.facts()}


def _split(facts: bytes) -> set[bytes]:
    return {facts[at : at + _FACT_BYTES] for at in range(0, len(facts), _FACT_BYTES)}


def note(connection: sqlite3.Connection, number: int, record: GameRecord[Any]) -> None:
    """Make a kept game findable by its present record."""
    outlines = _outlines(record)
    connection.execute("DELETE FROM outlines WHERE game = ?", (number,))
    connection.executemany(
        "INSERT OR IGNORE INTO outlines VALUES (?, ?)", [(_text(outline), number) for outline in outlines]
    )
    connection.execute(
        "INSERT OR REPLACE INTO marks VALUES (?, ?, ?)",
        (number, _tip(outlines), b"".join(sorted(_facts(record)))),
    )


def longer(connection: sqlite3.Connection, record: GameRecord[Any]) -> Iterator[str]:
    """The ids of the games that may hold the record. A played game knows more than its marks, such as its seed."""
    facts = _facts(record)
    found = connection.execute(
        "SELECT id, status != 'imported', facts FROM outlines o JOIN games ON number = o.game "
        f"JOIN marks m ON m.game = number WHERE {_BEGINNING_WITH}",
        {"start": _tip(_outlines(record))},
    )
    return (game_id for game_id, is_played, marks in found if is_played or facts <= _split(marks))


def shorter(connection: sqlite3.Connection, record: GameRecord[Any]) -> list[str]:
    """The ids of the games that the record may hold, the oldest first."""
    facts, outlines = _facts(record), [*_outlines(record), _results(record, len(record.deals))]
    tips = {_text(outline[:length]) for outline in outlines for length in range(1, len(outline) + 1)}
    at_tip = "SELECT number, id, facts FROM marks m JOIN games ON number = m.game WHERE tip = ?"
    found = sorted(tuple(row) for tip in tips for row in connection.execute(at_tip, (tip,)))
    return [game_id for _, game_id, marks in found if _split(marks) <= facts]


def alike(connection: sqlite3.Connection, record: GameRecord[Any]) -> list[str]:
    """The ids of a few games in which the person was dealt the same cards as in a deal of the record."""
    openings = [outline[:OPENING] for deal in record.deals if len(outline := deal.outline()) >= OPENING]
    query = f"SELECT id FROM outlines o JOIN games ON number = o.game WHERE {_BEGINNING_WITH} LIMIT :most"
    found = (
        game_id
        for opening in openings
        for (game_id,) in connection.execute(query, {"start": _text(opening), "most": _MOST_ALIKE})
    )
    return list(dict.fromkeys(found))[:_MOST_ALIKE]
