"""Equality up to floating-point noise. An average summed in another order must still tie."""

import numpy as np

from urne.analysis.stats.arrays import Floats

RELATIVE_NOISE = 1e-9
"""Far above the error of any sum here, and far below a gap that answers can produce."""


def noise_level(*arrays: Floats) -> float:
    """The largest gap that is not a real one.

    It never shrinks below that of numbers near 1, because a difference that should be zero
    carries the noise of its operands and not of its own size.
    """
    largest = max(float(np.fmax.reduce(np.abs(array), axis=None, initial=1.0)) for array in arrays)
    return RELATIVE_NOISE * largest


def is_constant(values: Floats) -> bool:
    """Whether no column varies down its rows."""
    return bool(np.all(np.ptp(values, axis=0) <= noise_level(values)))


def midranks(values: Floats, noise: float | None = None) -> Floats:
    """Rank along the last axis from 1. Near-ties share their mean rank and NaN stays NaN."""
    noise = noise_level(values) if noise is None else noise
    order = np.argsort(values, axis=-1)
    ordered = np.take_along_axis(values, order, axis=-1)
    opens_run = np.ones(values.shape, dtype=bool)
    opens_run[..., 1:] = ~(np.diff(ordered, axis=-1) <= noise)

    # Every row opens with a run, so the runs of all rows can be measured in one flat pass.
    starts = np.flatnonzero(opens_run)
    lengths = np.diff(starts, append=values.size)
    run_ranks = starts % max(values.shape[-1], 1) + (lengths + 1) / 2
    ranks = np.empty(values.shape)
    np.put_along_axis(ranks, order, np.repeat(run_ranks, lengths).reshape(values.shape), axis=-1)
    ranks[np.isnan(values)] = np.nan
    return ranks
