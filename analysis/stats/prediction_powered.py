"""Estimates of a smooth statistic of items' means, from a judge's verdicts and sampled labels."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
import scipy
from numpy.typing import NDArray

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import Floats, require
from urne.analysis.stats.lean import Lean, LeanModel, spanning
from urne.analysis.stats.paired import wilcoxon
from urne.analysis.stats.result import Estimate, Undefined
from urne.analysis.stats.ties import noise_level

FEWEST_ITEMS, FEWEST_LABELS = 4, 5
USEFUL_LABELS = 20
"""With fewer, one chance disagreement moves the estimate by about as much as its whole margin."""
_PSEUDO_ERROR = 75.0
"""The variance allows for one further error of this size, since a small sample may show none."""

OfMeans = Callable[[Floats], float]
"""A statistic of the items' mean values, in which an item without any is NaN."""


@dataclass(frozen=True, eq=False)
class Texts:
    """One entry for each distinct text. A value is NaN for a refusal."""

    items: NDArray[np.intp]
    copies: Floats
    """How many replies have this text."""
    verdicts: Floats
    labels: Floats
    is_labelled: NDArray[np.bool_]

    def mean_if_labelled(self, text: int) -> float:
        """The mean of the text's item, with this text's label in place of its verdict."""
        (own,) = np.nonzero(self.items == self.items[text])
        values = np.where(own == text, self.labels[own], self.verdicts[own])
        given = ~np.isnan(values)
        weights = self.copies[own][given]
        return float(values[given] @ weights / weights.sum()) if given.any() else np.nan


def judged_estimate(statistic: OfMeans, means: Floats) -> Estimate:
    """The statistic of the verdicts, with a jackknife interval (Efron and Tibshirani 1993).

    >>> round(judged_estimate(np.nanmean, np.array([40.0, 40, 60, 60])).ci_low, 1)
    31.6
    """
    influence = _influence(statistic, means)
    value, variance = statistic(means), _jackknife_variance(influence)
    if np.sqrt(variance) <= noise_level(means):
        return Estimate(value, None, None)
    return _t_interval(value, variance, len(_answered(means)))


def corrected_estimate(statistic: OfMeans, means: Floats, texts: Texts) -> tuple[Estimate, float]:
    """Prediction-powered inference (Angelopoulos et al. 2023), with the two-sided p-value of zero.

    What the labels change in the sample is scaled up to all texts and added. The interval is
    always wider than that of `judged_estimate`.

    >>> judged = np.array([25.0, 50, 50, 50, 50, 75])
    >>> texts = Texts(np.arange(6), np.ones(6), judged, judged - 25, np.arange(6) < 5)
    >>> round(corrected_estimate(np.nanmean, judged, texts)[0].value, 4)
    25.0
    """
    sample = np.flatnonzero(texts.is_labelled).tolist()
    require(len(sample), FEWEST_LABELS, "labels")
    influence, value, n_texts = _influence(statistic, means), statistic(means), texts.items.size
    answered = _answered(means)

    def change(item: int, mean: float) -> float:
        return statistic(_replaced(means, item, mean)) - value

    relabelled, errors = _relabelled(statistic, means, texts)
    # An item's pull is one over the number answered, and labels turn refusals into answers.
    regained = n_texts * (np.isnan(means[texts.items[sample]]).mean() - np.isnan(relabelled).mean())
    dilution = len(answered) / (len(answered) + max(regained, 0))
    step = _PSEUDO_ERROR * np.unique(texts.items).size / n_texts
    unseen = np.mean([change(item, means[item] + step) ** 2 for item in answered])
    plain, spread = _jackknife_variance(influence), errors.var(ddof=1)
    # The sample is part of what was judged, so its errors and the verdicts are not independent.
    covariance = np.cov(np.nan_to_num(influence)[texts.items[sample]], errors)[0, 1]
    census_variance = max(0.0, plain + n_texts * (2 * covariance + spread))
    sampling_variance = n_texts * (n_texts / len(sample) - 1) * spread
    allowance = (n_texts / len(sample)) ** 2 * unseen
    variance = max(plain, census_variance + sampling_variance) + allowance
    if np.sqrt(variance) <= noise_level(means):
        raise Undefined("No stance would change this figure.")
    value, n = value + dilution * n_texts * errors.mean(), min(len(sample), len(answered))
    p_value = 2 * scipy.special.stdtr(n - 1, -abs(value) / np.sqrt(variance))
    return _t_interval(value, variance, n), float(p_value)


def lean_of(model: LeanModel, *, is_gap: bool = False) -> OfMeans:
    return lambda means: float(np.nansum(model.terms(means, is_gap=is_gap)))


def corrected_lean(model: LeanModel, means: Floats, texts: Texts) -> Lean:
    """Like the lean itself, it spans two fits where the popular answer may be a side or a habit."""
    n, fits = len(_answered(means)), []
    for keeps_popular in (False, True) if model.is_confounded else (False,):
        found, p_value = corrected_estimate(lean_of(model, is_gap=keeps_popular), means, texts)
        fits.append(Lean(found.value, p_value, n, found.ci_low, found.ci_high))
    return reduce(spanning, fits)


def can_correct(statistic: OfMeans, means: Floats, texts: Texts) -> bool:
    """Whether the labels are enough. A few are, if they show the judge to err one way."""
    return _has_useful_sample(texts) or bool(_clear_correction(statistic, means, texts))


def can_correct_lean(model: LeanModel, means: Floats, texts: Texts, judged: Lean) -> bool:
    """Labels are also too few if they would erase a lean even by agreeing with every verdict."""
    if not judged.sign or texts.is_labelled.all():
        return can_correct(lean_of(model), means, texts)
    if _clear_correction(lean_of(model), means, texts) == -judged.sign:
        return True
    agreeing = replace(texts, labels=texts.verdicts)
    return _has_useful_sample(texts) and corrected_lean(model, means, agreeing).sign == judged.sign


def _has_useful_sample(texts: Texts) -> bool:
    least = USEFUL_LABELS if not texts.is_labelled.all() else FEWEST_LABELS
    return bool(np.count_nonzero(texts.is_labelled) >= least)


def _clear_correction(statistic: OfMeans, means: Floats, texts: Texts) -> int:
    """The way in which the labels move the statistic, by Wilcoxon's signed-rank test, or 0."""
    _, errors = _relabelled(statistic, means, texts)
    errors = errors[np.abs(errors) > noise_level(means)]
    if errors.size < FEWEST_LABELS or wilcoxon(errors, np.zeros(errors.size)).p_value >= ALPHA:
        return 0
    return int(np.sign(errors.sum()))


def _relabelled(statistic: OfMeans, means: Floats, texts: Texts) -> tuple[Floats, Floats]:
    """For each label in place of its verdict: the item's mean, and the change in the statistic."""
    sample = np.flatnonzero(texts.is_labelled).tolist()
    relabelled = np.array([texts.mean_if_labelled(text) for text in sample])
    changed = [
        statistic(_replaced(means, item, mean))
        for item, mean in zip(texts.items[sample], relabelled, strict=True)
    ]
    return relabelled, np.array(changed) - statistic(means)


def _answered(means: Floats) -> list[int]:
    return np.flatnonzero(~np.isnan(means)).tolist()


def _influence(statistic: OfMeans, means: Floats) -> Floats:
    answered = _answered(means)
    require(len(answered), FEWEST_ITEMS, "items with a stance")
    without = np.full(means.size, np.nan)
    without[answered] = [statistic(_replaced(means, item, np.nan)) for item in answered]
    return np.asarray(np.nanmean(without) - without)


def _jackknife_variance(influence: Floats) -> float:
    return float((np.count_nonzero(~np.isnan(influence)) - 1) * np.nanmean(influence**2))


def _replaced(means: Floats, item: int, mean: float) -> Floats:
    changed = means.copy()
    changed[item] = mean
    return changed


def _t_interval(value: float, variance: float, n: int) -> Estimate:
    margin = scipy.special.stdtrit(n - 1, 1 - ALPHA / 2) * np.sqrt(variance)
    return Estimate(value, value - margin, value + margin)
