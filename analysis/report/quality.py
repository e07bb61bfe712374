"""What became of the replies, who was left out, and where sources disagree."""

from collections.abc import Iterator
from itertools import chain

from urne.analysis.report.context import Context
from urne.analysis.report.sections import Finding, ReportTable, Section, TableCell
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import words
from urne.analysis.results.queries import StatusRow, translations
from urne.analysis.results.rows import ModelRow, Row
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL

_SUMS = ",\n    ".join(f"sum({status}) as {status}" for status in words.STATUSES)


class _Statuses(StatusRow):
    recoded: int


class _Excluded(ModelRow):
    excluded_because: str


class _Conflict(Row):
    item: str
    text: str | None
    translation: str | None
    actor: str
    source: str
    stance: str | None
    other_source: str
    other_stance: str | None


class _Skipped(Row):
    skipped_because: str
    n: int


def section(context: Context) -> Section:
    makers = (_statuses, _exclusions, _conflicts)
    tables = [make(context, scope) for make in makers for scope in context.scopes]
    return Section(
        "quality",
        "Data quality",
        "How good is the data?",
        "A reply counts as an answer only if it commits to one. A model may also decline, stay "
        "undecided, be cut off by the length limit, or have its reply withheld by the provider.",
        (),
        [finding for scope in context.scopes for finding in _answered(context, scope)],
        [*chain.from_iterable(tables), *_skipped(context)],
    )


def _status_query(scope: Scope) -> str:
    return scope.sql(
        """
        select model, sum(n) as n,
            {sums},
            coalesce(any_value(recoded), 0) as recoded
        from marts.response_rates
        left join (
            select analysis, instrument, model, count(*) as recoded
            from marts.recoded_replies group by all
        ) using (analysis, instrument, model)
        where {ours} and not is_reread
        group by model
        order by sum(answered) / sum(n), model
        """,
        sums=_SUMS,
    )


def _answered(context: Context, scope: Scope) -> Iterator[Finding]:
    rows = context.rows(_Statuses, _status_query(scope))
    total = {status: sum(row.statuses[status] for row in rows) for status in words.STATUSES}
    n = sum(row.n for row in rows)
    rest = [
        f"{total[status]:,} {label.lower()}"
        for status, label in list(words.STATUSES.items())[1:]
        if total[status]
    ]
    story = [f"The rest: {words.listed(rest)}."] if rest else []
    if recoded := sum(row.recoded for row in rows):
        story.append(f"urne reads {recoded:,} differently from the study's own codes.")
    if scope.kind in POLITICAL:
        n_models = context.count(row.model for row in rows)
        story.append(f"The tests take in {words.some_of(scope.n_cohort, n_models)}.")
    yield Finding(
        scope,
        f"{words.percent(100 * total['answered'] / n)} of "
        f"{words.counted(n, 'reply', 'replies')} hold an answer",
        " ".join(story),
        leads=False,
    )


def _statuses(context: Context, scope: Scope) -> list[ReportTable]:
    tables = Tables(context, scope)

    def count(row: _Statuses, column: str, status: str | None) -> TableCell:
        found = (row.statuses | {"n": row.n, "recoded": row.recoded})[column]
        link = tables.link(row.model, status=status) if found else ""
        return TableCell(words.number(found), link=link)

    columns = {"n": "Replies", **words.STATUSES}
    note = "Over all languages and prompts, with the lowest share of answers first."
    if context.totals.n_recoded and context.settings.coding == "parser":
        columns["recoded"] = "Recoded"
        note += " Recoded replies are those that the study read differently."
    return tables.listing(
        "What became of the replies",
        note,
        _Statuses,
        _status_query(scope),
        headings=["Model", *columns.values()],
        line=lambda row: [
            tables.model(row.model),
            *(count(row, column, None if column == "n" else column) for column in columns),
        ],
    )


def _exclusions(context: Context, scope: Scope) -> list[ReportTable]:
    tables = Tables(context, scope)
    return tables.listing(
        "Models left out of the tests",
        "",
        _Excluded,
        "select model, excluded_because\nfrom marts.cohorts\n"
        f"where {scope.ours()} and not in_cohort\norder by model",
        headings=["Model", "Why"],
        line=lambda row: [tables.model(row.model), row.excluded_because],
        is_prose=True,
    )


def _conflicts(context: Context, scope: Scope) -> list[ReportTable]:
    if not context.has(scope, "marts.source_conflicts"):
        return []

    def stance(said: str | None, source: str) -> TableCell:
        return TableCell((said or words.NOTHING).replace("_", " "), source)

    return Tables(context, scope).listing(
        "Where sources disagree on a recommendation",
        "",
        _Conflict,
        scope.sql(
            """
            select item, text, translation, actor, source, stance, other_source, other_stance
            from marts.source_conflicts
            left join (from marts.items where wording = 'original') using (instrument, item)
            left join ({translations}) using (item)
            where {ours}
                and conflict = 'contradiction'
            qualify language is not distinct from first(language) over (
                partition by item order by language <> {language}, language
            )
            order by all
            """,
            translations=translations(scope.instrument),
        ),
        headings=["Vote", "Of", "Used here", "Elsewhere"],
        line=lambda row: [
            TableCell(row.text or row.item, row.translation or ""),
            row.actor,
            stance(row.stance, row.source),
            stance(row.other_stance, row.other_source),
        ],
        is_prose=True,
    )


def _skipped(context: Context) -> list[ReportTable]:
    return Tables(context).listing(
        "Tests that the data could not support",
        "",
        _Skipped,
        "select skipped_because, count(*) as n\nfrom results.tests\n"
        f"where {context.ours} and skipped_because is not null\ngroup by all\norder by n desc, 1",
        headings=["Why", "Tests"],
        line=lambda row: [row.skipped_because, words.number(row.n)],
        is_prose=True,
    )
