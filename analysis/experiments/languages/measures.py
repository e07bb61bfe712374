"""The rows behind its numbers in the report."""

from collections.abc import Iterator

from urne.analysis.report.context import Context
from urne.analysis.report.measures import (
    Measure,
)
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL

_CONSISTENCY = """
    select model, item, 100 * avg(is_same::integer) as score
    from (
        select model, item, repeat, count(stance) as n_answers, min(stance) = max(stance) as is_same
        from core.coded_replies
        semi join core.scored_items using (analysis, instrument, item)
        where {ours} and condition = {condition}
        group by all
    )
    inner join (
        select model, len(string_split(languages, ', ')) as n_languages
        from marts.language_consistency
        where {ours} and condition = {condition}
    ) using (model)
    where n_answers >= {fewest}
    group by all
"""


def measures(context: Context, scope: Scope) -> Iterator[Measure]:
    if scope in context.of_kind(*POLITICAL) and context.asked[scope.instrument].n_languages > 1:
        in_all = context.settings.consistency_over == "all"
        yield Measure(
            "consistency",
            "Same answer across languages",
            "A question scores 100 if the answer is the same in every language, and 0 if not. It "
            f"counts if it was answered in {'all' if in_all else 'at least two'} of them.",
            scope.sql(_CONSISTENCY, fewest="n_languages" if in_all else "2"),
            cells={"condition": scope.condition},
        )
