"""Means and shares of samples, with their 95% intervals.

`ci95` is half an interval's width. A share's interval is lopsided near 0 and 1, so it also has bounds.
"""

import math
from typing import TYPE_CHECKING, NamedTuple

from kiebitz.language import joined, number
from kiebitz.results import Json, rounded

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Z95 = 1.959964


class Estimate(NamedTuple):
    """A sampled mean, the half-width of its 95% interval, and the size of the sample."""

    mean: float
    ci95: float
    n: int

    @property
    def p_value(self) -> float:
        """The two-sided chance of a mean this far from 0 if the true mean is 0."""
        if self.ci95 == 0:
            return float(self.mean == 0)
        return math.erfc(abs(self.mean) * Z95 / self.ci95 / math.sqrt(2))


def student_t(n: int) -> float:
    """The 97.5% point of Student's t for a sample of two or more, to 1%."""
    return Z95 + 2.4 / (n - 1) + 3.1 / (n - 1) ** 2 + 5.2 / (n - 1) ** 4


def mean_of(samples: "ArrayLike", span: float = 0.0) -> Estimate:
    """The mean of independent samples.

    `span` is how far an outcome that the sample missed could lie from those it holds. It adds the variance of
    one such outcome, so that a sample of equal values does not claim to be exact. With a single sample, the
    interval is `span`, or infinite if that is not given.
    """
    import numpy as np  # only here, as every answer imports this module

    values = np.asarray(samples, dtype=np.float64)
    n = len(values)
    if n < 2:
        return Estimate(float(values[0]) if n else math.nan, span or math.inf, n)
    variance = float(values.var(ddof=1)) + span**2 / n
    return Estimate(float(values.mean()), student_t(n) * math.sqrt(variance / n), n)


class Share(NamedTuple):
    """A share or a chance, and the bounds of its interval, which lie within 0 and 1. `ci95` covers both."""

    share: float
    ci95: float
    low: float
    high: float

    @classmethod
    def of(cls, successes: float, trials: float) -> "Share":
        """A counted share, with Wilson's interval. Weighted samples pass their effective size."""
        share = successes / trials
        shrink = 1 + Z95**2 / trials
        centre = (share + Z95**2 / (2 * trials)) / shrink
        radius = Z95 * math.sqrt(max(0.0, share * (1 - share)) / trials + Z95**2 / (4 * trials**2)) / shrink
        low, high = min(share, max(0.0, centre - radius)), max(share, min(1.0, centre + radius))
        return cls(share, radius + abs(centre - share), low, high)

    @classmethod
    def around(cls, share: float, ci95: float = 0.0) -> "Share":
        """A mean of chances, whose interval is that of a mean, cut at 0 and 1. Without `ci95` it is exact."""
        return cls(share, ci95, max(0.0, share - ci95), min(1.0, share + ci95))

    def bounds(self, name: str) -> Json:
        """The keys that go beside a share called `name` and its `ci95`."""
        return {f"{name}_low": rounded(self.low), f"{name}_high": rounded(self.high)}

    def to_dict(self, name: str) -> Json:
        return {name: rounded(self.share), f"{name}_ci95": rounded(self.ci95), **self.bounds(name)}

    def text(self, digits: int = 0) -> str:
        """The share as "90% (70–98%)", or as "90%" if it is exact. The bounds are rounded outwards."""
        if self.low == self.high:
            return percent(self.share, digits)
        if self.high - self.low < 0.02 or 0 < min(self.share, 1 - self.share) <= 0.005:
            digits = max(digits, 1)
        steps = 100 * 10**digits
        low, high = math.floor(self.low * steps + 1e-6), math.ceil(self.high * steps - 1e-6)
        bounds = number(100 * low / steps, f".{digits}f"), number(high / steps, f".{digits}%")
        return joined((percent(self.share, digits), " (", joined(bounds, "–"), ")"), "")

    def __str__(self) -> str:
        return self.text()


def percent(share: float, digits: int = 0) -> str:
    """A share without its interval. Only certainty is shown as 0% or 100%."""
    margin = round(min(share, 1 - share), 9)
    if 0 < margin < 0.0005 and digits < 2:
        return joined(("<", number(0.001, ".1%")) if share < 0.5 else (">", number(0.999, ".1%")), "")
    return number(share, f".{max(digits, 1) if 0 < margin <= 0.005 else digits}%")


def chance_of(successes: float, trials: float) -> Estimate:
    """A counted share as a mean, with the wider side of its interval."""
    share = Share.of(successes, trials)
    return Estimate(share.share, share.ci95, round(trials))
