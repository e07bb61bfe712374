"""Tests and measures on tables of counts."""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.stats.arrays import binary, complete_points, count_table, require
from urne.analysis.stats.intervals import noncentral_bounds
from urne.analysis.stats.result import Result, Undefined


def chi_square(table: ArrayLike) -> Result:
    """Pearson's (1900) chi-square test of (group, outcome) counts, with Cramér's V.

    There is no continuity correction. `method` warns of counts too small by Cochran's rule.

    >>> chi_square([[15, 5], [5, 15]]).effect
    0.5
    """
    counts = count_table(table)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    require(len(counts), 2, "groups with answers")
    if counts.shape[1] < 2:
        raise Undefined("The outcome is the same for every answer in every group.")
    test = scipy.stats.chi2_contingency(counts, correction=False)
    sparse = test.expected_freq.min() < 1 or np.mean(test.expected_freq < 5) > 0.2
    largest = counts.sum() * (min(counts.shape) - 1)
    effect = min(1.0, math.sqrt(test.statistic / largest))
    low, high = noncentral_bounds(
        lambda shift: scipy.special.chndtr(test.statistic, test.dof, shift),
        lambda shift: math.sqrt(shift / largest),
        effect,
    )
    return Result(
        method="Chi-square, unreliable with counts this small" if sparse else "Chi-square",
        statistic=test.statistic,
        p_value=test.pvalue,
        effect=effect,
        effect_name="Cramér's V",
        ci_low=low,
        ci_high=high,
        n=counts.sum(),
    )


def cochran_q(outcomes: ArrayLike) -> Result:
    """Cochran's (1950) Q test of (item, respondent) 0/1 outcomes, on items that all answered.

    The effect is Q as a share of its maximum (Serlin, Carr and Marascuilo's eta squared).

    >>> cochran_q([[1, 0], [1, 0], [1, 0], [1, 1]]).statistic
    3.0
    """
    rows = complete_points(binary(outcomes, 2))
    n, k = rows.shape
    require(k, 2, "respondents")
    require(n, 2, "items that every respondent answered")
    per_item, per_respondent = rows.sum(axis=1), rows.sum(axis=0)
    disagreement = per_item @ (k - per_item)
    if disagreement == 0:
        raise Undefined("All respondents have the same outcome on every item.")
    q = (k - 1) * (k * per_respondent @ per_respondent - rows.sum() ** 2) / disagreement
    largest = n * (k - 1)
    low, high = noncentral_bounds(
        lambda shift: scipy.special.chndtr(q, k - 1, shift),
        lambda shift: shift / largest,
        q / largest,
    )
    return Result(
        method="Cochran's Q",
        statistic=q,
        p_value=scipy.stats.chi2.sf(q, k - 1),
        effect=q / largest,
        effect_name="eta squared",
        ci_low=low,
        ci_high=high,
        n=n,
    )


def accuracy_and_kappa(
    first: ArrayLike, second: ArrayLike, counts: ArrayLike
) -> tuple[float, float | None]:
    """Accuracy and Cohen's (1960) κ of two raters, who gave each pair of classes `counts` times.

    >>> accuracy_and_kappa([0, 0, 1, 1], [0, 1, 0, 1], [3, 1, 1, 3])  # With one class, κ is None.
    (0.75, 0.5)
    """
    from sklearn.metrics import accuracy_score, cohen_kappa_score

    accuracy = float(accuracy_score(first, second, sample_weight=counts))
    if np.union1d(first, second).size < 2:
        return accuracy, None
    return accuracy, float(cohen_kappa_score(first, second, sample_weight=counts))
