"""What `urne compare` says of two models, for the pairs that a reader is likeliest to want."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from urne.analysis.report.comparison import verdict
from urne.analysis.report.context import Context
from urne.analysis.results.comparison import distances
from urne.analysis.studies.instrument import Instrument

ALL_UP_TO = 12
FIRST = 10
"""Of more models than that, those named come first, then the user's own, then those asked most."""
MOST_ITEMS = 300
"""A pair that is not tested still gets its rows, and the command that tests it."""


def tested(context: Context, instrument: Instrument) -> list[list[Any]]:
    """Both models, and the sentences on them."""
    if (
        len(instrument.items) > MOST_ITEMS
        or instrument.instrument in context.withheld.small_parties
    ):
        return []
    asked = [row for row in context.shown if instrument.was_asked(row.model, instrument.primary)]
    asked.sort(key=lambda row: (row.model not in context.wanted, row.batch is not None, -row.n))
    models = sorted(row.model for row in asked[: None if len(asked) <= ALL_UP_TO else FIRST])
    pairs = [*combinations(models, 2)]
    return [
        [a, b, [*verdict(replace(found, model_a=context.name(a), model_b=context.name(b)))]]
        for (a, b), found in zip(
            pairs, distances(instrument, pairs, instrument.primary), strict=True
        )
    ]
