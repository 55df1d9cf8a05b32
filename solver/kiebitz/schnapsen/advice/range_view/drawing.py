"""A range view as a figure, from its JSON."""

from html import escape

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from kiebitz.cards import suit_name
from kiebitz.language import number, tr, trc
from kiebitz.results import Json
from kiebitz.schnapsen.advice.drawing import inline_svg

# Okabe and Ito's colours, which stay apart for the colour-blind.
_COLOURS = {
    "marriage": "#CC79A7",
    "top_trump": "#D55E00",
    "low_trump": "#E69F00",
    "top_card": "#0072B2",
    "high_card": "#56B4E9",
    "low_card": "#BBBBBB",
    "take": "#0072B2",
    "trump": "#D55E00",
    "give_high": "#E69F00",
    "give_low": "#BBBBBB",
}
_RAREST_SHOWN = 0.005


def _draw_holdings(axes: Axes, view: Json) -> None:
    entries = [*view["cards"], *view["marriages"]]
    names = [
        entry.get("card") or tr("marriage in {suit}", suit=suit_name(entry["suit"])) for entry in entries
    ]
    axes.barh(names, [entry["chance"] for entry in entries], color="#009E73", label=tr("now"))
    mark, label = (
        ("before", tr("before his {move}", move=view["last_move"]))
        if view["last_move"]
        else ("by_count", tr("by counting"))
    )
    axes.plot([entry[mark] for entry in entries], names, "k|", markersize=12, markeredgewidth=2, label=label)
    axes.set_title(tr("The opponent holds"), loc="left")


def _draw_groups(axes: Axes, view: Json) -> None:
    groups = [group for group in view["groups"] if group["share"] >= _RAREST_SHOWN or group["yours"]]
    names = [f"{group['label']} ({number(group['share'], '.0%')})" for group in groups]
    names = [
        tr("hands like yours: {kind}", kind=name) if group["yours"] else name
        for name, group in zip(names, groups, strict=True)
    ]
    ends = [0.0] * len(groups)
    for action in view["actions"]:
        widths = [group["actions"].get(action["action"], 0) for group in groups]
        axes.barh(names, widths, left=ends, color=_COLOURS[action["action"]], label=action["label"])
        ends = [end + width for end, width in zip(ends, widths, strict=True)]
    if view["close"]:
        axes.barh(
            names,
            [group["close"] for group in groups],
            height=0.2,
            color="black",
            label=trc("schnapsen", "closing"),
        )
    for tick, group in zip(axes.get_yticklabels(), groups, strict=True):
        tick.set_fontweight("bold" if group["yours"] else "normal")
    titles = {
        (True, "equilibrium"): tr("How your hands answer, by the equilibrium"),
        (True, "network"): tr("How your hands answer, by the network"),
        (False, "equilibrium"): tr("How your hands lead, by the equilibrium"),
        (False, "network"): tr("How your hands lead, by the network"),
    }
    axes.set_title(titles[view["following"], view["source"]], loc="left")


def figure_of(view: Json) -> Figure:
    """It needs no pyplot, and so no display."""
    shown = sum(group["share"] >= _RAREST_SHOWN for group in view["groups"])
    figure = Figure(
        (11, 1.8 + 0.25 * max(shown, len(view["cards"]) + len(view["marriages"]))), layout="constrained"
    )
    for axes, draw, columns in zip(
        figure.subplots(1, 2, width_ratios=(2, 3)), (_draw_holdings, _draw_groups), (1, 3), strict=True
    ):
        draw(axes, view)
        axes.set_xlim(0, 1)
        axes.margins(y=0.01)
        axes.invert_yaxis()
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(
            loc="upper left", bbox_to_anchor=(0, -0.06), ncols=columns, frameon=False, fontsize="small"
        )
    return figure


def html_of(view: Json) -> str:
    words = "".join(f"<p>{escape(text)}</p>" for text in (view["summary"], *view["notes"]))
    return words + inline_svg(figure_of(view))
