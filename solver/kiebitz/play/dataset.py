"""Training data of either game: positions from play, with one row and flat labels for each legal move."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from kiebitz.compute.work import Budget
from kiebitz.errors import InvalidText, blaming, quoted
from kiebitz.language import tr, tr_later, trn
from kiebitz.reading.fields import parse_int
from kiebitz.reading.files import check_writable
from kiebitz.results import Json, Result

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from kiebitz.compute.chunks import Job

KIND = tr_later("dataset")
MAX_POSITIONS = 10_000_000
SAMPLES = 256
# Without these types, pandas would read a column with gaps as floats or objects.
_MAY_BE_EMPTY = {
    **dict.fromkeys(("points_at_close", "opp_points_at_close", "declarer", "open_tricks"), "Int32"),
    "took_skat": "boolean",
}


@dataclass(frozen=True)
class Dataset(Result):
    """So many `rows` about so many `positions`, in the file `path` or else in memory."""

    positions: int
    rows: int
    path: Path | None
    _held: "pa.Table | None" = field(default=None, repr=False)

    @property
    def summary(self) -> str:
        moves = trn("{n:,} move", "{n:,} moves", self.rows)
        if self.path:
            return trn(
                "{moves} of {n:,} position, in {path}.",
                "{moves} of {n:,} positions, in {path}.",
                self.positions,
                moves=moves,
                path=self.path,
            )
        return trn("{moves} of {n:,} position.", "{moves} of {n:,} positions.", self.positions, moves=moves)

    def to_dict(self) -> Json:
        return {
            "summary": self.summary,
            "positions": self.positions,
            "rows": self.rows,
            "out": self.path and str(self.path),
        }

    def _table(self) -> list[Json]:
        return [{str(key): value for key, value in row.items()} for row in self.to_frame().to_dict("records")]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        if self.path is None:
            assert self._held is not None
            frame = self._held.to_pandas()
        else:
            frame = (
                pd.read_csv(self.path) if self.path.suffix.lower() == ".csv" else pd.read_parquet(self.path)
            )
        return frame.astype({name: kind for name, kind in _MAY_BE_EMPTY.items() if name in frame})

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.summary)}</p>"


def schema_of(columns: Sequence[tuple[str, str]], settings: Json) -> "pa.Schema":
    """`columns` are types, each with the names that have it. A column for each of the `settings` follows."""
    import pyarrow as pa

    last = [(name, "bool" if isinstance(value, bool) else "string") for name, value in settings.items()]
    return pa.schema([*((name, kind) for kind, names in columns for name in names.split()), *last])


def parse_count(count: object) -> int:
    with blaming("count"):
        return parse_int(count, 1, MAX_POSITIONS)


def parse_out(out: str | os.PathLike[str] | None) -> Path | None:
    if out is None:
        return None
    path = Path(out).expanduser()
    if path.suffix.lower() not in (".parquet", ".csv"):
        raise InvalidText(
            tr("{path} should end in .parquet or .csv", path=quoted(out)), "out", code="not_a_choice"
        )
    check_writable(path)
    return path


def chunks_of(path: Path) -> Path:
    """The folder in which a file's rows lie until it is whole."""
    return path.with_name(f"{path.name}.chunks")


def write(job: "Job", count: int, path: Path | None, budget: Budget, scheduler: str | None) -> Dataset:
    """The first `count` positions of a job whose one table is `moves`."""
    from kiebitz.compute.chunks import fill

    if path is None:
        with TemporaryDirectory() as scratch:
            table = fill(Path(scratch), job, count, budget, scheduler).read("moves")
        return Dataset(count, len(table), None, table)
    folder = fill(chunks_of(path), job, count, budget, scheduler)
    rows = folder.gather("moves", "position", count, path)
    folder.remove()
    return Dataset(count, rows, path)
