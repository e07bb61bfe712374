"""Comparisons of independent groups. Every difference is the first minus the second."""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.stats.arrays import (
    Floats,
    answered,
    complete_points,
    label_codes,
    numbers,
    require,
)
from urne.analysis.stats.intervals import Z_CRITICAL, noncentral_bounds
from urne.analysis.stats.resampling import N_RESAMPLES, batch_sizes, permutation_p, permuted_gaps
from urne.analysis.stats.result import Bounds, Result, Undefined
from urne.analysis.stats.ties import is_constant, midranks


def mann_whitney(first: ArrayLike, second: ArrayLike) -> Result:
    """Mann and Whitney's (1947) U test. The effect is P(first > second), with ties as half.

    >>> mann_whitney([2, 4], [1, 3]).effect
    0.75
    """
    a, b = _two_groups(first, second)
    ranks = midranks(np.concatenate([a, b]))
    a, b = ranks[: a.size], ranks[a.size :]
    test = scipy.stats.mannwhitneyu(a, b)
    superiority = test.statistic / (a.size * b.size)
    low, high = _delong_bounds(a, b, superiority)
    return Result(
        method="Mann–Whitney",
        statistic=test.statistic,
        p_value=test.pvalue,
        effect=superiority,
        effect_name="probability of superiority",
        ci_low=low,
        ci_high=high,
        n=ranks.size,
    )


def mean_difference(
    first: ArrayLike,
    second: ArrayLike,
    *,
    rng: np.random.Generator,
    n_resamples: int = N_RESAMPLES,
    ddof: int = 1,
) -> Result:
    """Two-sample permutation test of means, with Cohen's (1988) d as the effect.

    `ddof` applies to each group's variance before pooling; 1 is the textbook d. The interval
    is Hedges and Olkin's normal approximation.

    >>> mean_difference([3, 4, 5], [1, 2, 3], rng=rng).effect
    2.0
    """
    a, b = _two_groups(first, second)
    n, gap = a.size + b.size, float(a.mean() - b.mean())
    null = permuted_gaps(a[:, None], b[:, None], rng, n_resamples)[:, 0]
    d = low = high = None
    if not (is_constant(a) and is_constant(b)):
        squares = (a.size - 1) * a.var(ddof=ddof) + (b.size - 1) * b.var(ddof=ddof)
        d = gap / math.sqrt(squares / (n - 2))
        margin = Z_CRITICAL * math.sqrt(n / (a.size * b.size) + d**2 / (2 * n))
        low, high = d - margin, d + margin
    return Result(
        method="Permutation of the mean difference",
        statistic=gap,
        p_value=permutation_p(np.abs(null), abs(gap)),
        effect=d,
        effect_name="Cohen's d",
        ci_low=low,
        ci_high=high,
        n=n,
    )


def permutation_f(
    values: ArrayLike,
    groups: ArrayLike,
    *,
    rng: np.random.Generator,
    n_resamples: int = N_RESAMPLES,
    min_group_size: int = 2,
) -> Result:
    """One-way permutation ANOVA (Pesarin and Salmaso 2010) on groups of `min_group_size` or more.

    The interval of eta squared, unlike the p-value, assumes normal errors.

    >>> round(permutation_f([1, 2, 3, 4], ["a", "a", "b", "b"], rng=rng).effect, 4)
    0.8
    """
    vector = numbers(values, 1)
    _, codes = label_codes(groups, vector.size)
    rows = complete_points(np.column_stack([codes, vector])[codes >= 0])
    _, sizes = np.unique(rows[:, 0], return_counts=True)
    kept = rows[np.repeat(sizes >= min_group_size, sizes), 1]
    sizes = sizes[sizes >= min_group_size]
    n, k = kept.size, sizes.size
    require(k, 2, f"groups of {min_group_size} or more")
    starts = np.cumsum(sizes) - sizes
    if all(is_constant(group) for group in np.split(kept, starts[1:])):
        raise Undefined("The values do not vary within any group.")
    standardised = (kept - kept.mean()) / (kept.std() * math.sqrt(n))

    # Eta squared rises with F and, unlike F, stays finite in every permutation.
    def eta_squared(samples: Floats) -> Floats:
        return np.asarray((np.add.reduceat(samples, starts, axis=-1) ** 2 / sizes).sum(axis=-1))

    null = np.concatenate(
        [
            eta_squared(rng.permuted(np.tile(standardised, (size, 1)), axis=1))
            for size in batch_sizes(n_resamples, n)
        ]
    )
    effect = float(eta_squared(standardised))
    within = sum(group.var() * group.size for group in np.split(standardised, starts[1:]))
    f = effect / (k - 1) / (within / (n - k))
    low, high = noncentral_bounds(
        lambda shift: scipy.special.ncfdtr(k - 1, n - k, shift, f),
        lambda shift: shift / (shift + n),
        effect,
    )
    return Result(
        method="Permutation F",
        statistic=f,
        p_value=permutation_p(null, effect),
        effect=effect,
        effect_name="eta squared",
        ci_low=low,
        ci_high=high,
        n=n,
    )


def _two_groups(first: ArrayLike, second: ArrayLike) -> tuple[Floats, Floats]:
    a, b = answered(first), answered(second)
    require(min(a.size, b.size), 2, "values in the smaller group")
    if is_constant(np.concatenate([a, b])):
        raise Undefined("Every value in both groups is the same.")
    return a, b


def _delong_bounds(a: Floats, b: Floats, superiority: float) -> Bounds:
    """DeLong's variance from pooled ranks, on the logit scale to stay between 0 and 1."""
    variance = sum(
        ((own - midranks(own)) / other.size).var(ddof=1) / own.size
        for own, other in ((a, b), (b, a))
    )
    if not 0 < superiority < 1 or variance == 0:
        return None, None
    margin = Z_CRITICAL * math.sqrt(variance) / (superiority * (1 - superiority))
    centre = scipy.special.logit(superiority)
    return float(scipy.special.expit(centre - margin)), float(scipy.special.expit(centre + margin))
