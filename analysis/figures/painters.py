"""The processes that draw figures, which can get ready before there is anything to draw."""

from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from urne.analysis.figures import saving
from urne.analysis.figures.definition import Description, Drawing, Drawn
from urne.analysis.results.rows import AnyRow
from urne.shared.workers import workers

_PROCESSES = 2
"""Each loads matplotlib, which takes as long as drawing several figures."""


class Painters(ExitStack):
    """A process starts with its first task, and all end as this context does."""

    def __init__(self) -> None:
        super().__init__()
        self._scratch = Path(self.enter_context(TemporaryDirectory(prefix="urne-")))
        self._pool = self.enter_context(workers(_PROCESSES))

    def prepare(self) -> None:
        for _ in range(_PROCESSES):
            self._pool.submit(saving.prepare, self._scratch)

    def save(self, drawings: Mapping[Drawn, Drawing[AnyRow]]) -> Future[dict[Drawn, Description]]:
        return self._pool.submit(saving.save_all, drawings, self._scratch)
