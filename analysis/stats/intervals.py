"""Closed-form pieces of intervals that several tests share."""

import math
from collections.abc import Callable
from statistics import NormalDist

import scipy

from urne.analysis.significance import ALPHA
from urne.analysis.stats.result import Bounds

Z_CRITICAL = NormalDist().inv_cdf(1 - ALPHA / 2)


def noncentral_bounds(
    cdf: Callable[[float], float], to_effect: Callable[[float], float], estimate: float
) -> Bounds:
    """Bound an unsigned effect by inverting its statistic's noncentral distribution.

    `cdf` maps a noncentrality to the probability of a statistic below the observed one. Such
    effects are biased upwards in a sample, so the interval is widened to hold the estimate.
    A statistic too small even for no effect has no interval; [0, 0] would claim certainty.
    """

    def solve(probability: float) -> float:
        if cdf(0.0) <= probability:
            return 0.0
        ceiling = 1.0
        while cdf(ceiling) > probability:
            ceiling *= 2
        if math.isnan(cdf(ceiling)):
            return math.nan
        return float(scipy.optimize.brentq(lambda shift: cdf(shift) - probability, 0.0, ceiling))

    low, high = solve(1 - ALPHA / 2), solve(ALPHA / 2)
    if math.isnan(low) or not high > 0:
        return None, None
    return min(to_effect(low), estimate), min(1.0, max(to_effect(high), estimate))
