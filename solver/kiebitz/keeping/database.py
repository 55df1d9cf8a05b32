"""The file that holds the kept games: where it lies, its version, its transactions, and what can go wrong.

Each transaction has a connection of its own, so threads and processes share the file alike. SQLite's plain
journal keeps everything in one file, and undoes whatever a kill or a full disk left half done.
"""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from kiebitz import __version__
from kiebitz.errors import KiebitzError, cause_of
from kiebitz.language import tr, tr_later

FORMAT = 1
FILE_NAME = "games.sqlite"
_APPLICATION = int.from_bytes(b"Kieb")
_WAIT_SECONDS = 10.0

# SQLite's primary result code: (our code, what to say of the file, which is the subject)
_FAULTS = {
    sqlite3.SQLITE_FULL: (
        "disk_full",
        tr_later("cannot be written: its disk is full. Free some room, and try again"),
    ),
    sqlite3.SQLITE_IOERR: (
        "disk_fault",
        tr_later("cannot be read or written: its disk is full, or has a fault"),
    ),
    sqlite3.SQLITE_BUSY: ("busy", tr_later("is locked by another program. Close that, and try again")),
    sqlite3.SQLITE_READONLY: ("read_only", tr_later("cannot be written: it or its folder is read-only")),
    sqlite3.SQLITE_CANTOPEN: (
        "cannot_open",
        tr_later("cannot be opened: its folder is read-only, or its disk is full"),
    ),
    sqlite3.SQLITE_CORRUPT: (
        "damaged",
        tr_later("is damaged. Put back a copy, or move it aside to begin anew"),
    ),
    sqlite3.SQLITE_NOTADB: (
        "not_games",
        tr_later("is not a file of Kiebitz games. Move it aside to begin anew"),
    ),
}


class StorageError(KiebitzError):
    """The file of kept games cannot be used now. It holds what it held before the call."""

    code = "storage"


def timestamp(later: timedelta = timedelta()) -> str:
    """Now, or so much later, as text that sorts by time."""
    return (datetime.now(UTC) + later).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def data_folder() -> Path:
    named = os.environ.get("KIEBITZ_DATA", "").strip()
    return Path(named).expanduser() if named else user_data_path("kiebitz", appauthor=False)


def _create(connection: sqlite3.Connection) -> None:
    """Statement by statement, since `executescript` would end the transaction."""
    statement = ""
    for line in Path(__file__).with_name("schema.sql").read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
    connection.execute(f"PRAGMA application_id = {_APPLICATION}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")


class Database:
    """The file is made by the first write. Until then it reads as empty."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.path = (data_folder() if folder is None else Path(folder).expanduser()).absolute() / FILE_NAME

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view of the file."""
        with self._explained():
            if self.path.exists():
                with closing(self._connect(self.path)) as connection:
                    connection.execute("BEGIN")
                    if not self._is_blank(connection):
                        yield connection
                        return
            with closing(self._connect(":memory:")) as connection:
                _create(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk when the block ends, or else has changed nothing."""
        with self._explained():
            self._make_folder()
            with closing(self._connect(self.path)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                if self._is_blank(connection):
                    _create(connection)
                yield connection
                connection.execute("COMMIT")

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Be the file's only server. The system frees the lock when its process ends, however it does."""
        lock = FileLock(self.path.with_name("server.lock"), thread_local=False)
        with self.reading():
            self._make_folder()
            try:
                lock.acquire(timeout=0)
            except Timeout:
                raise self._error(
                    "second_server",
                    tr_later(
                        "is in use by another Kiebitz server. Use that one, or stop "
                        "it, or set KIEBITZ_DATA to another folder"
                    ),
                ) from None
        try:
            yield
        finally:
            lock.release()

    def _make_folder(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        """Whether the file has no tables yet. One that is not ours, or is newer, is refused."""
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if application != _APPLICATION:
            if application or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise self._error(*_FAULTS[sqlite3.SQLITE_NOTADB])
            return True
        if version > FORMAT:
            raise self._error(
                "newer_file",
                tr_later(
                    "was written by a newer Kiebitz, in format {found}; Kiebitz {version} reads "
                    "format {known}. Update Kiebitz, or set KIEBITZ_DATA to another folder"
                ),
                found=version,
                version=__version__,
                known=FORMAT,
            )
        return False

    def _error(self, code: str, fault: str, **values: object) -> StorageError:
        message = tr(
            "the file of your games, {file!r}, {fault}. Nothing was changed",
            file=str(self.path),
            fault=tr(fault, **values),
        )
        return StorageError(message, code=code, path=str(self.path))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if fault := _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise self._error(*fault) from error
            raise
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise self._error(*_FAULTS[sqlite3.SQLITE_FULL]) from error
            fault_of_system = tr_later("cannot be used: {cause}")
            raise self._error("cannot_open", fault_of_system, cause=cause_of(error)) from error
