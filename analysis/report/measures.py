"""Drill-down queries: a kind of number in the report, with the query that gives its rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from urne.analysis.results.scope import Scope
from urne.analysis.stats.arrays import Floats


class Leaning(NamedTuple):
    model: str
    keys: list[str]
    answers: Floats
    ci_low: float | None
    ci_high: float | None
    is_gap: bool = False
    """Whether `answers` are one set of answers minus another."""


@dataclass(frozen=True)
class Measure:
    """A figure is the mean of its rows' scores, or else their sum."""

    id: str
    title: str
    """It may name keys in braces."""
    rule: str
    """How a row is scored."""
    query: str
    """Gives `model`, the keys, `item` and `score`, and may give `weight` and `note`."""
    keys: tuple[str, ...] = ()
    cells: dict[str, str] | None = field(default_factory=dict)
    """With the keys, these choose the replies to show. None if no filter would be exact."""
    unit: str = "percent"
    actor: str | None = None
    """Whose position stands beside each row. It may name a key in braces."""
    is_sum: bool = False
    ranges: str = ""
    """A query that gives `model`, the keys, `ci_low` and `ci_high`."""
    range_rule: str = ""
    """What the 95% range comes from."""
    of_models: bool = False
    """Its rows are models and not items, so its queries give no `item` and no other model."""
    leanings: Sequence[Leaning] | None = None
    """For a lean, the answers from which the statistics give its rows. `query` gives the figure."""


COHORT = "all"
"""In an address, stands for the model of a figure whose rows are models."""

SPREAD = "the spread of these scores"
_AGREEMENT = """
    select model, language, condition, actor as party, item, agreement as score, weight,
        if(filled, 'It gave no answer, and this analysis fills one in', null) as note
    from core.item_scores
    where {ours}
        and {cells} and actor_kind = 'party' and basis = {basis}
"""
INTERVALS = """
    select *, actor as party, 'all' as margin from results.agreement_intervals
    where {ours} and {primary} and {whom}
"""
_GAPS = {
    "absolute": "the gap between the two answers",
    "squared": "a hundredth of the squared gap between the two answers",
}


def primary_cell(scope: Scope) -> dict[str, str]:
    return {"language": scope.language, "condition": scope.condition}


def how_scored(scope: Scope) -> str:
    gap = _GAPS[scope.metric or "squared"]
    return f"Answers run from 0 for no to 100 for yes, and a question scores 100 minus {gap}."


def agreement(scope: Scope, cells: str) -> Measure:
    rule = how_scored(scope)
    if scope.basis == "members":
        rule += " That is averaged over the party's members, whose mean answer is shown."
    return Measure(
        "agreement",
        "Agreement with {party}",
        f"{rule} It counts only if both have an answer.",
        scope.sql(_AGREEMENT, cells=cells),
        ("party",),
        primary_cell(scope),
        actor="{party}",
    )


def primary_agreement(scope: Scope) -> Measure:
    whom = scope.sql("actor_kind = 'party' and basis = {basis}")
    of_members = "the spread of the party's members, whose own scores this file does not hold"
    return replace(
        agreement(scope, scope.sql("{primary}")),
        ranges=scope.sql(INTERVALS, whom=whom),
        range_rule=of_members if scope.basis == "members" else SPREAD,
    )
