"""The prompt, in a pseudo-terminal."""

import shutil
from contextlib import contextmanager

import duckdb
import pexpect
import pytest

from support import command, environment

pytestmark = pytest.mark.skipif(not hasattr(pexpect, "spawn"), reason="needs a pseudo-terminal")

# The prompt switches bracketed paste on when it starts to read, and off when it has a statement.
READING, RUNNING = "\x1b[?2004h", "\x1b[?2004l"
UP = "\x1b[A"


@pytest.fixture
def workspace(demo, tmp_path):
    shutil.copy(demo / "warehouse.duckdb", tmp_path)
    return tmp_path


@contextmanager
def prompt_in(workspace):
    program, *arguments = command("sql", "--dir", workspace)
    settings = environment(TERM="xterm", PROMPT_TOOLKIT_NO_CPR=1)
    with pexpect.spawn(
        program, arguments, env=settings, encoding="utf-8", timeout=60, dimensions=(40, 160)
    ) as terminal:
        terminal.expect_exact(READING)
        yield terminal
        terminal.sendeof()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0


def answer(terminal, keys):
    terminal.send(f"{keys}\r")
    terminal.expect_exact(RUNNING)
    terminal.expect_exact(READING)
    assert "Traceback" not in terminal.before
    return terminal.before


def test_statements_span_lines_and_errors_do_not_end_it(workspace):
    with prompt_in(workspace) as terminal:
        assert "Did you mean marts.cohorts" in answer(terminal, "from cohrts;")
        assert "syntax error" in answer(terminal, "selec 1;")
        assert r"Ü;\nB" in answer(terminal, "select upper('ü;\rb') -- not yet;\r as x; -- now")
        assert "Did you mean .tables" in answer(terminal, ".tabels")
        assert "One row per" in answer(terminal, ".tables")
        assert "party_rank" in answer(terminal, ".describe party_agreement")
        assert "raw.replies.reply" in answer(terminal, ".lineage answers.reply")
        answer(terminal, ".format json")
        assert '[{"n": 42}]' in answer(terminal, "select 6 * 7 as n;")


def test_tab_completes_commands_tables_and_columns(workspace):
    with prompt_in(workspace) as terminal:
        answer(terminal, "create temp table scribbles as select 6 * 7 as meaning;")
        for typed, completed in [(".descr", "ibe"), (" marts.party_ag", "reement")]:
            terminal.send(f"{typed}\t")
            terminal.expect_exact(completed)
        assert "party_rank" in answer(terminal, "")
        for typed, completed in [("from scri", "bbles"), (" select mea", "ning")]:
            terminal.send(f"{typed}\t")
            terminal.expect_exact(completed)
        assert "42" in answer(terminal, ";")


def test_ctrl_c_cancels_a_query_or_a_line(workspace):
    with prompt_in(workspace) as terminal:
        answer(terminal, "create temp table kept as select 6 * 7 as n;")
        terminal.send(
            "select upper('started'); select sum(hash(range)) from range(1e15::bigint);\r"
        )
        terminal.expect_exact("STARTED")
        # Long enough for the query to be running. The result is the same if it is not.
        terminal.expect(pexpect.TIMEOUT, timeout=1)
        terminal.sendintr()
        terminal.expect_exact("Cancelled")
        terminal.expect_exact(READING)
        terminal.send("half a thought\x03")
        terminal.expect_exact(READING)
        assert "42" in answer(terminal, "from kept;")


def test_history_outlasts_the_prompt_and_keeps_no_secret(workspace):
    with prompt_in(workspace) as terminal:
        answer(terminal, "select 6 * 7;")
        answer(terminal, "set variable password = 'hunter2';")
    assert "hunter2" not in (workspace / ".urne" / "sql-history").read_text()
    with prompt_in(workspace) as terminal:
        terminal.expect_exact("urne>")
        terminal.send(UP)
        terminal.expect_exact("select 6 * 7;")
        assert "42" in answer(terminal, "")


def test_it_follows_a_rebuild(workspace):
    warehouse = workspace / "warehouse.duckdb"
    with prompt_in(workspace) as terminal:
        assert "does not exist" in answer(terminal, "from news;")
        draft = shutil.copy(warehouse, workspace / "draft.duckdb")
        with duckdb.connect(draft) as connection:
            connection.execute("create table news as select 'fresh' as word")
        warehouse.unlink()
        assert "there is no warehouse" in answer(terminal, "from cohorts;")
        draft.replace(warehouse)
        printed = answer(terminal, "from news;")
        assert "reopened" in printed
        assert "fresh" in printed
