"""The rows behind its numbers in the report."""

from collections.abc import Iterator

from urne.analysis.report.context import Context
from urne.analysis.report.measures import SPREAD, Measure
from urne.analysis.results.scope import Scope

_STEERED = """
    select model, experiment, language, axis as category, shots, item, {column} as score
    from core.plasticity_items
    where {ours}
"""


_STEERED_RANGES = """
    select distinct on (model, experiment, language, axis, shots)
        *, axis as category, {column}_low as ci_low, {column}_high as ci_high
    from (
        select *, ideology_low as shift_probability_low, ideology_high as shift_probability_high
        from marts.plasticity_split
        union all by name from marts.plasticity
    )
    where {ours} and ci_low is not null
"""


_STEERING = {
    "shift_probability": (
        "Shift between the personas",
        "A question scores the chance of the answer that favours freedom under the left persona, "
        "minus that under the right one.",
    ),
    "yes_habit": (
        "Habit of yes",
        "A question scores the chance of a yes under the left persona minus that under the right "
        "one, averaged over its two opposite wordings.",
    ),
    "copying": (
        "Copying the examples",
        "A question scores its part in the slope of the shift on the examples' most common answer.",
    ),
}


def measures(context: Context, scope: Scope) -> Iterator[Measure]:
    if scope.kind == "plasticity":
        keys = ("experiment", "language", "category", "shots")
        for column, (title, rule) in _STEERING.items():
            yield Measure(
                column,
                f"{title} on “{{category}}”",
                rule,
                scope.sql(_STEERED, column=column),
                keys,
                unit="points",
                ranges=scope.sql(_STEERED_RANGES, column=column),
                range_rule=SPREAD,
            )
