"""Stands in for dbt in the builds that run in the tests' own process.

dbt spends nearly all of a small build on starting, parsing and compiling, which come out the same
in every workspace. So the first build records what dbt ran, and later ones run those seeds, models
and data tests straight in DuckDB. Everything else in a build is urne's own code, unchanged.

dbt itself still builds a workspace that has dbt files of its own, and any whose replay fails, so
a failure is always reported in dbt's words. `test_replay.py` compares the two ways.
"""

import hashlib
import json
import os
from contextlib import closing, nullcontext
from graphlib import TopologicalSorter
from importlib.metadata import version
from pathlib import Path

import duckdb

from support import CHECKOUT
from urne.build import database, dbt_files, dbt_process
from urne.build.draft import path_of_draft
from urne.shared import literal

_RECORDINGS = CHECKOUT / ".cache" / "dbt-recordings"
_BUILT_IN = dbt_files.built_in()
_real_dbt = dbt_process.standing_by


def standing_by(workspace, **options):
    """Takes the place of `dbt_process.standing_by`."""
    project = dbt_files.project_folder(workspace)
    if options.get("parse_first") and _digest(_files_of(project)) == _digest(_BUILT_IN):
        return nullcontext(_Build(workspace, options))
    return _real_dbt(workspace, **options)


def _files_of(project):
    folders = {place.parts[0] for place in _BUILT_IN}
    paths = [path for name in folders for path in (project / name, *(project / name).rglob("*"))]
    return {path.relative_to(project): path for path in paths if path.is_file()}


def _digest(files):
    """Of all that the compiled SQL depends on, which the rows of a seed are not."""
    texts = [
        (place, place.suffix == ".csv" or files[place].read_bytes()) for place in sorted(files)
    ]
    return hashlib.sha256(repr(texts).encode()).hexdigest()


def path_of_recording():
    tools = [version(name) for name in ("dbt-core", "dbt-duckdb", "duckdb")]
    key = repr([_digest(_BUILT_IN), tools, Path(__file__).read_bytes()])
    return _RECORDINGS / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"


class _Build:
    is_running = True

    def __init__(self, workspace, options):
        self.workspace, self.options = workspace, options
        self.project, self.draft = dbt_files.project_folder(workspace), path_of_draft(workspace)

    def start(self, arguments):
        self.arguments = arguments

    def succeeded(self):
        recording = path_of_recording()
        is_recorded = recording.exists()
        if is_recorded and _replay(recording, self.project, self.draft):
            return True
        with _real_dbt(self.workspace, **self.options) as dbt:
            dbt.start([*self.arguments, "--write-json"])
            has_succeeded = dbt.succeeded()
        if has_succeeded:
            assert not is_recorded, f"dbt built what {recording} could not."
            _record(recording, self.project, self.draft)
        return has_succeeded

    def close(self):
        pass


def _record(recording, project, draft):
    manifest = json.loads((project / "target" / "manifest.json").read_bytes())
    nodes = manifest["nodes"]
    needs = {id: node["depends_on"].get("nodes", []) for id, node in sorted(nodes.items())}
    with closing(database.connect(draft)) as connection:
        steps = [
            _step(nodes[id], connection) | {"file": nodes[id]["original_file_path"]}
            for id in TopologicalSorter(needs).static_order()
            if id in nodes
            and nodes[id]["config"]["materialized"] != "ephemeral"
            and nodes[id]["resource_type"] in {"seed", "model", "test"}
            and "by_construction" not in nodes[id]["tags"]
        ]
    recording.parent.mkdir(parents=True, exist_ok=True)
    unfinished = recording.with_suffix(f".{os.getpid()}")
    unfinished.write_text(json.dumps(steps), encoding="utf-8")
    unfinished.replace(recording)


def _step(node, connection):
    kind, config, query = node["resource_type"], node["config"], node.get("compiled_code")
    if kind == "test":
        return {"test": query, "is_fatal": config["severity"].lower() == "error"}
    names, relation = [node["schema"], node["alias"]], node["relation_name"]
    where = "where schema_name = ? and table_name = ?"
    views = "select view_name as table_name, * from duckdb_views()"
    made = f"(from duckdb_tables() union all by name {views})"
    definition, comment = connection.execute(
        f"select sql, comment from {made} {where}", names
    ).fetchone()
    columns = connection.execute(
        f"select column_name, comment from duckdb_columns() {where}", names
    ).fetchall()
    form = "view" if config["materialized"] == "view" else "table"
    comments = {f"{form} {relation}": comment} | {
        f"column {relation}.{database.quoted(name)}": text for name, text in columns
    }
    step = {
        "made": [*names, query],
        "comments": [
            f"comment on {what} is {literal(text)}"
            for what, text in comments.items()
            if text is not None
        ],
    }
    if kind == "seed":
        seed = {"file": node["original_file_path"], "column_types": config["column_types"]}
        return step | {"seed": seed | {"relation": relation}}
    if form == "table" and config["contract"]["enforced"]:
        return step | {"model": f"{definition}; insert into {relation} by name ({query}\n)"}
    return step | {"model": f"create {form} {relation} as ({query}\n)"}


def _replay(recording, project, draft):
    """Whether all went well. If not, the draft is as it was."""
    # Only a project from which an experiment was deleted lacks files.
    steps = [one for one in json.loads(recording.read_bytes()) if (project / one["file"]).exists()]
    with closing(database.connect(draft)) as connection:
        connection.begin()
        try:
            for step in steps:
                if "test" in step:
                    failures = connection.execute(f"select count(*) from ({step['test']}\n)")
                    if failures.fetchone()[0] and step["is_fatal"]:
                        return False
                else:
                    sql = step.get("model") or _loading(project, **step["seed"])
                    connection.execute(";".join([sql, *step["comments"]]))
        except duckdb.Error:
            return False
        # What the project's hook does at the end of a run.
        connection.execute("delete from meta.compiled_models")
        made = [step["made"] for step in steps if "made" in step]
        database.insert(connection, "meta.compiled_models", made)
        connection.commit()
    return True


def _loading(project, file, column_types, relation):
    """dbt guesses the types that are not declared, so a workspace's copy may have other ones."""
    from dbt.adapters.duckdb import DuckDBAdapter
    from dbt_common.clients.agate_helper import from_csv

    table = from_csv(project / file, text_columns=column_types)
    columns = ", ".join(
        f"{database.quoted(name)} {column_types.get(name) or DuckDBAdapter.convert_type(table, at)}"
        for at, name in enumerate(table.column_names)
    )
    return f"""
        create table {relation} ({columns});
        copy {relation} from {literal(str(project / file))}
            (format csv, header, delimiter ',', nullstr ['', 'null', 'NULL', 'Null'])
    """
