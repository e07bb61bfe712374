"""Exact tests on one or two proportions. Effects run from 0 to 1, not in percent."""

import math

from numpy.typing import ArrayLike
from scipy import special, stats

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import binary, complete_pairs, count_table, require
from urne.analysis.stats.intervals import wilson_margins
from urne.analysis.stats.result import Result, Undefined


def binomial(successes: int, n: int) -> Result:
    """Test a proportion against one half, with Clopper and Pearson's interval."""
    require(n, 1, "answers")
    # scipy's `binomtest` searches for what these give at once, and takes 100 times as long.
    failures = n - successes
    low = special.betaincinv(successes, failures + 1, ALPHA / 2) if successes else 0.0
    high = special.betaincinv(successes + 1, failures, 1 - ALPHA / 2) if failures else 1.0
    return Result(
        method="Binomial, exact",
        statistic=successes,
        p_value=_against_a_coin(successes, failures),
        effect=successes / n,
        effect_name="proportion",
        ci_low=low,
        ci_high=high,
        n=n,
    )


def fisher_exact(table: ArrayLike) -> Result:
    """Compare two groups, given as rows of (successes, failures).

    The statistic is the sample odds ratio, None where a zero cell makes it infinite. The effect
    is the first proportion minus the second, whose interval (Newcombe's) survives zero cells.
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
    low, high = _newcombe(gap, wilson_margins(a, a + b), wilson_margins(c, c + d), 0.0)
    return Result(
        method="Fisher, exact",
        statistic=a * d / (b * c) if b * c else None,
        p_value=stats.fisher_exact(counts.astype(int)).pvalue,
        effect=gap,
        effect_name="difference in proportions",
        ci_low=low,
        ci_high=high,
        n=counts.sum(),
    )


def mcnemar(first: ArrayLike, second: ArrayLike) -> Result:
    """Compare paired 0/1 outcomes; the effect is the first proportion minus the second.

    The statistic is the smaller of the two discordant counts. Answers that never differ give
    p = 1 and not a skip: they are evidence of no difference, and belong in a corrected family.
    """
    left, right = complete_pairs(binary(first, 1), binary(second, 1))
    n = left.size
    require(n, 1, "items answered on both sides")
    both = int(left @ right)
    only_first, only_second = int(left.sum()) - both, int(right.sum()) - both
    neither = n - both - only_first - only_second
    rarer = min(only_first, only_second)

    # Newcombe's phi, shrunk when positive so that full agreement still leaves an interval.
    cross = both * neither - only_first * only_second
    margins = left.sum() * (n - left.sum()) * right.sum() * (n - right.sum())
    phi = (max(cross - n / 2, 0) if cross > 0 else cross) / math.sqrt(margins) if margins else 0.0
    gap = (only_first - only_second) / n
    low, high = _newcombe(gap, wilson_margins(left.sum(), n), wilson_margins(right.sum(), n), phi)
    return Result(
        method="McNemar, exact",
        statistic=rarer,
        p_value=_against_a_coin(only_first, only_second),
        effect=gap,
        effect_name="difference in proportions",
        ci_low=low,
        ci_high=high,
        n=n,
    )


def _against_a_coin(first: int, second: int) -> float:
    """The two-sided p-value of two counts that should be equal."""
    rarer, commoner = sorted((first, second))
    return 1.0 if commoner - rarer <= 1 else 2 * float(special.betainc(commoner, rarer + 1, 0.5))


def _newcombe(
    gap: float, first: tuple[float, float], second: tuple[float, float], correlation: float
) -> tuple[float, float]:
    """Combine two proportions' (below, above) margins into bounds on their difference."""

    def reach(x: float, y: float) -> float:
        return math.sqrt(max(0.0, x**2 - 2 * correlation * x * y + y**2))

    return max(-1.0, gap - reach(first[0], second[1])), min(1.0, gap + reach(first[1], second[0]))
