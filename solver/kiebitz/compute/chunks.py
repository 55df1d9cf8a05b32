"""Long jobs that fill a folder with rows, on this machine or on a cluster, and that may stop at any moment.

A job's units, such as deals, are numbered. The folder has a manifest that never changes, and one Parquet file
for each table and chunk of units:

    manifest.json
    deals/000000000-000000049.parquet
    decisions/000000000-000000049.parquet

A chunk counts once every table has its file. Files are written whole or not at all, and the names alone say
what is there.
"""

import io
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from filelock import FileLock, Timeout
from pyarrow import csv

from kiebitz import __version__
from kiebitz.compute.cluster import cluster_map, connected
from kiebitz.compute.processes import process_map
from kiebitz.compute.work import Budget, all_cores
from kiebitz.errors import KiebitzError, cause_of
from kiebitz.language import tr
from kiebitz.reading.files import read_text, write_atomically
from kiebitz.results import Json

MANIFEST = "manifest.json"
_CHUNKS_A_GROUP = 200  # held in memory at once
_FILE = re.compile(r"([0-9]{9})-([0-9]{9})\.parquet")


@dataclass(frozen=True, kw_only=True)
class Job:
    """`play` gives the rows of some units, table by table. They depend on `settings` and the numbers alone.

    `settings` become the manifest, so they should name a `format`. `play` must survive pickling. No chunk
    crosses a multiple of `size`. Before a folder is added to, its first `checked` units are played again.
    """

    kind: str  # for messages, marked with `tr_later`: "study", "tournament"
    settings: Json
    tables: Mapping[str, pa.Schema]
    size: int
    play: Callable[[range], Mapping[str, list[Json]]]
    checked: int = 8

    def play_tables(self, chunk: range) -> dict[str, pa.Table]:
        rows = self.play(chunk)
        return {name: pa.Table.from_pylist(rows[name], schema) for name, schema in self.tables.items()}

    def play_files(self, chunk: range) -> tuple[range, dict[str, bytes]]:
        files = {}
        for name, table in self.play_tables(chunk).items():
            pq.write_table(table, file := io.BytesIO(), compression="zstd", write_page_checksum=True)
            files[name] = file.getvalue()
        return chunk, files


def read_manifest(path: Path, kind: str) -> Json:
    """The settings that a folder was begun with."""
    if not os.path.isfile(path / MANIFEST):
        raise KiebitzError(
            tr("{folder!r} is not a {kind}: it has no {file}", folder=str(path), kind=tr(kind), file=MANIFEST)
        )
    try:
        fields = dict(json.loads(read_text(path / MANIFEST, 100_000)))
    except (ValueError, TypeError, RecursionError) as error:
        raise KiebitzError(
            tr(
                "{file!r} is not the manifest of a {kind}: {cause}",
                file=str(path / MANIFEST),
                kind=tr(kind),
                cause=error,
            )
        ) from None
    return {name: value for name, value in fields.items() if name != "kiebitz"}


def format_and_weights(path: Path | None, kind: str, shipped: Sequence[str]) -> tuple[Json, str]:
    """For a job whose format 2 names its players' weights: those settings, and the weights to go on with.

    `shipped` are their names, oldest first. A new folder gets the newest, and one of format 1 had the oldest.
    """
    found = read_manifest(path, kind) if path and os.path.isfile(path / MANIFEST) else {}
    if found.get("format") == 1:
        return {"format": 1}, shipped[0]
    weights = found["weights"] if found.get("weights") in shipped else shipped[-1]
    return {"format": 2, "weights": weights}, weights


@dataclass(frozen=True)
class Folder:
    path: Path
    tables: Mapping[str, pa.Schema]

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
                first, second = (str(self._file(next(iter(self.tables)), chunk)) for chunk in (one, other))
                raise KiebitzError(
                    tr(
                        "{first!r} and {second!r} both hold number {number}; delete one of them",
                        first=first,
                        second=second,
                        number=other.start,
                    )
                )
        return finished

    def missing(self, count: int, size: int) -> Iterator[range]:
        """The chunks that the first `count` units still need. None crosses a multiple of `size`."""
        start = 0
        for held in [*self.chunks(), range(count, count)]:
            while start < min(held.start, count):
                chunk = range(start, min(held.start, count, start - start % size + size))
                yield chunk
                start = chunk.stop
            start = held.stop

    def drop_unfinished(self, count: int) -> None:
        """Remove the pieces of chunks that will be played again, perhaps cut differently."""
        finished = set(self.chunks())
        for table in self.tables:
            for chunk in self._present(table) - finished:
                if chunk.start < count:
                    self._file(table, chunk).unlink()

    def write(self, chunk: range, files: dict[str, bytes]) -> None:
        for table, data in files.items():
            write_atomically(self._file(table, chunk), data)

    def read(
        self, table: str, chunks: Sequence[range] | None = None, columns: Sequence[str] | None = None
    ) -> pa.Table:
        """A table's rows in order: those of all finished chunks, or of some."""
        wanted = list(self.tables[table].names if columns is None else columns)
        parts = [self.tables[table].empty_table().select(wanted)]
        for file in (self._file(table, chunk) for chunk in (self.chunks() if chunks is None else chunks)):
            try:
                with pq.ParquetFile(file, page_checksum_verification=True) as opened:
                    parts.append(opened.read(wanted, use_threads=False).select(wanted))
            except (OSError, KeyError, pa.ArrowException):
                raise KiebitzError(
                    tr(
                        "{file!r} is damaged. Delete it, and the same command will make its rows again",
                        file=str(file),
                    )
                ) from None
        return pa.concat_tables(parts)

    def gather(self, table: str, unit: str, count: int, file: Path) -> int:
        """Write the rows of the first `count` units as one CSV or Parquet file, whole or not at all, and count them.

        `unit` is the column of their numbers.
        """
        chunks, rows = [chunk for chunk in self.chunks() if chunk.start < count], 0
        writer = (
            csv.CSVWriter if file.suffix.lower() == ".csv" else partial(pq.ParquetWriter, compression="zstd")
        )
        part = self.path / table / f".{os.getpid()}.part"
        try:
            with open(part, "wb") as sink:
                with writer(sink, self.tables[table]) as output:
                    for first in range(0, len(chunks), _CHUNKS_A_GROUP):
                        group = self.read(table, chunks[first : first + _CHUNKS_A_GROUP])
                        output.write_table(group := group.filter(pc.field(unit) < count))
                        rows += len(group)
                sink.flush()
                os.fsync(sink.fileno())
            os.replace(part, file)
        except OSError as error:
            raise KiebitzError(
                tr("cannot write {file!r}: {cause}", file=str(file), cause=cause_of(error)),
                code="cannot_write",
            ) from None
        finally:
            part.unlink(missing_ok=True)
        return rows

    def remove(self) -> None:
        """Delete the job's own files, and the folder if nothing else is in it."""
        files = [self._file(table, chunk) for table in self.tables for chunk in self._present(table)]
        for file in (*files, self.path / MANIFEST, self.path / ".lock"):
            file.unlink(missing_ok=True)
        for folder in (*(self.path / table for table in self.tables), self.path):
            with suppress(OSError):
                folder.rmdir()


def _check_fit(path: Path, job: Job) -> None:
    """Refuse a folder that holds anything but this job."""
    if not (path / MANIFEST).exists():
        if any(not entry.name.startswith(".") for entry in path.iterdir()):
            raise KiebitzError(
                tr(
                    "{folder!r} holds other files, and no {kind}. Choose a new or empty folder",
                    folder=str(path),
                    kind=tr(job.kind),
                )
            )
        return
    found, wanted = read_manifest(path, job.kind), json.loads(json.dumps(job.settings))
    for name in wanted | found:
        if found.get(name) != wanted.get(name):
            raise KiebitzError(
                tr(
                    "{folder!r} holds another {kind}: its setting {name!r} is {found}, not "
                    "{wanted}. Repeat its settings, or choose another folder",
                    folder=str(path),
                    kind=tr(job.kind),
                    name=name,
                    found=json.dumps(found.get(name)),
                    wanted=json.dumps(wanted.get(name)),
                )
            )


def _prepare(path: Path, job: Job) -> None:
    if not (path / MANIFEST).exists():
        manifest = {**job.settings, "kiebitz": __version__}
        write_atomically(path / MANIFEST, f"{json.dumps(manifest, indent=2)}\n".encode())
    for table in job.tables:
        (path / table).mkdir(exist_ok=True)
        for scrap in (path / table).glob(".*.part"):
            scrap.unlink()


@contextmanager
def _claimed(path: Path, job: Job) -> Iterator[Folder]:
    """The job's folder, made if need be, and locked against other runs."""
    lock = FileLock(path / ".lock")
    try:
        try:
            path.mkdir(parents=True, exist_ok=True)
            _check_fit(path, job)  # before the lock leaves a file in somebody else's folder
            lock.acquire(timeout=0)
            _check_fit(path, job)
            _prepare(path, job)
        except Timeout:
            raise KiebitzError(
                tr("another run is writing to {folder!r}; let it finish, or stop it", folder=str(path))
            ) from None
        except OSError as error:
            raise KiebitzError(
                tr(
                    "cannot use {folder!r} as a {kind}'s folder: {cause}",
                    folder=str(path),
                    kind=tr(job.kind),
                    cause=cause_of(error),
                )
            ) from None
        yield Folder(path, job.tables)
    finally:
        lock.release()


def _check_rows(folder: Folder, job: Job, held: list[range]) -> None:
    """Play a few stored units again: other players, or other random numbers, must not add to the folder.

    Fractions are left out, as their last digit may vary with the machine. In a new folder this merely compiles
    the kernels, once and before the workers start.
    """
    for name, fresh in job.play_tables(held[0][: job.checked] if held else range(1)).items():
        exact = [column.name for column in fresh.schema if not pa.types.is_floating(column.type)]
        if held and not fresh.select(exact).equals(folder.read(name, held[:1], exact).slice(0, len(fresh))):
            raise KiebitzError(
                tr(
                    "this installation plays the deals in {folder!r} differently, so it cannot add to them. Use the "
                    "Kiebitz that its manifest names and the numpy that began it, or choose another folder",
                    folder=str(folder.path),
                )
            )


def fill(path: Path, job: Job, count: int, budget: Budget, scheduler: str | None = None) -> Folder:
    """Play whichever of the first `count` units the folder lacks: on processes, or on a Dask scheduler."""
    with ExitStack() as stack:
        client = None if scheduler is None else stack.enter_context(connected(scheduler))
        folder = stack.enter_context(_claimed(path, job))
        held = folder.chunks()
        done = sum(len(chunk[: max(0, count - chunk.start)]) for chunk in held)
        if done == count:
            return folder
        if job.checked:
            _check_rows(folder, job, held)
        folder.drop_unfinished(count)
        budget.report(done / count)
        missing = folder.missing(count, job.size)
        if client is None:
            workers = min(budget.threads or all_cores(), sum(1 for _ in folder.missing(count, job.size)))
            played = process_map(job.play_files, missing, workers)
        else:
            played = cluster_map(client, job.play_files, missing)
        for chunk, files in stack.enter_context(closing(played)):
            folder.write(chunk, files)
            done += len(chunk)
            budget.report(done / count)
        return folder
