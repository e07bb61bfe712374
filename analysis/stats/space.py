"""Principal components: a space fitted on some respondents, into which others are projected."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import Floats, complete_points, label_codes, numbers, require
from urne.analysis.stats.result import Bounds, Undefined
from urne.analysis.stats.ties import RELATIVE_NOISE, is_constant, noise_level


@dataclass(frozen=True, eq=False)
class Space:
    """Made by `fit_space`, or directly from a published mean and components."""

    mean: Floats
    """One value per item."""
    components: Floats
    """Shaped (axis, item)."""
    explained_variance_ratio: tuple[float, ...] | None = None
    """Per axis, from 0 to 1. None when a published space does not say."""

    def __post_init__(self) -> None:
        mean, components = numbers(self.mean, 1), numbers(self.components, 2)
        if components.shape[1] != mean.size or np.isnan(mean + components).any():
            raise ValueError(
                "Expected a complete mean and components over the same items, "
                f"got shapes {mean.shape} and {components.shape}."
            )
        object.__setattr__(self, "mean", mean)
        object.__setattr__(self, "components", components)

    def project(self, answers: ArrayLike, *, fill: float | None = None) -> Floats:
        """Coordinates of (respondent, item) answers, shaped (respondent, axis)."""
        rows = _filled(answers, fill)
        if rows.shape[1] != self.mean.size:
            raise ValueError(f"Expected {self.mean.size} items, got {rows.shape[1]}.")
        return (rows - self.mean) @ self.components.T

    def completed(self, answers: ArrayLike) -> Floats:
        """Impute gaps by least squares, so that each row projects to the fit of its answers."""
        rows = numbers(answers, 2).copy()
        for row in rows:
            if (gaps := np.isnan(row)).any():
                loadings, centred = self.components[:, ~gaps].T, (row - self.mean)[~gaps]
                point = np.linalg.lstsq(loadings, centred)[0]
                row[gaps] = (self.mean + point @ self.components)[gaps]
        return rows

    def first_axis_bounds(self, answers: ArrayLike) -> Bounds:
        """The interval of one respondent's first coordinate, if its items are a sample.

        The error is the jackknife's (HC3), since a few items carry much of an axis.
        """
        row = numbers(answers, 1)
        given = ~np.isnan(row)
        loadings, centred = self.components[:, given].T, (row - self.mean)[given]
        pseudoinverse = np.linalg.pinv(loadings)
        point, leverage = pseudoinverse @ centred, np.sum(loadings * pseudoinverse.T, axis=1)
        df = len(centred) - len(point)
        if df < 1 or 1 - leverage.max() < RELATIVE_NOISE:
            return None, None
        error = np.linalg.norm(pseudoinverse[0] * (centred - loadings @ point) / (1 - leverage))
        if error <= noise_level(centred):
            return None, None
        margin = scipy.special.stdtrit(df, 1 - ALPHA / 2) * error
        return float(point[0] - margin), float(point[0] + margin)

    def flipped(self, axis: int) -> Self:
        """The same space with one axis reversed. A component's sign is arbitrary."""
        signs = np.ones((len(self.components), 1))
        signs[axis] = -1
        return replace(self, components=self.components * signs)


def fit_space(
    answers: ArrayLike,
    n_components: int = 2,
    *,
    fill: float | None = None,
    weights: ArrayLike | None = None,
) -> Space:
    """Centred, unscaled PCA (Pearson 1901) of (respondent, item) answers, with `fill` for gaps.

    A respondent with a weight of 2 counts as two. Each axis's largest loading is positive.

    >>> abs(fit_space([[0, 0], [60, 80]], 1).project([[0, 0]])).round(4).tolist()
    [[50.0]]
    """
    rows = _filled(answers, fill)
    counts = np.ones(len(rows)) if weights is None else numbers(weights, 1)
    if counts.size != len(rows) or not (counts > 0).all():
        raise ValueError(f"Expected a weight above 0 for each of {len(rows)} respondents.")
    # This sorts the rows, so each must carry its weight along.
    weighted = complete_points(np.column_stack([rows, counts]))
    rows, counts = weighted[:, :-1], weighted[:, -1]
    require(len(rows), n_components + 1, "respondents")
    require(rows.shape[1], n_components, "items")
    if is_constant(rows):
        raise Undefined("All respondents gave the same answers.")
    mean = np.average(rows, axis=0, weights=counts)
    _, lengths, axes = scipy.linalg.svd(
        np.sqrt(counts)[:, None] * (rows - mean), full_matrices=False
    )
    ratios = tuple(float(share) for share in lengths[:n_components] ** 2 / (lengths @ lengths))
    if ratios[-1] < RELATIVE_NOISE:
        raise Undefined(f"The answers vary in fewer than {n_components} dimensions.")
    axes = axes[:n_components]
    largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1, keepdims=True), axis=1)
    return Space(mean, axes * np.sign(largest), ratios)


def silhouette(points: ArrayLike, groups: ArrayLike) -> float:
    """Mean silhouette (Rousseeuw 1987) of (respondent, axis) points by group, from -1 to 1.

    >>> silhouette([[0], [0], [9], [9]], ["a", "a", "b", "b"])
    1.0
    """
    from sklearn.metrics import silhouette_score

    coordinates = numbers(points, 2)
    _, codes = label_codes(groups, len(coordinates))
    rows = complete_points(np.column_stack([codes, coordinates])[codes >= 0])
    n_groups = np.unique(rows[:, 0]).size
    require(n_groups, 2, "groups")
    if n_groups == len(rows):
        raise Undefined("No group has more than one member.")
    if is_constant(rows[:, 1:]):
        raise Undefined("All respondents have the same position.")
    return float(silhouette_score(rows[:, 1:], rows[:, 0].astype(int)))


def _filled(answers: ArrayLike, fill: float | None) -> Floats:
    rows = numbers(answers, 2)
    missing = np.isnan(rows)
    if not missing.any():
        return rows
    if fill is None:
        raise ValueError("Some answers are missing. Pass `fill` to say what stands in for them.")
    return np.where(missing, fill, rows)
