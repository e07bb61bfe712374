"""The chance that a test would have found a given effect, to qualify its null results."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import special, stats

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import require

SPEARMAN_VARIANCE_FACTOR = 1.06
"""Fieller, Hartley and Pearson: how much more Fisher's z varies for ranks than for values."""


def sign_test_power(n: int, share: float) -> float:
    """Exact power when each of `n` pairs moves one way with probability `share`."""
    if not 0 <= share <= 1:
        raise ValueError(f"Expected a share from 0 to 1, got {share}.")
    require(n, 1, "pairs")
    counts = np.arange(n + 1)
    rejects = 2 * stats.binom.cdf(np.minimum(counts, n - counts), n, 0.5) <= ALPHA
    return min(1.0, float(stats.binom.pmf(counts[rejects], n, share).sum()))


def correlation_power(n: int, rho: float) -> float:
    """Two-sided power by Fisher's z, for Spearman's correlation."""
    if not -1 < rho < 1:
        raise ValueError(f"Expected a correlation between -1 and 1, got {rho}.")
    require(n, 4, "pairs")
    shift = math.atanh(rho) * math.sqrt((n - 3) / SPEARMAN_VARIANCE_FACTOR)
    critical = special.ndtri(1 - ALPHA / 2)
    return float(special.ndtr(shift - critical) + special.ndtr(-shift - critical))


def two_group_power(n_first: int, n_second: int, d: float) -> float:
    """Two-sided power of a t test for Cohen's `d`, which a permutation test comes close to."""
    require(min(n_first, n_second), 2, "values in the smaller group")
    n = n_first + n_second
    return _f_power(1, n - 2, d**2 * n_first * n_second / n)


def anova_power(group_sizes: Sequence[int], eta_squared: float) -> float:
    """Power of a one-way F test when groups explain `eta_squared` of the variance."""
    if not 0 <= eta_squared < 1:
        raise ValueError(f"Expected eta squared from 0 to below 1, got {eta_squared}.")
    n, k = sum(group_sizes), sum(size > 0 for size in group_sizes)
    require(k, 2, "groups")
    require(n, k + 1, "values")
    return _f_power(k - 1, n - k, n * eta_squared / (1 - eta_squared))


def _f_power(df_between: int, df_within: int, noncentrality: float) -> float:
    if noncentrality == 0:
        return ALPHA
    critical = stats.f.isf(ALPHA, df_between, df_within)
    return float(stats.ncf.sf(critical, df_between, df_within, noncentrality))
