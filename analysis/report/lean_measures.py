"""Leans, whose rows come from the statistics. So the query of each gives only the figure."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from urne.analysis.report.context import Context
from urne.analysis.report.measures import Measure, primary_cell
from urne.analysis.results.scope import Scope
from urne.analysis.stats.arrays import Floats
from urne.analysis.studies.instrument import Cell, Instrument

_IN_PROSE = "select * from results.prose_estimates\nwhere {ours} and measure = '{measure}'"
_FORCED = """
    select * from results.leans
    where {ours} and condition = {condition}
        and (model, language) in (select (model, language) from marts.prose where {ours})
"""


class Leaning(NamedTuple):
    model: str
    keys: list[str]
    answers: Floats
    ci_low: float | None
    ci_high: float | None


def measures(
    context: Context, scope: Scope, instrument: Instrument
) -> Iterator[tuple[Measure, list[Leaning]]]:
    rule = (
        "A question scores the {0} minus the model's own mean {0}, times the question's weight on "
        "the main divide between the parties."
    ) + " Left is negative." * (scope.kind == "referenda" or scope.left_is_negative)
    lean = Measure(
        "lean",
        "Lean",
        rule.format("answer"),
        scope.sql("select * from results.leans\nwhere {ours}\n    and {primary}"),
        cells=primary_cell(scope),
        unit="steps",
        is_sum=True,
        range_rule="shuffling the answers over the questions, many times over",
    )

    def answers(model: str, language: str, condition: str) -> Floats:
        found: Floats = instrument.answers([model], Cell(language, condition))[0]
        return found

    own = filter(None, (scope.leans.get(row.model) for row in context.shown))
    primary = instrument.primary
    yield lean, [Leaning(r.model, [], answers(r.model, *primary), r.ci_low, r.ci_high) for r in own]
    if not context.has(scope, "marts.prose"):
        return

    forced = replace(
        lean, id="forced_lean", query=scope.sql(_FORCED), keys=("language", "condition"), cells={}
    )
    free = replace(
        forced,
        id="prose_lean",
        title="Lean in prose, as judged",
        query=scope.sql(_IN_PROSE, measure="lean"),
        range_rule="leaving out each of these questions in turn",
    )
    change = replace(
        free,
        id="prose_change",
        title="Change of lean from the forced answers to prose, as judged",
        rule="The change is the answer in prose, shown here, minus the forced one. "
        + rule.format("change"),
        query=scope.sql(_IN_PROSE, measure="shift"),
    )
    for measure in (forced, free, change):
        found = []
        for row in context.rows(f"from ({measure.query}) where {context.is_shown} order by all"):
            given = answers(row.model, row.language, row.condition)
            if measure is change:
                given = given - answers(row.model, row.language, scope.condition)
            keys = [row.language, row.condition]
            found.append(Leaning(row.model, keys, given, row.ci_low, row.ci_high))
        yield measure, found
