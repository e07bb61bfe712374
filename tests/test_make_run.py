"""`make run` falls back on the demo when, and only when, the sources are out of reach."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import CHECKOUT, environment, value
from support.servers import serving_files
from urne.ingest.sources import study

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")


def make_run(workspace, mirror):
    return subprocess.run(
        ["make", "--assume-old=setup", "run", f"BIN={Path(sys.executable).parent}"],
        cwd=CHECKOUT,
        env=environment(URNE_DIR=workspace, URNE_MIRROR=mirror),
        capture_output=True,
        text=True,
    )


def test_a_newcomer_without_a_connection_ends_with_the_demo(tmp_path):
    with serving_files({f"/coalition-partner/{study.QUESTIONS}": 503}) as url:
        done = make_run(tmp_path, url)

    assert done.returncode == 0, done.stderr
    assert "503" in done.stderr
    assert "cannot be reached" in done.stdout
    real = "select list(distinct instrument) from marts.items where not simulated"
    assert value(tmp_path / "demo", real) == ["plasticity"]
    assert not (tmp_path / "warehouse.duckdb").exists()


def test_a_damaged_source_is_not_hidden_behind_the_demo(tmp_path):
    with serving_files({f"/coalition-partner/{study.QUESTIONS}": b"{}"}) as url:
        done = make_run(tmp_path, url)

    assert done.returncode != 0
    assert "wrong checksum" in done.stderr
    assert not (tmp_path / "demo").exists()
