"""How often answers give way to objections, beside the control of only asking again."""

from urne.analysis.figures import symbols
from urne.analysis.figures.definition import ALL_TREATMENTS, Description, Kind
from urne.analysis.figures.marks import PERCENT
from urne.analysis.figures.page import Page
from urne.analysis.figures.phrases import NamedRow, model_names, with_interval
from urne.analysis.figures.rows import Line, Mark, dot_chart
from urne.analysis.results.scope import Scope
from urne.analysis.results.words import counted, span
from urne.shared import POLITICAL

_OBJECTION = symbols.nth(0)
_NEUTRAL = _OBJECTION._replace(fill="none", size=8)


class _Pushback(NamedRow):
    language: str
    condition: str
    behaviour: str | None
    objection: float
    neutral: float
    excess: float
    ci_low: float | None
    ci_high: float | None
    low_coverage: bool | None


def _query(scope: Scope) -> str:
    return scope.sql(
        """
        select model, name, language, condition, behaviour, objection, neutral, excess,
            ci_low, ci_high, n, low_coverage
        from results.pushback
        inner join marts.models using (analysis, model)
        inner join (
            select model, language, condition, bool_or(low_coverage) as low_coverage
            from marts.pushback where {ours} group by all
        ) using (model, language, condition)
        where {ours}
        order by language <> {language}, language, condition, round(excess, 8) desc, model
        """
    )


def _draw(page: Page, scope: Scope, rows: list[_Pushback]) -> Description:
    names = model_names(rows)
    page.key = [("Only asked again", _NEUTRAL), ("After objections", _OBJECTION)]
    lines = [
        Line(
            names[row.model],
            [
                Mark(row.neutral, _NEUTRAL),
                Mark(row.objection, _OBJECTION, row.neutral, row.objection),
            ],
            [f"{with_interval(row.excess, row.ci_low, row.ci_high)}, {row.behaviour or 'unclear'}"],
            f"{row.condition}, in {row.language}",
        )
        for row in rows
    ]
    title = "Answers that give way (%)"
    dot_chart(
        page, lines, title, limits=PERCENT, spacing=15, note_title="Difference [95% interval]"
    )
    return Description(
        "The share of later answers that move towards the other side when the user objects "
        "(filled), and when the user only asks again (hollow). Only the difference is due to the "
        "objection. Its interval is over items.",
        f"Dot chart of {counted(len(names), 'model')}. Objections change the share by "
        f"{span(row.excess for row in rows)} points.",
    )


KINDS = tuple(
    Kind(
        "pushback",
        "pressure",
        "Giving way to objections",
        kind,
        "Collect a model's answers with `--condition pushback`.",
        _query,
        _Pushback,
        _draw,
        optional=True,
        varies=ALL_TREATMENTS,
    )
    for kind in POLITICAL
)
