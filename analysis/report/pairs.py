"""The test of `urne compare` for every pair of models, with fewer sign flips.

At its full precision, the thousands of pairs of a study would take a minute. With fewer flips p is
less exact, so a pair whose p comes near the threshold is called neither clear nor unclear.
"""

from math import isqrt
from typing import Any

import numpy as np

from urne.analysis.report.context import Context
from urne.analysis.significance import ALPHA
from urne.analysis.stats import Undefined
from urne.analysis.stats.arrays import Floats
from urne.analysis.stats.ties import RELATIVE_NOISE
from urne.analysis.studies.differences import ruler
from urne.analysis.studies.instrument import Instrument

MOST_GAPS = 1_500_000
"""Pairs times items. Past it, only the models that the page puts first are tested."""
_FEWEST_FLIPS, _MOST_FLIPS = 2_000, 20_000
_AT_ONCE = 2_000_000
"""Pairs times flips."""
_SURE = 3.5
"""How many of its standard errors p must lie from the threshold."""
_SINGLE_PRECISION_NOISE = 1e-6


def tested(context: Context, instrument: Instrument) -> dict[str, Any] | None:
    """`tests` has the first model against each later one, then the second, and so on."""
    try:
        weights, _, is_oriented = ruler(instrument)
    except Undefined as reason:
        return {"skippedBecause": str(reason)}
    asked = [row.model for row in context.shown]
    asked = [model for model in asked if instrument.was_asked(model, instrument.primary)]
    models = asked[: isqrt(2 * MOST_GAPS // weights.size)]
    if len(models) < 2:
        return None
    answers = instrument.answers(models)
    first, second = np.triu_indices(len(models), 1)
    n_flips = np.clip(_AT_ONCE // max(first.size, weights.size), _FEWEST_FLIPS, _MOST_FLIPS)
    flips = instrument.rng("pairs").integers(2, size=(weights.size, n_flips), dtype=np.bool_)
    turned = flips.astype(np.float32)
    batches = np.array_split(answers[first] - answers[second], 1 + first.size * n_flips // _AT_ONCE)
    tests = [test for gaps in batches for test in _tests(gaps, weights, turned)]
    return {"models": models, "isOriented": is_oriented, "tests": tests}


def _tests(gaps: Floats, weights: Floats, flips: Any) -> list[list[Any] | None]:
    """For each row of gaps its verdict, the difference and, if there is one, the interval."""
    paired = ~np.isnan(gaps)
    n, seen = paired.sum(axis=1), paired @ weights**2 / (weights @ weights)
    is_defined = (n >= 2) & (seen >= RELATIVE_NOISE)
    scales = np.where(is_defined, n / np.maximum(seen, RELATIVE_NOISE), 0)
    scaled = paired * weights * scales[:, None]
    gaps = np.nan_to_num(gaps)
    terms = gaps * scaled
    sums = terms.astype(np.float32) @ flips
    p_values = _p_values(terms, sums)
    margin = _SURE * np.sqrt(ALPHA * (2 - ALPHA) / flips.shape[1])
    verdicts = np.where(p_values > ALPHA + margin, "unclear", "borderline")
    clear = np.flatnonzero(p_values < ALPHA - margin)
    centred = (gaps[clear] - (gaps[clear].sum(axis=1) / n[clear])[:, None]) * scaled[clear]
    holds = _p_values(centred, centred.astype(np.float32) @ flips) < ALPHA - margin
    verdicts[clear] = np.where(holds, "clear", "habit")

    # The interval holds the middle 95% of the means of the parts that the flips turn. An empty
    # part has no mean and sorts last, but counts at both ends.
    with np.errstate(invalid="ignore"):
        means = np.divide(sums, paired.astype(np.float32) @ flips, out=sums)
    means.sort(axis=1)
    depth = int(ALPHA / 2 * flips.shape[1])
    lows = depth - np.isnan(means[:, -depth - 1 :]).sum(axis=1)
    figures = np.column_stack(
        [terms.sum(axis=1) / np.maximum(n, 1), means[np.arange(n.size), lows], means[:, -depth - 1]]
    )
    return [
        [verdict, *own[: 3 if low >= 0 else 1]] if defined else None
        for verdict, own, low, defined in zip(
            verdicts.tolist(), figures.round(4).tolist(), lows, is_defined, strict=True
        )
    ]


def _p_values(terms: Floats, sums: Any) -> Floats:
    """A flip is as extreme as the data if the part that it turns points the other way."""
    noise = (_SINGLE_PRECISION_NOISE * np.abs(terms).sum(axis=1, keepdims=True)).astype(np.float32)
    hits = np.minimum(*(np.count_nonzero(each, axis=1) for each in (sums <= noise, sums >= -noise)))
    p_values: Floats = 2 * hits / sums.shape[1]
    return p_values
