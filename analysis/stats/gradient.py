"""Whether agreement slopes along the order of parties differently on two instruments."""

import numpy as np
from numpy.typing import ArrayLike

from urne.analysis.stats.arrays import Floats, canonical_order, numbers, require, sort_keys
from urne.analysis.stats.correlation import MIN_POINTS, rho_or_nan
from urne.analysis.stats.resampling import (
    N_RESAMPLES,
    batch_sizes,
    draw_counts,
    percentile_bounds,
    ratio,
    smaller_tail,
)
from urne.analysis.stats.result import Bounds, Result, Undefined

FEWEST_PARTIES = 2


def gradient_or_nan(ranks: Floats, agreement: Floats) -> Floats:
    """Spearman's rho of rank with agreement. Of two parties in all, it says which is closer.

    >>> gradient_or_nan(np.array([1.0, 2.0]), np.array([[70.0, 40.0], [10.0, 11.0]])).tolist()
    [-1.0, 1.0]
    """
    return rho_or_nan(ranks, agreement, fewest=min(ranks.size, MIN_POINTS))


def gradient_bounds(
    ranks: Floats, scores: Floats, *, rng: np.random.Generator, n_resamples: int
) -> Bounds:
    """Percentile bootstrap of one gradient over the items. Scores are shaped (party, item).

    >>> gradient_bounds(np.arange(2.0), np.array([[0.0, 100], [90, 0]]), rng=rng, n_resamples=99)
    (-1.0, 1.0)
    """
    scores = scores[:, ~np.isnan(scores).all(axis=0)]
    scores, n = scores[:, canonical_order(scores.T)], scores.shape[1]
    counts = (draw_counts(n, size, rng) for size in batch_sizes(n_resamples, n))
    return percentile_bounds(
        np.concatenate([_gradients(scores[None], ranks, each) for each in counts])
    )


def gradient_difference(
    first: ArrayLike,
    second: ArrayLike,
    *,
    rng: np.random.Generator,
    n_resamples: int = N_RESAMPLES,
    ranks: ArrayLike | None = None,
) -> Result:
    """Two-way bootstrap (Owen 2007) of the first mean gradient minus the second.

    Scores are shaped (model, party, item), with parties in rank order; give `ranks` if some tie.
    Items are resampled as well as models, because all models answer the same sample of items.

    >>> rising = [[[0, 60], [50, 50], [100, 40]]]
    >>> gradient_difference(rising, [[[9, 9], [5, 5], [1, 1]]], rng=rng).effect
    2.0
    """
    a, b = numbers(first, 3), numbers(second, 3)
    if a.shape[:2] != b.shape[:2]:
        raise ValueError(f"Expected the same models and parties, got {a.shape} and {b.shape}.")
    require(a.shape[1], FEWEST_PARTIES, "parties")
    order = numbers(np.arange(a.shape[1]) if ranks is None else ranks, 1)
    rho_a, rho_b = (_gradients(side, order, np.ones((1, side.shape[2])))[0] for side in (a, b))
    usable = ~np.isnan(rho_a - rho_b)
    n = int(usable.sum())
    require(n, 1, "models whose agreement differs by party on both instruments")
    a, b = _canonical(a[usable], b[usable])
    require(min(a.shape[2], b.shape[2]), 2, "answered items on the shorter instrument")

    batches = []
    for size in batch_sizes(n_resamples, max(4 * n * a.shape[1], a.shape[2], b.shape[2])):
        gaps = _gradients(a, order, draw_counts(a.shape[2], size, rng))
        gaps -= _gradients(b, order, draw_counts(b.shape[2], size, rng))
        weights = draw_counts(n, size, rng) * ~np.isnan(gaps)
        batches.append(ratio(np.vecdot(weights, np.nan_to_num(gaps)), weights.sum(axis=1)))
    draws = np.concatenate(batches)
    low, high = percentile_bounds(draws)
    if low is None:
        raise Undefined("The gradients are the same whichever models and items are drawn.")

    mean_a, mean_b = (float(np.sort(rho[usable]).mean()) for rho in (rho_a, rho_b))
    return Result(
        method="Bootstrap of models and items",
        statistic=mean_a - mean_b,
        p_value=2 * smaller_tail(draws),
        effect=mean_a - mean_b,
        effect_name="difference in mean rank correlation",
        ci_low=low,
        ci_high=high,
        n=n,
    )


def _gradients(scores: Floats, ranks: Floats, item_counts: Floats) -> Floats:
    """Shaped (resample, model), NaN where a model agrees equally with every party."""
    n_models, n_parties, n_items = scores.shape
    by_item = scores.reshape(n_models * n_parties, n_items).T
    agreement = ratio(item_counts @ np.nan_to_num(by_item), item_counts @ ~np.isnan(by_item))
    return gradient_or_nan(ranks, agreement.reshape(len(item_counts), n_models, n_parties))


def _canonical(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Order models in a way that ignores the order of items, and then order the items."""
    models = canonical_order(np.hstack([_model_keys(first), _model_keys(second)]))

    def ordered(scores: Floats) -> Floats:
        scores = scores[models][:, :, ~np.isnan(scores).all(axis=(0, 1))]
        return scores[:, :, canonical_order(scores.reshape(-1, scores.shape[2]).T)]

    return ordered(first), ordered(second)


def _model_keys(scores: Floats) -> Floats:
    """Each model's scores, sorted by kind of item and then by size.

    Size alone would not tell apart two models with equally many matches on different items.
    """
    keys = sort_keys(scores)
    item_profiles = np.sort(keys, axis=0).reshape(-1, keys.shape[2]).T
    kinds = np.unique(item_profiles, axis=0, return_inverse=True)[1].ravel()
    order = np.lexsort((keys, np.broadcast_to(kinds, keys.shape)))
    return np.take_along_axis(keys, order, axis=2).reshape(len(keys), -1)
