"""Means over rows that share deals, and a habit against its alternative in the same position.

Deals are independent, and the rows of one deal are not. So each deal is reduced to a total and a weight, and the
interval is that of their ratio. The sums behind it add up over batches of deals.
"""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from kiebitz.errors import KiebitzError, quoted
from kiebitz.estimate import Estimate, Share, student_t
from kiebitz.language import tr

# For each group: rows, deals, total, weight, total squared, total by weight, weight squared.
Sums = NDArray[np.float64]
SUMS = 7
FIGURES = ["mean", "ci95", "n", "deals", "low", "high"]


class Counted(Estimate):
    """A share of rows, which also knows the lopsided bounds of its interval."""

    share: Share

    @classmethod
    def of(cls, share: Share, n: int) -> "Counted":
        figure = cls(share.share, share.ci95, n)
        figure.share = share
        return figure


def as_share(figure: Estimate) -> Share:
    """A counted share, or a mean of chances, with bounds within 0 and 1."""
    return figure.share if isinstance(figure, Counted) else Share.around(figure.mean, figure.ci95)


def bounds_of(figure: Estimate, is_share: bool) -> tuple[float, float]:
    return as_share(figure)[2:] if is_share else (figure.mean - figure.ci95, figure.mean + figure.ci95)


def group_sums(groups: ArrayLike, size: int, deals: ArrayLike, values: ArrayLike, weights: ArrayLike) -> Sums:
    """Rows without a value, or of group -1, are left out."""
    group, deal, value, weight = np.broadcast_arrays(groups, deals, values, weights)
    known = ~np.isnan(value) & (group >= 0)
    cells, cell = np.unique(deal[known].astype(np.int64) * size + group[known], return_inverse=True)
    rows, total, mass = (np.bincount(cell, w) for w in (None, (value * weight)[known], weight[known]))
    terms = rows, None, total, mass, total**2, total * mass, mass**2
    return np.column_stack([np.bincount(cells % max(size, 1), term, size) for term in terms]).astype(
        np.float64
    )


def estimate_from(sums: Sums, is_share: bool, span: float = 0.0) -> Estimate:
    """One group's mean. A share gets Wilson's interval at its effective size; for `span` see `mean_of`."""
    rows, deals, total, weight, total_squared, cross, weight_squared = sums.tolist()
    if deals < 2:
        return Estimate(total / weight if deals else math.nan, math.inf, int(rows))
    mean, effective = total / weight, weight**2 / weight_squared
    variance = max(0.0, total_squared - 2 * mean * cross + mean**2 * weight_squared) / weight**2
    if is_share:
        size = min(rows, mean * (1 - mean) / variance) if variance > 1e-15 else effective
        return Counted.of(Share.of(mean * size, size), int(rows))
    error = math.sqrt(variance * deals / (deals - 1) + (span / effective) ** 2)
    return Estimate(mean, student_t(min(int(deals), 1000)) * error, int(rows))


def as_numbers(column: pd.Series) -> tuple[NDArray[np.float64], bool]:
    """A column's values, NaN where there is none, and whether they are yes or no."""
    is_share = pd.api.types.infer_dtype(column) == "boolean"
    return np.asarray(column.astype("Float64").to_numpy(float, na_value=np.nan), np.float64), is_share


def require_columns(names: Sequence[str], present: Sequence[str]) -> None:
    if missing := [name for name in names if name not in present]:
        raise KiebitzError(
            tr(
                "there is no column {name}; there are {names}",
                name=quoted(missing[0]),
                names=", ".join(map(str, present)),
            )
        )


def mean(rows: pd.DataFrame, column: str, by: str | Sequence[str] = ()) -> pd.DataFrame:
    """The mean of a column for each group, with `ci95` and its counts of rows (`n`) and `deals`.

    A share also has the bounds `low` and `high`.
    The interval allows for rows that share a `deal`. If the rows have a column `weight`, it is used.
    """
    keys = [by] if isinstance(by, str) else list(by)
    require_columns(["deal", column, *keys], list(rows.columns))
    try:
        values, is_share = as_numbers(rows[column])
    except (TypeError, ValueError):
        raise KiebitzError(
            tr("the column {name} holds neither numbers nor yes and no", name=quoted(column))
        ) from None
    groups, index = np.zeros(len(rows), np.int64), pd.Index([column])
    if keys:
        grouped = rows.groupby(keys, observed=True, dropna=False)
        groups, index = np.asarray(grouped.ngroup(), np.int64), grouped.size().index
    weights = rows["weight"].to_numpy(np.float64) if "weight" in rows else 1.0
    sums = group_sums(groups, len(index), rows["deal"].to_numpy(), values, weights)
    estimates = [(estimate_from(own, is_share), int(own[1])) for own in sums]
    figures = [(*figure, deals, *bounds_of(figure, is_share)) for figure, deals in estimates]
    return pd.DataFrame(figures, index, FIGURES)[FIGURES if is_share else FIGURES[:-2]]


def best_picks(moves: pd.DataFrame) -> pd.DataFrame:
    """Each decision's move with the highest `pick`."""
    ranked = moves.sort_values(["deal", "decision", "pick"], ascending=[True, True, False], kind="stable")
    return ranked.drop_duplicates(["deal", "decision"])


def compare(moves: pd.DataFrame, habit: ArrayLike, alternative: ArrayLike | None = None) -> pd.DataFrame:
    """What a habit gains, in each decision that offers both it and the alternative (by default, any other move).

    `habit` and `alternative` say yes or no for each row of a Schnapsen study's `moves`. The best move of each
    kind is chosen by `pick` and judged by `value`, which comes from other worlds. The answer has the habit's
    row, with the `alternative` move and the `gain` in game points.
    """
    require_columns(["deal", "decision", "move", "pick", "value"], list(moves.columns))
    follows = _flags(moves, habit, "habit")
    differs = ~follows if alternative is None else _flags(moves, alternative, "alternative") & ~follows
    others = best_picks(moves[differs])[["deal", "decision", "move", "value"]]
    others = others.rename(columns={"move": "alternative", "value": "gain"})
    own = best_picks(moves[follows]).drop(columns=["alternative", "gain"], errors="ignore")
    pairs = own.merge(others, on=["deal", "decision"])
    return pairs.assign(gain=pairs["value"] - pairs["gain"])


def _flags(moves: pd.DataFrame, flags: ArrayLike, name: str) -> NDArray[np.bool_]:
    if isinstance(flags, pd.Series) and flags.index.is_unique and not flags.index.equals(moves.index):
        flags = flags.reindex(moves.index)
    values = np.asarray(flags)
    if values.shape != (len(moves),) or (
        len(values) and pd.api.types.infer_dtype(values, skipna=False) != "boolean"
    ):
        raise KiebitzError(
            tr(
                "{name}: give yes or no for each of the {size:,} moves, such as moves.close",
                name=name,
                size=len(moves),
            ),
            name,
        )
    return values.astype(bool)
