"""The bidding chart: odds and expected scores by the shape of the hand and the seat."""

from functools import cache

import numpy as np
import pandas as pd

from kiebitz.fipsen import Rules
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidding import CODES, Ints
from kiebitz.study.findings import (
    PERCENT,
    SIGNED,
    Column,
    Exhibit,
    Finding,
    Line,
    cited,
    exhibit,
    measured,
    shown,
)
from kiebitz.study.fipsen.frames import NAMES, SEAT, Frames, by_seat
from kiebitz.study.fipsen.hands import HEADS, Shapes, shapes_of
from kiebitz.study.tally import Summary, Tally, cases

_MENU = [f"{number}{hand}" for hand in ("", " hand") for number in range(2, 6)]
_LATER_SEATS = "seats 2 to 4"
_SEATS = ("seat 1", "seat 2", "seat 3", "seat 4", _LATER_SEATS)


def _keys(shapes: Shapes) -> Ints:
    return 100 * shapes.length + 10 * shapes.head + shapes.side_aces


@cache
def _shapes() -> dict[int, str]:
    """Every shape that a hand can have, by its key."""
    aces = ("", " + side ace", " + 2 side aces")
    keys = np.unique(_keys(shapes_of(tables.all_hands()))).tolist()
    return {key: f"{key // 100} trumps, {HEADS[key // 10 % 10]}{aces[key % 10]}" for key in keys}


@cache
def _favourites(rules: Rules) -> Ints:
    """[seat, shape]: the contract of the chart that the table rates highest over all hands of a shape."""
    hands, menu = tables.all_hands(), np.array([NAMES.index(name) for name in _MENU])
    worth, keys = (
        policy.table_worth(np.repeat(hands[:, None], 4, axis=1), rules)[..., menu],
        _keys(shapes_of(hands)),
    )
    return np.column_stack([menu[worth[keys == key].mean(axis=0).argmax(axis=1)] for key in _shapes()])


def measure(frames: Frames, rules: Rules, tally: Tally) -> None:
    trials, seats = frames.trials, frames.trials.rows["seat"].to_numpy()
    shapes = np.searchsorted(list(_shapes()), _keys(trials.shapes))
    measures: dict[str, object] = {}
    for name in _MENU:
        choice = trials.at(NAMES.index(name))
        measures |= {f"{name} made": choice.made, f"{name} score": choice.score}
    sitting = [*(seats == seat for seat in (1, 2, 3, 4)), seats > 1]
    splits = {
        name: cases(np.where(own, shapes, -1), list(_shapes().values()))
        for name, own in zip(_SEATS, sitting, strict=True)
    }
    tally.add("chart", trials.rows, measures, splits, overall=False)

    best = trials.best(CODES > 0)
    tally.add(
        "hands",
        trials.rows,
        {"biddable": best.pick > 0, "score": best.or_pass()},
        {SEAT: by_seat(trials.rows["seat"])},
    )
    played = frames.deals[frames.deals["bid"].isin(NAMES)]
    bids = pd.Categorical(played["bid"], NAMES)
    tally.add(
        "contracts", played, {"made": played["made"], "score": played["score"]}, {"the winning bid is": bids}
    )


def _best_bids(summary: Summary, rules: Rules) -> Exhibit:
    lines = []
    for seat, favourites in zip(_SEATS, _favourites(rules), strict=False):
        for shape, column in zip(_shapes().values(), favourites, strict=True):
            figures = tuple(
                summary.figure("chart", f"{NAMES[column]} {name}", seat, shape) for name in ("made", "score")
            )
            lines += [Line(f"{seat}:", f"{shape}: {NAMES[column]}", figures)] * (figures[0].n > 0)
    columns = [Column("made", "Made", PERCENT), Column("score", "Score")]
    return Exhibit("best-bids", "The best contract of the chart for each shape and seat", columns, lines)


def finding(summary: Summary, rules: Rules) -> Finding:
    first, second, last = (summary.figure("hands", "score", SEAT, seat) for seat in "124")
    biddable, made = summary.figure("hands", "biddable"), summary.figure("contracts", "made")
    answer = (
        f"Left to declare or pass, a hand is worth {cited(first, SIGNED, 'hand', ' points')} in seat 1, "
        f"{shown(second)} in seat 2 and {shown(last)} in seat 4."
    )
    reasons = (
        f"The table would bid {cited(biddable, PERCENT, 'hand', ' of hands')}, and the winners of the auction made "
        f"{shown(made, PERCENT)} of {made.n:,} bids. In the chart, trumps are the longest suit as dealt, and each "
        "hand declares without an auction. A bid breaks even at 67%."
    )
    chances = [Column(f"{name} made", name, PERCENT) for name in _MENU]
    scores = [Column(f"{name} score", name) for name in _MENU]
    exhibits = [_best_bids(summary, rules)]
    for seat in _SEATS:
        for kind, title, columns in (
            ("odds", "Chance to make", chances),
            ("scores", "Expected score", scores),
        ):
            chart = "matrix" if seat in (_SEATS[0], _LATER_SEATS) else None
            table = exhibit(summary, "chart", f"{title}, {seat}", columns, chart, splits=[seat])
            exhibits.append(table._replace(name=f"{kind}-{seat.replace(' ', '-')}", series=len(columns)))
    exhibits += [
        exhibit(
            summary,
            "hands",
            "All hands",
            [Column("score", "Score"), Column("biddable", "Worth a bid", PERCENT)],
            None,
        ),
        exhibit(
            summary,
            "contracts",
            "The contracts that were played",
            [Column("made", "Made", PERCENT), Column("score", "Score")],
            None,
        ),
    ]
    return measured("chart", "What is a hand worth, by its shape and seat?", first, answer, reasons, exhibits)
