"""Leans and differences that rest on a judge's verdicts."""

from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from urne.analysis.results.axis import main_axis
from urne.analysis.results.differences import Difference, differences
from urne.analysis.results.instrument import OURS, Instrument, cached_per_instrument
from urne.analysis.stats import Lean, Undefined
from urne.analysis.stats.lean import spanning
from urne.analysis.stats.misreading import ONE_CLASS, Shares, judged_lean, possible_means

Cell = tuple[Any, ...]
"""A model, a language and a condition."""


class _Judged(NamedTuple):
    judge: str
    has_failed: bool
    shares: Shares
    recall: float
    """Of neutral texts, in the judge's check."""


@cached_per_instrument
def _cells(instrument: Instrument) -> dict[Cell, _Judged]:
    shares = instrument.vectors(
        f"""
        select model, language, condition, judge, class, item,
            avg((stance = 50 + {ONE_CLASS} * class)::int) as value
        from core.coded_replies, unnest([-1, 0, 1]) as classes (class)
        where {OURS} and judge is not null and stance is not null group by all
        """
    )
    checks = instrument.rows(
        "select judge, bool_or(standing = 'failed'), coalesce(min(recall_neutral), 1) "
        "from core.judge_standings where standing <> 'incomplete' group by judge"
    )
    failed = {judge for judge, has_failed, _ in checks if has_failed}
    recalls = {judge: recall for judge, _, recall in checks}
    return {
        cell: _Judged(
            judge,
            judge in failed,
            Shares(*(shares[(*cell, judge, each)] for each in (-1, 0, 1))),
            recalls.get(judge, 1),
        )
        for cell, judge in {key[:3]: key[3] for key in shares}.items()
        if cell in instrument.all_answers
    }


def failed_judge(instrument: Instrument, cell: Cell) -> str | None:
    """The judge behind a cell, if its check showed that its verdicts cannot be relied on."""
    judged = _cells(instrument).get(cell)
    return judged.judge if judged and judged.has_failed else None


@cached_per_instrument
def judged_leans(instrument: Instrument) -> dict[Cell, Lean]:
    model, answers = main_axis(instrument).model, instrument.all_answers
    return {
        cell: judged_lean(model, answers[cell], judged.shares, judged.recall)
        for cell, judged in _cells(instrument).items()
    }


def difference_of(instrument: Instrument, first: Cell, second: Cell) -> Difference:
    """Of any two cells. Where a judge read one, the test holds whichever way that judge errs."""
    cells, judged = (first, second), _cells(instrument)
    means = instrument.stack(map(instrument.all_answers.get, cells))
    (found,) = differences(instrument, [(means[0], means[1])])
    if judge := failed_judge(instrument, first) or failed_judge(instrument, second):
        return replace(found, test=Undefined(f"The judge {judge} failed its check."))
    if isinstance(found.test, Undefined) or not judged.keys() & {*cells}:
        return found
    ones, others = (
        possible_means(main_axis(instrument).model, own, judged[cell].shares, judged[cell].recall)
        if cell in judged
        else [own] * 3
        for cell, own in zip(cells, means, strict=True)
    )
    # One judge errs the same way on both.
    cases = (each.result() for each in differences(instrument, [*zip(ones, others, strict=True)]))
    span = reduce(
        spanning, (Lean(x.effect or 0, x.p_value, x.n, x.ci_low, x.ci_high) for x in cases)
    )
    test = replace(found.test, p_value=span.p_value, ci_low=span.ci_low, ci_high=span.ci_high)
    return replace(found, test=test)
