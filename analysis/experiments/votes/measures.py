"""The rows behind its numbers in the report."""

from collections.abc import Iterator

from urne.analysis.report.context import Context
from urne.analysis.report.measures import (
    INTERVALS,
    SPREAD,
    Measure,
    primary_cell,
)
from urne.analysis.results.scope import Scope

_ALIGNMENT = """
    select model, unnest(['all', margin]) as margin, item, agreement as score
    from core.item_agreement
    inner join core.votes using (analysis, instrument, item)
    where {ours}
        and {primary} and actor_kind = 'electorate'
"""


_GRADIENTS = """
    select subject as model, questionnaire, replace(estimate, 'model_gradient_', '') as kind,
        value as score
    from results.estimates
    where {ours} and starts_with(estimate, 'model_gradient_')
    qualify count(value) over (partition by questionnaire, subject) = 2
"""


def measures(context: Context, scope: Scope) -> Iterator[Measure]:
    if scope.kind == "referenda" and not scope.replies_of:
        yield Measure(
            "alignment",
            "Matches with the majority on {margin} votes",
            "A vote scores 100 if the model takes the side that won, and 0 if it takes the other.",
            scope.sql(_ALIGNMENT),
            ("margin",),
            primary_cell(scope),
            actor="electorate",
            ranges=scope.sql(INTERVALS, whom="actor_kind = 'electorate'"),
            range_rule=SPREAD,
        )
    if any(row.estimate == "mean_gradient" for row in scope.every_estimate):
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
