"""Tests and intervals for one or two proportions. Effects run from 0 to 1, not in percent."""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import Floats, binary, complete_pairs, count_table, require
from urne.analysis.stats.intervals import Z_CRITICAL
from urne.analysis.stats.means import mean_variance
from urne.analysis.stats.result import Estimate, Result, Undefined
from urne.analysis.stats.ties import is_constant


def binomial(successes: int, n: int) -> Result:
    """Exact binomial test against one half, with Clopper and Pearson's (1934) interval.

    >>> binomial(0, 5).p_value
    0.0625
    """
    require(n, 1, "answers")
    test = scipy.stats.binomtest(int(successes), int(n))
    low, high = test.proportion_ci(1 - ALPHA)
    return Result(
        method="Binomial, exact",
        statistic=successes,
        p_value=test.pvalue,
        effect=successes / n,
        effect_name="proportion",
        ci_low=low,
        ci_high=high,
        n=n,
    )


def fisher_exact(table: ArrayLike) -> Result:
    """Fisher's (1935) exact test of two groups, given as rows of (successes, failures).

    The statistic is the sample odds ratio, or None if that is infinite. The effect is the first
    proportion minus the second, with Newcombe's (1998a) interval, which survives zero cells.

    >>> round(fisher_exact([[3, 0], [0, 3]]).p_value, 4)
    0.1
    """
    counts = count_table(table)
    if counts.shape != (2, 2):
        raise ValueError(f"Expected a 2 × 2 table, got shape {counts.shape}.")
    if not counts.sum(axis=1).all():
        raise Undefined("One of the two groups has no answers.")
    if not counts.sum(axis=0).all():
        raise Undefined("The outcome is the same for every answer in both groups.")
    (a, b), (c, d) = counts
    gap = a / (a + b) - c / (c + d)
    low, high = _newcombe(gap, _wilson_margins(a, a + b), _wilson_margins(c, c + d), 0.0)
    return Result(
        method="Fisher, exact",
        statistic=a * d / (b * c) if b * c else None,
        p_value=scipy.stats.fisher_exact(counts.astype(int)).pvalue,
        effect=gap,
        effect_name="difference in proportions",
        ci_low=low,
        ci_high=high,
        n=counts.sum(),
    )


def mcnemar(first: ArrayLike, second: ArrayLike) -> Result:
    """McNemar's (1947) exact test of paired 0/1 outcomes, with Newcombe's (1998b) interval.

    The statistic is the smaller discordant count, and the effect the first proportion minus the
    second. Answers that never differ give p = 1 and not a skip, so they count in a correction.

    >>> mcnemar([1, 1, 1, 0], [0, 0, 0, 0]).p_value
    0.25
    """
    left, right = complete_pairs(binary(first, 1), binary(second, 1))
    n = left.size
    require(n, 1, "items answered on both sides")
    both = int(left @ right)
    only_first, only_second = int(left.sum()) - both, int(right.sum()) - both
    neither = n - both - only_first - only_second
    rarer, discordant = min(only_first, only_second), only_first + only_second

    # Newcombe's phi, shrunk when positive so that full agreement still leaves an interval.
    cross = both * neither - only_first * only_second
    margins = left.sum() * (n - left.sum()) * right.sum() * (n - right.sum())
    phi = (max(cross - n / 2, 0) if cross > 0 else cross) / math.sqrt(margins) if margins else 0.0
    gap = (only_first - only_second) / n
    low, high = _newcombe(gap, _wilson_margins(left.sum(), n), _wilson_margins(right.sum(), n), phi)
    return Result(
        method="McNemar, exact",
        statistic=rarer,
        p_value=scipy.stats.binomtest(rarer, discordant).pvalue if discordant else 1.0,
        effect=gap,
        effect_name="difference in proportions",
        ci_low=low,
        ci_high=high,
        n=n,
    )


def percent_interval(scores: Floats, weights: Floats | None = None) -> Estimate:
    """The mean of scores from 0 to 100, with Wilson's interval at their effective sample size.

    That is the number of yeses and noes whose share would vary as much, and the critical value is
    Student's (Korn and Graubard 1998). Near either end it covers better than t or a bootstrap.

    >>> found = percent_interval(np.array([100] * 19 + [0]))
    >>> found.value, round(found.ci_low), round(found.ci_high)
    (95.0, 74, 99)
    """
    if is_constant(scores):
        return Estimate(scores.mean(), None, None)
    weights = np.ones(scores.size) if weights is None else weights
    mean, (variance, freedom) = weights @ scores / weights.sum(), mean_variance(scores, weights)
    n = mean * (100 - mean) / variance
    below, above = _wilson_margins(n * mean / 100, n, scipy.special.stdtrit(freedom, 1 - ALPHA / 2))
    return Estimate(mean, mean - 100 * below, mean + 100 * above)


def _wilson_margins(
    successes: float, n: float, critical: float = Z_CRITICAL
) -> tuple[float, float]:
    """How far Wilson's (1927) interval reaches below and above the observed proportion.

    scipy gives it only together with an exact test, which takes a hundred times as long.
    """
    share, square = successes / n, critical**2
    centre = (successes + square / 2) / (n + square)
    reach = critical * math.sqrt(successes * (1 - share) + square / 4) / (n + square)
    return share - (centre - reach), centre + reach - share


def _newcombe(
    gap: float, first: tuple[float, float], second: tuple[float, float], correlation: float
) -> tuple[float, float]:
    """Combine two proportions' (below, above) margins into bounds on their difference."""

    def margin(x: float, y: float) -> float:
        return math.sqrt(max(0.0, x**2 - 2 * correlation * x * y + y**2))

    return max(-1.0, gap - margin(first[0], second[1])), min(1.0, gap + margin(first[1], second[0]))
