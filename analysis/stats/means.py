"""Student's t intervals and tests for means."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import Floats, numbers
from urne.analysis.stats.result import Estimate, Result, Undefined
from urne.analysis.stats.ties import is_constant, noise_level

MIN_DIFFERING = 6
"""Fewer differences all have the same sign by chance more than once in twenty."""


def counted_sd(values: Floats, counts: Floats) -> float:
    """The sample SD if each value were given so many times. It is 0 for a single one.

    >>> counted_sd(np.array([0, 4]), np.array([3, 1]))
    2.0
    """
    offsets = values - np.average(values, weights=counts)
    return float(np.sqrt(counts @ offsets**2 / max(counts.sum() - 1, 1)))


def mean_variance(values: Floats, weights: Floats) -> tuple[float, float]:
    """The linearised variance of a weighted mean, and Kish's (1965) effective size less one.

    >>> mean_variance(np.array([0, 2]), np.ones(2))
    (1.0, 1.0)
    """
    shares = weights / weights.sum()
    variance = np.sum((shares * (values - shares @ values)) ** 2) * values.size / (values.size - 1)
    return float(variance), float(max(1 / (shares @ shares) - 1, 1))


def mean_interval(values: ArrayLike, weights: Floats | None = None) -> Estimate:
    """The mean with Student's (1908) t interval, which covers better than a bootstrap for small n.

    >>> round(mean_interval([1, 2, 3]).ci_high, 2)
    4.48
    """
    vector = numbers(values, 1)
    if is_constant(vector):
        return Estimate(vector.mean(), None, None)
    weights = np.ones(vector.size) if weights is None else weights
    mean, (variance, freedom) = np.average(vector, weights=weights), mean_variance(vector, weights)
    margin = scipy.special.stdtrit(freedom, 1 - ALPHA / 2) * np.sqrt(variance)
    return Estimate(mean, mean - margin, mean + margin)


def mean_tests(
    mean: ArrayLike, sd: ArrayLike, n: ArrayLike, n_moved: ArrayLike, *, limit: float = np.inf
) -> list[Result | Undefined]:
    """Student's (1908) paired t test from summaries of `n` differences, `n_moved` of them not zero.

    On all-or-nothing answers t overstates a few differences of one sign, so p is never below the
    sign test's smallest, which also serves where `sd` is 0. Intervals are clipped to ±`limit`.

    >>> mean_tests(mean=[100], sd=[0], n=[5], n_moved=[5])[0].p_value
    0.0625
    """
    mean, sd, n, n_moved = (numbers(each, 1) for each in (mean, sd, n, n_moved))
    with np.errstate(divide="ignore", invalid="ignore"):
        error = np.where(sd > 0, sd / np.sqrt(n), np.nan)
    t = mean / error
    by_t = 2 * scipy.special.stdtr(n - 1, -np.abs(t))
    by_signs = np.minimum(1, 2 ** (1 - n_moved))
    margin = scipy.special.stdtrit(n - 1, 1 - ALPHA / 2) * error
    low, high = np.maximum(mean - margin, -limit), np.minimum(mean + margin, limit)

    def outcome(row: int) -> Result | Undefined:
        if n[row] < 2:
            return Undefined(f"Too few complete items: found {n[row]:.0f}, need at least 2.")
        varies = sd[row] > 0
        return Result(
            method="Paired t" if by_t[row] >= by_signs[row] else "Paired t, held to the sign bound",
            statistic=t[row] if varies else None,
            p_value=np.fmax(by_t[row], by_signs[row]),
            effect=mean[row],
            effect_name="mean difference",
            ci_low=low[row] if varies else None,
            ci_high=high[row] if varies else None,
            n=n[row],
        )

    return [outcome(row) for row in range(n.size)]


def paired_lead(
    leader: Floats, rival: Floats, *, alpha: float = ALPHA, further_error: float = 0
) -> Estimate | None:
    """The mean paired difference with Student's (1908) t interval. None without a complete pair.

    `further_error` is a standard error that all pairs share, and which their spread cannot show.

    >>> paired_lead(np.array([90, 70, np.nan]), np.array([80, 40, 0]))  # Too few for an interval.
    Estimate(value=20.0, ci_low=None, ci_high=None)
    """
    gaps = (leader - rival)[~np.isnan(leader - rival)]
    if gaps.size == 0:
        return None
    mean = float(gaps.mean())
    if np.count_nonzero(np.abs(gaps) > noise_level(leader, rival)) < MIN_DIFFERING:
        return Estimate(mean, None, None)
    error = np.hypot(gaps.std(ddof=1) / np.sqrt(gaps.size), further_error)
    margin = scipy.stats.t.ppf(1 - alpha / 2, gaps.size - 1) * error
    return Estimate(mean, mean - margin, mean + margin)
