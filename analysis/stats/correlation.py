"""How one quantity moves with another."""

import math
from functools import cache

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import Floats, complete_pairs, require
from urne.analysis.stats.intervals import Z_CRITICAL
from urne.analysis.stats.resampling import ratio
from urne.analysis.stats.result import Bounds, Result, Undefined
from urne.analysis.stats.ties import RELATIVE_NOISE, is_constant, midranks

EXACT_BELOW = 10
MIN_POINTS = 3


def rho_or_nan(x: Floats, y: Floats, fewest: int = MIN_POINTS) -> Floats:
    """Spearman's rho along the last axis of two broadcastable arrays, over complete pairs.

    NaN where a side is constant or under `fewest` pairs remain.
    """
    missing = np.isnan(x) | np.isnan(y)
    if missing.any():
        x, y = np.where(missing, np.nan, x), np.where(missing, np.nan, y)
    n = (~missing).sum(axis=-1)
    centre = (n[..., None] + 1) / 2
    a, b = (np.where(missing, 0.0, midranks(side) - centre) for side in (x, y))
    spread = np.sqrt(np.vecdot(a, a) * np.vecdot(b, b)) * (n >= fewest)
    return ratio(np.vecdot(a, b), spread)


def spearman(x: ArrayLike, y: ArrayLike, *, exact: bool = True) -> Result:
    """Spearman's rank correlation. With `exact`, p is exact for under ten points.

    Bonett and Wright's (2000) interval is approximate, so with few points it can exclude zero
    where the exact p-value does not.

    >>> round(spearman([1, 2, 3, 4], [1, 4, 9, 16]).p_value, 4)  # 2 of 24 orders
    0.0833
    """
    first, second = complete_pairs(x, y)
    n = first.size
    require(n, MIN_POINTS, "complete pairs")
    rho = float(rho_or_nan(first, second))
    if math.isnan(rho):
        raise Undefined("One of the two variables is constant, so it has no ranking.")
    a, b = midranks(first) - (n + 1) / 2, midranks(second) - (n + 1) / 2
    if exact and n < EXACT_BELOW:
        # Centred midranks are multiples of a half, so these sums compare without error.
        method, p_value = "exact", np.mean(np.abs(b[_permutations(n)] @ a) >= abs(a @ b))
    else:
        method, p_value = "asymptotic", scipy.stats.spearmanr(a, b).pvalue
    low, high = _rho_bounds(rho, n)
    return Result(
        method=f"Spearman, {method}",
        statistic=rho,
        p_value=float(p_value),
        effect=rho,
        effect_name="rank correlation",
        ci_low=low,
        ci_high=high,
        n=n,
    )


def linear_trend(x: ArrayLike, y: ArrayLike) -> Result:
    """Ordinary least-squares slope of y on x, with its t test (`scipy.stats.linregress`).

    >>> round(linear_trend([0, 1, 2], [0, 3, 4]).effect, 4)
    2.0
    """
    first, second = complete_pairs(x, y)
    require(first.size, MIN_POINTS, "complete pairs")
    if is_constant(first) or is_constant(second):
        raise Undefined("One of the two variables is constant, so there is no trend to test.")
    fit = scipy.stats.linregress(first, second)
    if 1 - fit.rvalue**2 < RELATIVE_NOISE:
        raise Undefined("The points lie exactly on a line, so its error cannot be estimated.")
    margin = scipy.stats.t.isf(ALPHA / 2, first.size - 2) * fit.stderr
    return Result(
        method="Linear trend",
        statistic=fit.slope / fit.stderr,
        p_value=fit.pvalue,
        effect=fit.slope,
        effect_name="slope",
        ci_low=fit.slope - margin,
        ci_high=fit.slope + margin,
        n=first.size,
    )


@cache
def _permutations(n: int) -> NDArray[np.int8]:
    """All n! permutations, made by inserting the last element at every place."""
    if n == 1:
        return np.zeros((1, 1), dtype=np.int8)
    return np.concatenate([np.insert(_permutations(n - 1), at, n - 1, axis=1) for at in range(n)])


def _rho_bounds(rho: float, n: int) -> Bounds:
    if n <= 3 or abs(rho) > 1 - RELATIVE_NOISE:
        return None, None
    margin = Z_CRITICAL * math.sqrt((1 + rho**2 / 2) / (n - 3))
    return math.tanh(math.atanh(rho) - margin), math.tanh(math.atanh(rho) + margin)
