"""Copies of the file, in the folder `backups` beside it. Each is a whole file of games, and was sound when made."""

import os
import secrets
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from kiebitz.keeping import formats
from kiebitz.keeping.values import timestamp

DAYS = 3  # on which the games changed; each has one copy
_FRESH_SECONDS = 600


def _folder(path: Path) -> Path:
    return path.with_name("backups")


def newest(path: Path) -> Path | None:
    with suppress(OSError):
        return max(_folder(path).glob("games-*.sqlite"), key=os.path.getmtime, default=None)
    return None


def before_migration(source: sqlite3.Connection, path: Path, version: int) -> None:
    """This copy is never deleted. The Kiebitz that wrote the file can still open it."""
    moment = timestamp()[:19].replace(":", "")
    _copy(source, _folder(path) / f"games-format-{version}-{moment}.sqlite", checked=False)


def roll(source: sqlite3.Connection, path: Path) -> None:
    """After a change, renew the day's copy if it is ten minutes old, or half the size of the file."""
    (name,) = source.execute("SELECT name FROM file").fetchone()
    target = _folder(path) / f"games-{timestamp()[:10]}-{name}.sqlite"
    if target.exists():
        copy = target.stat()
        if time.time() - copy.st_mtime < _FRESH_SECONDS and path.stat().st_size < 2 * copy.st_size:
            return
    _copy(source, target, checked=True)
    for older in sorted(target.parent.glob(f"games-*-{name}.sqlite"))[:-DAYS]:
        older.unlink(missing_ok=True)


def _copy(source: sqlite3.Connection, target: Path, *, checked: bool) -> None:
    target.parent.mkdir(mode=0o700, exist_ok=True)
    part = target.with_name(f".{secrets.token_hex(4)}.part")
    try:
        with closing(sqlite3.connect(part)) as copy:
            copy.row_factory = sqlite3.Row
            source.backup(copy)
            if checked:
                formats.check(copy, thorough=True)
        os.replace(part, target)
    finally:
        part.unlink(missing_ok=True)
