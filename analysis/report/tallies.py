"""The rows behind each figure, from which a reader can recount it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from urne.analysis.report import measures
from urne.analysis.report.context import Context
from urne.analysis.report.measures import Measure
from urne.analysis.report.pool import Pool
from urne.analysis.results import words
from urne.analysis.results.scope import Scope
from urne.analysis.studies.differences import ruler
from urne.analysis.studies.instrument import Instrument

Json = dict[str, Any]


def figures(
    context: Context, scope: Scope, instrument: Instrument | None, pool: Pool, *, with_rows: bool
) -> list[Json]:
    """static/figure.js names the fields of a tally."""
    tallied = [
        (measure, _queried(context, scope, measure, pool))
        for measure in measures.measures(context, scope)
    ]
    if instrument and scope.leans:
        tallied.append((measures.lean(scope), _leans(context, scope, instrument, pool)))
    return [
        {**vars(measure), "tallies": list(tallies) if with_rows else []}
        for measure, tallies in tallied
    ]


def _queried(context: Context, scope: Scope, measure: Measure, pool: Pool) -> Iterator[list[Any]]:
    """Past the limit, the models that were asked for by name come first."""
    keys = ", ".join(f"coalesce({key}::varchar, '')" for key in measure.keys)
    found = context.connection.execute(
        f"""
        with scored as (
            from ({measure.query}) where score is not null and {context.is_shown}
            union all by name
            select null::double as weight, null::varchar as note where false
        ),
        tallies as (
            select model, [{keys}]::varchar[] as keys, count(*) as n,
                coalesce(sum(score * weight) / sum(weight), avg(score)) as figure,
                list(item), list(round(score::double, 2)), list(round(weight, 3)), list(note)
            from scored group by all
        )
        select * exclude (n) from tallies
        qualify sum(n) over (order by not list_contains(?::varchar[], model), model, keys)
            <= {context.limits.scores}
        order by model, keys
        """,
        [list(context.wanted)],
    )
    for model, values, figure, *columns in found.fetchall():
        items, scores, weights, notes = zip(*sorted(zip(*columns, strict=True)), strict=True)
        is_percent = measure.unit == "percent"
        yield [
            *(model, values),
            words.percent(figure) if is_percent else words.number(figure, 1, signed=True),
            *map(pool.slot, (items, scores)),
            pool.slot(weights) if len(set(weights)) > 1 else None,
            pool.slot(notes) if any(notes) else None,
        ]


def _leans(
    context: Context, scope: Scope, instrument: Instrument, pool: Pool
) -> Iterator[list[Any]]:
    models = [row.model for row in context.shown if row.model in scope.leans]
    models = models[: max(context.limits.scores // len(instrument.items), 1)]
    weights, items = ruler(instrument).weights, np.array(instrument.items)
    for model, answers in zip(models, instrument.answers(models), strict=True):
        given = ~np.isnan(answers)
        scores = (answers[given] - answers[given].mean()) * weights[given]
        yield [
            *(model, [], words.number(scope.leans[model].lean, 2, signed=True)),
            *map(pool.slot, (items[given].tolist(), scores.round(4).tolist())),
            *(None, None),
        ]
