"""Drawing an exhibit as SVG.

`dots` shows each case with its interval, `lines` a curve for each split, `grid` the splits against their cases,
and `matrix` the cases against the columns. Cases with too few rows for a verdict stay in the tables only.
"""

import io
import math
from itertools import groupby

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, PercentFormatter

from kiebitz.estimate import Estimate
from kiebitz.study.findings import FEWEST, PERCENT, SIGNED, Column, Exhibit, Line, shown, sign_of
from kiebitz.study.means import as_share, bounds_of
from kiebitz.study.tally import ALL

INK, FAINT, GAIN, LOSS = "#22272e", "#d9dde2", "#1f6fb2", "#c8552b"
_NEITHER = "#8a929c"
_SERIES = (GAIN, "#d98e04", "#4b9b6b")
_SHADES = LinearSegmentedColormap.from_list("loss to gain", ["#e8936f", "#fbfaf7", "#6fabdc"])
_WIDTH, _ROW = 8.0, 0.235  # inches
_BREAK_EVEN = 2 / 3
_MOST_CASES = 20
_STYLE = {
    "font.size": 9.5,
    "text.color": INK,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "xtick.color": INK,
    "ytick.color": INK,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "grid.color": FAINT,
    "legend.frameon": False,
    "svg.hashsalt": "kiebitz",  # the same figures give the same file
}


def draw(exhibit: Exhibit) -> bytes | None:
    """The exhibit's chart; None if it has none, or nothing to show."""
    lines = [line for line in exhibit.lines if line.figures[0].n >= FEWEST]
    if exhibit.chart is None or not lines:
        return None
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(layout="constrained")
        painter = {"dots": _dots, "lines": _lines, "grid": _grid, "matrix": _matrix}[exhibit.chart]
        figure.set_size_inches(_WIDTH, painter(figure.add_subplot(), exhibit, lines))
        figure.suptitle(exhibit.title, x=0.01, ha="left", fontsize=11.5, fontweight="bold")
        figure.savefig(file := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return file.getvalue()


def gains_figure(rows: pd.DataFrame, overall: Estimate, cases: pd.DataFrame, title: str) -> Figure:
    """For `study.ask`: the mean gain of the commonest cases, above the spread of the single gains."""
    lines = [Line(ALL, ALL, (overall,))]
    common = cases[cases["n"].rank(ascending=False, method="first").le(_MOST_CASES) & cases["n"].ge(FEWEST)]
    for case, row in common.iterrows() if len(cases) > 1 else ():
        lines.append(
            Line("when", str(case).replace("$", r"\$"), (Estimate(row["mean"], row["ci95"], row["n"]),))
        )
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(layout="constrained")
        means, spread = figure.subplots(2, height_ratios=(1 + len(lines), 6))
        height = _dots(
            means, Exhibit("gain", title, [Column("gain", "Gain")], lines, axis="Mean gain"), lines
        )
        *_, bars = spread.hist(rows["gain"], 40, weights=rows["weight"] / rows["weight"].sum(), rwidth=0.9)
        for bar in bars:
            bar.set_facecolor(GAIN if bar.get_center()[0] > 0 else LOSS)
        spread.axvline(0, color=INK, linewidth=0.8)
        spread.set(xlabel="Gain in one position, with its sampling noise", ylabel="Positions")
        spread.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        figure.set_size_inches(_WIDTH, height + 2.2)
        figure.suptitle(title, x=0.01, ha="left", fontsize=11.5, fontweight="bold")
    return figure


def heading(split: str) -> str:
    return f"{split[0].upper()}{split[1:]}"


def _dots(axes: Axes, exhibit: Exhibit, lines: list[Line]) -> float:
    labels: list[tuple[str, bool]] = []
    places = []
    for split, group in groupby(lines, lambda line: line.split):
        if split != ALL:
            labels.append((f"{heading(split)}…", True))
        for line in group:
            places.append(len(labels))
            labels.append(("Overall", True) if split == ALL else (line.case, False))
    unit = exhibit.columns[0].unit
    for number, column in enumerate(exhibit.columns[: exhibit.series]):
        figures = [line.figures[number] for line in lines]
        by_sign = exhibit.series == 1 and unit == SIGNED
        colours = [(_NEITHER, GAIN, LOSS)[sign_of(own)] if by_sign else _SERIES[number] for own in figures]
        heights = np.array(places) + 0.24 * (number - (exhibit.series - 1) / 2)
        lows, highs = np.array([bounds_of(own, unit == PERCENT) for own in figures]).T
        axes.hlines(heights, lows, highs, colours, linewidth=1.6)
        axes.scatter([own.mean for own in figures], heights, 26, colours, zorder=3, label=column.heading)
    if exhibit.level is not None:
        axes.axvline(exhibit.level, color=INK, linewidth=0.8)
    axes.set_yticks(range(len(labels)), [text for text, _ in labels])
    for tick, (_, is_heading) in zip(axes.get_yticklabels(), labels, strict=True):
        tick.set_fontweight("bold" if is_heading else "normal")
    axes.hlines(
        places, 0, 1, FAINT, linewidth=0.5, linestyle=":", transform=axes.get_yaxis_transform(), zorder=0
    )
    axes.set(ylim=(len(labels) - 0.4, -0.6), xlabel=f"{exhibit.axis}, with 95% intervals", axisbelow=True)
    axes.grid(axis="x", linewidth=0.6)
    if "%" in unit:
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    elif exhibit.level is not None:
        axes.xaxis.set_major_formatter(
            FuncFormatter(lambda x, _: f"{x:+.3g}".replace("-", "−") if abs(x) > 1e-9 else "0")
        )
    if exhibit.series > 1:
        axes.legend(
            loc="lower right", bbox_to_anchor=(1, 1), ncols=exhibit.series, handletextpad=0, borderaxespad=0
        )
    return 1 + len(labels) * _ROW * (1 + 0.3 * (exhibit.series - 1)) + 0.25 * (exhibit.series > 1)


def _lines(axes: Axes, exhibit: Exhibit, lines: list[Line]) -> float:
    for colour, (split, group) in zip(_SERIES, groupby(lines, lambda line: line.split), strict=False):
        points = list(group)
        steps, shares = [line.case for line in points], [as_share(line.figures[0]) for line in points]
        means, _, lows, highs = np.array(shares).T
        axes.plot(steps, means, "o-", color=colour, label=split)
        axes.fill_between(steps, lows, highs, color=colour, alpha=0.2, linewidth=0)
    axes.set(xlabel="Deals played", ylabel=exhibit.axis, axisbelow=True)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", linewidth=0.6)
    axes.legend(loc="lower right")
    return 3.8


def _cells(axes: Axes, values: np.ndarray, norm: TwoSlopeNorm, rows: list[str], columns: list[str]) -> None:
    axes.pcolormesh(np.ma.masked_invalid(values), cmap=_SHADES, norm=norm, edgecolors="white", linewidth=1)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns)
    axes.invert_yaxis()
    axes.xaxis.tick_top()
    axes.spines[:].set_visible(False)


def _grid(axes: Axes, exhibit: Exhibit, lines: list[Line]) -> float:
    rows = list(dict.fromkeys(line.split for line in lines))
    columns = list(dict.fromkeys(line.case for line in exhibit.lines))
    values = np.full((len(rows), len(columns)), np.nan)
    for line in lines:
        row, column = rows.index(line.split), columns.index(line.case)
        values[row, column] = line.figures[0].mean
        first, second = (
            shown(own, kind.unit) for own, kind in zip(line.figures, exhibit.columns, strict=True)
        )
        axes.text(column + 0.5, row + 0.38, first, ha="center", va="center", fontweight="bold", fontsize=9)
        axes.text(column + 0.5, row + 0.7, second, ha="center", va="center", fontsize=8.5)
    _cells(
        axes,
        values,
        TwoSlopeNorm(0, -2, 0.5),
        [heading(row).replace(" and ", ", and\n") for row in rows],
        columns,
    )
    axes.set_xlabel(f"{exhibit.columns[0].heading}; below it, the {exhibit.columns[1].heading.lower()}")
    return 1.1 + 0.55 * len(rows)


def _matrix(axes: Axes, exhibit: Exhibit, lines: list[Line]) -> float:
    unit, values = exhibit.columns[0].unit, np.array([[own.mean for own in line.figures] for line in lines])
    for row, line in enumerate(lines):
        for column, own in enumerate(line.figures):
            scale, form, middle = (100, ".0f", 0.4) if unit == PERCENT else (1, ".1f", 0.56)
            low, high = bounds_of(own, unit == PERCENT)
            interval = f"±{max(own.ci95, 0.1):.1f}"  # never rounded down to nothing
            if unit == PERCENT:
                interval = f"{math.floor(100 * low)}–{math.ceil(100 * high)}"
            mean = f"{round(own.mean * scale, 1) + 0.0:{unit.strip('%')}{form}}".replace("-", "−")
            axes.text(column + middle, row + 0.55, mean, ha="right", va="center", fontsize=9)
            axes.text(
                column + middle + 0.02,
                row + 0.57,
                interval,
                va="center",
                fontsize=6.5,
                color="#4d555f",
            )
    norm = TwoSlopeNorm(_BREAK_EVEN, 0, 1) if unit == "%" else TwoSlopeNorm(0, -20, 10)
    _cells(axes, values, norm, [line.case for line in lines], [column.heading for column in exhibit.columns])
    axes.set_xlabel(
        "In percent. Blue is above the break-even chance of 67%" if unit == "%" else "Points. Blue is above 0"
    )
    return 1.1 + _ROW * len(lines)
