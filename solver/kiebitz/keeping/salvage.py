"""The games of a damaged file, read from its bytes.

SQLite reaches a row only by way of the schema and the pages above it, so one bad page can hide many sound rows.
This reads every page by itself, as https://www.sqlite.org/fileformat2.html describes it, and knows a row by its
shape. It reads the files of every format.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from kiebitz.games import GAMES, parse_record
from kiebitz.keeping import rows
from kiebitz.keeping.listing import STATUSES
from kiebitz.keeping.values import Damaged
from kiebitz.reading.lines import game_of
from kiebitz.results import Json

_USUAL_PAGE = 4096
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2
_INTEGER_BYTES = {0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8, 7: 8, 8: 0, 9: 0}
_ROW_START = re.compile(
    rb"[\x06-\x18]\x00"
)  # the length of a row's header, and the null that stands for its key
_ID = re.compile(r"[0-9a-f]{12}")
_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]{12}Z")
_UNREADABLE = (Damaged, ValueError, LookupError, TypeError, AttributeError)  # whatever garbled values cause

Row = tuple[int, list[Any]]  # its number, which is 0 in an index, and its values


@dataclass
class Remains:
    """What is left of one game. Each fact is None if it is lost."""

    number: int
    id: str | None = None
    status: str | None = None
    started: str | None = None
    name: str | None = None
    contents: list[Json] = field(default_factory=list)  # a damaged page may also hold older states of the row

    def text(self) -> str | None:
        """The game's record."""
        for row in sorted(self.contents, key=lambda row: -len(str(row))):
            with suppress(*_UNREADABLE):
                if "checksum" in row:
                    rows.check_sum(row)
                if row["actions"] is None:
                    parse_record(row["record"])
                    return row["record"]
                played = {"heading": None, **row, "game": game_of(row["record"])}
                return str(rows.record_of(played, rows.replayed(played)))
        return None


def remains(data: bytes) -> list[Remains]:
    """Every game of which the file has a trace, in the order in which they were kept."""
    found: dict[int, Remains] = {}
    indexed: dict[int, str] = {}
    for number, values in _Pages(data).rows():
        match values:
            case [None, str(game_id), game, status, str(started), _, name, *_] if game in GAMES:
                one = found.setdefault(number, Remains(number))
                one.id = one.id or (game_id if _ID.fullmatch(game_id) else None)
                one.status = status if status in STATUSES else None
                one.started = started if _TIME.fullmatch(started) else None
                one.name = name if isinstance(name, str) and name.isprintable() else None
            case [None, str() | None, int() | None, str() | None, str(), *more] if len(more) in (0, 2):
                row = dict(zip((*rows.CONTENTS, "checksum"), values[1:], strict=False))
                found.setdefault(number, Remains(number)).contents.append(row)
            case [str(game_id), int(owner)] if not number and _ID.fullmatch(game_id):
                indexed[owner] = game_id
    for number, game_id in indexed.items():
        one = found.setdefault(number, Remains(number))
        one.id = one.id or game_id
    return [found[number] for number in sorted(found)]


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of seven bits a byte, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 127
        if data[end] < 128:
            return value, end + 1
    raise Damaged


def _values(payload: bytes) -> list[Any]:
    """A row's values, if their sizes add up to its length."""
    header, at = _varint(payload, 0)
    values: list[Any] = []
    start = header
    while at < header:
        kind, at = _varint(payload, at)
        size = _INTEGER_BYTES[kind] if kind < 12 else (kind - 12) // 2
        raw, start = payload[start : start + size], start + size
        if kind < 12:
            values.append({0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(raw, signed=True)))
        else:
            values.append(raw.decode(errors="replace") if kind % 2 else raw)
    if start != len(payload):
        raise Damaged
    return values


class _Pages:
    def __init__(self, data: bytes) -> None:
        size = int.from_bytes(data[16:18])
        self._has_header = data.startswith(b"SQLite format 3") and size >= 512 and size.bit_count() == 1
        self._data, self._size = data, size if self._has_header else _USUAL_PAGE

    def _page(self, number: int) -> bytes:
        return self._data[(number - 1) * self._size : number * self._size]

    def _free(self) -> set[int]:
        """The pages that are out of use, and may hold deleted games."""
        free: set[int] = set()
        trunk = int.from_bytes(self._data[32:36]) if self._has_header else 0
        while trunk and trunk not in free:
            page = self._page(trunk)
            count = int.from_bytes(page[4:8])
            if 8 + 4 * count > len(page):
                break
            free |= {trunk, *(int.from_bytes(page[at : at + 4]) for at in range(8, 8 + 4 * count, 4))}
            trunk = int.from_bytes(page[:4])
        return free

    def rows(self) -> Iterator[Row]:
        free = self._free()
        for number in range(2, len(self._data) // self._size + 2):
            if number not in free and (page := self._page(number)):
                try:
                    yield from self._listed(page)
                except _UNREADABLE:
                    yield from self._searched(page)

    def _listed(self, page: bytes) -> list[Row]:
        """The rows that the page's own header points to."""
        count, first = int.from_bytes(page[3:5]), 12 if page[0] == _INDEX_BRANCH else 8
        if page[0] not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH) or first + 2 * count > len(page):
            raise Damaged
        places = (int.from_bytes(page[at : at + 2]) for at in range(first, first + 2 * count, 2))
        return [self._row(page, at + first - 8, is_table=page[0] == _TABLE_LEAF) for at in places]

    def _searched(self, page: bytes) -> Iterator[Row]:
        """The rows of a table, wherever they lie. Before each stand its length and its number."""
        for start in (match.start() for match in _ROW_START.finditer(page)):
            for at in range(start - 2, max(-1, start - 7), -1):
                with suppress(*_UNREADABLE):
                    if _varint(page, _varint(page, at)[1])[1] == start:
                        yield self._row(page, at, is_table=True)
                        break

    def _row(self, page: bytes, at: int, *, is_table: bool) -> Row:
        length, at = _varint(page, at)
        number, at = _varint(page, at) if is_table else (0, at)
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        if length <= most:
            return number, _values(page[at : at + length])
        here = least + (length - least) % (self._size - 4)
        here = here if here <= most else least
        payload, following = page[at : at + here], int.from_bytes(page[at + here : at + here + 4])
        while len(payload) < length <= len(self._data):
            if len(more := self._page(following) if following else b"") <= 4:
                raise Damaged
            payload, following = payload + more[4:], int.from_bytes(more[:4])
        return number, _values(payload[:length])
