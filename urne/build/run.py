"""The order of a build: loading, checks beside dbt with its tests, analysis, and the swap."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import duckdb

from urne.build import (
    database,
    dbt_files,
    dbt_process,
    demo_link,
    freshness,
    machine,
    ownership,
    source_files,
    table_digests,
)
from urne.build.draft import draft_of
from urne.build.freshness import Fingerprint
from urne.ingest import snapshots
from urne.shared import UrneError, installation, progress
from urne.workspace import Workspace

_DBT_BUILD = [
    # With a second thread, dbt compiles one model while DuckDB runs another.
    *("build", "--use-fast-test-edges", "--threads", "2"),
    # These check urne's SQL and not the user's data, so they are left to `urne dbt test`. The tag
    # marks a key that a query's own grouping, or the test of an input, already ensures.
    *("--exclude-resource-type", "unit_test", "exposure", "--exclude", "tag:by_construction"),
    *("--quiet", "--no-use-colors", "--log-level-file", "warn", "--no-write-json"),
]
_WRITING = {"build", "run", "seed", "snapshot", "run-operation", "retry"}
_META = {each.RELATION for each in (freshness, ownership, source_files, table_digests)}


class Builder(ExitStack):
    """Builds a workspace. dbt takes seconds to parse its project, so it may be started ahead."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._ready: _ReadyDbt | None = None

    def prepare(self) -> None:
        """Start dbt while the data is still being gathered. Any obstacle is left to `build`."""
        with suppress(UrneError, OSError), self.workspace.exclusively():
            self._dbt()

    def build(self, *, force: bool = False, meanwhile: Callable[[], object] | None = None) -> None:
        """`meanwhile` may start other work for the core that the analyses leave idle."""
        workspace = self.workspace
        require_sources(workspace)
        with workspace.exclusively():
            if not force and _is_current(workspace):
                self.close()
                progress.note("The warehouse is up to date.")
                return
            ready = self._dbt()
            try:
                _rebuild(workspace, ready.dbt, ready.log, meanwhile)
            except (OSError, duckdb.IOException, duckdb.TransactionException) as error:
                raise UrneError(
                    f"the build could not write to {workspace.root}: {error}\n"
                    "The last good warehouse and raw/ are unchanged. Make sure that the disk "
                    "has room for a second copy of the warehouse, then build again."
                ) from error
            except duckdb.OutOfMemoryException as error:
                raise UrneError(
                    f"the build ran out of memory: {str(error).splitlines()[0]}\n"
                    "The last good warehouse and raw/ are unchanged. Allow DuckDB more, as with "
                    f"{machine.MEMORY_VARIABLE}=8, then build again."
                ) from error
        progress.note(f"Built {workspace.warehouse}")

    def _dbt(self) -> "_ReadyDbt":
        """One that was started ahead serves only if it parsed the files as they are now."""
        workspace, ready = self.workspace, self._ready
        if not (ready and ready.dbt.is_running and ready.parsed == dbt_files.state(workspace)):
            self.close()
            dbt_files.assemble(workspace)
            parsed = dbt_files.state(workspace)
            log = self.enter_context(TemporaryFile(dir=workspace.scratch))  # noqa: SIM115
            dbt = dbt_process.standing_by(workspace, parse_first=True, output=log)
            self._ready = ready = _ReadyDbt(self.enter_context(dbt), log, parsed)
        return ready


class _ReadyDbt(NamedTuple):
    dbt: dbt_process.Dbt
    log: IO[bytes]
    parsed: object
    """The state of the project's files when it started."""


def build(workspace: Workspace, *, force: bool = False) -> None:
    with Builder(workspace) as builder:
        builder.build(force=force)


def bring_up_to_date(workspace: Workspace) -> bool:
    """Whether there is a raw/ to build from. A warehouse that came without one stays as it is."""
    workspace = demo_link.workspace_to_build(workspace)
    if has_sources := bool(snapshots.in_force(workspace.raw)):
        build(workspace)
    return has_sources


def build_if_contents_changed(workspace: Workspace) -> None:
    """Unlike `build`, it leaves a mere copy of a workspace alone, and an upgrade of urne."""
    workspace = demo_link.workspace_to_build(workspace)
    with database.open_for_reading(workspace) as connection:
        is_behind = bool(snapshots.in_force(workspace.raw)) and (
            source_files.changed(connection, workspace)
            or freshness.dbt_changes(connection, workspace)
        )
    if is_behind:
        build(workspace, force=True)


def require_sources(workspace: Workspace) -> None:
    if not snapshots.in_force(workspace.raw):
        raise UrneError(
            f"there is nothing to build from in {workspace.raw}.\nRun `urne reproduce` or "
            "`urne ingest` first, or choose another workspace with --dir."
        )


def last_fingerprint(workspace: Workspace) -> Fingerprint | None:
    """The fingerprint of the warehouse, if there is one and none of its tables has been dropped."""
    if not workspace.warehouse.exists():
        return None
    with database.open_for_reading(workspace) as connection:
        is_whole = ownership.owned(connection) <= database.relations(connection).keys()
        return freshness.stored(connection) if is_whole else None


def _is_current(workspace: Workspace) -> bool:
    return last_fingerprint(workspace) == freshness.of_workspace(workspace)


def _rebuild(
    workspace: Workspace,
    dbt: dbt_process.Dbt,
    log: IO[bytes],
    meanwhile: Callable[[], object] | None,
) -> None:
    from urne.analysis import experiment
    from urne.build import analysing, loading, seed_names

    # Taken first, so that a reply collected during the build makes the next one run.
    built_from = freshness.of_workspace(workspace)
    ours = loading.RELATIONS | dbt_files.built_in_relations() | _META | {ownership.MADE_BY_DBT}
    ours |= {("results", table) for table in experiment.tables()}

    demo_link.remove(workspace)
    # dbt must let go of the draft before a failed build removes it.
    with draft_of(workspace) as draft, closing(dbt), ExitStack() as stack:
        with progress.step("Loading raw/"), machine.within_limits(draft) as connection:
            ownership.clear(connection, to_be_made=ours)
            # Only then are the blocks of the dropped tables free to be written again.
            connection.execute("checkpoint")
            loaded = loading.load(connection, workspace)
            analyst = stack.enter_context(analysing.Analyst(connection))

        with progress.step("Checking raw/, and building and testing the marts with dbt"):
            dbt_process.failed_tests(workspace).unlink(missing_ok=True)
            dbt.start(_DBT_BUILD)
            # The second core is idle while dbt runs, and the libraries take seconds to import.
            loaded.check()
            analyst.prepare()
            if not dbt.succeeded():
                installation.require_dbt("The last good warehouse and raw/ are unchanged.")
                log.seek(0)
                raise UrneError(
                    f"dbt failed.\n{log.read().decode(errors='replace')}\n"
                    f"{dbt_process.failing_rows(workspace)}"
                    "The last good warehouse and raw/ are unchanged. Correct the model, seed or "
                    "source named above, then build again."
                )

        if meanwhile:
            meanwhile()
        with progress.step("Running the analyses"):
            digests = analyst.write_results(draft, ours)
        with machine.within_limits(draft) as connection:
            seed_names.check(connection, workspace)
            own = table_digests.of_own_models(connection, dbt_files.own_models(workspace))
            table_digests.record(connection, digests | own)
            source_files.record(connection, loaded.files)
            freshness.store(connection, built_from)
            ownership.record(connection, ours)


def run_dbt(workspace: Workspace, arguments: Sequence[str]) -> None:
    """Any dbt command, on a draft that is kept if the command writes and succeeds."""
    if not arguments or {"--help", "-h", "--version", "serve"} & set(arguments):
        # These need no database, and serving the docs must not block builds.
        _pass_on(workspace, arguments or ["--help"])
        return
    require_sources(workspace)
    with workspace.exclusively():
        built = last_fingerprint(workspace)
        if not built or built.inputs != freshness.of_workspace(workspace).inputs:
            build(workspace)
        dbt_files.assemble(workspace)
        with draft_of(workspace, keep=bool(_WRITING & set(arguments))) as draft:
            _pass_on(workspace, arguments)
            # dbt's own hook does this too, but run-operation runs no hooks.
            with database.connect(draft) as connection:
                connection.execute("update meta.build set models_fingerprint = ''")


def _pass_on(workspace: Workspace, arguments: Sequence[str]) -> None:
    with dbt_process.standing_by(workspace) as dbt:
        dbt.start(arguments)
        if not dbt.succeeded():
            raise UrneError("dbt failed; its messages are above. The warehouse is unchanged.")
