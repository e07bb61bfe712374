"""The folder that holds one warehouse and everything that it is made from."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from urne.shared import UrneError


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def raw(self) -> Path:
        return self.root / "raw"

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def own_models(self) -> Path:
        return self.root / "models"

    @property
    def own_seeds(self) -> Path:
        return self.root / "seeds"

    @property
    def scratch(self) -> Path:
        """Caches and work in progress. Deleting it loses nothing."""
        return self.root / ".urne"

    @property
    def draft(self) -> Path:
        # DuckDB names a catalogue after its file, and dbt writes that name into views.
        return self.scratch / "draft" / self.warehouse.name

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """Keep other builds and ingests out. The lock ends with the process, however that ends."""
        from filelock import FileLock, Timeout

        self.scratch.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.scratch / "build.lock", timeout=0, is_singleton=True)
        try:
            lock.acquire()
        except Timeout as error:
            raise UrneError(
                f"another build or ingest is running in {self.root}.\n"
                "Nothing was changed. Wait for it to finish, then run this again."
            ) from error
        try:
            yield
        finally:
            lock.release()
