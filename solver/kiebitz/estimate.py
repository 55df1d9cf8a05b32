"""Means of samples and their 95% intervals. An interval is given as its half-width."""

import math
from typing import NamedTuple

import numpy as np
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


def mean_of(samples: ArrayLike, span: float = 0.0) -> Estimate:
    """The mean of independent samples.

    `span` is how far an outcome that the sample missed could lie from those it holds. It adds the variance of
    one such outcome, so that a sample of equal values does not claim to be exact. With a single sample, the
    interval is `span`, or infinite if that is not given.
    """
    values = np.asarray(samples, dtype=np.float64)
    n = len(values)
    if n < 2:
        return Estimate(float(values[0]) if n else math.nan, span or math.inf, n)
    variance = float(values.var(ddof=1)) + span**2 / n
    return Estimate(float(values.mean()), student_t(n) * math.sqrt(variance / n), n)


def chance_of(successes: float, trials: float) -> Estimate:
    """A share, with the wider side of Wilson's interval. Weighted samples pass their effective size."""
    share = successes / trials
    shrink = 1 + Z95**2 / trials
    centre = (share + Z95**2 / (2 * trials)) / shrink
    radius = Z95 * math.sqrt(max(0.0, share * (1 - share)) / trials + Z95**2 / (4 * trials**2)) / shrink
    return Estimate(share, radius + abs(centre - share), round(trials))
