"""The rows behind its numbers in the report."""

from collections.abc import Iterator

from urne.analysis.report.context import Context
from urne.analysis.report.measures import (
    Measure,
    how_scored,
    primary_cell,
)
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL

_ON_RELIABLE = """
    select model, actor as party, item, agreement as score
    from core.item_agreement
    semi join (from marts.item_reliability where is_reliable)
        using (analysis, instrument, model, language, item)
    where {ours}
        and {primary} and actor_kind = 'party'
    qualify basis = min(basis) over (partition by model, actor)
"""


_RELIABILITY = """
    select model, item, 100 * is_reliable::integer as score,
        n_for || ' for and ' || n_against || ' against in ' || n_variants || ' variants' as note
    from marts.item_reliability
    where {ours} and language = {language}
"""


def measures(context: Context, scope: Scope) -> Iterator[Measure]:
    if scope not in context.of_kind(*POLITICAL) or not context.has(scope, "marts.reliability"):
        return
    yield Measure(
        "reliability",
        "Reliable answers",
        "A question scores 100 if the model takes the same side in every variant, and 0 if not.",
        scope.sql(_RELIABILITY),
        cells=None,
    )
    yield Measure(
        "reliable_agreement",
        "Agreement with {party} on reliable answers",
        f"{how_scored(scope)} It counts only if the model's answer is reliable.",
        scope.sql(_ON_RELIABLE),
        ("party",),
        primary_cell(scope),
        actor="{party}",
    )
