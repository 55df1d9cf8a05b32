"""A study on disk: a manifest that never changes, and one Parquet file for each table and chunk of deals.

    manifest.json
    deals/000000000-000000049.parquet
    decisions/000000000-000000049.parquet

A chunk counts once every table has its file. Files are written whole or not at all, and the names alone say
what is there, so a run may stop at any moment.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from kiebitz import __version__
from kiebitz.errors import KiebitzError, quoted
from kiebitz.reading.files import read_text, write_atomically
from kiebitz.study.columns import SCHEMAS
from kiebitz.study.settings import FORMAT, GAMES, Settings

MANIFEST = "manifest.json"
_FILE = re.compile(r"([0-9]{9})-([0-9]{9})\.parquet")


def _read_manifest(path: Path) -> Settings:
    if not os.path.isfile(path / MANIFEST):
        raise KiebitzError(f"{str(path)!r} is not a study: it has no {MANIFEST}. `kiebitz stats` makes one")
    try:
        fields = dict(json.loads(read_text(path / MANIFEST, 100_000)))
        version = fields.pop("format")
        if version == FORMAT:
            del fields["kiebitz"]
            return Settings.parse(fields.pop("game"), fields.pop("seed"), fields)
    except (ValueError, TypeError, KeyError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise KiebitzError(f"{str(path / MANIFEST)!r} is not the manifest of a study: {cause}") from None
    raise KiebitzError(
        f"{str(path)!r} is a study of format {quoted(version)}, but Kiebitz {__version__} reads format {FORMAT}"
    )


def _check_fit(path: Path, settings: Settings) -> None:
    """Refuse a folder that holds anything but this study."""
    if (path / MANIFEST).exists():
        if (found := _read_manifest(path)) != settings:
            raise KiebitzError(
                f"{str(path)!r} holds another study ({found}) than the one asked for ({settings}). "
                "Repeat its settings, or choose another folder"
            )
    elif any(not entry.name.startswith(".") for entry in path.iterdir()):
        raise KiebitzError(f"{str(path)!r} holds other files, and no study. Choose a new or empty folder")


@dataclass(frozen=True)
class Folder:
    path: Path
    settings: Settings

    @classmethod
    def open(cls, path: Path) -> "Folder":
        return cls(path, _read_manifest(path))

    @classmethod
    @contextmanager
    def claim(cls, path: Path, settings: Settings) -> Iterator["Folder"]:
        """The folder of this study, made if need be, and locked against other runs."""
        folder, lock = cls(path, settings), FileLock(path / ".lock")
        try:
            try:
                path.mkdir(parents=True, exist_ok=True)
                _check_fit(path, settings)  # before the lock leaves a file in somebody else's folder
                lock.acquire(timeout=0)
                _check_fit(path, settings)
                folder._prepare()
            except Timeout:
                raise KiebitzError(
                    f"another run is writing to {str(path)!r}; let it finish, or stop it"
                ) from None
            except OSError as error:
                raise KiebitzError(
                    f"cannot use {str(path)!r} as a study's folder: {error.strerror}"
                ) from None
            yield folder
        finally:
            lock.release()

    def _prepare(self) -> None:
        if not (self.path / MANIFEST).exists():
            manifest = {"format": FORMAT, "kiebitz": __version__, **self.settings.to_dict()}
            write_atomically(self.path / MANIFEST, f"{json.dumps(manifest, indent=2)}\n".encode())
        for table in self.tables:
            (self.path / table).mkdir(exist_ok=True)
            for scrap in (self.path / table).glob(".*.part"):
                scrap.unlink()

    @property
    def tables(self) -> dict[str, pa.Schema]:
        return SCHEMAS[self.settings.game]

    def _file(self, table: str, chunk: range) -> Path:
        return self.path / table / f"{chunk[0]:09}-{chunk[-1]:09}.parquet"

    def _present(self, table: str) -> set[range]:
        names = (_FILE.fullmatch(file.name) for file in (self.path / table).glob("*.parquet"))
        return {range(int(name[1]), int(name[2]) + 1) for name in names if name and name[1] <= name[2]}

    def chunks(self) -> list[range]:
        """The finished chunks, in order."""
        finished = sorted(set.intersection(*map(self._present, self.tables)), key=lambda chunk: chunk.start)
        for one, other in pairwise(finished):
            if one.stop > other.start:
                first, second = (str(self._file("deals", chunk)) for chunk in (one, other))
                raise KiebitzError(
                    f"{first!r} and {second!r} both hold deal {other.start}; delete one of them"
                )
        return finished

    def missing(self, deals: int) -> Iterator[range]:
        """The chunks that the first `deals` deals still need. None crosses a multiple of the chunk size."""
        size, start = GAMES[self.settings.game].chunk, 0
        for held in [*self.chunks(), range(deals, deals)]:
            while start < min(held.start, deals):
                chunk = range(start, min(held.start, deals, start - start % size + size))
                yield chunk
                start = chunk.stop
            start = held.stop

    def drop_unfinished(self, deals: int) -> None:
        """Remove the pieces of chunks that will be played again, perhaps cut differently."""
        finished = set(self.chunks())
        for table in self.tables:
            for chunk in self._present(table) - finished:
                if chunk.start < deals:
                    self._file(table, chunk).unlink()

    def write(self, chunk: range, files: dict[str, bytes]) -> None:
        for table, data in files.items():
            write_atomically(self._file(table, chunk), data)

    def read(self, table: str, chunks: Sequence[range], columns: Sequence[str] | None = None) -> pa.Table:
        wanted = list(self.tables[table].names if columns is None else columns)
        parts = [self.tables[table].empty_table().select(wanted)]
        for file in (self._file(table, chunk) for chunk in chunks):
            try:
                with pq.ParquetFile(file, page_checksum_verification=True) as opened:
                    parts.append(opened.read(wanted, use_threads=False).select(wanted))
            except (OSError, KeyError, pa.ArrowException):
                raise KiebitzError(
                    f"{str(file)!r} is damaged. Delete it, and the study's command will play its deals again"
                ) from None
        return pa.concat_tables(parts)
