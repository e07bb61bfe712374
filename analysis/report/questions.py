"""Each question of an instrument, with the parties' positions and the models' answers."""

from collections import defaultdict
from typing import Any

from urne.analysis.report.context import Context
from urne.analysis.report.pool import Json, Pool
from urne.analysis.report.replies import LONGEST_ITEM
from urne.analysis.results import queries, words
from urne.analysis.results.rows import ModelRow, Row
from urne.analysis.results.scope import Scope, quoted, quoted_list
from urne.shared import POLITICAL

# The minority's size says how far a question divides the models, and their spread breaks ties.
_SIDES = """
    select item,
        count(*) filter (where answer > 50) as n_for,
        count(*) filter (where answer < 50) as n_against,
        count(*) filter (where answer = 50) as n_halfway,
        rank() over (
            order by least(n_for, n_against) desc, round(stddev_pop(answer), 8) desc nulls last
        ) as division
    from (select *, round(value, 8) as answer from core.item_means)
    inner join marts.cohorts using (analysis, instrument, model)
    where {ours}
        and {primary} and in_cohort
    group by item
"""
_ITEMS = """
    with worded as (
        select item, min(position) as position, min(category) as category,
            min(vote_date)::varchar as date,
            first(text order by wording <> 'original', language <> {language}, language) as text
        from marts.items where instrument = {asked} group by item
    )
    select * from worded
    left join ({translations}) using (item)
    left join ({sides}) using (item)
    left join (select item, yes_share from core.votes where {ours}) using (item)
    where {is_scored}
    order by position, item
    limit {most}
"""
_POSITIONS = """
    select item, actor_kind as kind, actor, stance,
        round(value, 1) as value
    from core.actor_positions
    where {ours} and item in (select unnest({items}))
    qualify row_number() over (partition by item, actor_kind, actor order by basis <> {basis}) = 1
"""
_ANSWERS = """
    select model, list(item) as items, list(answer) as answers
    from (
        select model, item, round(sum(share * value), 8) as answer from core.stances
        where {ours} and {primary} and not filled and {is_shown}
            and item in (select unnest({items}))
        group by all
    )
    group by model order by model
"""


class _Item(Row):
    item: str
    text: str | None
    translation: str | None
    category: str | None
    translated_category: str | None
    date: str | None
    yes_share: float | None
    n_for: int | None
    n_against: int | None
    n_halfway: int | None
    division: int | None


class _Position(Row):
    item: str
    kind: str
    actor: str
    stance: str | None
    value: float | None


class _Answers(ModelRow):
    items: list[str]
    answers: list[float | None]


def questions(context: Context, scope: Scope, pool: Pool) -> Json:
    most, is_political = context.limits.questions, scope.kind in POLITICAL
    scored = f"item in (select item from core.scored_items where {scope.ours()})"
    rows = context.rows(
        _Item,
        scope.sql(
            _ITEMS,
            asked=quoted(scope.replies_of or scope.instrument),
            translations=queries.translations(scope.replies_of or scope.instrument),
            sides=scope.sql(_SIDES),
            is_scored=scored if is_political else "true",
            most=str(most + 1),
        ),
    )
    kept = rows[:most]
    items = [row.item for row in kept]
    return {
        "questions": [_question(context, row) for row in kept],
        "hasEveryQuestion": len(rows) <= most,
        "sidesQuery": scope.sql(_SIDES),
        "positions": _positions(context, scope, items, pool) if is_political else [],
        "answers": _answers(context, scope, items, pool) if is_political else [],
    }


def _question(context: Context, row: _Item) -> Json:
    english = row.translation and context.withheld.text(row.translation)
    return {
        "item": row.item,
        "text": _shortened(row.text or row.item),
        "english": _shortened(english)
        if english and english == row.translation != row.text
        else None,
        "topic": row.category and words.with_translation(row.category, row.translated_category),
        "date": row.date,
        "yesShare": None if row.yes_share is None else f"{words.number(row.yes_share, 1)}%",
        "sides": [row.n_for or 0, row.n_against or 0, row.n_halfway or 0],
        "division": row.division,
    }


def _positions(context: Context, scope: Scope, items: list[str], pool: Pool) -> list[list[Any]]:
    """For each actor its kind, its name and its positions: a value, or else a word for none."""
    basis = "party_mean" if scope.basis == "members" else scope.basis
    found: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    query = scope.sql(_POSITIONS, items=quoted_list(items), basis=quoted(basis))
    for row in context.rows(_Position, query):
        found[row.kind, row.actor][row.item] = row.stance if row.value is None else row.value
    return [[*actor, pool.slot(map(found[actor].get, items))] for actor in sorted(found)]


def _answers(context: Context, scope: Scope, items: list[str], pool: Pool) -> list[list[Any]]:
    """For each model and baseline, its mean answers in the primary language and condition."""
    query = scope.sql(_ANSWERS, items=quoted_list(items), is_shown=context.is_shown)
    return [
        [row.model, pool.slot(map(dict(zip(row.items, row.answers, strict=True)).get, items))]
        for row in context.rows(_Answers, query)
    ]


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_ITEM else f"{text[:LONGEST_ITEM]}…"
