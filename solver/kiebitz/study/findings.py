"""What a study says about one claim or question: a verdict, its reasons, and the figures behind them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from kiebitz.estimate import Z95, Estimate
from kiebitz.results import Json, Result, listed, rounded
from kiebitz.study.means import as_share, bounds_of
from kiebitz.study.tally import ALL, NO_FIGURE, Summary

FEWEST = 30  # no verdict rests on fewer cases
HOLDS, FAILS, UNCLEAR, MEASURED = "holds", "fails", "unclear", "measured"
HOLDS_ONLY, HOLDS_EXCEPT = "holds only when", "holds except when"
TOO_FEW = "This study has too few cases to tell."
SIGNED, PLAIN, PERCENT, SIGNED_PERCENT = "+", "", "%", "+%"


def shown(figure: Estimate, unit: str = SIGNED) -> str:
    """A figure and its interval, to the digits that the interval warrants: "+0.12 ± 0.03" or "83% (80–85%)"."""
    if math.isnan(figure.mean):
        return "n/a"
    mean, ci95 = (value * (100 if "%" in unit else 1) for value in figure[:2])
    digits = 0 if "%" in unit else 2
    if 0 < ci95 < math.inf:
        digits = max(0, min(4, -math.floor(math.log10(ci95 / 2))))
    if unit == PERCENT:
        return as_share(figure).text(digits)
    text = f"{round(mean, digits) + 0.0:{unit.strip('%')},.{digits}f}{'%' * ('%' in unit)}".replace("-", "−")
    return f"{text} ± {ci95:,.{digits}f}" if ci95 < math.inf else f"{text} ± ∞"


def cited(figure: Estimate, unit: str, noun: str, after: str = "") -> str:
    """The same with its count: "+0.12 ± 0.03 game points (4,312 leads)"."""
    return f"{shown(figure, unit)}{after} ({figure.n:,} {noun}{'s' * (figure.n != 1)})"


def either(names: Sequence[str]) -> str:
    """Cases joined by "or". A run of bands such as "45 to 54" and "55 or more" becomes "45 or more"."""
    joined = list(names)
    while len(joined) > 1 and (band := re.fullmatch(r"(\d+) to (\d+)(%?)", joined[-2])):
        if joined[-1] != f"{int(band[2]) + 1}{band[3]} or more":
            break
        joined[-2:] = [f"{band[1]}{band[3]} or more"]
    return listed(joined, "or")


def sign_of(figure: Estimate, comparisons: int = 1) -> int:
    """+1 or -1 if a figure is clear of 0, else 0. Among several comparisons, each must be clearer (Bonferroni)."""
    stretch = NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons)) / Z95
    if figure.n < FEWEST or abs(figure.mean) <= stretch * figure.ci95:
        return 0
    return 1 if figure.mean > 0 else -1


def clear_cases(summary: Summary, table: str, sign: int, measure: str = "gain") -> str:
    """The cases in which a measure clearly has this sign, as words to follow "when"; empty if there are none."""
    splits = {
        split: summary.by_case(table, measure, split) for split in summary.splits(table) if split != ALL
    }
    comparisons = sum(map(len, splits.values()))
    clear = {
        split: [case for case, figure in figures.items() if sign_of(figure, comparisons) == sign]
        for split, figures in splits.items()
    }
    return ", or when ".join(f"{split} {either(found)}" for split, found in clear.items() if found)


def judge(summary: Summary, table: str, measure: str = "gain") -> tuple[str, str]:
    """The verdict on a claim that a measure is above 0, and that verdict as a sentence."""
    overall = summary.figure(table, measure)
    gains, losses, sign = (
        clear_cases(summary, table, 1, measure),
        clear_cases(summary, table, -1, measure),
        sign_of(overall),
    )
    if overall.n < FEWEST:
        return UNCLEAR, TOO_FEW
    rare_exceptions = any(
        figure.n < FEWEST and figure.mean * sign < 0
        for split in summary.splits(table)
        for figure in summary.by_case(table, measure, split).values()
    )
    caveat = " Some possible exceptions are too rare here to judge." * rare_exceptions
    if sign > 0:
        return (HOLDS_EXCEPT, f"Holds, except when {losses}.") if losses else (HOLDS, f"Holds.{caveat}")
    if gains:
        return HOLDS_ONLY, f"Holds only when {gains}."
    if sign < 0:
        return FAILS, f"Fails.{caveat}"
    return (
        UNCLEAR,
        f"Unclear overall, and fails when {losses}."
        if losses
        else "Unclear: any effect is too small to see.",
    )


class Column(NamedTuple):
    measure: str
    heading: str
    unit: str = SIGNED


class Line(NamedTuple):
    """One case, with a figure for each column."""

    split: str
    case: str
    figures: tuple[Estimate, ...]


class Exhibit(NamedTuple):
    """A table of figures, and the `chart` to draw from its first `series` columns: see `charts`."""

    name: str
    title: str
    columns: Sequence[Column]
    lines: Sequence[Line]
    chart: str | None = None
    series: int = 1
    axis: str = ""
    level: float | None = 0.0  # where a chart of dots turns from loss to gain


def lines_of(
    summary: Summary, table: str, columns: Sequence[Column], splits: Sequence[str] = ()
) -> list[Line]:
    """A table's cases, of all its splits or of some."""
    lines = []
    for split in splits or summary.splits(table):
        figures = [summary.by_case(table, column.measure, split) for column in columns]
        for case in dict.fromkeys(case for own in figures for case in own):
            lines.append(Line(split, case, tuple(own.get(case, NO_FIGURE) for own in figures)))
    return lines


def exhibit(
    summary: Summary,
    table: str,
    title: str,
    columns: Sequence[Column],
    chart: str | None = "dots",
    *,
    splits: Sequence[str] = (),
    series: int = 1,
    axis: str = "",
) -> Exhibit:
    lines = lines_of(summary, table, columns, splits)
    return Exhibit(table.replace(" ", "-"), title, columns, lines, chart, series, axis or columns[0].heading)


@dataclass(frozen=True, repr=False)
class Finding(Result):
    """`verdict` is holds, fails, holds only when, holds except when, unclear, or, for a plain question, measured."""

    key: str
    claim: str
    verdict: str
    answer: str
    reasons: str
    _exhibits: Sequence[Exhibit] = ()

    @property
    def summary(self) -> str:
        return f"{self.claim} {self.answer}"

    def to_dict(self) -> Json:
        return {name: getattr(self, name) for name in ("key", "claim", "verdict", "answer", "reasons")}

    def _table(self) -> list[Json]:
        return [
            {"split": line.split, "case": line.case, "measure": column.heading}
            | {"mean": rounded(figure.mean), "ci95": rounded(figure.ci95), "n": figure.n}
            | dict(zip(("low", "high"), map(rounded, bounds_of(figure, column.unit == PERCENT)), strict=True))
            for shown_table in self._exhibits
            for line in shown_table.lines
            for column, figure in zip(shown_table.columns, line.figures, strict=True)
            if figure.n
        ]

    def __repr__(self) -> str:
        return f"<Finding {self.key}: {self.summary}>"


def measured(
    key: str, question: str, figure: Estimate, answer: str, reasons: str, exhibits: Sequence[Exhibit]
) -> Finding:
    """The finding on a plain question, whose answer rests on `figure`."""
    if figure.n < FEWEST:
        return Finding(key, question, UNCLEAR, TOO_FEW, "", exhibits)
    return Finding(key, question, MEASURED, answer, reasons, exhibits)


def tested(
    key: str, claim: str, summary: Summary, table: str, reasons: str, exhibits: Sequence[Exhibit]
) -> Finding:
    """The finding on a claim that the `gain` of a table is above 0."""
    verdict, answer = judge(summary, table)
    return Finding(key, claim, verdict, answer, "" if answer == TOO_FEW else reasons, exhibits)
