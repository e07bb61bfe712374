"""The command line as `warm.py` starts it: `warm_command.py FOLDER PRELUDE ARGUMENTS…`."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

from urne.build import dbt_files, dbt_process, dbt_worker, draft
from urne.cli import main

Fork = runpy.run_path(str(Path(__file__).with_name("forking.py")))["Fork"]


def fork_dbt(command, *, stdout, stderr, env, **_):
    arguments = command[command.index(dbt_worker.__name__) + 1 :]
    imports = ["dbt.cli.main", "dbt.task.build", "dbt.adapters.duckdb"]
    streams = {"stdout": stdout, "stderr": stderr}
    return Fork(
        folder / "dbt", dbt_worker.__file__, *arguments, imports=imports, env=env, **streams
    )


# The processes that urne spawns import this file too.
if __name__ == "__main__":
    folder = Path(sys.argv.pop(1))
    dbt_process.subprocess = SimpleNamespace(Popen=fork_dbt, PIPE=None)
    dbt_files.project_folder = lambda workspace: folder / "project"
    draft.path_of_draft = lambda workspace: folder / "draft" / workspace.warehouse.name
    dbt_process.path_of_draft = draft.path_of_draft
    exec(sys.argv.pop(1), {})
    main()
