"""A joint model of yes or no on categorical factors, with errors clustered by item."""

import math
import warnings
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.significance import ALPHA
from urne.analysis.stats.arrays import (
    Floats,
    Integers,
    binary,
    canonical_order,
    label_codes,
    require,
)
from urne.analysis.stats.result import Result, Undefined

SEPARATED_LOG_ODDS = 15
"""Odds of three million to one: no finite fit on data of this size gets there."""
MIN_VARIANCE = 1e-10


@dataclass(frozen=True)
class FactorEffects:
    """A part that cannot be estimated holds the reason in place of a result."""

    reference: str
    joint: Result | Undefined
    """Whether the estimable levels differ at all. It has no single effect size."""
    levels: dict[str, Result | Undefined]
    """Every other level's odds of yes over the reference's."""


def logistic_model(
    yes: ArrayLike,
    factors: Mapping[str, ArrayLike],
    items: ArrayLike,
    *,
    references: Mapping[str, str],
) -> dict[str, FactorEffects]:
    """Logistic regression on main effects, with errors clustered by item (Liang and Zeger 1986).

    Each row is one 0/1 answer. A level whose answers never vary has infinite odds, so its rows are
    left out. The t and F tests have one degree of freedom fewer than there are items.

    >>> yes, factors = [1, 1, 0, 0, 0, 1, 1, 1], {"f": list("aaaabbbb")}
    >>> fit = logistic_model(yes, factors, [1, 2, 3, 4] * 2, references={"f": "a"})
    >>> round(fit["f"].levels["b"].effect, 4)
    3.0
    """
    if not factors or set(references) != set(factors):
        raise ValueError("Expected at least one factor, and one reference level for each.")
    outcome = binary(yes, 1)
    names, columns = zip(
        *(label_codes(labels, outcome.size) for labels in factors.values()), strict=True
    )
    table = np.column_stack([label_codes(items, outcome.size)[1], outcome, *columns])
    table = table[(table >= 0).all(axis=1)]
    rows = table[canonical_order(table)].astype(np.intp)
    require(len(rows), 2, "answers")
    rows, constant = _without_constant_levels(rows)
    if len(rows) == 0:
        raise Undefined("The factors predict every answer, so no odds can be estimated.")
    clusters, codes = np.unique(rows[:, 0], return_inverse=True)[1], rows[:, 2:].T
    require(int(clusters.max()) + 1, 3, "items")

    present = [np.unique(column).tolist() for column in codes]
    terms = [(factor, level) for factor, levels in enumerate(present) for level in levels[1:]]
    design = np.column_stack([np.ones(len(rows)), *(codes[f] == level for f, level in terms)])
    fit = _fit(rows[:, 1], design, clusters)

    def effects(factor: int, reference: str) -> FactorEffects:
        # Each usable level as a row of the design. The first level has none and stays zero.
        usable: dict[str, Floats] = {}
        reasons = {reference: "has no usable answers"}
        for level, name in enumerate(names[factor]):
            n_items = np.unique(clusters[codes[factor] == level]).size
            if (factor, level) in constant:
                reasons[name] = "is not estimable, because its usable answers never vary"
            elif n_items < 2:
                reasons[name] = "has usable answers on fewer than two items"
            else:
                usable[name] = np.array([0.0, *(term == (factor, level) for term in terms)])

        def against_reference(name: str) -> Result | Undefined:
            if name not in usable:
                return Undefined(f"The level {name} {reasons[name]}.")
            if reference not in usable:
                return Undefined(f"The reference level {reference} {reasons[reference]}.")
            return fit.odds_ratio(usable[name] - usable[reference])

        levels = {name: against_reference(name) for name in names[factor] if name != reference}
        return FactorEffects(reference, fit.joint(list(usable.values())), levels)

    return {name: effects(index, references[name]) for index, name in enumerate(factors)}


@dataclass(frozen=True)
class _Fit:
    coefficients: Floats
    covariance: Floats
    n: int
    df: int

    def odds_ratio(self, contrast: Floats) -> Result | Undefined:
        log_odds, variance = contrast @ self.coefficients, contrast @ self.covariance @ contrast
        if variance < MIN_VARIANCE:
            return Undefined("The difference from the reference does not vary between items.")
        t = float(log_odds / math.sqrt(variance))
        margin = scipy.stats.t.isf(ALPHA / 2, self.df) * math.sqrt(variance)
        return Result(
            method="Logistic regression, clustered by item",
            statistic=t,
            p_value=2 * scipy.stats.t.sf(abs(t), self.df),
            effect=math.exp(log_odds),
            effect_name="odds ratio",
            ci_low=math.exp(log_odds - margin),
            ci_high=math.exp(log_odds + margin),
            n=self.n,
        )

    def joint(self, levels: list[Floats]) -> Result | Undefined:
        if len(levels) < 2:
            return Undefined("Fewer than two levels of this factor can be estimated.")
        contrasts = np.array(levels[1:]) - levels[0]
        variances, axes = np.linalg.eigh(contrasts @ self.covariance @ contrasts.T)
        gaps = axes.T @ contrasts @ self.coefficients
        # Levels with identical answers leave a direction with neither gap nor variance.
        varies = variances >= MIN_VARIANCE
        rank = int(varies.sum())
        if rank == 0 or rank >= self.df or (gaps[~varies] ** 2 >= MIN_VARIANCE).any():
            return Undefined("The items are too few or too alike to compare this many levels.")
        # Hotelling's scaling: the plain Wald test rejects too often with many levels per item.
        df_error = self.df - rank + 1
        f = (gaps[varies] ** 2 / variances[varies]).sum() * df_error / (rank * self.df)
        return Result(
            method=f"Wald F on {len(levels)} levels, clustered by item",
            statistic=f,
            p_value=scipy.stats.f.sf(f, rank, df_error),
            effect=None,
            effect_name=None,
            ci_low=None,
            ci_high=None,
            n=self.n,
        )


def _without_constant_levels(rows: Integers) -> tuple[Integers, set[tuple[int, int]]]:
    """Drop them from (item, yes, *levels) rows until none is left: one can expose another."""
    constant: set[tuple[int, int]] = set()
    while True:
        keep = np.ones(len(rows), dtype=bool)
        for factor, column in enumerate(rows[:, 2:].T):
            for level in np.unique(column).tolist():
                if np.ptp(rows[column == level, 1]) == 0:
                    constant.add((factor, level))
                    keep &= column != level
        if keep.all():
            return rows, constant
        rows = rows[keep]


def _fit(yes: Integers, design: Floats, clusters: Integers) -> _Fit:
    # Slow to import, and nothing else needs it.
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    require(len(design), design.shape[1] + 1, "answers for this many levels")
    if np.linalg.matrix_rank(design) < design.shape[1]:
        raise Undefined("Some factors always change together, so their effects cannot be split.")
    with warnings.catch_warnings():
        # statsmodels warns of separation, which the check below turns into a reason.
        warnings.simplefilter("ignore")
        fit = GLM(yes, design, family=Binomial()).fit(
            cov_type="cluster", cov_kwds={"groups": clusters}
        )
    if not fit.converged or np.abs(design @ fit.params).max() > SEPARATED_LOG_ODDS:
        raise Undefined("A combination of factors predicts some answers perfectly.")
    return _Fit(fit.params, fit.cov_params(), n=len(yes), df=int(clusters.max()))
