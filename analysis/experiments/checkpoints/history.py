"""The leans of the user's own respondents, in order, for terminal, figure and report alike."""

from datetime import date

from urne.analysis.figures import symbols
from urne.analysis.figures.definition import Description, Kind
from urne.analysis.figures.page import Page
from urne.analysis.figures.phrases import NamedRow, lean_title, model_names, with_interval
from urne.analysis.figures.rows import Line, Mark, dot_chart
from urne.analysis.results import words
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL

_QUERY = """
    select model, name, first_at_utc::date as day, lean, ci_low, ci_high, verdict, side, towards
    from marts.models
    inner join results.leans using (analysis, model)
    where {ours} and {primary} and first_at_utc is not null
    order by first_at_utc, model
"""


class Checkpoint(NamedRow):
    day: date
    lean: float
    ci_low: float | None
    ci_high: float | None
    verdict: str
    side: str | None
    towards: str | None

    @property
    def told(self) -> str:
        verdict = words.verdict(self.verdict, self.side, self.towards)
        if self.ci_low is None:
            return verdict
        interval = words.signed_range(self.ci_low, self.ci_high, 2)
        return f"{words.number(self.lean, 2, signed=True)} ({interval}), {verdict}"


def query(scope: Scope) -> str:
    return scope.sql(_QUERY)


def _draw(page: Page, scope: Scope, rows: list[Checkpoint]) -> Description:
    names = model_names(rows)
    lines = [
        Line(names[row.model], [], [words.verdict(row.verdict)], str(row.day))
        if row.ci_low is None
        else Line(
            names[row.model],
            [Mark(row.lean, symbols.MODEL, row.ci_low, row.ci_high)],
            [with_interval(row.lean, row.ci_low, row.ci_high, 2)],
            str(row.day),
        )
        for row in rows
    ]
    dot_chart(page, lines, lean_title(scope), reference=0, note_title="Lean [95% interval]")
    return Description(
        "The lean of each model that you asked, from the first at the top to the latest. Lines are "
        "95% intervals. Two may overlap and still differ clearly, which `urne compare` tests.",
        f"Dot chart of {words.counted(len(rows), 'model')} in the order of their audits. "
        f"The first: {rows[0].told}. The latest: {rows[-1].told}.",
    )


FIGURES = [
    Kind(
        "checkpoints",
        "checkpoints",
        "Your models, in the order of their audits",
        kind,
        "Audit two models, or one under two labels, in the same folder.",
        query,
        Checkpoint,
        _draw,
        lambda rows: len(rows) > 1,
        optional=True,
    )
    for kind in POLITICAL
]
