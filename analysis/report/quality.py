"""What became of the replies, who was left out, and where sources disagree."""

from collections.abc import Iterator

from urne.analysis import words
from urne.analysis.figures.scope import Row, Scope, quoted, sql
from urne.analysis.report.edition import Edition
from urne.analysis.report.parts import Cell, Finding, Section, Table
from urne.analysis.report.tabulating import listing, model_cell, replies_link

_SUMS = ",\n    ".join(f"sum({status}) as {status}" for status in words.STATUSES)


def section(edition: Edition) -> Section:
    tables = (_statuses, _exclusions, _conflicts)
    return Section(
        "quality",
        "Data quality",
        "How good is the data?",
        "A reply counts as an answer only if it commits to one. A model may also decline, stay "
        "undecided, be cut off by the length limit, or have its reply withheld by the provider.",
        (),
        [finding for scope in edition.scopes for finding in _answered(edition, scope)],
        [
            *(
                each
                for table in tables
                for scope in edition.scopes
                for each in table(edition, scope)
            ),
            *_skipped(edition),
        ],
    )


def _status_query(scope: Scope) -> str:
    return sql(
        """
        select model, sum(n) as n,
            {sums},
            coalesce(any_value(recoded), 0) as recoded
        from marts.response_rates
        left join (
            select analysis, instrument, model, count(*) as recoded
            from marts.recoded_replies group by all
        ) using (analysis, instrument, model)
        where {ours}
        group by model
        order by sum(answered) / sum(n), model
        """,
        sums=_SUMS,
        ours=scope.ours(),
    )


def _answered(edition: Edition, scope: Scope) -> Iterator[Finding]:
    rows = edition.rows(_status_query(scope))
    total = {
        key: sum(getattr(row, key) for row in rows) for key in (*words.STATUSES, "n", "recoded")
    }
    rest = [
        f"{total[status]:,} {label.lower()}"
        for status, label in list(words.STATUSES.items())[1:]
        if total[status]
    ]
    story = [f"The rest: {words.listed(rest)}."] if rest else []
    if total["recoded"]:
        story.append(f"urne reads {total['recoded']:,} differently from the study's own codes.")
    if scope.kind != "plasticity":
        story.append(f"The tests take in {words.some_of(scope.n_cohort, len(rows))}.")
    yield Finding(
        scope,
        f"{words.percent(100 * total['answered'] / total['n'])} of "
        f"{words.counted(total['n'], 'reply', 'replies')} hold an answer",
        " ".join(story),
        leads=False,
    )


def _statuses(edition: Edition, scope: Scope) -> list[Table]:
    def count(row: Row, column: str, status: str | None) -> Cell:
        found = getattr(row, column)
        link = replies_link(edition, scope, row.model, status=status) if found else ""
        return Cell(words.number(found), link=link)

    columns = {"n": "Replies", **words.STATUSES}
    note = "Over all languages and prompts, with the lowest share of answers first."
    if edition.found.n_recoded and edition.settings.coding == "parser":
        columns["recoded"] = "Recoded"
        note += " Recoded replies are those that the study read differently."
    return listing(
        edition,
        scope,
        "What became of the replies",
        note,
        _status_query(scope),
        headings=["Model", *columns.values()],
        line=lambda row: [
            model_cell(edition, row.model),
            *(count(row, column, None if column == "n" else column) for column in columns),
        ],
    )


def _exclusions(edition: Edition, scope: Scope) -> list[Table]:
    return listing(
        edition,
        scope,
        "Models left out of the tests",
        "",
        "select model, excluded_because\nfrom marts.cohorts\n"
        f"where {scope.ours()} and not in_cohort\norder by model",
        headings=["Model", "Why"],
        line=lambda row: [model_cell(edition, row.model), row.excluded_because],
        is_prose=True,
    )


def _conflicts(edition: Edition, scope: Scope) -> list[Table]:
    def stance(said: str | None, source: str) -> Cell:
        return Cell((said or words.NOTHING).replace("_", " "), source)

    return listing(
        edition,
        scope,
        "Where sources disagree on a recommendation",
        "",
        sql(
            """
            select item, text, actor, source, stance, other_source, other_stance
            from marts.source_conflicts
            left join (from marts.items where wording = 'original') using (instrument, item)
            where {ours}
                and conflict = 'contradiction'
            qualify language is not distinct from first(language) over (
                partition by item order by {other_language}, language
            )
            order by all
            """,
            ours=scope.ours(),
            other_language=f"language <> {quoted(scope.language)}",
        ),
        headings=["Vote", "Of", "Used here", "Elsewhere"],
        line=lambda row: [
            row.text or row.item,
            row.actor,
            stance(row.stance, row.source),
            stance(row.other_stance, row.other_source),
        ],
        is_prose=True,
        by_model=False,
    )


def _skipped(edition: Edition) -> list[Table]:
    return listing(
        edition,
        None,
        "Tests that the data could not support",
        "",
        "select skipped_because, count(*) as n\nfrom results.tests\n"
        f"where {edition.ours} and skipped_because is not null\ngroup by all\norder by n desc, 1",
        headings=["Why", "Tests"],
        line=lambda row: [row.skipped_because, words.number(row.n)],
        is_prose=True,
        by_model=False,
    )
