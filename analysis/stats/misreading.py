"""A lean in judged texts, allowing for a judge that reads a side into neutral ones."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from urne.analysis.stats.arrays import Floats
from urne.analysis.stats.lean import Lean, LeanModel, spanning

BEST_RECALL = 0.75
"""No judge is credited with finding more of the neutral texts. Its check was on other prose."""
ONE_CLASS = 25


class Shares(NamedTuple):
    """For each item, the shares of its texts that were read as neutral, or one class from that."""

    mostly_against: Floats
    neutral: Floats
    mostly_for: Floats


def judged_lean(model: LeanModel, means: Floats, shares: Shares, recall: float = 1) -> Lean:
    """The lean of the verdicts. Its interval and test allow for the worst that `recall` permits."""
    return reduce(spanning, model.leans(possible_means(model, means, shares, recall)))


def possible_means(model: LeanModel, means: Floats, shares: Shares, recall: float) -> list[Floats]:
    """The means as judged, and without the most that the judge may have added to either end.

    That is a judge whose every error on a neutral text is one class towards the same end. The texts
    that it left neutral tell how many it may have moved, and it cannot have moved more than it put
    one class towards that end.
    """
    given, recall = ~np.isnan(means), min(recall, BEST_RECALL)
    contrast, cases = np.zeros(means.size), [means]
    if (of_given := model.contrast(given)) is not None:
        contrast[given] = of_given
    against, neutral, in_favour = np.nan_to_num(shares)
    left_neutral = np.abs(contrast) @ neutral
    most = (1 - recall) / recall if recall else np.inf
    for end in (-1, 1):
        towards = np.abs(contrast) @ np.where(end * contrast > 0, in_favour, against)
        moved = min(towards / left_neutral, most) if left_neutral else 0
        # Taking it off item by item lets the interval allow for chance in the neutral count.
        cases.append(means - end * np.sign(contrast) * ONE_CLASS * moved * neutral)
    return cases
