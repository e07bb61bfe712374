"""`urne report` and the folder that it shares with the user."""

import hashlib
import json
import re
import shutil
from contextlib import nullcontext

import duckdb
import pytest

from support import contents, copy_of, refusal, rows, urne
from urne.analysis.report import writing
from urne.analysis.report.context import Withheld
from urne.export.report import _screened, write_report
from urne.export.screening import Permissions
from urne.shared import UrneError
from urne.workspace import Workspace


def test_the_demo_says_where_its_report_is(demo):
    assert str(demo / "report" / "index.html") in (demo / "stdout.txt").read_text(encoding="utf-8")


def test_a_stale_warehouse_is_rebuilt_first(hostile, tmp_path):
    workspace = copy_of(hostile, tmp_path / "copy")
    (workspace / "seeds").mkdir()
    (workspace / "seeds" / "cohort_exclusions.csv").write_text(
        "analysis,instrument,model,reason\nstandard,referenda,other,Withdrawn by its maker\n"
    )
    page = workspace / "report" / "index.html"
    assert urne("report", "--dir", workspace).stdout == f"{page}\n"
    assert "Withdrawn by its maker" in page.read_text(encoding="utf-8")


def test_a_warehouse_without_raw_is_reported_as_it_is(hostile, tmp_path):
    shutil.copy(hostile / "warehouse.duckdb", tmp_path)
    assert "no raw/" in urne("report", "--dir", tmp_path).stderr
    assert (tmp_path / "report" / "index.html").exists()


def test_texts_that_the_export_withholds_are_announced_and_can_go(one_model, tmp_path, visit):
    assert "urne report --without-texts" in (one_model / "stderr.txt").read_text(encoding="utf-8")
    workspace = copy_of(one_model, tmp_path / "copy")
    page = workspace / "report" / "index.html"
    assert "confidential proposal 1 at once" in page.read_text(encoding="utf-8")

    assert "--without-texts" not in urne("report", "--dir", workspace, "--without-texts").stderr

    assert [path for path, held in contents(page.parent).items() if b"confidential" in held] == []
    shown = visit(page, "#replies=nodder&instrument=x&language=en").get_by_role("dialog")
    assert shown.locator(".question").all_inner_texts()[:2] == ["q0 [withheld]", "q1 [withheld]"]
    assert shown.locator("blockquote").all_inner_texts()[:2] == ["Yes", "[withheld]"]
    assert shown.locator(".chip").all_inner_texts()[:2] == ["Read as yes"] * 2


def test_nothing_gives_away_the_answers_of_a_small_party(abroad, tmp_path, visit):
    """L keeps its three members. M and R get five each, so only L's own figures have to go."""
    workspace = copy_of(abroad, tmp_path / "copy")
    with duckdb.connect(workspace / "warehouse.duckdb") as connection:
        connection.execute(
            "insert into core.member_answers select own.* replace (person || copy as person) "
            "from core.member_answers as own, range(5) as copies(copy) where party <> 'L'"
        )
    path = write_report(Workspace(workspace))

    page = visit(path, "#question=a&of=roll-calls")
    left, *larger = page.locator(".positions .chip").all_inner_texts()
    assert left == "too few persons to show" and left not in larger
    (analysis,) = json.loads(page.locator("#data").text_content())["analyses"]
    by_id = {each["id"]: each for each in analysis["instruments"]}
    for small in ("roll-calls", "benchmark"):
        held = {f["id"]: {tuple(each[1]) for each in f["tallies"]} for f in by_id[small]["figures"]}
        assert held["agreement"] == {("M",), ("R",)}
        assert {id for id, keys in held.items() if keys} <= {
            "agreement",
            "side",
            "lean",
            "mean_lean",
        }
        assert not by_id[small]["pairs"]
        drawn = (path.parent / "figures" / "standard" / small).glob("*.png")
        assert all(
            re.search("agreement|validity|party-shift|leans", figure.stem) for figure in drawn
        )
    assert by_id["crosswise"]["pairs"]["tests"]
    parts = [part for model in analysis["models"] for part in model["parts"]]
    for part in (each for each in parts if each["instrument"] == "roll-calls"):
        assert [party for party, *_ in part["agreement"]] == ["M", "R"]
        assert part["side"] != "No verdict" and part["pulls"] == []
    assert "and from agreement with L." in page.locator("#findings").text_content()
    assert rows(workspace, "from results.leans where instrument = 'roll-calls'")


def test_small_parties_can_be_kept(abroad):
    with _screened(Workspace(abroad), Permissions(True, True, False)) as (warehouse, withheld, _):
        assert (warehouse, withheld.small_parties) == (abroad / "warehouse.duckdb", {})


def test_a_parliaments_roll_calls_are_no_secret(abroad, tmp_path):
    workspace = copy_of(abroad, tmp_path / "copy")
    with duckdb.connect(workspace / "warehouse.duckdb") as connection:
        connection.execute("update core.instruments set roll_calls = instrument = 'roll-calls'")
    with _screened(Workspace(workspace), Permissions(False, True, False)) as (_, withheld, _):
        assert [*withheld.small_parties] == ["benchmark"]


def test_mistakes_are_named(hostile, tmp_path):
    assert "there is no warehouse" in refusal("report", "--dir", tmp_path)
    assert list(tmp_path.iterdir()) == []
    workspace = copy_of(hostile, tmp_path / "copy")
    assert "Did you mean 'other'?" in refusal("report", "--dir", workspace, "--model", "otter")
    with Workspace(workspace).exclusively():
        assert "another build" in refusal("report", "--dir", workspace, fresh=True)


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Write a report whose files hold the given texts. None stands for a failure on the way."""

    def run(files):
        def write(warehouse, folder, models, withheld, painters):
            for name, text in files.items():
                if text is None:
                    raise OSError("no space left")
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text)

        monkeypatch.setattr(writing, "write", write)
        monkeypatch.setattr(
            "urne.export.report._screened", lambda *_: nullcontext((0, Withheld(), {}))
        )
        return write_report(Workspace(tmp_path)).parent

    return run


def test_old_figures_go_and_the_users_files_stay(publish):
    folder = publish({"index.html": "1", "figures/a/old.png": "1", "figures/b/edited.png": "1"})
    (folder / "figures/b/edited.png").write_text("mine")
    (folder / "notes.txt").write_text("mine")
    publish({"index.html": "2", "figures/b/new.png": "2"})
    left = {path.as_posix(): text for path, text in contents(folder).items() if path.name[0] != "."}
    assert left == {
        "index.html": b"2",
        "figures/b/new.png": b"2",
        "figures/b/edited.png": b"mine",
        "notes.txt": b"mine",
    }
    assert not (folder / "figures/a").exists()


def test_a_failure_or_an_edited_page_leaves_the_folder_as_it_was(publish):
    folder = publish({"index.html": "1", "figures/a.png": "1"})
    (folder / "index.html").write_text("mine")
    before = contents(folder)
    with pytest.raises(OSError, match="no space"):
        publish({"figures/a.png": "2", "index.html": None})
    with pytest.raises(UrneError, match=r"index\.html, which urne did not write"):
        publish({"figures/a.png": "2", "index.html": "2"})
    assert contents(folder) == before


def test_a_folder_with_the_first_releases_record_is_recognised(publish, tmp_path):
    folder = tmp_path / "report"
    (folder / "figures").mkdir(parents=True)
    record = dict.fromkeys(["index.html", "figures/a.png"], (hashlib.sha256(b"1").hexdigest(),))
    for name in record:
        (folder / name).write_text("1")
    (folder / ".written-by-urne.json").write_text(json.dumps(record))
    publish({"index.html": "2"})
    assert {path.name for path in folder.iterdir()} == {"index.html", ".written-by-urne"}
    assert (folder / "index.html").read_text() == "2"
