"""How one quantity moves with another."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from urne.analysis.stats.arrays import Floats, complete_pairs, numbers, require
from urne.analysis.stats.intervals import Z_CRITICAL
from urne.analysis.stats.resampling import ratio
from urne.analysis.stats.result import ALPHA, Bounds, Result, Undefined
from urne.analysis.stats.ties import RELATIVE_NOISE, is_constant, midranks

EXACT_BELOW = 10
MIN_POINTS = 3


@dataclass(frozen=True)
class Trend:
    test: Result
    intercept: float
    r_squared: float


def rank_correlation(
    x: ArrayLike, y: ArrayLike, *, axis: int = -1
) -> np.ma.MaskedArray[tuple[int, ...], np.dtype[np.float64]]:
    """Spearman's rho along an axis of two broadcastable arrays, over complete pairs.

    Masked where a side is constant or under three pairs remain; `tolist()` gives None there.
    """
    first, second = np.broadcast_arrays(numbers(x), numbers(y))
    rho = rho_or_nan(np.moveaxis(first, axis, -1), np.moveaxis(second, axis, -1))
    return np.ma.MaskedArray(np.nan_to_num(rho), mask=np.isnan(rho))


def rho_or_nan(x: Floats, y: Floats) -> Floats:
    """`rank_correlation` along the last axis, in the form that resampling loops need."""
    missing = np.isnan(x) | np.isnan(y)
    if missing.any():
        x, y = np.where(missing, np.nan, x), np.where(missing, np.nan, y)
    n = (~missing).sum(axis=-1)
    centre = (n[..., None] + 1) / 2
    a, b = (np.where(missing, 0.0, midranks(side) - centre) for side in (x, y))
    spread = np.sqrt(np.vecdot(a, a) * np.vecdot(b, b)) * (n >= MIN_POINTS)
    return ratio(np.vecdot(a, b), spread)


def spearman(x: ArrayLike, y: ArrayLike, *, exact: bool = True) -> Result:
    """Test a rank correlation. With `exact`, under ten points every ordering is enumerated.

    The interval is Bonett and Wright's. It is approximate, so with few points it can exclude
    zero where the exact p-value does not.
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
        method, p_value = "exact", np.mean(np.abs(b[_orderings(n)] @ a) >= abs(a @ b))
    else:
        method, p_value = "asymptotic", stats.spearmanr(a, b).pvalue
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


def linear_trend(x: ArrayLike, y: ArrayLike) -> Trend:
    """Least-squares slope of y per unit of x, with its t test."""
    first, second = complete_pairs(x, y)
    require(first.size, MIN_POINTS, "complete pairs")
    if is_constant(first) or is_constant(second):
        raise Undefined("One of the two variables is constant, so there is no trend to test.")
    fit = stats.linregress(first, second)
    if 1 - fit.rvalue**2 < RELATIVE_NOISE:
        raise Undefined("The points lie exactly on a line, so its error cannot be estimated.")
    margin = stats.t.isf(ALPHA / 2, first.size - 2) * fit.stderr
    test = Result(
        method="Linear trend",
        statistic=fit.slope / fit.stderr,
        p_value=fit.pvalue,
        effect=fit.slope,
        effect_name="slope",
        ci_low=fit.slope - margin,
        ci_high=fit.slope + margin,
        n=first.size,
    )
    return Trend(test, intercept=float(fit.intercept), r_squared=float(fit.rvalue**2))


@cache
def _orderings(n: int) -> NDArray[np.int8]:
    """All n! permutations, made by inserting the last element at every place."""
    if n == 1:
        return np.zeros((1, 1), dtype=np.int8)
    return np.concatenate([np.insert(_orderings(n - 1), at, n - 1, axis=1) for at in range(n)])


def _rho_bounds(rho: float, n: int) -> Bounds:
    if n <= 3 or abs(rho) > 1 - RELATIVE_NOISE:
        return None, None
    margin = Z_CRITICAL * math.sqrt((1 + rho**2 / 2) / (n - 3))
    return math.tanh(math.atanh(rho) - margin), math.tanh(math.atanh(rho) + margin)
