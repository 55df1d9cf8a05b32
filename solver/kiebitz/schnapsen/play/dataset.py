"""Training data: positions from play, with one row and flat labels for each legal move."""

import os
import random
from dataclasses import dataclass, field
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress, subseed
from kiebitz.errors import InvalidText, blaming, quoted
from kiebitz.language import tr, tr_later, trn
from kiebitz.reading.fields import parse_int
from kiebitz.reading.files import check_writable
from kiebitz.results import Json, Result
from kiebitz.schnapsen.advice.analyze import analyze
from kiebitz.schnapsen.advice.solve import solve
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.roster import make_player
from kiebitz.schnapsen.rules import Rules

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

_KIND = tr_later("dataset")
MAX_POSITIONS = 10_000_000
SAMPLES = 256
_CHUNK = 100
_FIGURES = ("value", "ci95", "loss", "frequency", "blind", "blind_ci95", "guaranteed", "determinization")
_COLUMNS = (
    ("int64", "position"),
    ("int32", "trick"),
    ("string", "hand trump unseen led known not_held shown closed_by history"),
    ("int32", "points opp_points pending opp_pending points_at_close opp_points_at_close"),
    ("string", "move card"),
    ("bool", "exchange close marry best played"),
    ("float32", f"{' '.join(_FIGURES)} policy"),
    ("int32", "open_cards result"),
    ("string", "true_opp_hand true_stock"),
)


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
        return frame.astype({"points_at_close": "Int32", "opp_points_at_close": "Int32"})

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.summary)}</p>"


def _schema(rules: Rules) -> "pa.Schema":
    import pyarrow as pa

    switches = [
        (name, "bool" if isinstance(value, bool) else "string") for name, value in rules.to_dict().items()
    ]
    return pa.schema([*((name, kind) for kind, names in _COLUMNS for name in names.split()), *switches])


def _policy(view: Position) -> dict[str, float] | None:
    """The network's chance of each move. It has no say once the stock is exhausted."""
    from kiebitz.schnapsen.engine.encoding import decode_move
    from kiebitz.schnapsen.values.blind import opinion

    if not view.face_down:
        return None
    codes, _, chances = opinion(view)
    return {
        decode_move(code, view.trump): chance
        for code, chance in zip(codes.tolist(), chances.tolist(), strict=True)
    }


def _rows_of(rules: Rules, seed: int, samples: int | None) -> list[Json]:
    """One deal between two `network` players gives one of its real choices, each as likely as another."""
    deal, player, rng = Deal.shuffled(seed, rules), make_player("network"), random.Random(seed)
    choices = []
    while deal.outcome is None:
        view = deal.view(hints=False)
        move = player.choose(view, rng)
        if len(view.legal_moves()) > 1:
            choices.append((deal, view, move))
        deal = deal.play(move)
    state, view, played = choices[subseed(seed, "choice") % len(choices)]
    analysis, truth = analyze(view, samples=samples, seed=seed, threads=1), state.open_cards()
    open_values, policy = dict(solve(truth).moves), _policy(view)
    facts = {"pending": 0, "opp_pending": 0} | view.to_dict() | {"trick": view.trick_number}
    facts |= {"true_opp_hand": " ".join(truth.opp_hand or ()), "true_stock": " ".join(truth.stock or ())}
    return [
        facts
        | {
            "move": str(move),
            **{part: getattr(move, part) for part in ("card", "exchange", "close", "marry")},
        }
        | {name: getattr(analysis[move], name) for name in _FIGURES}
        | {
            "best": move == analysis.best,
            "played": move == played,
            "policy": policy and policy.get(move, 0.0),
        }
        | {"open_cards": open_values[move], "result": deal.outcome.for_seat(state.turn)}
        for move in view.legal_moves()
    ]


def _play(
    rules: Rules, seed: int, samples: int | None, weights: str, numbers: range
) -> dict[str, list[Json]]:
    from kiebitz.schnapsen.policy.weights import using

    with using(weights):
        rows = ((n, _rows_of(rules, subseed(seed, "dataset", n), samples)) for n in numbers)
        return {"moves": [row | {"position": number} for number, own in rows for row in own]}


def dataset(
    count: int,
    out: str | os.PathLike[str] | None = None,
    *,
    rules: Rules | str | None = None,
    samples: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Dataset:
    """`count` positions from play, one row a legal move, in memory or in the file `out`: .parquet or .csv.

    The seed, the rules and `samples` fix every row, and a larger `count` extends the same series. With `out`, the
    same call goes on after an interruption. `scheduler` is the address of a Dask cluster.
    """
    from kiebitz.compute.chunks import Job, fill, format_and_weights
    from kiebitz.schnapsen.policy.weights import NETWORKS

    with blaming("count"):
        count = parse_int(count, 1, MAX_POSITIONS)
    budget = Budget(
        samples=SAMPLES if samples is None else samples, seed=seed, threads=threads, progress=progress
    )
    rules, path = Rules.parse(rules), None if out is None else Path(out).expanduser()
    if path is not None:
        if path.suffix.lower() not in (".parquet", ".csv"):
            raise InvalidText(
                tr("{path} should end in .parquet or .csv", path=quoted(out)), "out", code="not_a_choice"
            )
        check_writable(path)
    chunks = path and path.with_name(f"{path.name}.chunks")
    settings, weights = format_and_weights(chunks, _KIND, NETWORKS)
    settings |= {"dataset": "schnapsen", "seed": budget.seed, "samples": budget.samples}
    play = partial(_play, rules, budget.seed, budget.samples, weights)
    job = Job(
        kind=_KIND,
        settings=settings | rules.to_dict(),
        tables={"moves": _schema(rules)},
        size=_CHUNK,
        play=play,
        checked=2,
    )
    if path is None or chunks is None:
        with TemporaryDirectory() as scratch:
            table = fill(Path(scratch), job, count, budget, scheduler).read("moves")
        return Dataset(count, len(table), None, table)
    folder = fill(chunks, job, count, budget, scheduler)
    rows = folder.gather("moves", "position", count, path)
    folder.remove()
    return Dataset(count, rows, path)
