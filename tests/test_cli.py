import csv
import io
import json
import subprocess
import sys

import click
import pytest

from support import refusal, urne, value
from urne.cli import cli


def every_command(command=cli, path=()):
    yield pytest.param(command, id=" ".join(("urne", *path)))
    for name, child in getattr(command, "commands", {}).items():
        yield from every_command(child, (*path, name))


@pytest.mark.parametrize("command", list(every_command()))
def test_help_has_an_example(command):
    assert "Example" in command.get_help(click.Context(command))


def test_starting_imports_nothing_slow():
    program = "import sys, urne.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pandas", "numpy", "scipy", "dbt", "great_expectations", "httpx"} & set(loaded)


def test_the_workspace_is_the_option_or_the_variable_or_the_current_folder(demo, tmp_path):
    query = ("sql", "select count(*) as n from marts.answers", "--format", "json")
    for done in (
        urne(*query, cwd=demo),
        urne(*query, env={"URNE_DIR": demo}, cwd=tmp_path),
        urne("--dir", demo, *query, env={"URNE_DIR": tmp_path}),
    ):
        assert json.loads(done.stdout) == [{"n": value(demo, "select count(*) from raw.replies")}]


def test_an_empty_folder_gets_advice_and_stays_empty(tmp_path):
    assert "urne reproduce" in refusal("sql", "select 1", cwd=tmp_path)
    assert "urne reproduce" in refusal("build", cwd=tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_demo_keeps_out_of_a_workspace_with_real_data(study):
    assert "holds real data" in refusal("demo", "--dir", study)


class TestSql:
    @pytest.fixture
    def sql(self, demo):
        return lambda query, *options: urne("sql", query, "--dir", demo, *options)

    def test_it_cannot_write(self, demo):
        assert "read-only" in refusal("sql", "drop table marts.answers", "--dir", demo)

    def test_it_says_that_the_data_is_simulated(self, sql):
        assert "Simulated data" in sql("select 1").stderr

    def test_json_is_one_valid_array(self, sql):
        query = "select 1.5 as a, 'nan'::double as b, date '2021-03-07' as c, 'Grüne' as a"
        assert json.loads(sql(query, "--format", "json").stdout) == [
            {"a": 1.5, "b": None, "c": "2021-03-07", "a:1": "Grüne"}
        ]
        assert json.loads(sql("select 1 where false", "--format", "json").stdout) == []

    def test_csv_keeps_text_as_text_and_numbers_as_numbers(self, sql):
        printed = sql("select '=1+1' as a, -2 as b, 'x,' || chr(10) || 'y' as c", "--format", "csv")
        assert list(csv.reader(io.StringIO(printed.stdout))) == [
            ["a", "b", "c"],
            ["'=1+1", "-2", "x,\ny"],
        ]

    def test_an_empty_result_has_a_header(self, sql):
        assert sql("select 1 as a where false", "--format", "csv").stdout == "a\n"

    def test_a_table_keeps_leading_zeros_and_disarms_terminal_codes(self, sql):
        printed = sql("select '0261' as item, chr(27) || '[2J' as reply").stdout
        assert "0261" in printed
        assert "\x1b" not in printed

    def test_a_long_table_says_that_it_was_cut(self, sql):
        assert "only the first 1,000 rows" in sql("select * from range(1001)").stdout


class TestParse:
    def test_lines_come_back_with_status_and_value(self):
        lines = [
            {"id": 7, "text": "**Oui**, car c'est juste.", "language": "fr"},
            {"text": None, "language": "de", "finish_reason": "length"},
        ]
        given = "\ufeff" + "\r\n\r\n".join(map(json.dumps, lines))
        printed = urne("parse", "--scale", "yes_no", input=given).stdout
        assert [json.loads(line) for line in printed.splitlines()] == [
            {**lines[0], "status": "answered", "value": 100},
            {**lines[1], "status": "cut_off", "value": None},
        ]

    @pytest.mark.parametrize(
        "line", ["Ja", '{"reply": "Ja"}', '{"text": 1}', "[" * 100_000], ids=range(4)
    )
    def test_a_bad_line_is_named(self, line):
        given = f'{{"text": "Ja"}}\n{line}\n'
        assert "line 2" in refusal("parse", "--scale", "yes_no", input=given)

    def test_an_unknown_scale_lists_the_known_ones(self):
        assert "four_point" in refusal("parse", "--scale", "likert", input="")
