"""A rating that luck does not enter: what a player's decisions lose in a deal, on average.

Each decision is judged on what its player could see, so neither the cards nor the result count. Deals are
independent and the decisions of one deal are not, so every interval is that of a mean over deals.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypedDict

from kiebitz.language import number, trc
from kiebitz.results import Json, Key, Keyed, rounded

_PERIODS = 12  # of the trend, at most
_PERIOD_DEALS = 10  # at least


class PerDeal(NamedTuple):
    """A mean loss. One deal gives no interval."""

    loss_per_deal: float
    ci95: float | None

    @classmethod
    def from_sums(cls, total: float, squares: float, deals: int) -> "PerDeal":
        from kiebitz.estimate import student_t  # it loads numpy, which help screens do without

        mean = total / deals
        if deals < 2:
            return cls(rounded(mean), None)
        variance = max(0.0, squares - total * mean) / (deals - 1)
        return cls(rounded(mean), rounded(student_t(deals) * math.sqrt(variance / deals)))

    @classmethod
    def of(cls, losses: Sequence[float]) -> "PerDeal":
        return cls.from_sums(math.fsum(losses), math.fsum(loss * loss for loss in losses), len(losses))

    def __str__(self) -> str:
        spec = ".3f" if 0 < self.loss_per_deal < 0.095 else ".2f"
        return " ± ".join(number(figure, spec) for figure in self if figure is not None)


class Level(TypedDict):
    level: str
    loss_per_deal: float


class Period(TypedDict):
    first: int
    last: int
    loss_per_deal: float
    ci95: float | None


@dataclass(frozen=True)
class Rating(Keyed):
    """`level` is the one whose player loses most nearly as much; the interval allows `level_low` to `level_high`.

    `trend` gives the loss in periods of equal length, oldest first. `change` is the later half of the deals less
    the earlier half, so below 0 is progress.
    """

    loss_per_deal: float
    ci95: float | None
    level: str
    level_low: str
    level_high: str
    levels: tuple[Json, ...]
    trend: tuple[Json, ...]
    change: float | None
    change_ci95: float | None

    KEYS = (..., Key("levels", list[Level]), Key("trend", list[Period]))


def level_in_words(level: str) -> str:
    return {
        "novice": trc("rating", "novice"),
        "beginner": trc("rating", "beginner"),
        "club": trc("rating", "club"),
        "expert": trc("rating", "expert"),
        "master": trc("rating", "master"),
    }[level]


def rate(losses: Sequence[float], levels: Mapping[str, float]) -> Rating:
    """From each deal's loss, oldest first. `levels` gives the loss of each level's player."""

    def level_of(loss: float) -> str:
        return min(levels, key=lambda level: abs(levels[level] - loss))

    mean, count = PerDeal.of(losses), len(losses)
    # A few deals that happen to lose nothing do not prove a master: allow for one deal at the weakest level.
    doubt = (
        max(levels.values()) if mean.ci95 is None else math.hypot(mean.ci95, 2 * max(levels.values()) / count)
    )
    periods = min(_PERIODS, count // _PERIOD_DEALS)
    edges = [count * period // periods for period in range(periods + 1)] if periods > 1 else []
    change = change_ci95 = None
    if edges:
        earlier, later = PerDeal.of(losses[: count // 2]), PerDeal.of(losses[count // 2 :])
        change = rounded(later.loss_per_deal - earlier.loss_per_deal)
        change_ci95 = rounded(math.hypot(earlier.ci95 or 0, later.ci95 or 0))
    return Rating(
        *mean,
        level=level_of(mean.loss_per_deal),
        level_low=level_of(mean.loss_per_deal + doubt),
        level_high=level_of(mean.loss_per_deal - doubt),
        levels=tuple({"level": level, "loss_per_deal": loss} for level, loss in levels.items()),
        trend=tuple(
            {"first": start + 1, "last": stop} | PerDeal.of(losses[start:stop])._asdict()
            for start, stop in pairwise(edges)
        ),
        change=change,
        change_ci95=change_ci95,
    )
