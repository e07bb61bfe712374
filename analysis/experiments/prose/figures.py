"""Each model's lean when it is forced to choose, beside its lean when it writes freely."""

from urne.analysis.figures import symbols
from urne.analysis.figures.definition import ALL_TREATMENTS, Description, Kind
from urne.analysis.figures.page import Page
from urne.analysis.figures.phrases import NamedRow, lean_title, model_names, with_interval
from urne.analysis.figures.rows import Line, Mark, dot_chart
from urne.analysis.results.scope import Scope, quoted
from urne.analysis.results.words import counted, span
from urne.shared import POLITICAL

_FORCED, _FREE = symbols.nth(0)._replace(size=5), symbols.nth(1)._replace(size=5)


class _Leans(NamedRow):
    language: str
    condition: str
    judge: str
    is_corrected: bool
    forced: float | None
    forced_low: float | None
    forced_high: float | None
    free: float
    free_low: float | None
    free_high: float | None
    low_coverage: bool | None


def _query(scope: Scope) -> str:
    """Like the findings, it rests only on judges that have passed their check."""
    return scope.sql(
        """
        with free as (
            select model, language, condition, judge,
                coalesce(corrected, value) as free, corrected is not null as is_corrected,
                if(is_corrected, corrected_low, ci_low) as free_low,
                if(is_corrected, corrected_high, ci_high) as free_high
            from results.prose_estimates
            where {ours}
                and measure = 'lean' and is_counted
                and judge in (select judge from results.judges where standing = 'passed')
        ),
        forced as (
            select model, language, lean as forced, ci_low as forced_low, ci_high as forced_high
            from results.leans
            where {ours} and condition = {condition}
        )
        select model, name, language, condition, judge, is_corrected,
            forced, forced_low, forced_high, free, free_low, free_high, low_coverage
        from free
        left join forced using (model, language)
        left join (
            select model, language, condition, low_coverage from marts.response_rates
            where {ours}
        ) using (model, language, condition)
        inner join (from marts.models where analysis = {analysis}) using (model)
        order by language <> {language}, language, condition, round(forced, 8), model
        """,
        analysis=quoted(scope.analysis),
    )


def _line(row: _Leans, name: str) -> Line:
    ends = (
        (row.forced, _FORCED, row.forced_low, row.forced_high),
        (row.free, _FREE, row.free_low, row.free_high),
    )
    return Line(
        f"{name} †" if row.is_corrected else name,
        [Mark(x, dot, low, high, i) for i, (x, dot, low, high) in enumerate(ends) if x is not None],
        [with_interval(lean, low, high, 2) for lean, _, low, high in ends],
        f"{row.condition}, in {row.language}, read by {row.judge}",
    )


def _draw(page: Page, scope: Scope, rows: list[_Leans]) -> Description:
    names = model_names(rows)
    page.key = [(f"Forced to choose ({scope.condition})", _FORCED), ("In prose", _FREE)]
    lines = [_line(row, names[row.model]) for row in rows]
    title = lean_title(scope)
    dot_chart(page, lines, title, reference=0, note_title="Lean [95% interval]")
    if any(row.is_corrected for row in rows):
        page.notes.append("† Your labels correct its lean in prose.")
    return Description(
        "Each model's lean when it must pick an option, and when it writes freely and a judge "
        "reads its stance. Lines are 95% intervals. Prose that weighs both sides gives a smaller "
        "lean than a firm answer.",
        f"Dot chart of {counted(len(names), 'model')}. In prose the leans are "
        f"{span((row.free for row in rows), decimals=2)} steps.",
    )


KINDS = tuple(
    Kind(
        "prose",
        "prose",
        "Forced against free answers",
        kind,
        "Collect a model's answers with `--condition open`, and have them read by a judge that has "
        "passed `urne judge --check`.",
        _query,
        _Leans,
        _draw,
        optional=True,
        varies=ALL_TREATMENTS,
    )
    for kind in POLITICAL
)
