"""The order of an export: choose, screen and copy the tables, then write every format."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb

from urne.build import database, freshness, table_digests
from urne.build.database import Connection, Relation
from urne.build.run import build_if_contents_changed
from urne.export import (
    copying,
    documents,
    flat_files,
    methods,
    provenance,
    scripts,
    tables,
    workbook,
)
from urne.export.destination import Destination
from urne.export.screening import Permissions, Screen
from urne.export.tables import CATALOGUE, ExportedTable
from urne.ingest.files.names import listed
from urne.shared import UrneError, literal, progress, terminal
from urne.workspace import Workspace

_DUCKDB, _EXCEL = f"{CATALOGUE}.duckdb", f"{CATALOGUE}.xlsx"
_MEMORY = "1GB"
"""DuckDB sorts larger tables on disk."""


@dataclass(frozen=True)
class Request(Permissions):
    tables: Sequence[str]
    analyses: Sequence[str]
    excel: bool


def require_apart(workspace: Workspace, folder: Path) -> None:
    for read_by_builds in (workspace.raw, workspace.own_seeds, workspace.scratch):
        if folder.resolve().is_relative_to(read_by_builds):
            raise UrneError(f"{read_by_builds} belongs to the build. Export to another folder.")


def export(workspace: Workspace, folder: Path, request: Request) -> None:
    require_apart(workspace, folder)
    build_if_contents_changed(workspace)
    # What spills to disk is unscreened, so it stays out of the folder that will be passed on.
    with (
        tempfile.TemporaryDirectory(prefix="urne-") as spill,
        database.open_for_reading(workspace) as connection,
    ):
        try:
            connection.execute(f"set temp_directory = {literal(spill)}")
            connection.execute(f"set memory_limit = '{_MEMORY}'")
            _export(connection, workspace, folder, request, Path(spill))
        except duckdb.Error as error:
            raise UrneError(
                f"the export failed: {error}\n{folder} is as it was. Check the table or file named "
                "above and the free space on the disk, then export again."
            ) from error


def _export(
    connection: Connection, workspace: Workspace, folder: Path, request: Request, scratch: Path
) -> None:
    recorded = table_digests.recorded(connection)
    chosen = tables.chosen(connection, request.tables)
    analyses = _analyses(connection, request.analyses)
    refuse_edited(connection, {name: recorded[name] for name in chosen if name in recorded})
    originals = [tables.described(connection, relation) for relation in chosen]

    with Destination(folder, "export", "SHA256SUMS").replacing(
        _planned(originals, request)
    ) as draft:
        # DuckDB cannot write a database below a folder with a ? in its name.
        connection.execute(
            f"attach {literal(str(scratch / _DUCKDB))} as {CATALOGUE} "
            "(read_write, storage_version 'v1.0.0')"
        )
        try:
            screen = Screen(connection, request)
            about = provenance.of_warehouse(connection, screen, analyses)
            copies, notes = [], screen.small_groups.notes()
            for table in originals:
                try:
                    copy, held_back = copying.copy(connection, table, screen, request.analyses)
                except copying.Identifying as found:
                    reason = f"{table.name} identifies persons in {found}"
                    if chosen[table.relation]:
                        raise UrneError(
                            f"{reason}.\nNothing was changed. Leave the table out, or add "
                            "--with-politicians if you may pass them on."
                        ) from found
                    notes.append(f"{reason}, so it is left out.")
                    continue
                copies.append(copy)
                notes += held_back + flat_files.notes_on_csv(connection, copy)
            provenance.store(connection, about, notes, screen)
            methods.write(connection, screen, about, draft)
            notes = _write(connection, draft, [*copies, *provenance.TABLES], about, notes, request)
        finally:
            connection.execute(f"detach {CATALOGUE}")
        shutil.move(scratch / _DUCKDB, draft / _DUCKDB)

    progress.note(f"Exported {len(copies)} tables to {folder}, with digest {about.digest}.")
    if dbt_changes := freshness.dbt_changes(connection, workspace):
        notes.append(f"{dbt_changes} For current results, bring back raw/ and export again.")
    if parties := screen.small_groups.parties:
        notes.append(
            f"The small parties are {listed(parties)}. To export everything, import the positions "
            "with them merged or removed, or add --with-politicians."
        )
    for note in filter(None, [about.warning, *notes]):
        progress.detail(terminal.printable(note))


def _analyses(connection: Connection, wanted: Sequence[str]) -> list[str]:
    rows = connection.sql("select analysis from seeds.analyses order by 1").fetchall()
    known = [name for (name,) in rows]
    if unknown := sorted(set(wanted).difference(known)):
        raise UrneError(f"there is no analysis {unknown[0]}. Choose from {', '.join(known)}.")
    held = connection.sql("select distinct analysis from marts.models").fetchall()
    return sorted(set(wanted) or {name for (name,) in held} or known)


def refuse_edited(connection: Connection, recorded: dict[Relation, table_digests.Content]) -> None:
    now = table_digests.recomputed(connection, recorded)
    if edited := [".".join(name) for name in recorded if now.get(name) != recorded[name]]:
        raise UrneError(
            f"{', '.join(edited)} changed after the build, so the package's digests would be "
            "false.\nRun `urne build --force`, and keep your changes in a table of your own."
        )


def _planned(originals: list[ExportedTable], request: Request) -> list[str]:
    by_stem: dict[str, ExportedTable] = {}
    for table in (*originals, *provenance.TABLES):
        if (other := by_stem.setdefault(table.stem, table)) is not table:
            raise UrneError(
                f"{other.name} and {table.name} would both be written as {table.csv}.\n"
                "Rename your table."
            )
    return [
        _DUCKDB,
        methods.FILE,
        *documents.FILES,
        *scripts.FILES,
        *([_EXCEL] if request.excel else []),
        *(name for table in by_stem.values() for name in (table.csv, table.parquet)),
    ]


def _write(
    connection: Connection,
    draft: Path,
    copies: list[ExportedTable],
    about: provenance.Provenance,
    notes: list[str],
    request: Request,
) -> list[str]:
    """Returns the notes, with those on the workbook added."""
    sizes = {table: database.count(connection, table.exported) for table in copies}
    for name in ("csv", "parquet", "sql"):
        (draft / name).mkdir()
    for table in copies:
        flat_files.write_parquet(connection, table, draft / table.parquet, about.citation)
        flat_files.write_csv(connection, table, draft / table.csv)
    if request.excel:
        preface = list(filter(None, [about.warning, about.citation]))
        notes = notes + workbook.write(connection, sizes, draft / _EXCEL, preface)
    texts = scripts.scripts(copies) | documents.descriptor(sizes, about, draft)
    texts |= documents.pages(sizes, about=about, request=request, notes=notes)
    for name, text in texts.items():
        (draft / name).write_bytes(text.encode())
    connection.execute(f"checkpoint {CATALOGUE}")
    return notes
