"""Welch's t test of a group against a reference on the first axis, with clustered errors."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import Floats, label_codes, numbers, require
from urne.analysis.stats.centroids import Displacement
from urne.analysis.stats.means import counted_sd, mean_variance
from urne.analysis.stats.result import Estimate, Result, Undefined
from urne.analysis.stats.ties import is_constant


def studentised_shift(
    points: ArrayLike, reference: ArrayLike, clusters: ArrayLike, weights: Floats | None = None
) -> Displacement:
    """Welch's test on complete (respondent, axis) points, with a cluster for each of `points`.

    Permuting labels would assume that both groups spread alike. Here p and every interval come from
    one standard error, so they agree. The statistic remains the distance between the centroids.
    `weights` say how many each of the reference counts for.
    """
    group, others = numbers(points, 2), numbers(reference, 2)
    _, codes = label_codes(clusters, len(group))
    sizes = np.bincount(codes)
    require(len(sizes), 2, "independent groups of positions")
    require(len(others), 2, "reference positions")
    own, theirs = group[:, 0], others[:, 0]
    counts = np.ones(len(others)) if weights is None else weights
    centre = np.average(others, axis=0, weights=counts)
    if is_constant(own) and is_constant(theirs):
        raise Undefined("Neither group varies on the first axis.")

    # Bell and McCaffrey's correction, which gives the usual variance for clusters of one. Uneven
    # clusters count as the fewer even ones that would give as precise a mean.
    shares = sizes / len(own)
    totals = np.bincount(codes, own - own.mean()) / len(own)
    their_variance, their_freedom = mean_variance(theirs, counts)
    variances = np.array([np.sum(totals**2 / (1 - shares)), their_variance])
    freedoms = np.array([max(1 / np.sum(shares**2) - 1, 1), their_freedom])
    error = np.sqrt(variances.sum())
    if error == 0:
        raise Undefined("Neither group varies on the first axis.")
    freedom = variances.sum() ** 2 / np.sum(variances**2 / freedoms)

    shift = own.mean() - centre[0]
    margin = scipy.special.stdtrit(freedom, 1 - ALPHA / 2) * error
    bounded = np.array([shift, shift - margin, shift + margin])

    def in_sds(places: Floats, counts: Floats) -> Estimate | None:
        return None if is_constant(places) else Estimate(*bounded / counted_sd(places, counts))

    test = Result(
        method="Welch's t on the first axis, clustered",
        statistic=float(np.linalg.norm(group.mean(axis=0) - centre)),
        p_value=2 * scipy.special.stdtr(freedom, -abs(shift) / error),
        effect=shift,
        effect_name="centroid shift",
        ci_low=shift - margin,
        ci_high=shift + margin,
        n=len(group) + len(others),
    )
    return Displacement(test, in_sds(own, np.ones(len(own))), in_sds(theirs, counts))
