"""A build adds to the replies of the last one only where that gives the rows of a fresh load."""

import duckdb
import pytest

from support.importing import REPLIES, Desk, accepted
from support.journals import line, write
from urne import database, journal_loading, last_load, loading
from urne.ingest import snapshots
from urne.ingest.collection import runs
from urne.workspace import Workspace


def wanted(space):
    return loading.contents(space, journal_loading.read(space))


def load(connection, space, held=None):
    connection.execute("create schema if not exists raw")
    loading.load(connection, space, journal_loading.read(space), held)


def raw_tables(connection):
    return {
        table: connection.sql(f"from raw.{table} order by all").fetchall()
        for _, table in loading.RELATIONS
    }


@pytest.fixture
def space(tmp_path):
    space = Workspace(tmp_path)
    write(space, "m.jsonl", line(1) + line(2) + line(2, "No"))
    with database.connect(space.warehouse) as connection:
        load(connection, space)
    last_load.remember(space, wanted(space))
    return space


def test_new_journals_are_added_and_the_first_of_an_id_still_counts(space):
    write(space, "a.jsonl", line(1, "No") + line(3, setup="other", model="y"))
    write(space, "z.jsonl", line(2, "No") + line(4))
    held = last_load.within(space, wanted(space))
    with database.connect(space.warehouse) as added, duckdb.connect() as fresh:
        load(added, space, held)
        load(fresh, space)
        replies = added.sql("select repeat, reply from raw.replies order by all").fetchall()
        assert replies == [(1, "No"), (2, "Yes"), (3, "Yes"), (4, "Yes")]
        assert raw_tables(added) == raw_tables(fresh)


def test_imported_files_are_added_until_one_is_superseded(tmp_path):
    desk = Desk(tmp_path)
    space = Workspace(desk.workspace)
    accepted(desk.table())
    accepted(desk.replies(REPLIES))
    with database.connect(space.warehouse) as connection:
        load(connection, space)
    last_load.remember(space, wanted(space))

    accepted(desk.replies("model,item,reply\nm2,01,Disagree\n", name="more.csv"))
    held = last_load.within(space, wanted(space))
    with database.connect(space.warehouse) as added, duckdb.connect() as fresh:
        load(added, space, held)
        load(fresh, space)
        assert held and database.count(added, "raw.replies") == 4
        assert raw_tables(added) == raw_tables(fresh)
    last_load.remember(space, wanted(space))

    accepted(desk.replies(REPLIES.replace("Neutral", "Agree")))
    assert last_load.within(space, wanted(space)) is None


def edit_a_reply(space, country):
    with database.connect(space.warehouse) as connection:
        connection.execute("update raw.replies set value = 0")


@pytest.mark.parametrize(
    "change",
    [
        edit_a_reply,
        lambda space, _: space.warehouse.unlink(),
        lambda space, _: (space.raw / "replies" / "m.jsonl").unlink(),
        lambda space, _: write(space, "m.jsonl", line(1) + line(2) + line(3, "No") + line(4)),
        lambda space, _: runs.record(space.raw, runs.Notes(names={"x": "renamed"})),
        lambda space, country: snapshots.land(space.raw, country),
        lambda space, _: (space.scratch / "memos" / "loaded.json").write_bytes(b"[\xff"),
    ],
)
def test_any_other_change_loads_everything_again(space, country, change):
    assert last_load.within(space, wanted(space))
    change(space, country)
    assert last_load.within(space, wanted(space)) is None
