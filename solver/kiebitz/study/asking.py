"""`study.ask`: one question of the user's own, on positions that are drawn to fit it."""

import io
import math
import os
from base64 import b64encode
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from kiebitz.compute.processes import process_map
from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress
from kiebitz.errors import InvalidText, KiebitzError, blaming, quoted
from kiebitz.estimate import Estimate
from kiebitz.language import tr
from kiebitz.reading.fields import parse_int
from kiebitz.reading.files import write_atomically
from kiebitz.results import Json, Result, Summary, rounded
from kiebitz.schnapsen.game.score import parse_needs
from kiebitz.study.drawing import Actions, Question
from kiebitz.study.findings import FEWEST, shown, sign_of
from kiebitz.study.means import SUMS, estimate_from, group_sums, mean
from kiebitz.study.parts import valuing_of
from kiebitz.study.settings import Settings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_POSITIONS = 100_000
MOST_DEALS = 1_000_000
PATIENCE = 5000  # deals without one fitting position
_BLOCK = 50  # deals
_PILOT = 10  # positions that show how late in a deal the question arises
_FEWEST_TO_STOP = 200  # positions: in fewer, the interval itself is too unsure
_PLOT_FORMATS = ("svg", "png", "pdf")


@dataclass(frozen=True)
class Answer(Result):
    """The habit's mean `gain` over the alternative, in `unit`, from so many `positions` in so many `deals`.

    `ended` says why the drawing stopped: `precision`, `count`, `time` or `limit`. The DataFrame has a row for each
    position, and `cases` one for each value of `by`.
    """

    game: str
    unit: str
    gain: float
    ci95: float
    positions: int
    deals: int
    ended: str
    seed: int
    _rows: tuple[Json, ...] = field(repr=False)

    @property
    def cases(self) -> pd.DataFrame:
        return mean(self.to_frame(), "gain", by="case")

    @property
    def summary(self) -> Summary:
        figure = Estimate(self.gain, self.ci95, self.positions)
        verdict = ("is not clearly better or worse than", "is better than", "is worse than")[sign_of(figure)]
        return Summary.of(
            f"The habit {verdict} the alternative: {shown(figure)} {self.unit}.",
            f"That rests on {self.positions:,} position{'s' * (self.positions != 1)} from {self.deals:,} deals.",
            f"A verdict needs {FEWEST} positions." * (self.positions < FEWEST),
            "The drawing stopped before it reached its goal." * (self.ended in ("time", "limit")),
            "The choice is for that one move: both are then played out freely by the network, whose own errors "
            "the interval does not cover.",
        )

    def to_dict(self) -> Json:
        facts = {name: value for name, value in vars(self).items() if name != "_rows"}
        cases = [
            {
                "case": str(case),
                "gain": rounded(row["mean"]),
                "ci95": _finite(row["ci95"]),
                "positions": int(row["n"]),
            }
            for case, row in self.cases.iterrows()
        ]
        return self.summary.to_dict() | facts | {"ci95": _finite(self.ci95), "cases": cases}

    def _table(self) -> list[Json]:
        return [row["position"] | {key: row[key] for key in row if key != "position"} for row in self._rows]

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """The gain in each case, and how it is spread over the positions. `path` ends in .svg, .png or .pdf."""
        from kiebitz.study.charts import gains_figure

        kind = None if path is None else Path(path).suffix[1:].lower()
        if kind not in (None, *_PLOT_FORMATS):
            raise InvalidText(
                tr("{file} must end in .svg, .png or .pdf", file=quoted(path)),
                "path",
                choices=list(_PLOT_FORMATS),
            )
        overall = Estimate(self.gain, self.ci95, self.positions)
        figure = gains_figure(self.to_frame(), overall, self.cases, f"The habit's gain, in {self.unit}")
        if path is not None:
            figure.savefig(file := io.BytesIO(), format=kind, dpi=150)
            write_atomically(path, file.getvalue())
        return figure

    def _repr_html_(self) -> str:
        self.plot().savefig(file := io.BytesIO(), format="svg")
        picture = f"data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}"
        return (
            f'<p>{escape(self.summary)}</p><img alt="The gain in each case, and its spread" src="{picture}">'
        )


def _finite(value: float) -> float | None:
    return rounded(value) if math.isfinite(value) else None


def _blocks(question: Question, threads: int | None) -> Generator[list[Json], None, None]:
    """The rows of each block of deals. The first are played here and to the end, and set the horizon."""
    blocks = (range(first, first + _BLOCK) for first in range(0, MOST_DEALS, _BLOCK))
    steps: list[int] = []
    for block in blocks:
        rows = question.rows(block)
        steps += [row["step"] for row in rows]
        yield rows
        if len(steps) >= _PILOT:
            with closing(process_map(replace(question, horizon=max(steps)).rows, blocks, threads)) as rest:
                yield from rest


def _checked(name: str, value: object, *, names_allowed: bool = False) -> Any:
    if not (
        value is None or callable(value) or (names_allowed and isinstance(value, str | list | tuple | set))
    ):
        facts = {"name": name, "value": quoted(value)}
        if names_allowed:
            raise InvalidText(
                tr(
                    "{name}: {value} is not a function of a view and an action, or the text of actions",
                    **facts,
                ),
                name,
            )
        raise InvalidText(tr("{name}: {value} is not a function of a view", **facts), name)
    return value


def _parse_precision(value: Any) -> float:
    if not isinstance(value, int | float) or not 0 < value < math.inf:
        raise InvalidText(tr("precision: {value} is not a number above 0", value=quoted(value)), "precision")
    return float(value)


def ask(
    game: str,
    when: Callable[[Any], object] | None = None,
    habit: Actions | None = None,
    alternative: Actions | None = None,
    count: int | None = None,
    *,
    by: Callable[[Any], object] | None = None,
    precision: float | None = None,
    time: float | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    progress: Progress | None = None,
    game_points: int | None = None,
    opp_game_points: int | None = None,
    **rules: object,
) -> Answer:
    """What a `habit` gains over an `alternative` (by default, any other action) in the positions that `when` accepts.

    `when` and `by` take the mover's view; `habit` and `alternative` a view and an action, or are the text of actions.
    Deals are played until there are `count` positions that offer both, or the interval is within `precision`.
    With `game_points` and `opp_game_points`, the mover and the opponent need so many in a Schnapsen match; one of
    them stands for both. The gain is then in percentage points of the chance to win that match.
    """
    settings, budget = (
        Settings.parse(game, seed, rules),
        Budget(time=time, threads=threads, progress=progress),
    )
    needs = parse_needs(game_points, opp_game_points)
    if needs and settings.game != "schnapsen":
        raise InvalidText(tr("only Schnapsen is played to a match score"), "game_points")
    if habit is None:
        raise InvalidText(
            tr("habit: say which actions follow it, such as lambda view, move: move.close"), "habit"
        )
    follows, differs = (
        _checked(name, own, names_allowed=True)
        for name, own in (("habit", habit), ("alternative", alternative))
    )
    question = Question(settings, _checked("when", when), follows, differs, _checked("by", by), needs)
    valuing = valuing_of(settings, needs)
    with blaming("count"):
        most = MOST_POSITIONS if count is None else parse_int(count, 1, MOST_POSITIONS)
    goal = _parse_precision(precision) if precision is not None else valuing.PRECISION * (count is None)
    rows: list[Json] = []
    sums, deals, ended = np.zeros((1, SUMS)), 0, "limit"
    with closing(_blocks(question, budget.threads)) as blocks:
        for block in blocks:
            found, deals = block[: most - len(rows)], deals + _BLOCK
            rows += found
            if found:
                sums += group_sums(0, 1, *([row[key] for row in found] for key in ("deal", "gain", "weight")))
            figure = estimate_from(sums[0], False, span=valuing.SPAN if needs else 1)
            tight = min((goal / figure.ci95) ** 2, len(rows) / _FEWEST_TO_STOP)
            budget.report(max(tight, len(rows) / most))
            stops = {"precision": tight >= 1, "count": len(rows) == count, "time": budget.out_of_time()}
            if any(stops.values()) or len(rows) == most or (not rows and deals >= PATIENCE):
                ended = next((reason for reason, holds in stops.items() if holds), "limit")
                break
    if not rows:
        fault = tr(
            "no position in {deals:,} deals fits `when` and offers both the habit and the alternative",
            deals=deals,
        )
        raise KiebitzError(fault, "when", code="nothing_fits", deals=deals)
    gain, doubt = rounded(figure.mean), rounded(figure.ci95)
    return Answer(
        settings.game, valuing.UNIT, gain, doubt, len(rows), deals, ended, settings.seed, tuple(rows)
    )
