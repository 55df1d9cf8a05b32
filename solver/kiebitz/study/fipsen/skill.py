"""Luck against skill, and bold bidding: one seat changes its ways, and the same deals are played again."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np
import pandas as pd

from kiebitz.estimate import Estimate
from kiebitz.study import findings as say
from kiebitz.study.findings import (
    PERCENT,
    PLAIN,
    SIGNED,
    Column,
    Exhibit,
    Finding,
    Line,
    cited,
    exhibit,
    shown,
)
from kiebitz.study.fipsen.experiments import ADVISED, OPTIMISM
from kiebitz.study.fipsen.frames import Frames
from kiebitz.study.tally import Summary, Tally

EVENING = 40  # deals; a chunk holds a whole number of evenings
_BIAS, _RIVAL = "the bidder adds to every chance", "the weaker player"
_RIVALS = {"winners": "bids by counting winners", "novice": "counts winners and plays carelessly"}
_SURE = 0.95
_CHANGES = [
    Column("gain", "Against the others"),
    Column("own", "Own score"),
    Column("declares", "Declares", PERCENT),
    Column("made", "Made", PERCENT),
]


def _shift(optimism: float) -> str:
    return f"{optimism:.0%}".replace("-", "−")


def advantage(rows: pd.DataFrame, seats: pd.Series) -> pd.Series:
    """A seat's score less the mean of the others'."""
    return rows["score"] * np.where(rows["declarer"] == seats, 1, -1 / 3)


def _own(rows: pd.DataFrame, seats: pd.Series) -> pd.Series:
    return rows["score"] * (rows["declarer"] == seats)


def measure(frames: Frames, tally: Tally) -> None:
    deals, variants = (
        frames.deals,
        {name: rows.reset_index(drop=True) for name, rows in frames.replays.groupby("variant")},
    )
    for name in (*OPTIMISM, ADVISED) if ADVISED in variants else OPTIMISM:
        rows, seats = variants[name], variants[name]["seat"]
        declares = rows["declarer"] == seats
        measures = {
            "gain": advantage(rows, seats) - advantage(deals, seats),
            "own": _own(rows, seats) - _own(deals, seats),
        }
        measures |= {"declares": declares, "made": rows["made"].where(declares)}
        if name == ADVISED:
            tally.add(ADVISED, deals, measures)
        else:
            tally.add("boldness", deals, measures, {_BIAS: _shift(OPTIMISM[name])}, overall=False)
    for name, rival in _RIVALS.items():
        rows, seats = variants[name], variants[name]["seat"]
        lead = _own(rows, (seats + 1) % 4 + 1) - _own(rows, seats)  # of the good player who sits opposite
        tally.add("skill", deals, {"lead": lead, "square": lead**2}, {_RIVAL: rival}, overall=False)
        evenings = lead.groupby(deals["deal"] // EVENING).agg(["sum", "size"]).reset_index()
        evenings = evenings[evenings["size"] == EVENING]
        tally.add("skill", evenings, {"ahead": evenings["sum"] > 0}, {_RIVAL: rival}, overall=False)


def boldness(summary: Summary) -> Finding:
    gains = summary.by_case("boldness", "gain", _BIAS)
    bold = {case: gain for case, gain in gains.items() if not case.startswith("−")}
    pays, costs = (
        [case for case, gain in bold.items() if say.sign_of(gain, len(bold)) == sign] for sign in (1, -1)
    )
    if pays and costs:
        verdict, answer = (
            say.HOLDS_ONLY,
            f"Holds only when it is moderate: optimism of {say.either(pays)} gains, and {say.either(costs)} loses.",
        )
    elif pays:
        verdict, answer = say.HOLDS, f"Holds: optimism of {say.either(pays)} gains."
    elif costs:
        verdict, answer = say.FAILS, f"Fails: no optimism is seen to gain, and {say.either(costs)} loses."
    else:
        verdict, answer = say.UNCLEAR, "Unclear: any effect is too small to see."
    sample = _shift(OPTIMISM["bold 10"])
    reasons = (
        "A bold bidder adds some percentage points to every chance of making a contract. "
        f"At {sample} he gains {cited(gains[sample], SIGNED, 'deal', ' points a deal')} on the other "
        "three, counting what they no longer score; his own score moves by "
        f"{shown(summary.figure('boldness', 'own', _BIAS, sample))}."
    )
    if gains[sample].n < say.FEWEST:
        answer, reasons = say.TOO_FEW, ""
    table = exhibit(
        summary,
        "boldness",
        "Bolder and more timid than the others",
        _CHANGES,
        series=2,
        axis="Points gained a deal",
    )
    return Finding("boldness", "Bold bidding pays.", verdict, answer, reasons, [table])


def advised(summary: Summary) -> Finding:
    gain, own, declares, made = (summary.figure(ADVISED, column.measure) for column in _CHANGES)
    answer = (
        f"Bidding for this table gains {cited(gain, SIGNED, 'deal', ' points a deal')} on bidding like it."
    )
    reasons = (
        "One seat bids by the network that was trained against such tables, without search, and never gambles. It "
        f"declares {shown(declares, PERCENT)} of the deals and makes {shown(made, PERCENT)} of its bids, and its own "
        f"score moves by {shown(own)}."
    )
    table = exhibit(summary, ADVISED, "Bidding for the table, against bidding like it", _CHANGES, None)
    return say.measured(ADVISED, "What does better bidding gain?", gain, answer, reasons, [table])


def _derived(lead: Estimate, square: Estimate, formula: Callable[[float], float]) -> Estimate:
    """A function of the lead in standard deviations, with the wider side of what both intervals allow."""

    def ratio(sign: int) -> float:
        mean = lead.mean + sign * lead.ci95
        return mean / math.sqrt(max(square.mean - sign * square.ci95 - mean**2, 1e-9))

    low, middle, high = (formula(ratio(sign)) for sign in (-1, 0, 1))
    return Estimate(middle, max(abs(low - middle), abs(high - middle)), lead.n)


def luck(summary: Summary) -> Finding:
    key, question = "luck", "How much is luck, and how much is skill?"
    formulas: dict[Column, Callable[[float], float]] = {
        Column("deal", "Skill's share of one deal", PERCENT): lambda z: z**2 / (z**2 + 1),
        Column("evening", f"Skill's share of {EVENING} deals", PERCENT): lambda z: (
            EVENING * z**2 / (EVENING * z**2 + 1)
        ),
        Column("needed", f"Deals to be {_SURE:.0%} sure", PLAIN): lambda z: (
            (NormalDist().inv_cdf(_SURE) / z) ** 2
        ),
    }
    lines = []
    for rival in _RIVALS.values():
        lead, square, ahead = (
            summary.figure("skill", name, _RIVAL, rival) for name in ("lead", "square", "ahead")
        )
        if say.sign_of(lead) <= 0:
            return Finding(key, question, say.UNCLEAR, say.TOO_FEW, "")
        lines.append(
            Line(_RIVAL, rival, (lead, ahead, *(_derived(lead, square, f) for f in formulas.values())))
        )
    lead, ahead, deal, evening, needed = lines[-1].figures
    answer = (
        f"Between a good player and a novice, skill makes {shown(deal, PERCENT)} of one deal's result and "
        f"{shown(evening, PERCENT)} of an evening's ({EVENING} deals). The rest is luck."
    )
    reasons = (
        f"The good player leads by {cited(lead, SIGNED, 'deal', ' points a deal')}, is ahead after "
        f"{cited(ahead, PERCENT, 'evening', f' of evenings of {EVENING} deals')}, and needs "
        f"{shown(needed, PLAIN)} deals to be {_SURE:.0%} sure of it. Against one who plays the cards as well and "
        f"only bids worse, it takes {shown(lines[0].figures[-1], PLAIN)}. Skill's share is the part of the squared "
        "difference between their scores that comes from its mean."
    )
    columns = [
        Column("lead", "Lead a deal"),
        Column("ahead", f"Ahead after {EVENING} deals", PERCENT),
        *formulas,
    ]
    table = Exhibit("skill", "A good player against a weaker one at the same table", columns, lines)
    curve = [
        Line(
            line.case,
            str(deals),
            (
                _derived(
                    line.figures[0], summary.figure("skill", "square", _RIVAL, line.case), _ahead_after(deals)
                ),
            ),
        )
        for line in lines
        for deals in (1 << power for power in range(3, 10))
    ]
    chance = Column("chance", "Chance that the good player is ahead", PERCENT)
    ahead_by_deals = Exhibit(
        "ahead", "Deals played against a weaker player who…", [chance], curve, "lines", axis=chance.heading
    )
    return Finding(key, question, say.MEASURED, answer, reasons, [ahead_by_deals, table])


def _ahead_after(deals: int) -> Callable[[float], float]:
    """By the normal curve, which the measured evenings check."""
    return lambda ratio: NormalDist().cdf(ratio * math.sqrt(deals))
