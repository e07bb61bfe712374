"""Tests on paired measurements. Every difference is the first minus the second."""

import math
from dataclasses import replace

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import Floats, Integers, complete_pairs, require
from urne.analysis.stats.intervals import Z_CRITICAL
from urne.analysis.stats.proportions import binomial
from urne.analysis.stats.result import Bounds, Result, Undefined
from urne.analysis.stats.ties import midranks, noise_level

EXACT_UP_TO = 100


def paired_t(first: ArrayLike, second: ArrayLike) -> Result:
    """Student's (1908) paired t test.

    >>> round(paired_t([2, 5], [1, 2]).statistic, 4)
    2.0
    """
    gaps, noise = _differences(first, second)
    if np.ptp(gaps) <= noise:
        raise Undefined("Every pair differs by the same amount, so there is no variance.")
    test = scipy.stats.ttest_1samp(gaps, 0.0)
    low, high = test.confidence_interval(1 - ALPHA)
    return Result(
        method="Paired t",
        statistic=test.statistic,
        p_value=test.pvalue,
        effect=gaps.mean(),
        effect_name="mean difference",
        ci_low=low,
        ci_high=high,
        n=gaps.size,
    )


def wilcoxon(first: ArrayLike, second: ArrayLike) -> Result:
    """Wilcoxon's (1945) signed-rank test, exact up to 100 differing pairs even with ties.

    Equal pairs carry no rank, but count towards `n` and the effect, which is the Hodges–Lehmann
    estimate. Under six pairs no interval reaches 95%.

    >>> wilcoxon([1, 2, 3, 4, 5], [0] * 5).p_value
    0.0625
    """
    gaps, noise = _differences(first, second)
    moved = gaps[gaps != 0]
    ranks = midranks(np.abs(moved), noise)
    statistic = min(ranks[moved > 0].sum(), ranks[moved < 0].sum())
    if moved.size <= EXACT_UP_TO:
        # scipy is exact with ties only up to 13 pairs. Doubling makes midranks whole.
        cdf = _rank_sum_cdf(np.rint(2 * ranks).astype(np.intp))
        method, p_value = "exact", min(1.0, 2 * cdf[round(2 * statistic)])
    else:
        method = "asymptotic"
        p_value = scipy.stats.wilcoxon(np.sign(moved) * ranks, method="asymptotic").pvalue
    rows, columns = np.triu_indices(gaps.size)
    walsh_averages = np.sort((gaps[rows] + gaps[columns]) / 2)
    low, high = _pseudomedian_bounds(walsh_averages, gaps.size, noise)
    return Result(
        method=f"Wilcoxon signed-rank, {method}",
        statistic=statistic,
        p_value=p_value,
        effect=float(np.median(walsh_averages)),
        effect_name="pseudomedian difference",
        ci_low=low,
        ci_high=high,
        n=gaps.size,
    )


def sign_test(first: ArrayLike, second: ArrayLike) -> Result:
    """Sign test: `binomial` on how often the first is larger, among the `n` pairs that differ.

    >>> sign_test([2, 2, 2, 1], [1, 1, 1, 1]).p_value
    0.25
    """
    gaps, _ = _differences(first, second)
    test = binomial(int((gaps > 0).sum()), int((gaps != 0).sum()))
    return replace(test, method="Sign test", effect_name="proportion of positive differences")


def _differences(first: ArrayLike, second: ArrayLike) -> tuple[Floats, float]:
    left, right = complete_pairs(first, second)
    require(left.size, 2, "complete pairs")
    noise = noise_level(left, right)
    gaps = np.where(np.abs(left - right) <= noise, 0.0, left - right)
    if not gaps.any():
        raise Undefined("The two measurements are equal in every pair.")
    return gaps, noise


def _rank_sum_cdf(ranks: Integers) -> Floats:
    """Distribution of the sum when each rank is included on the toss of a coin."""
    mass = np.zeros(ranks.sum() + 1)
    mass[0] = 1
    for rank in ranks:
        mass[rank:] += mass[:-rank]
    return np.cumsum(mass) / 2.0 ** len(ranks)


def _pseudomedian_bounds(walsh_averages: Floats, n: int, noise: float) -> Bounds:
    if n <= EXACT_UP_TO:
        depth = int((_rank_sum_cdf(np.arange(1, n + 1)) <= ALPHA / 2).sum())
    else:
        depth = int(n * (n + 1) / 4 - Z_CRITICAL * math.sqrt(n * (n + 1) * (2 * n + 1) / 24))
    if depth == 0 or walsh_averages[-depth] - walsh_averages[depth - 1] <= noise:
        return None, None
    return float(walsh_averages[depth - 1]), float(walsh_averages[-depth])
