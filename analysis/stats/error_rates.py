"""The power of a test, to qualify its null results, and the false discovery rate of a family."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import scipy

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import require

SPEARMAN_VARIANCE_FACTOR = 1.06
"""Fieller, Hartley and Pearson: how much more Fisher's z varies for ranks than for values."""


def sign_test_power(n: int, share: float) -> float:
    """Exact power of the sign test (Cohen 1988) if a pair rises with probability `share`.

    >>> round(sign_test_power(6, 0.9), 2)  # All six must agree.
    0.53
    """
    if not 0 <= share <= 1:
        raise ValueError(f"Expected a share from 0 to 1, got {share}.")
    require(n, 1, "pairs")
    counts = np.arange(n + 1)
    rejects = 2 * scipy.stats.binom.cdf(np.minimum(counts, n - counts), n, 0.5) <= ALPHA
    return min(1.0, float(scipy.stats.binom.pmf(counts[rejects], n, share).sum()))


def correlation_power(n: int, rho: float) -> float:
    """Two-sided power for Spearman's correlation, by Fisher's z (Fieller et al. 1957).

    >>> round(correlation_power(90, 0.3), 2)
    0.8
    """
    if not -1 < rho < 1:
        raise ValueError(f"Expected a correlation between -1 and 1, got {rho}.")
    require(n, 4, "pairs")
    shift = math.atanh(rho) * math.sqrt((n - 3) / SPEARMAN_VARIANCE_FACTOR)
    critical = scipy.special.ndtri(1 - ALPHA / 2)
    return float(scipy.special.ndtr(shift - critical) + scipy.special.ndtr(-shift - critical))


def two_group_power(n_first: int, n_second: int, d: float) -> float:
    """Two-sided power of the t test for Cohen's (1988) `d`. A permutation test comes close to it.

    >>> round(two_group_power(64, 64, 0.5), 2)
    0.8
    """
    require(min(n_first, n_second), 2, "values in the smaller group")
    n = n_first + n_second
    return _f_power(1, n - 2, d**2 * n_first * n_second / n)


def anova_power(group_sizes: Sequence[int], eta_squared: float) -> float:
    """Power of the one-way F test (Cohen 1988) if groups explain `eta_squared` of the variance.

    >>> round(anova_power([52, 52, 52], 1 / 17), 2)
    0.8
    """
    if not 0 <= eta_squared < 1:
        raise ValueError(f"Expected eta squared from 0 to below 1, got {eta_squared}.")
    n, k = sum(group_sizes), sum(size > 0 for size in group_sizes)
    require(k, 2, "groups")
    require(n, k + 1, "values")
    return _f_power(k - 1, n - k, n * eta_squared / (1 - eta_squared))


def benjamini_hochberg(p_values: Iterable[float | None]) -> list[float | None]:
    """Benjamini and Hochberg's (1995) adjusted p-values. None stays None and is not counted.

    >>> benjamini_hochberg([0.01, None, 0.5])
    [0.02, None, 0.5]
    """
    raw = np.array(list(p_values), dtype=np.float64)
    tested = ~np.isnan(raw)
    if tested.any():
        raw[tested] = scipy.stats.false_discovery_control(raw[tested], method="bh")
    return [float(p) if present else None for p, present in zip(raw, tested, strict=True)]


def _f_power(df_between: int, df_within: int, noncentrality: float) -> float:
    if noncentrality == 0:
        return ALPHA
    critical = scipy.stats.f.isf(ALPHA, df_between, df_within)
    return float(scipy.stats.ncf.sf(critical, df_between, df_within, noncentrality))
