"""The child process in which dbt runs.

It parses the project while the parent is still loading data, then waits for one line on standard
input with the arguments to run. It ends as soon as that input closes, so that a killed build
leaves nothing behind that writes to the draft.
"""

import json
import os
import sys
import threading

from urne.shared import processes


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _skip_schema_checks() -> None:
    """dbt spends an eighth of a small build on holding each file against a JSON schema."""
    from dbt_common.dataclass_schema import dbtClassMixin

    dbtClassMixin.validate = classmethod(lambda cls, data: None)  # type: ignore[assignment]


def main(*, parse_first: bool, is_trusted: bool) -> int:
    processes.prepare()
    from dbt.artifacts.schemas.run import RunExecutionResult
    from dbt.cli.main import dbtRunner
    from dbt.contracts.graph.manifest import Manifest

    if is_trusted:
        _skip_schema_checks()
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
    if parse_first and not outcome.success and isinstance(outcome.result, RunExecutionResult):
        # A build writes no artifacts, but its failure is explained from this one.
        outcome.result.write(f"{os.environ['DBT_PROJECT_DIR']}/target/run_results.json")
    return 0 if outcome.success else 1


if __name__ == "__main__":
    sys.exit(main(parse_first="--parse-first" in sys.argv, is_trusted="--trusted" in sys.argv))
