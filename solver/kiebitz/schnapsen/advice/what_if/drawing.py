"""A what-if as a figure, from its JSON."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from kiebitz.language import number, tr, trc
from kiebitz.results import Json

_COLOURS = {"close": "#E69F00", "open": "#56B4E9"}
_LEVEL = "#DDDDDD"


def _draw_counts(axes: Axes, cases: list[Json]) -> None:
    axes.bar(
        [int(case["at"][1]) for case in cases],
        [case["margin"] for case in cases],
        yerr=[case["ci95"] + case["model_error"] for case in cases],
        color=[_COLOURS.get(case["verdict"], _LEVEL) for case in cases],
        error_kw={"linewidth": 0.6},
    )
    axes.axhline(0, color="black", linewidth=0.8)


def _draw_grid(axes: Axes, cases: list[Json]) -> None:
    rows, columns = (list(dict.fromkeys(case["at"][side] for case in cases)) for side in (0, 1))
    for case in cases:
        row, column = rows.index(case["at"][0]), columns.index(case["at"][1])
        axes.bar(column, 0.94, 0.94, row - 0.47, color=_COLOURS.get(case["verdict"], _LEVEL))
        axes.text(column, row, number(case["margin"], "+.1f"), ha="center", va="center", fontsize="small")
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), rows)
    axes.invert_yaxis()


def figure_of(answer: Json) -> Figure:
    figure, (rows, columns) = Figure((8, 4.2), layout="constrained"), answer["axes"]
    axes = figure.subplots()
    (_draw_grid if rows else _draw_counts)(axes, answer["cases"])
    axes.set(xlabel=columns, ylabel=rows)
    axes.set_title(tr("What closing gains, in game points"), loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    names = trc("the stock", "Close"), tr("Keep open"), tr("Close call")
    keys = [Patch(color=c, label=name) for c, name in zip((*_COLOURS.values(), _LEVEL), names, strict=True)]
    figure.legend(handles=keys, loc="outside lower center", ncols=3, frameon=False)
    return figure
