"""The child process in which dbt runs.

It parses the project while the parent is still loading data, then waits for one line on standard
input with the arguments to run. It ends as soon as that input closes, so that a killed build
leaves nothing behind that writes to the draft.
"""

import gc
import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

from urne.shared import processes

FAILED_TESTS = "failed_tests.json"
"""In the project's folder: the name and query of each data test that a build failed."""


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main(*, parse_first: bool) -> int:
    processes.prepare()
    # Nearly all that dbt makes stays in use until its one command ends, so searching frees little.
    gc.disable()
    from dbt.cli.main import dbtRunner
    from dbt.contracts.graph.manifest import Manifest

    runner = dbtRunner()
    if parse_first:
        # A project that does not parse fails again below, with dbt's own message.
        silently = ["--log-level", "none", "--log-level-file", "none", "--no-write-json"]
        manifest = runner.invoke(["parse", *silently]).result
        if isinstance(manifest, Manifest):
            runner = dbtRunner(manifest=manifest)
    line = sys.stdin.readline()
    if not line:
        return 1
    threading.Thread(target=_end_with_parent, daemon=True).start()

    outcome = runner.invoke(json.loads(line))
    if outcome.exception:
        print(outcome.exception, file=sys.stderr)
    elif parse_first and not outcome.success:
        # A build writes no artifacts, which are slow, but its failure is explained from these.
        results: Any = outcome.result
        failed = {one.node.name: one.node.compiled_code for one in results if one.status == "fail"}
        Path(os.environ["DBT_PROJECT_DIR"], FAILED_TESTS).write_text(json.dumps(failed), "utf-8")
    return 0 if outcome.success else 1


if __name__ == "__main__":
    sys.exit(main(parse_first="--parse-first" in sys.argv))
