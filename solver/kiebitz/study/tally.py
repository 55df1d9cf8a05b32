"""A study's summary figures, added up batch by batch so that the rows need never be in memory together.

A figure is named by a `table` (the question), a `split` (a way to divide its rows), a `case` of that split,
and a `measure`.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from kiebitz.estimate import Estimate
from kiebitz.study.means import FIGURES, Sums, as_numbers, bounds_of, estimate_from, group_sums

Split: TypeAlias = "pd.Categorical[Any]"  # for each row, its case

ALL = "all"
KEYS = ["table", "split", "case", "measure"]
NO_FIGURE = Estimate(math.nan, math.inf, 0)


def cases(codes: ArrayLike, labels: Sequence[str]) -> Split:
    """A split whose cases are numbered. Higher numbers join the last case, and -1 is in none."""
    return pd.Categorical.from_codes(
        np.minimum(np.asarray(codes, np.int64), len(labels) - 1), pd.Index(labels)
    )


def first_of(conditions: Mapping[str, Any]) -> Split:
    """A split that puts each row in the first case whose condition it meets."""
    met = [np.asarray(condition, bool) for condition in conditions.values()]
    return cases(np.select(met, range(len(met)), -1), list(conditions))


def bands(values: ArrayLike, starts: Sequence[int], unit: str = "") -> Split:
    """A split of whole numbers into "under 20", "20 to 32" and "33 or more", for the `starts` 20 and 33."""
    inner = [f"{low} to {high - 1}{unit}" for low, high in zip(starts, starts[1:], strict=False)]
    lowest = f"0{unit}" if starts[0] == 1 else f"under {starts[0]}{unit}"
    labels = [lowest, *inner, f"{starts[-1]}{unit} or more"]
    return cases(np.searchsorted(starts, np.asarray(values), side="right"), labels)


class Tally:
    """`span` is how far off a value might be that a small sample missed; see `estimate.mean_of`."""

    def __init__(self, span: float) -> None:
        self._span = span
        self._sums: dict[tuple[str, str, str, str], Sums] = {}
        self._shares: set[tuple[str, str]] = set()

    def add(
        self,
        table: str,
        rows: pd.DataFrame,
        measures: Mapping[str, Any],
        splits: "Mapping[str, Split | str] | None" = None,
        *,
        overall: bool = True,
    ) -> None:
        """Count each measure's values, one for each row, `overall` and by each split. Text is a single case."""
        deals, weights = rows["deal"].to_numpy(), rows["weight"].to_numpy(float) if "weight" in rows else 1.0
        numbers = {name: as_numbers(pd.Series(values)) for name, values in measures.items()}
        self._shares |= {(table, name) for name, (_, is_share) in numbers.items() if is_share}
        for split, groups in {**({ALL: ALL} if overall else {}), **(splits or {})}.items():
            groups = cases(np.zeros(len(rows)), [groups]) if isinstance(groups, str) else groups
            for name, (values, _) in numbers.items():
                sums = group_sums(groups.codes, len(groups.categories), deals, values, weights)
                for case, own in zip(groups.categories, sums, strict=True):
                    key = table, split, case, name
                    self._sums[key] = self._sums.get(key, 0) + own

    def summary(self) -> "Summary":
        figures, rows = {}, []
        for key, sums in self._sums.items():
            if sums[0]:
                is_share = (key[0], key[3]) in self._shares
                figures[key] = figure = estimate_from(sums, is_share, self._span)
                rows.append((*key, *figure, int(sums[1]), *bounds_of(figure, is_share)))
        return Summary(pd.DataFrame(rows, columns=[*KEYS, *FIGURES]), figures)


class Summary:
    """The finished figures, one a row of `frame`."""

    def __init__(self, frame: pd.DataFrame, figures: Mapping[tuple[str, str, str, str], Estimate]) -> None:
        self.frame = frame
        self._figures = figures

    def figure(self, table: str, measure: str, split: str = ALL, case: str = ALL) -> Estimate:
        return self._figures.get((table, split, case, measure), NO_FIGURE)

    def by_case(self, table: str, measure: str, split: str) -> dict[str, Estimate]:
        return {key[2]: own for key, own in self._figures.items() if key == (table, split, key[2], measure)}

    def splits(self, table: str) -> list[str]:
        return list(dict.fromkeys(key[1] for key in self._figures if key[0] == table))
