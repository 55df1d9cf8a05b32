"""A batch of rows, with each hand on trial as one row: its shape, and how each contract fared."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kiebitz.fipsen.game.contract import USUAL_CONTRACTS
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.study.fipsen.hands import Shapes, masks_of, shapes_of
from kiebitz.study.tally import cases

NAMES = [str(contract) for contract in USUAL_CONTRACTS]
SEAT = "the seat is"
Figures = NDArray[np.float64]


class Tried(NamedTuple):
    """For each hand, the contract that the table rates highest among some, and how it fared."""

    pick: Figures
    made: pd.Series
    score: Figures

    def or_pass(self) -> Figures:
        """The score, or 0 where the table would rather pass."""
        return np.where(self.pick > 0, self.score, 0.0)


class Trials(NamedTuple):
    """`rows` has each hand's deal, seat and weight. The figures are [hand, contract], NaN where not played."""

    rows: pd.DataFrame
    hands: Ints
    shapes: Shapes
    pick: Figures
    made: Figures
    score: Figures

    def at(self, columns: Ints | int) -> Tried:
        where = np.arange(len(self.rows)), columns
        return Tried(self.pick[where], pd.Series(self.made[where]).astype("boolean"), self.score[where])

    def best(self, allowed: NDArray[np.bool_]) -> Tried:
        """The table never saw these deals, so its pick is judged fairly."""
        picks = np.where(allowed & ~np.isnan(self.pick), self.pick, -np.inf)
        return self.at(np.where(np.isinf(picks).all(axis=1), allowed.argmax(), picks.argmax(axis=1)))


class Frames(NamedTuple):
    deals: pd.DataFrame
    decisions: pd.DataFrame
    trials: Trials
    replays: pd.DataFrame


def by_seat(seats: pd.Series) -> pd.Categorical:
    return cases(seats.fillna(0) - 1, list("1234"))


def prepare(tables: Mapping[str, pd.DataFrame]) -> Frames:
    trials = tables["trials"]
    is_first = ~trials.duplicated(["deal", "seat"])
    rows, where = (
        trials[is_first].reset_index(drop=True),
        (is_first.cumsum() - 1, pd.Index(NAMES).get_indexer(pd.Index(trials["contract"]))),
    )
    figures = np.full((3, len(rows), len(NAMES)), np.nan)
    for figure, column in zip(figures, ("pick", "made", "score"), strict=True):
        figure[where] = trials[column].to_numpy(np.float64)
    hands = masks_of(rows["hand"])
    on_trial = Trials(rows[["deal", "seat", "weight"]], hands, shapes_of(hands), *figures)
    return Frames(tables["deals"], tables["decisions"], on_trial, tables["replays"])
