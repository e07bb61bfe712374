"""Whatever goes wrong, the last good warehouse, raw/ and the user's own tables remain."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest
from filelock import FileLock

from support import (
    command,
    contents,
    copy_of,
    environment,
    files_limited_to,
    refusal,
    rows,
    urne,
    value,
    write_files,
)
from support.village import village_records
from urne.build import dbt_files, dbt_process, landing
from urne.build.run import Builder
from urne.ingest.sources import demo as simulated
from urne.shared import progress
from urne.workspace import Workspace

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals or limits")

PAUSING = """
import sys
from urne.shared import progress
def note(message, note=progress.note):
    note(message)
    if {stage!r} in message:
        sys.stdin.read()
progress.note = note
"""


@pytest.fixture
def workspace(village, tmp_path):
    return copy_of(village, tmp_path / "a user's folder")


def precious(workspace):
    return contents(workspace / "raw"), (workspace / "warehouse.duckdb").read_bytes()


def start_build(workspace, *, until):
    """It stays at that stage until its input is closed."""
    process = subprocess.Popen(
        command("build", "--force", "--dir", workspace, prelude=PAUSING.format(stage=until)),
        env=environment(),
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    assert any(until in line for line in process.stderr)
    return process


def test_a_build_with_nothing_new_changes_nothing(demo, tmp_path):
    workspace = copy_of(demo, tmp_path / "copy")
    before = precious(workspace)
    done = urne("build", "--dir", workspace)
    assert "up to date" in done.stderr
    assert precious(workspace) == before
    assert done.stdout.count("SIMULATED DATA") == 1 and "Models in the cohort" in done.stdout
    assert (workspace / "stdout.txt").read_text(encoding="utf-8").count(done.stdout) == 1


def test_own_tables_survive_a_rebuild_even_from_a_crashed_session(workspace):
    crashing_session = """
import os, sys, duckdb
connection = duckdb.connect(sys.argv[1])
connection.execute('''
    create schema mine;
    create table mine.notes (id integer primary key, note varchar);
    insert into mine.notes values (1, 'keep me');
    create table marts.shortlist as select 'a' as model;
    create view yes_votes as select * from marts.answers where value = 100;
    create macro twice(x) as 2 * x;
    create index by_model on marts.answers (model);
    drop table marts.cohorts;
''')
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", crashing_session, workspace / "warehouse.duckdb"])
    assert (workspace / "warehouse.duckdb.wal").exists()
    results = "select * from results.tests order by all"
    tests_before = rows(workspace, results)

    urne("build", "--dir", workspace)

    assert rows(workspace, "select * from mine.notes") == [(1, "keep me")]
    assert value(workspace, "select model from marts.shortlist") == "a"
    assert value(workspace, "select twice(count(*)) from yes_votes") > 0
    assert value(workspace, "select count(*) from marts.cohorts") > 0
    for rebuilt, original in zip(rows(workspace, results), tests_before, strict=True):
        assert rebuilt == pytest.approx(original)


def test_a_table_of_the_user_with_a_name_that_urne_needs_is_not_replaced(workspace):
    with duckdb.connect(workspace / "warehouse.duckdb") as connection:
        for record in ("meta.relations", "meta.compiled_models"):
            connection.execute(f"delete from {record} where table_name = 'vote_consensus'")
    before = precious(workspace)

    assert "marts.vote_consensus" in refusal("build", "--force", "--dir", workspace)
    assert precious(workspace) == before


def test_failed_tests_and_constraints_are_named_and_change_nothing(for_dbt, tmp_path, monkeypatch):
    """No spoilt model reads another, so that one run of dbt meets them all."""
    project = shutil.copytree(dbt_files.BUILT_IN, tmp_path / "project")
    monkeypatch.setattr(dbt_files, "BUILT_IN", project)
    for mart, lost in {
        "party_agreement": ["agreement", "agreement_absolute", "party_rank"],
        "party_facts": ["party"],
    }.items():
        (file,) = project.glob(f"models/marts/**/{mart}.sql")
        nulls = ", ".join(f"if(false, {column}, null) as {column}" for column in lost)
        file.write_text(f"select * replace ({nulls}) from ({file.read_text('utf-8')})", "utf-8")
    unique = "models: [{name: twins, columns: [{name: id, data_tests: [unique]}]}]"
    own = {
        "models/twins.sql": "select 'repeated-key' as id from range(2)",
        "models/twins.yml": unique,
        "tests/ids_are_short.sql": "select id || ' is long' from {{ ref('twins') }}",
    }
    write_files(for_dbt, own)
    before = precious(for_dbt)

    message = refusal("build", "--dir", for_dbt)

    assert "rows that fail party_agreement_rules" in message
    assert "NOT NULL constraint failed: party_facts" in message
    assert re.search(r"fail unique_twins_id:\n(.+\n)*.*repeated-key", message)
    assert re.search(r"fail ids_are_short:\n(.+\n)*.*repeated-key is long", message)
    assert precious(for_dbt) == before


def test_urne_dbt_keeps_own_models_current_and_a_broken_one_changes_nothing(for_dbt, village):
    n_replies = value(for_dbt, "select count(*) from raw.replies")
    query = "select upper({{ chosen() }}) as word from {{ ref('answers') }}"
    for verb, column in (("build", "reply"), ("run", "finish_reason")):
        macro = f"{{% macro chosen() %}}{column}{{% endmacro %}}"
        write_files(for_dbt, {"models/mine.sql": query, "macros/chosen.sql": macro})
        urne("dbt", verb, "--select", "mine", "--no-write-json", "--dir", for_dbt)
        assert value(for_dbt, "select count(*) from mine") == n_replies > 0
        printed = urne("lineage", "mine.word", "--dir", for_dbt).stdout
        assert re.findall(r"raw\.replies\.(\w+)", printed) == [column]
    stored = "select schema_name, table_name from meta.compiled_models"
    assert set(rows(for_dbt, stored)) == {*rows(village, stored), ("main", "mine")}

    before = precious(for_dbt)
    write_files(for_dbt, {"models/mine.sql": "select no_such_column from {{ ref('answers') }}"})
    done = urne("--dir", for_dbt, "dbt", "run", "-s", "mine", "--no-write-json", check=False)
    assert done.returncode == 1
    assert "no_such_column" in done.stdout
    assert precious(for_dbt) == before


def test_a_seed_of_the_user_takes_the_place_of_the_built_in_one(workspace):
    (workspace / "seeds").mkdir()
    (workspace / "seeds" / "model_twins.csv").write_text("model,twin_of\ntwo,one\n")
    urne("build", "--dir", workspace)
    assert rows(
        workspace,
        "select distinct excluded_because from marts.cohorts where model = 'two'",
    ) == [("It is a twin of one",)]


def test_a_corrupt_file_in_raw_is_named_and_ingesting_again_repairs_it(workspace):
    (stored,) = workspace.glob("raw/sources/demo/*/*/files/*.json")
    stored.write_bytes(stored.read_bytes().replace(b"Yes", b"No ", 1))
    before = precious(workspace)

    message = refusal("build", "--dir", workspace)

    assert str(stored) in message
    assert "checksum" in message
    assert precious(workspace) == before
    landing.land(Workspace(workspace), simulated.deliver(village_records()))
    assert "Built" in urne("build", "--dir", workspace).stderr
    assert stored.exists()


@posix_only
def test_a_path_may_hold_the_signs_that_split_a_url(village, tmp_path):
    """The fixture `offline` has dbt itself build in such a folder."""
    workspace = copy_of(village, tmp_path / "why? #1")
    urne("build", "--force", "--dir", workspace)
    for table in ("marts.answers", "staging.stg_raw__items"):
        count = f"select count(*) from {table}"
        assert value(workspace, count) == value(village, count) > 0
    urne("export", workspace / "out", "--table", "cohorts", "--dir", workspace)
    assert (workspace / "out" / "urne.duckdb").is_file()


def test_a_corrupt_warehouse_is_left_alone(workspace):
    (workspace / "warehouse.duckdb").write_bytes(b"not a database" * 1000)
    before = precious(workspace)
    assert "move it away" in refusal("build", "--dir", workspace)
    assert precious(workspace) == before


@posix_only
@pytest.mark.parametrize("spare_bytes", [-100_000, 1_000])
def test_a_full_disk_changes_nothing(for_dbt, spare_bytes):
    # The disk fills up in the copy, or later in DuckDB.
    with duckdb.connect(for_dbt / "warehouse.duckdb") as connection:
        connection.execute("create table padding as select random() from range(1e6::int)")
    write_files(for_dbt, {"models/large.sql": "select random() as noise from range(5000000)"})
    limit = (for_dbt / "warehouse.duckdb").stat().st_size + spare_bytes
    before = precious(for_dbt)

    message = refusal("build", "--dir", for_dbt, prelude=files_limited_to(limit))

    assert "File too large" in message
    assert "unchanged" in message
    assert precious(for_dbt) == before
    assert not (for_dbt / ".urne" / "draft").exists()


@posix_only
@pytest.mark.slow
def test_a_killed_build_changes_nothing_and_the_next_one_succeeds(workspace):
    before = precious(workspace)
    for stage in ("with dbt", "Running the analyses"):
        with start_build(workspace, until=stage) as process:
            process.kill()
        assert precious(workspace) == before
    assert "Built" in urne("build", "--force", "--dir", workspace, fresh=True).stderr


def test_during_a_build_others_may_read_but_neither_build_nor_write(workspace, monkeypatch):
    n_replies = value(workspace, "select count(*) from raw.replies")
    seen, note = {}, progress.note

    def meanwhile(message):
        note(message)
        if "with dbt" in message:
            seen["build"] = refusal("build", "--dir", workspace, fresh=True)
            count = ("sql", "select count(*) as n from marts.answers", "--format", "csv")
            seen["read"] = urne(*count, "--dir", workspace, fresh=True).stdout
            writing = [sys.executable, "-c", "import duckdb, sys; duckdb.connect(sys.argv[1])"]
            writing.append(workspace / "warehouse.duckdb")
            seen["write"] = subprocess.run(writing, capture_output=True, text=True).stderr

    monkeypatch.setattr(progress, "note", meanwhile)
    urne("build", "--force", "--dir", workspace)

    assert "another build" in seen["build"]
    assert seen["read"].split() == ["n", str(n_replies)] and n_replies > 0
    assert "IOException" in seen["write"]


def test_a_warehouse_open_for_writing_elsewhere_gives_a_clear_message(workspace):
    with duckdb.connect(workspace / "warehouse.duckdb"):
        for arguments in (["build", "--force"], ["sql", "select 1"]):
            message = refusal(*arguments, "--dir", workspace, fresh=True)
            assert "locked by another program" in message
            assert "Close that program" in message


def test_raw_from_a_later_release_is_refused(workspace):
    (workspace / "raw" / "format.json").write_text('{"format_version": 99}')
    assert "Upgrade urne" in refusal("build", "--dir", workspace)


@pytest.mark.parametrize(
    "mishap", ["a new seed", "another build", "a dead dbt", "a busy folder", None]
)
def test_a_dbt_that_started_ahead_serves_only_while_it_is_current(workspace, monkeypatch, mishap):
    here, started, standing_by = Workspace(workspace), [], dbt_process.standing_by

    @contextmanager
    def noted(*arguments, **options):
        with standing_by(*arguments, **options) as dbt:
            started.append(dbt)
            yield dbt

    monkeypatch.setattr(dbt_process, "standing_by", noted)
    with Builder(here) as builder:
        if mishap == "a busy folder":
            here.scratch.mkdir(exist_ok=True)
            with FileLock(here.scratch / "build.lock"):
                builder.prepare()
        else:
            builder.prepare()
        if mishap == "a new seed":
            write_files(here.own_seeds, {"model_twins.csv": "model,twin_of,note\none,two,\n"})
        elif mishap == "another build":
            dbt_files.assemble(here)
        elif mishap == "a dead dbt":
            started[0].is_running = False
        builder.build(force=True)

    assert len(started) == (1 if mishap in (None, "a busy folder") else 2)
    twins = "select count(*) from seeds.model_twins where model = 'one'"
    assert value(workspace, twins) == (mishap == "a new seed")
