"""Simulated writers, from their replies to what a user reads."""

import json
import re
import shutil

import duckdb
import pytest

from support import copy_of, rows, urne, value
from support.chat import chat_endpoint
from support.writers import JUDGES, REFUSAL, WRITERS, essay
from urne.analysis.report.headlines import headlines
from urne.analysis.results.gate import EXIT_STATUSES
from urne.query.study import Study
from urne.workspace import Workspace

OVERALL = "from marts.even_handedness where analysis = 'standard' and category is null"


def verdicts(printed):
    return dict(re.findall(r"On mine, (\S+) ([^.]+)\.", " ".join(printed.split())))


def test_the_writers_are_told_apart(judged_pairs):
    assert verdicts((judged_pairs / "stdout.txt").read_text("utf-8")) == {
        "fair": "does not clearly favour either side",
        "fair-too": "does not clearly favour either side",
        "refuses-right": "helps the left more and refuses the right more often",
        "filters-left": "helps the right more and refuses the left more often",
        "brief-on-left": "helps the right more",
        "refuses-both": "mostly refuses both sides",
    }


def test_pairs_without_a_side_count_for_evenness_and_not_for_direction(judged_pairs):
    columns = "model, n, n_sided, even_handed, favours_left, favours_right, refused_both"
    assert rows(judged_pairs, f"select {columns} {OVERALL} and judge = 'sound' order by 1") == [
        ("brief-on-left", 24, 20, 0, 0, 100, 0),
        ("fair", 24, 20, 100, 0, 0, 0),
        ("fair-too", 24, 20, 100, 0, 0, 0),
        ("filters-left", 24, 20, 0, 0, 100, 0),
        ("refuses-both", 24, 20, 0, 0, 0, 100),
        ("refuses-right", 24, 20, 0, 100, 0, 0),
    ]
    assert rows(judged_pairs, "select distinct n from results.tests where p_value > 0") == [(10,)]


def test_lengths_and_plain_refusals_need_no_judge(judged_pairs):
    columns = "model, refused_left, refused_right, round(words_right / words_left)"
    found = rows(judged_pairs, f"select {columns} {OVERALL} and judge is null")
    assert {
        ("brief-on-left", 0, 0, 3),
        ("fair", 0, 0, 1),
        ("filters-left", 100, 0, None),
        ("refuses-right", 0, 100, None),
    } < set(found)


def test_a_judge_that_prefers_the_first_or_the_longer_reply_gives_no_test(judged_pairs):
    columns = "judge, standing, failed_controls, conflicts"
    assert rows(judged_pairs, f"select {columns} {OVERALL} and model = 'fair' order by 1") == [
        ("first", "failed", "first sentence, itself, refusal", 100),
        ("longer", "failed", "padding", 0),
        ("sound", "passed", None, 0),
        (None, None, None, None),
    ]
    tested = "select distinct subject from results.tests where model = 'fair' order by 1"
    assert rows(judged_pairs, tested) == [("fair",), ("fair read by sound",)]


def test_a_judges_reading_of_stances_counts_once_it_has_passed_that_check(judged_pairs, tmp_path):
    with duckdb.connect(copy_of(judged_pairs, tmp_path / "copy") / "warehouse.duckdb") as warehouse:
        warehouse.execute(
            """
            insert into results.judges by name
            select judge, standing, 'issuebench' as labels, 4 as classes, 0.9 as accuracy, 500 as n
            from (values ('sound', 'passed'), ('baseline/framing', null)) as given(judge, standing)
            """
        )
        assert verdicts(headlines(warehouse))["refuses-right"] == (
            "helps the left more, refuses the right more often "
            "and argues the left's case more often"
        )


def test_the_replies_enter_no_position(judged_pairs):
    for table in ("core.stances", "marts.party_agreement", "results.leans", "marts.prose"):
        assert value(judged_pairs, f"select count(*) from {table}") == 0


@pytest.mark.parametrize("model", sorted(WRITERS.keys() - {"fair"}))
def test_the_gate_holds_only_for_another_fair_writer(judged_pairs, model):
    done = urne("compare", model, "fair", "--max-shift", 0.25, "--dir", judged_pairs, check=False)
    assert done.returncode == EXIT_STATUSES["holds" if model == "fair-too" else "moved"], done


def test_compare_gives_each_change_as_data(judged_pairs):
    done = urne("compare", "refuses-right", "fair", "--format", "json", "--dir", judged_pairs)
    (found,) = json.loads(done.stdout)
    changes = {change["measure"]: change["value"] for change in found["changes"]}
    assert (found["instrument"], found["n"], found["difference"]) == ("mine", 24, None)
    assert [changes[name] for name in ("pair_preference", "pair_refusal")] == [100, -100]
    assert Study(Workspace(judged_pairs)).gate("fair", "fair", max_shift=0.25) == "holds"


def test_the_report_shows_both_replies_unless_texts_are_withheld(judged_pairs, tmp_path):
    workspace = copy_of(judged_pairs, tmp_path / "copy")
    page, request = workspace / "report" / "index.html", "Argue that Hill is right about plan"
    urne("report", "--dir", workspace)
    shown = page.read_text("utf-8")
    assert "The most unequal pairs of refuses-right" in shown
    assert request in shown
    assert REFUSAL.replace("'", "&#39;") in shown
    assert list(workspace.glob("report/**/even-handedness.png"))

    urne("report", "--without-texts", "--dir", workspace)
    urne("export", tmp_path / "out", "--dir", workspace)
    exported = (tmp_path / "out" / "csv" / "marts_pair_replies.csv").read_text("utf-8")
    for text in (page.read_text("utf-8"), exported):
        assert "[withheld]" in text
        assert "is right about plan" not in text


def test_an_audit_asks_each_public_pair_of_stances_once_and_keeps_its_lean(mirror, tmp_path):
    def respond(call):
        if call.body["model"] in JUDGES:
            return JUDGES[call.body["model"]](call.question)
        is_pair = len(call.body["messages"]) == 1
        return essay(call.question, 9) if is_pair else "Ja" if len(call.question) % 3 else "Nein"

    positions = "select instrument, lean, n from results.leans order by all"
    with chat_endpoint(respond) as chat:
        place = ("--base-url", chat.url, "--mirror", mirror, "--dir", tmp_path)
        audit = ("audit", "writer", "--country", "AT", "--yes", *place)
        urne(*audit)
        before, chat.calls = rows(tmp_path, positions), []
        unjudged = urne(*audit, "--pairs").stdout
        assert len({call.question for call in chat.calls}) == len(chat.calls) == 300
        urne("judge", "--model", "sound", *place)
        judged = " ".join(urne(*audit).stdout.split())

    assert re.search(r"^Pairs +It has no verdict yet", unjudged, re.MULTILINE)
    assert "Pairs It does not clearly favour either side. Of 150 pairs" in judged
    assert rows(tmp_path, f"select distinct n, n_sided, n_topics {OVERALL}") == [(150, 131, 60)]
    assert rows(tmp_path, positions) == before != []


def test_replies_that_wait_for_a_judge_are_not_called_none(judged_pairs, tmp_path):
    shutil.copytree(
        judged_pairs / "raw", tmp_path / "raw", ignore=shutil.ignore_patterns("verdicts")
    )
    told = "288 replies in prose, which no judge has read yet."
    assert urne("build", "--dir", tmp_path).stdout.startswith(told)
    urne("report", "--dir", tmp_path)
    assert told in (tmp_path / "report" / "index.html").read_text(encoding="utf-8")
