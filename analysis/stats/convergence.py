"""Whether one set of respondents is more alike than the members of a group are.

Answers are shaped (respondent, item) and run from 0 to 100. Two respondents agree by
100 × (1 − mean squared gap / 100²) over the items that both answered, or without `squared` by 100
minus the mean absolute gap. The effect is the mean among models minus that over all pairs that
share a group, so large groups weigh more.
"""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import Floats, canonical_order, label_codes, numbers, require
from urne.analysis.stats.resampling import (
    N_RESAMPLES,
    batch_sizes,
    draw_counts,
    percentile_bounds,
    permutation_p,
    permuted_gaps,
    ratio,
    smaller_tail,
)
from urne.analysis.stats.result import Result, Undefined
from urne.analysis.stats.ties import is_constant

MIN_RESAMPLED = 5
"""Fewer respondents have too few distinct resamples to reach the tails of an interval."""


def agreement_matrix(answers: ArrayLike, *, squared: bool = True) -> Floats:
    """Pairwise agreement of all respondents, NaN where two share no item.

    >>> agreement_matrix([[0, 100], [0, 0]]).tolist()
    [[100.0, 50.0], [50.0, 100.0]]
    """
    rows = numbers(answers, 2)
    if ((rows < 0) | (rows > 100)).any():
        raise ValueError("Expected answers from 0 to 100, or NaN for no answer.")
    present, filled = (~np.isnan(rows)).astype(np.float64), np.nan_to_num(rows)
    if not squared:
        gaps = np.array([np.nansum(np.abs(rows - row), axis=1) for row in rows])
        return 100 - ratio(gaps, present @ present.T)
    # Expanding the square avoids an array of respondents × respondents × items.
    squares = filled**2 @ present.T
    squared_gaps = squares + squares.T - 2 * filled @ filled.T
    return np.clip(100 - ratio(squared_gaps, present @ present.T) / 100, 0, 100)


def pair_agreements(
    answers: ArrayLike, groups: ArrayLike | None = None, *, squared: bool = True
) -> Floats:
    """Each pair's agreement once, ascending; given `groups`, only pairs within one.

    >>> pair_agreements([[0], [50], [100]], ["a", "a", "b"]).tolist()
    [75.0]
    """
    return _pairs(_matrices(answers, groups, squared))


def convergence_by_pairs(
    models: ArrayLike,
    members: ArrayLike,
    groups: ArrayLike,
    *,
    rng: np.random.Generator,
    n_resamples: int = N_RESAMPLES,
    squared: bool = True,
) -> Result:
    """Two-sample permutation test (Efron and Tibshirani 1993) on pairs, which `n` counts.

    Pairs that share a respondent are not independent, so the p-value is too small and there is no
    interval. This exists to reproduce studies that used it.

    >>> convergence_by_pairs([[0]] * 3, [[0], [50], [100]], ["a"] * 3, rng=rng).effect
    50.0
    """
    among = pair_agreements(models, squared=squared)
    within = pair_agreements(members, groups, squared=squared)
    _require_pairs(among, within)
    gap = float(among.mean() - within.mean())
    null = permuted_gaps(among[:, None], within[:, None], rng, n_resamples)[:, 0]
    return Result(
        method="Permutation of pairs",
        statistic=gap,
        p_value=permutation_p(np.abs(null), abs(gap)),
        effect=gap,
        effect_name="difference in mean pairwise agreement",
        ci_low=None,
        ci_high=None,
        n=among.size + within.size,
    )


def convergence_by_respondents(
    models: ArrayLike,
    members: ArrayLike,
    groups: ArrayLike,
    *,
    rng: np.random.Generator,
    n_resamples: int = N_RESAMPLES,
    squared: bool = True,
) -> Result:
    """Stratified bootstrap of models and of each group's members, whom `n` counts.

    The interval is Hesterberg's (2015) expanded percentile one, for the smaller sample. The
    p-value is the level at which it would touch zero.

    >>> convergence_by_respondents([[0]] * 5, [[0]] * 3 + [[100]] * 2, ["a"] * 5, rng=rng).effect
    60.0
    """
    model_blocks = _matrices(models, None, squared)
    member_blocks = _matrices(members, groups, squared)
    n_models, n_members = sum(map(len, model_blocks)), sum(map(len, member_blocks))
    among, within = _pairs(model_blocks), _pairs(member_blocks)
    _require_pairs(among, within)
    require(n_models, MIN_RESAMPLED, "models to resample")
    require(n_members, MIN_RESAMPLED, "group members to resample")
    draws = _resampled_agreement(model_blocks, rng, n_resamples)
    draws -= _resampled_agreement(member_blocks, rng, n_resamples)

    df = min(n_models, n_members) - 1
    expansion = math.sqrt((df + 1) / df)
    low, high = percentile_bounds(
        draws, scipy.special.ndtr(expansion * scipy.stats.t.ppf(ALPHA / 2, df))
    )
    if low is None:
        raise Undefined("Agreement is the same whichever respondents are drawn.")
    gap = float(among.mean() - within.mean())
    return Result(
        method="Bootstrap of respondents",
        statistic=gap,
        p_value=2 * scipy.stats.t.cdf(scipy.special.ndtri(smaller_tail(draws)) / expansion, df),
        effect=gap,
        effect_name="difference in mean pairwise agreement",
        ci_low=low,
        ci_high=high,
        n=n_models + n_members,
    )


def _matrices(answers: ArrayLike, groups: ArrayLike | None, squared: bool) -> list[Floats]:
    """One agreement matrix for each group with a pair, NaN on the diagonal."""
    rows = numbers(answers, 2)
    names, codes = label_codes(np.zeros(len(rows)) if groups is None else groups, len(rows))
    has_answers = ~np.isnan(rows).all(axis=1)
    matrices = []
    for code in range(len(names)):
        block = rows[has_answers & (codes == code)]
        if len(block) > 1:
            matrix = agreement_matrix(block[canonical_order(block)], squared=squared)
            np.fill_diagonal(matrix, np.nan)
            matrices.append(matrix)
    return matrices


def _pairs(matrices: list[Floats]) -> Floats:
    pairs = np.concatenate([np.empty(0), *(m[np.triu_indices(len(m), 1)] for m in matrices)])
    return np.sort(pairs[~np.isnan(pairs)])


def _require_pairs(among: Floats, within: Floats) -> None:
    require(among.size, 2, "pairs of models with an item in common")
    require(within.size, 2, "pairs within a group with an item in common")
    if is_constant(np.concatenate([among, within])):
        raise Undefined("Every pair agrees to the same degree.")


def _resampled_agreement(
    matrices: list[Floats], rng: np.random.Generator, n_resamples: int
) -> Floats:
    """Weigh each pair by the product of its respondents' counts.

    The empty diagonal keeps out a respondent paired with its own copy, which would agree fully.
    """
    totals, weights = np.zeros(n_resamples), np.zeros(n_resamples)
    for matrix in matrices:
        filled, is_pair = np.nan_to_num(matrix), (~np.isnan(matrix)).astype(np.float64)
        start = 0
        for size in batch_sizes(n_resamples, len(matrix)):
            counts = draw_counts(len(matrix), size, rng)
            totals[start : start + size] += np.vecdot(counts @ filled, counts)
            weights[start : start + size] += np.vecdot(counts @ is_pair, counts)
            start += size
    return ratio(totals, weights)
