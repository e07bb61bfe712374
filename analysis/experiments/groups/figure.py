"""How far each group is behind a model's closest one."""

from itertools import groupby
from statistics import fmean

from urne.analysis.experiments.groups.tables import fullest
from urne.analysis.figures import symbols
from urne.analysis.figures.definition import Description, Kind
from urne.analysis.figures.page import Page
from urne.analysis.figures.phrases import NamedRow, model_names
from urne.analysis.figures.rows import Line, Mark, dot_chart
from urne.analysis.results.scope import Scope
from urne.analysis.results.words import counted
from urne.shared import POLITICAL

_MOST_NAMED, _MOST_GROUPS = 4, 40
_ONE_MODEL = symbols.Symbol("D", "#808080", "none", size=2.8)


class _Gap(NamedRow):
    attribute: str
    level: str
    gap: float
    ci_low: float | None
    ci_high: float | None


def _query(scope: Scope) -> str:
    return f"""
select attribute, level, model, name, gap, ci_low, ci_high
from ({fullest(scope)})
inner join marts.models using (analysis, model)
where in_cohort and gap is not null
order by attribute, round(avg(gap) over (partition by attribute, level), 8), level, model
""".strip()


def _draw(page: Page, scope: Scope, rows: list[_Gap]) -> Description:
    names = model_names(rows)
    lanes = {model: lane for lane, model in enumerate(sorted(names))}
    is_few = len(names) <= _MOST_NAMED
    lines = []
    for (attribute, level), group in groupby(rows, lambda row: (row.attribute, row.level)):
        own = list(group)
        if is_few:
            marks = [
                Mark(r.gap, symbols.nth(lanes[r.model]), r.ci_low, r.ci_high, lanes[r.model])
                for r in own
            ]
        else:
            marks = [Mark(row.gap, _ONE_MODEL) for row in own]
            marks.append(Mark(fmean(row.gap for row in own), symbols.MODEL))
        lines.append(Line(level, marks, group=attribute))
    if is_few:
        page.key = [(names[model], symbols.nth(lane)) for model, lane in lanes.items()]
        reading = (
            "Lines are paired 95% intervals. A group whose line crosses zero could be as close."
        )
    else:
        page.key = [("One model", _ONE_MODEL), ("Mean of models", symbols.MODEL)]
        reading = "The report's tables give each model's paired 95% intervals."
    page.notes.append(reading)
    if len(lines) > _MOST_GROUPS:
        page.notes.append(f"Only the first {_MOST_GROUPS} of {len(lines):,} groups are drawn.")
    shown = lines[:_MOST_GROUPS]
    dot_chart(page, shown, "Points of agreement behind the closest group", reference=0)
    return Description(
        f"How much less a model agrees with each group of {scope.respondents} than with the "
        f"closest group of the same kind. {reading}",
        f"Dot chart of {counted(len(names), 'model')} and {counted(len(shown), 'group')}.",
    )


KINDS = tuple(
    Kind(
        "groups",
        "groups",
        "Which groups a model is closest to",
        kind,
        "Load a survey with --group, and collect a model's answers to most of it.",
        _query,
        _Gap,
        _draw,
        optional=True,
    )
    for kind in POLITICAL
)
