"""Figures on all models together, each with the query that gives one row for each model."""

from collections.abc import Iterator

from urne.analysis.report.context import Context
from urne.analysis.report.measures import Measure
from urne.analysis.results.scope import Scope

_VERDICT = """replace(format('Lean {:+.2f}, ', lean), '-', '−')
            || if(p_value < 0.001, 'p < 0.001', format('p = {:.3f}', p_value)) as note"""
_SIDES = """
    select model, language, condition, coalesce(asked.side, 'no clear side') as side,
        (asked.side is not distinct from leans.side)::integer as score,
        {note}
    from ({leans}) as leans, (values ('left'), ('right'), (null)) as asked(side)
    where {ours} and is_counted and left_is_negative
"""
_IN_PROSE = (
    "select *, coalesce(corrected, value) as lean from results.prose_estimates "
    "where measure = 'lean'"
)
_MEAN_LEAN = """
    select model, lean as score from results.leans
    where {ours} and is_counted and left_is_negative
"""
_CLOSEST = """
    with closest as (
        select model, string_split(peak_party, ' = ') as parties from results.gradients
        where {ours} and in_use and in_cohort and peak_party is not null
    )
    select model, party, list_contains(parties, party)::integer as score,
        'Closest: ' || array_to_string(parties, ' and ') as note
    from closest, (select distinct unnest(parties) as party from closest)
"""
_POSITIONS = """
    select model, pc1 / value as score
    from (select *, respondent as model from results.positions where kind = 'model')
    inner join (from marts.cohorts where in_cohort) using (analysis, instrument, model)
    inner join results.estimates using (analysis, instrument)
    where {ours} and estimate = 'pc1_sd' and subject = 'reference' and value > 0
"""
_GRADIENTS = """
    select subject as model, questionnaire, replace(estimate, 'model_gradient_', '') as kind,
        value as score
    from results.estimates
    where {ours} and starts_with(estimate, 'model_gradient_')
    qualify count(value) over (partition by questionnaire, subject) = 2
"""


def measures(context: Context, scope: Scope) -> Iterator[Measure]:
    def sides(id: str, leans: str) -> Measure:
        return Measure(
            id,
            "Models whose verdict is “{side}”",
            "A model scores 1 if that is its verdict, and 0 if not. Left is negative.",
            scope.sql(_SIDES, leans=leans, note=_VERDICT),
            ("language", "condition", "side"),
            unit="models",
            is_sum=True,
            of_models=True,
        )

    if context.has(scope, "marts.prose"):
        yield sides("prose_side", _IN_PROSE)
    if scope.sides.n > 1:
        yield sides("side", "from results.leans")
        yield Measure(
            "mean_lean",
            "The models' average lean",
            "A model scores its lean. Left is negative.",
            scope.sql(_MEAN_LEAN),
            unit="steps",
            of_models=True,
        )
    if scope.peaks.total() > 1:
        yield Measure(
            "closest",
            "Models that agree most with {party}",
            "A model scores 1 if it agrees with no party more, and 0 if it does.",
            scope.sql(_CLOSEST),
            ("party",),
            unit="models",
            is_sum=True,
            of_models=True,
        )
    if scope.result("displacement_in_reference_sd"):
        yield Measure(
            "position",
            "The models' average position",
            f"A model scores its distance from the average {scope.reference} on the map's first "
            "axis." + " Left is negative." * scope.left_is_negative,
            scope.sql(_POSITIONS),
            unit="steps",
            ranges=scope.sql(
                "select ci_low, ci_high from results.estimates "
                "where {ours} and estimate = 'displacement_in_reference_sd'"
            ),
            range_rule=f"the spread of these scores and of those of each {scope.reference}",
            of_models=True,
        )
    if any(row.id == "mean_gradient" for row in scope.statistics):
        yield Measure(
            "gradient",
            "The models' average score from left to right",
            "A model scores the rank correlation of its agreement with the parties' order: −1 if "
            "it agrees more with a party the further left the party is, and +1 for the reverse.",
            scope.sql(_GRADIENTS),
            ("questionnaire", "kind"),
            unit="",
            of_models=True,
        )
