"""Runs the statistics on a draft. Work that stands apart from them gets a second process."""

import importlib
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from urne.analysis import experiment
from urne.build import machine, table_digests
from urne.build.database import Connection, Relation
from urne.build.table_digests import Content
from urne.shared import workers

if TYPE_CHECKING:
    from urne.analysis.experiment import Work
    from urne.analysis.results.statistic import Results


class Analyst(ExitStack):
    def __init__(self, loaded: Connection) -> None:
        """`loaded` has the schema `raw`, which tells what work there will be."""
        super().__init__()
        self._apart = experiment.work_apart(loaded)
        self._pool: Executor | None = None

    def prepare(self) -> None:
        """Imports the libraries, which take seconds, in each process that will need them."""
        if self._apart and workers.cores() > 1:
            self._pool = self.enter_context(workers.workers(1))
            self._pool.submit(_load_libraries)
        _load_libraries()

    def write_results(self, draft: Path, ours: set[Relation]) -> dict[Relation, Content]:
        """Returns the digests of the marts and the results."""
        from urne.analysis.results import run

        # Two processes can share a database only while neither may write.
        with machine.within_limits(draft, read_only=True) as connection:
            apart = (self._pool.map if self._pool else map)(partial(_do, draft), self._apart)
            # The marts are final, and DuckDB can hash them while Python does the statistics.
            with connection.cursor() as beside, ThreadPoolExecutor(1) as pool:
                marts = pool.submit(table_digests.of_schema, beside, ours, "marts")
                found = [*run.analyse_all(connection), *apart]
        with machine.within_limits(draft) as connection:
            run.store_results(connection, found)
            return marts.result() | table_digests.of_schema(connection, ours, "results")


def _load_libraries() -> None:
    importlib.import_module("urne.analysis.results.run")
    experiment.experiments()


def _do(draft: Path, work: "Work") -> "Results":
    with machine.within_limits(draft, read_only=True) as connection:
        return work(connection)
