"""Drawing all that a warehouse supports, and saying what the rest would need."""

from dataclasses import replace
from pathlib import Path

import duckdb

from urne.analysis import experiment
from urne.analysis.figures.definition import Absent, Drawing, Drawn, Kind
from urne.analysis.figures.painters import Painters
from urne.analysis.figures.subjects import file_name, subjects
from urne.analysis.results import reader
from urne.analysis.results.rows import AnyRow
from urne.analysis.results.scope import Scope
from urne.shared import UrneError


def render_all(
    warehouse: Path, folder: Path, painters: Painters | None = None
) -> list[Drawn | Absent]:
    """Writes `folder/analysis/instrument/id` as PDF and PNG."""
    try:
        _clear(folder)
        with (
            duckdb.connect(warehouse, read_only=True) as connection,
            painters or Painters() as drawing,
        ):
            return _render(connection, folder, drawing)
    except OSError as error:
        raise UrneError(
            f"cannot write the figures to {folder}: {error}. Make that a folder that you can "
            "write to, and close any figure that is open."
        ) from error


def _render(
    connection: duckdb.DuckDBPyConnection, folder: Path, painters: Painters
) -> list[Drawn | Absent]:
    """One worker draws all figures of a kind, so that only one loads what the maps need."""
    scopes = reader.scopes(connection)
    planned: list[Drawn | Absent] = []
    jobs = []
    for kind in experiment.figures():
        figures, drawings = _plan(connection, kind, scopes, folder)
        planned += figures
        if drawings:
            jobs.append(painters.save(drawings))
    words = {figure: text for job in jobs for figure, text in job.result().items()}
    planned.sort(key=lambda figure: [*scopes].index(figure.analysis))
    return [replace(f, **words[f]._asdict()) if isinstance(f, Drawn) else f for f in planned]


def _plan(
    connection: duckdb.DuckDBPyConnection,
    kind: Kind[AnyRow],
    scopes: dict[str, list[Scope]],
    folder: Path,
) -> tuple[list[Drawn | Absent], dict[Drawn, Drawing[AnyRow]]]:
    figures: list[Drawn | Absent] = []
    drawings = {}
    for analysis, instruments in scopes.items():
        for name, scope in subjects(kind, instruments):
            about = (name, kind.section, kind.title, analysis)
            if scope and (drawing := kind.drawing(connection, scope)):
                stem = folder / file_name(analysis) / file_name(scope.instrument) / name
                files = stem.with_suffix(".png"), stem.with_suffix(".pdf")
                figures.append(figure := Drawn(*about, scope.instrument, kind.query(scope), *files))
                drawings[figure] = drawing
            elif not kind.optional:
                figures.append(Absent(*about, scope.instrument if scope else None, kind.needs))
    return figures, drawings


def _clear(folder: Path) -> None:
    """A figure left from earlier data would pass for a current one."""
    ids = {kind.id for kind in experiment.figures()}
    for path in folder.glob("*/*/*"):
        if path.suffix in (".png", ".pdf") and path.stem.partition("--")[0] in ids:
            path.unlink()
