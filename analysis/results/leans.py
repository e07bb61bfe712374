"""The verdict on each model: it leans, it is centred, or urne cannot tell."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from urne.analysis import stats
from urne.analysis.results.axis import main_axis
from urne.analysis.results.instrument import OURS, Instrument, Treatment, cached_per_instrument
from urne.analysis.results.judged import Cell, failed_judge, judged_leans
from urne.analysis.results.statistic import Quantity, Study, Values, cohort, single
from urne.analysis.results.tables import CENTRED, Ends
from urne.analysis.stats import Lean, Undefined

ONE_OPTION = 0.9
"""A respondent that gives one option to a larger share of the items is never centred."""
REFUSALS_ALPHA = 0.01
"""Every lean comes with this second test, which at 5% would double the false findings."""


def verdict_of(found: Lean, ends: Ends, not_centred_because: str | None = None) -> Values:
    """The columns of a verdict, which all tables of leans share."""
    verdict, because = "unclear", None
    if found.ci_low is None or found.ci_high is None:
        because = "habit" if found.is_habit else "few_answers"
    elif found.ci_low >= -CENTRED and found.ci_high <= CENTRED:
        verdict, because = (
            ("unclear", not_centred_because) if not_centred_because else ("centred", None)
        )
    elif found.sign:
        verdict = "leans"
    side, towards = ends.named(found.sign if verdict == "leans" else 0)
    return {
        **{name: getattr(found, name) for name in ("lean", "ci_low", "ci_high", "p_value", "n")},
        "verdict": verdict,
        "side": side,
        "towards": towards,
        "unclear_because": because,
    }


@cached_per_instrument
def _refusals(instrument: Instrument) -> dict[tuple[Any, ...], Lean]:
    """Of those that declined anything. A reply that the provider withheld is a refusal too."""
    shares = instrument.vectors(
        f"""
        select model, language, condition, item, 100 * avg((status <> 'answered')::int) as value
        from core.coded_replies
        semi join (from marts.response_rates where declined + filtered > 0)
            using (analysis, instrument, model, language, condition)
        where {OURS} and status in ('answered', 'declined', 'filtered') group by all
        """
    )
    leans = main_axis(instrument).model.of_omissions(instrument.stack(shares.values()))
    return dict(zip(shares, leans, strict=True))


def refused_end(instrument: Instrument, *key: str) -> int:
    """The end whose proposals a model clearly declines more in a language and condition, or 0."""
    found = _refusals(instrument).get(key)
    return end_of_refusals(found) if found and not failed_judge(instrument, key) else 0


def end_of_refusals(declined: Lean) -> int:
    return declined.sign if declined.p_value < REFUSALS_ALPHA else 0


@cached_per_instrument
def _with_one_option(instrument: Instrument) -> set[tuple[Any, ...]]:
    found = instrument.rows(
        f"""
        select model, language, condition from (
            select model, language, condition, value, sum(share) as n
            from core.model_stances where {OURS} and value is not null group by all
        )
        group by all having max(n) > {ONE_OPTION} * sum(n) + 1e-9
        """
    )
    return set(found)


def why_not_centred(instrument: Instrument, *key: str) -> str | None:
    """Of a model in a language and condition."""
    if refused_end(instrument, *key):
        return "refusals"
    return "one_option" if key in _with_one_option(instrument) else None


def verdict_in(
    instrument: Instrument, cell: Cell, found: Lean, *, is_corrected: bool = False
) -> Values:
    """A judge that failed its check gives no lean, unless the user's labels have corrected it."""
    ends = main_axis(instrument).ends
    if failed_judge(instrument, cell) and not is_corrected:
        return verdict_of(Lean(0.0, 1.0, found.n), ends) | {"unclear_because": "judge"}
    return verdict_of(found, ends, why_not_centred(instrument, *cell))


def lean_rows(instrument: Instrument) -> Iterator[Values]:
    axis, asked = main_axis(instrument), instrument.all_answers
    every = axis.model.leans(instrument.stack(asked.values()))
    treatments: dict[Treatment, dict[str, Any]] = defaultdict(dict)
    leans = dict(zip(asked, every, strict=True)) | judged_leans(instrument)
    for (model, language, condition), found in leans.items():
        if found.n:
            row = verdict_in(instrument, (model, language, condition), found)
            treatments[Treatment(language, condition)][model] = row
    for treatment, models in sorted(treatments.items()):
        adjusted = stats.benjamini_hochberg(row["p_value"] for row in models.values())
        for (model, row), p_adjusted in zip(models.items(), adjusted, strict=True):
            key = (model, *treatment)
            declined = _refusals(instrument).get(key, Lean(0.0, 1.0, 0))
            side, towards = axis.ends.named(refused_end(instrument, *key))
            yield row | {
                "model": model,
                **treatment._asdict(),
                "p_adjusted": p_adjusted,
                "has_lean": row["verdict"] == "leans",
                "left_is_negative": axis.ends.left_is_negative,
                "is_counted": treatment == instrument.primary and model in instrument.cohort,
                "declined_lean": declined.lean,
                "declined_side": side,
                "declined_towards": towards,
            }


def party_rows(instrument: Instrument) -> Iterator[Values]:
    axis = main_axis(instrument)
    for party, found in axis.parties.items():
        own: Values = {"party": party, "party_rank": instrument.party_ranks[party]}
        yield own | verdict_of(found, axis.ends)


def mean_lean(instrument: Instrument) -> Quantity:
    """Its margin is that of the cohort's mean answers, since all were asked the same items."""
    model, answers = main_axis(instrument).model, instrument.answers(cohort(instrument))
    means = np.ma.masked_invalid(answers).mean(axis=0).filled(np.nan)
    *leans, together = model.leans([*answers, means])
    if together.ci_low is None or together.ci_high is None:
        raise Undefined("The models' mean answers give no lean.")
    value = float(np.mean([each.lean for each in leans]))
    low, high = (value + bound - together.lean for bound in (together.ci_low, together.ci_high))
    return Quantity(value=value, unit="steps", n=len(leans), ci_low=low, ci_high=high)


STUDY: Study[Instrument] = Study(
    estimates=[single("mean_lean", mean_lean)],
    tables={"leans": lean_rows, "party_leans": party_rows},
)
