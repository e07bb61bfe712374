"""How much of the machine DuckDB takes in a build."""

import os
from pathlib import Path

from urne.build import database
from urne.shared import UrneError
from urne.shared.workers import cores

MEMORY_VARIABLE = "URNE_BUILD_GB"

_LEAST_GB = 2


def duckdb_limits() -> dict[str, str]:
    """Past its memory, DuckDB spills into a folder beside the draft."""
    given = os.environ.get(MEMORY_VARIABLE) or str(max(_LEAST_GB, cores() // 2))
    if not (given.isdecimal() and int(given)):
        raise UrneError(f"{MEMORY_VARIABLE} is {given!r}. Give a whole number of GB, such as 8.")
    return {"threads": str(cores()), "memory_limit": f"{int(given)}GB"}


def within_limits(draft: Path, *, read_only: bool = False) -> database.Connection:
    limits = duckdb_limits()
    connection = database.connect(draft, read_only=read_only)
    for name, value in limits.items():
        connection.execute(f"set {name} = ?", [value])
    return connection
