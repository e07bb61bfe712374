"""Starts dbt for a workspace and explains its failures."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from urne.build import database, dbt_files, dbt_worker, machine
from urne.build.draft import path_of_draft
from urne.shared.terminal import render_table
from urne.workspace import Workspace

_ROWS_SHOWN = 5


@dataclass(frozen=True)
class Dbt:
    process: "subprocess.Popen[bytes]"

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    def start(self, arguments: Sequence[str]) -> None:
        assert self.process.stdin
        if self.is_running:
            self.process.stdin.write(json.dumps(list(arguments)).encode() + b"\n")

    def succeeded(self) -> bool:
        return self.process.wait() == 0

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def standing_by(
    workspace: Workspace, *, parse_first: bool = False, output: IO[bytes] | None = None
) -> Iterator[Dbt]:
    """A dbt that is aimed at the workspace's draft and waits for its one command."""
    project = dbt_files.project_folder(workspace)
    # The user's settings for other dbt projects must not steer this one.
    environment = {name: text for name, text in os.environ.items() if not name.startswith("DBT_")}
    environment |= {
        "DBT_PROJECT_DIR": str(project),
        "DBT_PROFILES_DIR": str(project),
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
        "URNE_DATABASE": str(path_of_draft(workspace)),
        "PYTHONUTF8": "1",
        **{f"URNE_DUCKDB_{name.upper()}": text for name, text in machine.duckdb_limits().items()},
    }
    # -P keeps a folder called urne/ or dbt/ in the current directory from shadowing the real one.
    command = [sys.executable, "-P", "-m", dbt_worker.__name__]
    if parse_first:
        command.append("--parse-first")
    with (
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=output, stderr=output, env=environment, bufsize=0
        ) as process,
        closing(Dbt(process)) as dbt,
    ):
        yield dbt


def failed_tests(workspace: Workspace) -> Path:
    return dbt_files.project_folder(workspace) / dbt_worker.FAILED_TESTS


def failing_rows(workspace: Workspace) -> str:
    """The first rows that each failed data test found in the draft."""
    try:
        queries = json.loads(failed_tests(workspace).read_bytes())
    except (FileNotFoundError, ValueError):
        return ""
    sections = []
    for name, query in queries.items():
        with database.connect(path_of_draft(workspace)) as connection:
            rows = connection.sql(query).limit(_ROWS_SHOWN)
            table = render_table(rows.columns, rows.fetchall())
        sections.append(f"First rows that fail {name}:\n{table}\n")
    return "\n".join(sections)
