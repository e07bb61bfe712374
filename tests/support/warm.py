"""Runs urne's commands without paying each time for its imports and for dbt's first parse.

Commands and their dbt are forks, and all their builds use one dbt folder, in which dbt parses only
the files that differ from the last build's.
"""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from support.forking import Fork, start_server

_COMMAND = str(Path(__file__).with_name("warm_command.py"))
_BUILDING = ["urne.build.loading", "urne.analysis.results.run", "urne.expectations.validation"]
_IMPORTS = {
    "build": _BUILDING,
    "demo": _BUILDING,
    "reproduce": _BUILDING,
    "ingest": ["urne.build.landing", "urne.expectations.validation"],
    "collect": ["urne.ingest.collect.run", "urne.ingest.replies.summary"],
    "--build": _BUILDING,
    "export": ["urne.export.package"],
    "lineage": ["urne.query.lineage"],
}

# The one dbt folder serves one command at a time.
_IN_USE = threading.Lock()


def is_available():
    return sys.platform == "linux" and not _IN_USE.locked()


def run(arguments, env, cwd=None, input="", prelude=""):
    arguments = list(map(str, arguments))
    imports = ["urne.cli", *(name for word in arguments for name in _IMPORTS.get(word, []))]
    with (
        _IN_USE,
        tempfile.TemporaryFile("w+", encoding="utf-8") as stdout,
        tempfile.TemporaryFile("w+", encoding="utf-8") as stderr,
    ):
        folder = _servers()
        streams = {"stdout": stdout, "stderr": stderr}
        program = [_COMMAND, folder, prelude, *arguments]
        with Fork(folder / "urne", *program, imports=imports, env=env, cwd=cwd, **streams) as fork:
            with suppress(BrokenPipeError), fork.stdin:
                fork.stdin.write(input.encode())
            fork.wait()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, fork.returncode, stdout.read(), stderr.read())


@cache
def _servers():
    folder = Path(tempfile.mkdtemp(prefix="urne-tests-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name in ("urne", "dbt"):
        server = start_server(folder / name, os.environ | {"OPENBLAS_NUM_THREADS": "1"})
        atexit.register(server.communicate)
    return folder
