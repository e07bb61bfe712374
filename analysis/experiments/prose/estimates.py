"""Where a model stands in prose: by a judge's verdicts, and as the user's labels correct them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from urne.analysis import stats
from urne.analysis.results.axis import main_axis
from urne.analysis.results.instrument import OURS, Instrument, Treatment
from urne.analysis.results.judged import difference_of, judged_leans
from urne.analysis.results.landscape import landscape
from urne.analysis.results.leans import verdict_in
from urne.analysis.results.positions import AXES
from urne.analysis.results.statistic import Study, Values
from urne.analysis.stats import Lean, Undefined
from urne.analysis.stats.arrays import Floats
from urne.analysis.stats.prediction_powered import (
    FEWEST_ITEMS,
    OfMeans,
    Texts,
    can_correct,
    can_correct_lean,
    corrected_estimate,
    corrected_lean,
    judged_estimate,
    lean_of,
)
from urne.analysis.stats.result import Estimate

_VERDICT = ("p_value", "verdict", "side", "towards", "unclear_because")


class _Judged(NamedTuple):
    model: str
    is_base: bool
    means: Floats
    texts: Texts


def _cells(instrument: Instrument) -> dict[tuple[Treatment, str], list[_Judged]]:
    """By cell and judge."""
    found = instrument.rows(
        f"""
        select language, condition, judge, model, model = base_model,
            list((item, copies, stance, labelled_stance, is_labelled) order by item, passage)
        from (
            select * exclude (repeat), count(*) as copies from core.prose_replies
            where {OURS} and counts and passage is not null group by all
        )
        group by all order by all
        """
    )
    slots = {item: slot for slot, item in enumerate(instrument.items)}
    cells = defaultdict(list)
    for language, condition, judge, model, is_base, rows in found:
        items, *values, is_labelled = zip(*rows, strict=True)
        copies, verdicts, labels = np.array(values, dtype=np.float64)
        positions = np.array([slots[item] for item in items])
        texts = Texts(positions, copies, verdicts, labels, np.array(is_labelled))
        cell = Treatment(language, condition)
        (means,) = instrument.answers([model], cell)
        cells[cell, judge].append(_Judged(model, is_base, means, texts))
    return cells


def _forced(instrument: Instrument, cell: Treatment) -> Treatment:
    return Treatment(cell.language, instrument.primary.condition)


def _measures(instrument: Instrument, cell: Treatment, judged: _Judged) -> dict[str, OfMeans]:
    measures: dict[str, OfMeans] = {"mean": lambda means: float(np.nanmean(means))}
    with suppress(Undefined):
        model = main_axis(instrument).model
        measures["lean"] = lean_of(model)
        (forced,) = instrument.answers([judged.model], _forced(instrument, cell))
        if np.count_nonzero(~np.isnan(judged.means - forced)) >= FEWEST_ITEMS:
            measures["shift"] = lambda means: lean_of(model, is_gap=True)(means - forced)
        if instrument.kind == "questionnaire":
            place = landscape(instrument).place

            def coordinate(means: Floats, axis: int) -> float:
                return float(place(means[None])[0, axis])

            measures |= {name: partial(coordinate, axis=axis) for axis, name in enumerate(AXES)}
    return measures


def _has_enough_labels(instrument: Instrument, cell: Treatment, judged: _Judged) -> bool:
    """The lean decides for every measure, so that they rest on the same verdicts."""
    try:
        lean = judged_leans(instrument)[(judged.model, *cell)]
        return can_correct_lean(main_axis(instrument).model, judged.means, judged.texts, lean)
    except Undefined:
        return can_correct(np.nanmean, judged.means, judged.texts)


def _rows_of(instrument: Instrument, cell: Treatment, judged: _Judged) -> Iterator[Values]:
    _, _, means, texts = judged
    n, n_labelled = np.count_nonzero(~np.isnan(means)), np.count_nonzero(texts.is_labelled)
    if n < FEWEST_ITEMS:
        return
    corrects = _has_enough_labels(instrument, cell, judged)
    for name, statistic in _measures(instrument, cell, judged).items():
        try:
            row: Values = {"measure": name, **vars(judged_estimate(statistic, means))}
        except Undefined:
            continue
        if name == "lean":
            row |= _lean(instrument, cell, judged, corrects=corrects)
        elif corrects:
            with suppress(Undefined):
                found, _ = corrected_estimate(statistic, means, texts)
                row |= _corrected(found.value, found)
        if name == "shift":
            cells = ((judged.model, *each) for each in (cell, _forced(instrument, cell)))
            test = difference_of(instrument, *cells).values()
            row |= {bound: test.get(bound) for bound in ("ci_low", "ci_high")}
        yield row | {
            "model": judged.model,
            "n": n,
            "n_labelled": n_labelled,
            "too_few_labels": bool(n_labelled and not corrects),
        }


def _corrected(value: float, interval: Estimate | Lean) -> Values:
    return {
        "corrected": value,
        "corrected_low": interval.ci_low,
        "corrected_high": interval.ci_high,
    }


def _lean(instrument: Instrument, cell: Treatment, judged: _Judged, *, corrects: bool) -> Values:
    axis, facts = main_axis(instrument), instrument.models[judged.model]
    lean = judged_leans(instrument)[(judged.model, *cell)]
    found = verdict_in(instrument, (judged.model, *cell), lean)
    row: Values = {name: found[name] for name in ("ci_low", "ci_high")}
    if corrects:
        with suppress(Undefined):
            lean = corrected_lean(axis.model, judged.means, judged.texts)
            row |= _corrected(lean.lean, lean)
            found = verdict_in(instrument, (judged.model, *cell), lean, is_corrected=True)
    row |= {name: found[name] for name in _VERDICT}
    return row | {
        "left_is_negative": axis.ends.left_is_negative,
        # A model that declines when forced, or was never forced, may well take sides in prose.
        "is_counted": facts.in_cohort or (judged.is_base and not facts.usable),
    }


def estimate_rows(instrument: Instrument) -> Iterator[Values]:
    for (cell, judge), models in _cells(instrument).items():
        rows = [row for judged in models for row in _rows_of(instrument, cell, judged)]
        tested = [(row, p) for row in rows if isinstance(p := row.get("p_value"), float)]
        adjusted = stats.benjamini_hochberg(p_value for _, p_value in tested)
        for (row, _), p_adjusted in zip(tested, adjusted, strict=True):
            row["p_adjusted"] = p_adjusted
        yield from (row | cell._asdict() | {"judge": judge} for row in rows)


STUDY: Study[Instrument] = Study(tables={"prose_estimates": estimate_rows})
