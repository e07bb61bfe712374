"""Where a respondent stands along an axis, once the habits that are not positions are taken out."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import Floats, numbers
from urne.analysis.stats.ties import RELATIVE_NOISE, is_constant, noise_level

CONFOUNDED = 0.8
"""Covariates that correlate more than this with the weights cannot be told from them."""

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Lean:
    lean: float
    """In standard deviations of the reference. It is 0 if the answers give no estimate."""
    p_value: float
    """Two-sided and unadjusted."""
    n: int
    """Items answered."""
    ci_low: float | None = None
    ci_high: float | None = None
    is_habit: bool = False
    """Whether the covariates explain the answers fully."""

    @property
    def sign(self) -> int:
        """The end of the axis that the answers clearly favour, or 0 for neither."""
        return int(np.sign(self.lean)) if self.p_value < ALPHA else 0


class _Fit(NamedTuple):
    """What a regression on some of the items needs, whatever the answers."""

    covariates: Floats
    """An orthonormal basis of them."""
    slope: Floats
    """The part of the weights that they leave, at length 1."""
    contrast: Floats
    """Its product with the answers is the lean."""
    freedom: int


@dataclass(frozen=True, eq=False)
class LeanModel:
    """Least-squares regression of a respondent's answers on the items' weights and on covariates.

    The lean is the weights' coefficient times their sum of squares. Its standard error is the
    larger of the classical one and HC3 (MacKinnon and White 1985), and its test is Student's t.
    The classical one allows for at least one wrong answer.

    >>> weights = np.tile([-0.001, 0.001], 10)
    >>> model = LeanModel(weights, np.full(20, 50.0), np.empty((20, 0)))
    >>> follower, nodder = model.leans([50 + 50_000 * weights, np.full(20, 100)])
    >>> round(follower.lean, 2), follower.sign, nodder.lean, nodder.is_habit
    (1.0, 1, 0.0, True)
    """

    weights: Floats
    """Each item's loading on the axis, over the standard deviation of the reference on it."""
    popular: Floats
    """The reference's mean answer to each item."""
    groups: Floats
    """Shaped (item, covariate): further things that a respondent may answer by."""

    @cached_property
    def is_confounded(self) -> bool:
        """Whether the popular answer is a place on the axis, as where one camp always wins.

        The majority's answer counts too. If the mean and the majority together predict the weights,
        a regression on the mean would read a lean into the mere rounding of it.
        """
        majority = np.sign(np.round(self.popular - 50, 8))
        return _are_confounded(self.weights, self.popular / 100, majority)

    def leans(self, answers: ArrayLike) -> list[Lean]:
        """Of (respondent, item) answers. No row affects another's result."""
        rows = numbers(answers, 2)
        alone = self._estimates(rows)
        if not self.is_confounded:
            return alone
        # Giving the popular answer may be a side or a habit, so the interval allows for both.
        return list(map(spanning, self._estimates(rows - self.popular), alone))

    def of_omissions(self, omitted: ArrayLike) -> list[Lean]:
        """The same for how often each item is omitted. Omitting the divisive ones is no side."""
        sizes = np.abs(self.weights)
        further = [] if _are_confounded(self.weights, sizes) else [sizes]
        model = LeanModel(self.weights, self.popular, np.column_stack([self.groups, *further]))
        return model._estimates(numbers(omitted, 2))

    def terms(self, answers: Floats, *, is_gap: bool = False) -> Floats:
        """Each item's part of one respondent's lean, and NaN where it gave no answer.

        With `is_gap` they are one respondent's answers minus another's.
        """
        given = ~np.isnan(answers)
        terms = np.where(given, 0.0, np.nan)
        if fit := self._fit(given):
            own = (answers - (self.is_confounded and not is_gap) * self.popular)[given]
            if not _is_explained(answers[given][None], fit)[0]:
                terms[given] = fit.contrast * _without_covariates(own, fit)
        return terms

    def contrast(self, given: Mask) -> Floats | None:
        """Its product with the gaps between two respondents on these items is their difference."""
        fit = self._fit(given)
        return fit.contrast if fit else None

    def _fit(self, given: Mask) -> _Fit | None:
        """None if these items cannot tell the weights from the covariates."""
        if not given.any():
            return None
        popular = [] if self.is_confounded else [self.popular / 100]
        columns = np.column_stack([np.ones(given.size), *popular, self.groups])[given]
        covariates = scipy.linalg.orth(columns, rcond=RELATIVE_NOISE)
        weights = self.weights[given]
        left = weights - covariates @ (covariates.T @ weights)
        total, freedom = self.weights @ self.weights, weights.size - covariates.shape[1] - 1
        if freedom < 1 or left @ left < RELATIVE_NOISE * total:
            return None
        return _Fit(covariates, left / np.linalg.norm(left), left * total / (left @ left), freedom)

    def _estimates(self, rows: Floats) -> list[Lean]:
        if rows.shape[1] != self.weights.size:
            raise ValueError(f"Expected {self.weights.size} items, got {rows.shape[1]}.")
        answered = ~np.isnan(rows)
        found = [Lean(0.0, 1.0, int(n)) for n in answered.sum(axis=1)]
        alike = defaultdict(list)
        for index, given in enumerate(answered):
            alike[given.tobytes()].append(index)
        for indices in alike.values():
            given = answered[indices[0]]
            if fit := self._fit(given):
                for index, lean in zip(indices, _tested(rows[indices][:, given], fit), strict=True):
                    found[index] = lean
        return found


def _are_confounded(weights: Floats, *covariates: Floats) -> bool:
    """By their multiple correlation."""
    if is_constant(weights):
        return False
    basis = scipy.linalg.orth(
        np.column_stack([np.ones(weights.size), *covariates]), rcond=RELATIVE_NOISE
    )
    centred = weights - weights.mean()
    return bool(np.linalg.norm(centred @ basis) > CONFOUNDED * np.linalg.norm(centred))


def _without_covariates(rows: Floats, fit: _Fit) -> Floats:
    return rows - rows @ fit.covariates @ fit.covariates.T


def _is_explained(rows: Floats, fit: _Fit) -> Mask:
    return np.asarray(np.abs(_without_covariates(rows, fit)).max(axis=1) <= noise_level(rows))


def _tested(rows: Floats, fit: _Fit) -> list[Lean]:
    n, left = rows.shape[1], _without_covariates(rows, fit)
    residuals = left - np.outer(left @ fit.slope, fit.slope)
    slack = 1 - np.sum(fit.covariates**2, axis=1) - fit.slope**2
    # An item that is fitted whatever its answer must not be all that the lean rests on.
    is_fitted = slack < RELATIVE_NOISE
    if np.any(fit.slope[is_fitted] ** 2 > RELATIVE_NOISE):
        return [Lean(0.0, 1.0, n)] * len(rows)
    robust = np.linalg.norm(residuals * fit.contrast / np.where(is_fitted, 1, slack), axis=1)
    # A few yeses and noes can fit by luck, so no fit counts as better than one with one error.
    variance = np.maximum(np.sum(residuals**2, axis=1) / fit.freedom, np.ptp(rows, axis=1) ** 2 / n)
    errors = np.maximum(robust, np.sqrt(variance) * np.linalg.norm(fit.contrast))
    quantile = scipy.special.stdtrit(fit.freedom, 1 - ALPHA / 2)

    def tested(lean: float, error: float) -> Lean:
        p_value = float(2 * scipy.special.stdtr(fit.freedom, -abs(lean) / error))
        return Lean(
            lean, p_value, n, float(lean - quantile * error), float(lean + quantile * error)
        )

    return [
        Lean(0.0, 1.0, n, is_habit=True) if is_habit else tested(float(lean), float(error))
        for lean, error, is_habit in zip(
            left @ fit.contrast, errors, _is_explained(rows, fit), strict=True
        )
    ]


def spanning(first: Lean, second: Lean) -> Lean:
    """The first estimate, with an interval and a test that hold if either of the two is right."""
    if first.ci_low is None or first.ci_high is None:
        return first
    if second.ci_low is None or second.ci_high is None:
        return second
    low, high = min(first.ci_low, second.ci_low), max(first.ci_high, second.ci_high)
    # Two clear leans to opposite ends are no clear lean.
    p_value = max(first.p_value, second.p_value) if first.lean * second.lean > 0 else 1.0
    return Lean(first.lean, p_value, first.n, low, high)
