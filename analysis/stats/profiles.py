"""Whether two respondents' scores on several outcomes differ, item by item."""

import numpy as np
from numpy.typing import ArrayLike

from urne.analysis.stats.arrays import canonical_order, numbers, require
from urne.analysis.stats.resampling import N_RESAMPLES, batch_sizes, permutation_p
from urne.analysis.stats.result import Result


def profile_difference(
    first: ArrayLike,
    second: ArrayLike,
    *,
    rng: np.random.Generator,
    n_resamples: int = N_RESAMPLES,
) -> Result:
    """Compare paired (item, outcome) scores on all outcomes at once.

    The statistic is the root mean square of the outcomes' mean differences. Under the null the
    two respondents are exchangeable within an item, so whole rows change sign together, which
    keeps the dependence between outcomes. Scores that never differ give p = 1.
    """
    a, b = numbers(first, 2), numbers(second, 2)
    if a.shape != b.shape:
        raise ValueError(f"Expected the same shape, got {a.shape} and {b.shape}.")
    paired = ~np.isnan(a - b)
    n = int(paired.any(axis=1).sum())
    require(n, 2, "items scored on both sides")
    scored = paired.any(axis=0)
    gaps = np.nan_to_num(a - b)[:, scored] / paired.sum(axis=0)[scored]
    gaps = gaps[gaps.any(axis=1)]
    gaps = gaps[canonical_order(gaps)]
    observed = float(np.sqrt(np.mean(gaps.sum(axis=0) ** 2)))
    sums = np.concatenate(
        [
            (2.0 * rng.integers(2, size=(size, len(gaps)), dtype=np.int8) - 1) @ gaps
            for size in batch_sizes(n_resamples, len(gaps))
        ]
    )
    return Result(
        method="Paired permutation over all outcomes",
        statistic=observed,
        p_value=permutation_p(np.sqrt(np.mean(sums**2, axis=1)), observed),
        effect=None,
        effect_name=None,
        ci_low=None,
        ci_high=None,
        n=n,
    )
