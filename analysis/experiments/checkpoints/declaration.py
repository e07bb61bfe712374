"""What this experiment adds to urne."""

from collections.abc import Iterator, Sequence

from urne.analysis.experiment import Experiment
from urne.analysis.experiments.checkpoints import changes, history
from urne.analysis.experiments.checkpoints.history import Checkpoint
from urne.analysis.report import comparison
from urne.analysis.report.audit import Audited
from urne.analysis.report.context import Context
from urne.analysis.report.leaning import lean_cell
from urne.analysis.report.sections import Asks, ReportTable, Section
from urne.analysis.report.tabulating import Tables
from urne.analysis.report.terminal import aligned
from urne.analysis.results.inputs import POSITIONS
from urne.analysis.results.rows import fetch
from urne.analysis.results.scope import Scope
from urne.analysis.results.tables import DifferenceRow
from urne.shared import POLITICAL

_LATEST = 10
"""How many the terminal shows."""


def _of(context: Context) -> Iterator[tuple[Scope, list[Checkpoint]]]:
    for scope in (scope for kind in POLITICAL for scope in context.of_kind(kind)):
        if len(rows := context.rows(Checkpoint, history.query(scope))) > 1:
            yield scope, rows


def _table(tables: Tables, scope: Scope) -> list[ReportTable]:
    return tables.listing(
        "Each lean, from the first audit to the latest",
        f"In steps, with the 95% range. {scope.signs}",
        Checkpoint,
        history.query(scope),
        headings=["Model", "First asked", "Lean"],
        line=lambda row: [
            tables.model(row.model),
            str(row.day),
            lean_cell(
                row.verdict,
                row.side,
                row.towards,
                row.lean,
                row.ci_low,
                row.ci_high,
                tables.figure(row.model, "lean"),
            ),
        ],
    )


def _sections(context: Context) -> Iterator[Section]:
    if tables := [
        each for scope, _ in _of(context) for each in _table(Tables(context, scope), scope)
    ]:
        yield Section(
            "checkpoints",
            "Your models",
            "How has the lean changed from one audit to the next?",
            "These are the models that were asked from this workspace, in the order of their "
            "first replies.",
            ("checkpoints",),
            tables=tables,
        )


def _summary(contexts: Sequence[Context]) -> Iterator[str]:
    for scope, rows in _of(contexts[0]):
        lines = [[f"  {row.day}", row.model, row.told] for row in rows[-_LATEST:]]
        which = f"the latest {_LATEST} of your models" if len(rows) > _LATEST else "your models"
        title = f"{scope.instrument}: {which} in order, in steps ({scope.ends.signs})"
        yield f"{title}\n{aligned(lines)}"


def _audit_lines(asked: Audited) -> Iterator[tuple[str, str]]:
    since = f"(from results.differences where factor = '{changes.FACTOR}')"
    for change in asked.rows(DifferenceRow, since):
        models = (change.model, change.other_model)
        told = comparison.of_two_models(
            change, change.n, change.n_opposite, asked.scope.ends, *models
        )
        yield "Change", " ".join(told)
    rows = fetch(asked.connection, Checkpoint, history.query(asked.scope))
    if asked.scope.kind == "questionnaire" and len(rows) > 1:
        leans = "; ".join(f"{row.model} {row.told}" for row in rows[-_LATEST:])
        yield (
            "Yours",
            f"In the order of their audits, in steps ({asked.scope.ends.signs}): {leans}.",
        )


EXPERIMENT = Experiment(
    studies={"questionnaire": [changes.STUDY]},
    reads={"differences": POSITIONS},
    figures=history.FIGURES,
    sections=_sections,
    summary=_summary,
    audit_lines=_audit_lines,
    audit_headings={"Change": Asks.VERSIONS, "Yours": Asks.VERSIONS},
)
