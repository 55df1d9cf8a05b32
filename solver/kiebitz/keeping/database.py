"""The file that holds the kept games: where it lies, its version, its transactions, and what can go wrong.

Each transaction has a connection of its own, so threads and processes share the file alike. SQLite's plain
journal keeps everything in one file, and undoes whatever a kill or a full disk left half done.

A file is checked whenever it is not as this process last left it, so that a damaged one is never written to.
"""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from kiebitz import __version__
from kiebitz.errors import KiebitzError, cause_of
from kiebitz.games import GAMES
from kiebitz.keeping import backups, formats
from kiebitz.keeping.formats import APPLICATION, FORMAT
from kiebitz.keeping.values import Damaged
from kiebitz.language import tr, tr_later

FILE_NAME = "games.sqlite"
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
}
# What SQLite says of garbled pages, tables and values. Python gives no code for text that is not UTF-8.
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, 0)
_TRACES = (b"CREATE TABLE mistakes", *(f"{game} record ".encode() for game in GAMES))
_sound: dict[Path, tuple[int, ...]] = {}  # how each file stood when it was last known to be sound


class StorageError(KiebitzError):
    """The file of kept games cannot be used now. It holds what it held before the call."""

    code = "storage"


def _code_of(error: sqlite3.Error) -> int:
    return (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF


def data_folder() -> Path:
    named = os.environ.get("KIEBITZ_DATA", "").strip()
    return Path(named).expanduser() if named else user_data_path("kiebitz", appauthor=False)


class Database:
    """The file is made by the first write. Until then it reads as empty."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.path = (data_folder() if folder is None else Path(folder).expanduser()).absolute() / FILE_NAME

    @contextmanager
    def reading(self, *, thorough: bool = False) -> Iterator[sqlite3.Connection]:
        """One consistent view of the file. `thorough` first checks all of it."""
        with self._explained():
            if self.path.exists():
                with closing(self._connect(self.path)) as connection:
                    connection.execute("BEGIN")
                    version = self._version(connection)
                    if version == FORMAT:
                        self._check(connection, thorough)
                        yield connection
                        return
                if version:
                    with self._migrated() as connection:
                        yield connection
                    return
            with closing(self._connect(":memory:")) as connection:
                formats.create(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk when the block ends, or else has changed nothing."""
        with self._explained():
            self._make_folder()
            with closing(self._connect(self.path)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                version = self._version(connection)
                if not version:
                    formats.create(connection)
                elif version < FORMAT:
                    self._migrate(connection, version)
                else:
                    self._check(connection)
                yield connection
                connection.execute("COMMIT")
                _sound[self.path] = self._state()
                with suppress(
                    OSError, sqlite3.Error, Damaged
                ):  # the change stands, and so do the older copies
                    backups.roll(connection, self.path)

    def _migrate(self, connection: sqlite3.Connection, version: int) -> None:
        """The copy is made once the file has proved sound, which is while the old one is still on the disk."""
        connection.execute("PRAGMA cache_spill = OFF")
        with self._suspecting():
            formats.migrate(connection)
        with closing(self._connect(self.path)) as unchanged:
            backups.before_migration(unchanged, self.path, version)

    @contextmanager
    def _migrated(self) -> Iterator[sqlite3.Connection]:
        """A view of a file of an older format. If that cannot be written, a copy in memory is migrated."""
        try:
            with self.writing():
                pass
        except StorageError as error:
            if error.code not in ("read_only", "cannot_open", "disk_full", "disk_fault"):
                raise
        else:
            with self.reading() as connection:
                yield connection
            return
        with closing(self._connect(self.path)) as file, closing(self._connect(":memory:")) as copy:
            file.backup(copy)
            with self._suspecting():
                formats.migrate(copy)
            yield copy

    def content(self) -> bytes:
        """The bytes of a damaged file."""
        with self._explained():
            return self.path.read_bytes()

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Be the file's only server. The system frees the lock when its process ends, however it does."""
        lock = FileLock(self.path.with_name("server.lock"), thread_local=False)
        with self._explained():
            self._make_folder()
            if self.path.exists():
                with closing(self._connect(self.path)) as connection:
                    connection.execute("BEGIN")
                    self._version(connection)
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
        try:
            with self._suspecting():
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("PRAGMA synchronous = EXTRA")  # a commit is the deletion of the journal
                connection.execute("PRAGMA secure_delete = ON")  # lest salvage bring a deleted game back
        except BaseException:
            connection.close()
            raise
        return connection

    def _state(self) -> tuple[int, ...]:
        file = self.path.stat()
        return file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns

    def _check(self, connection: sqlite3.Connection, thorough: bool = False) -> None:
        state = self._state()
        if thorough or _sound.get(self.path) != state:
            with self._suspecting():
                formats.check(connection, thorough=thorough)
            _sound[self.path] = state

    @contextmanager
    def _suspecting(self) -> Iterator[None]:
        """For statements that cannot fail on a sound file, unless its disk does."""
        try:
            yield
        except sqlite3.Error as error:
            if _code_of(error) in _FAULTS:
                raise
            raise Damaged from error
        except UnicodeDecodeError as error:  # SQLite's message quotes the garbled schema
            raise Damaged from error

    def _version(self, connection: sqlite3.Connection) -> int:
        """The file's format, or 0 if it has no tables yet. One that is not ours, cut short or newer is refused."""
        with self._suspecting():
            application, version, pages, page_size = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version", "page_count", "page_size")
            )
            has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not (application or has_tables):
            return 0
        if application != APPLICATION or version < 1 or self.path.stat().st_size < pages * page_size:
            raise Damaged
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
        return version

    def _error(self, code: str, fault: str, **values: object) -> StorageError:
        message = tr(
            "the file of your games, {file!r}, {fault}. Nothing was changed",
            file=str(self.path),
            fault=tr(fault, **values),
        )
        return StorageError(message, code=code, path=str(self.path))

    def _damage(self) -> StorageError:
        """Even a file without its first page is known to be ours by what it holds."""
        _sound.pop(self.path, None)
        content = self.content()
        if content[68:72] != APPLICATION.to_bytes(4) and not any(trace in content for trace in _TRACES):
            foreign = tr_later("is not a file of Kiebitz games. Move it aside to begin anew")
            return self._error("not_games", foreign)
        if backup := backups.newest(self.path):
            way_back = tr(
                "To go back to the last backup, stop Kiebitz, move the file aside, and copy {backup!r} to its "
                "place; then import the exported games",
                backup=str(backup),
            )
        else:
            way_back = tr(
                "There is no backup; move the file aside to begin anew, and import the exported games"
            )
        message = tr(
            "the file of your games, {file!r}, is damaged. Nothing was changed. First export your games, which "
            "gives all that can still be read. {way_back}",
            file=str(self.path),
            way_back=way_back,
        )
        return StorageError(message, code="damaged", path=str(self.path), backup=backup and str(backup))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Damaged as error:
            raise self._damage() from error
        except sqlite3.Error as error:
            if fault := _FAULTS.get(_code_of(error)):
                raise self._error(*fault) from error
            if _code_of(error) in _SIGNS_OF_DAMAGE and not isinstance(error, sqlite3.ProgrammingError):
                raise self._damage() from error
            raise
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise self._error(*_FAULTS[sqlite3.SQLITE_FULL]) from error
            fault_of_system = tr_later("cannot be used: {cause}")
            raise self._error("cannot_open", fault_of_system, cause=cause_of(error)) from error
