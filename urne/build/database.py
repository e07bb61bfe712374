"""Opens a warehouse, and says in plain words why when it cannot be opened."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from urne.shared import UrneError, decoded, literal
from urne.workspace import Workspace

if TYPE_CHECKING:
    import pandas as pd

Connection = duckdb.DuckDBPyConnection
Relation = tuple[str, str]


def connect(path: Path, *, read_only: bool = False) -> Connection:
    config: dict[str, str | bool | int | float | list[str]] = {
        "autoinstall_known_extensions": False,
        # Without this, DuckDB 1.x clients cannot open the file.
        "storage_compatibility_version": "v1.0.0",
    }
    try:
        connection = duckdb.connect(decoded(path), read_only=read_only, config=config)
    except duckdb.Error as error:
        raise _unopened(path, error) from error
    connection.execute("set enable_progress_bar = false")
    return connection


def _unopened(path: Path, error: duckdb.Error) -> UrneError:
    if any(sign in str(error) for sign in ("set lock", "used by another process")):
        return locked(path, str(error))
    return UrneError(
        f"cannot open {path}: {error}\nIf the file is damaged, move it away and run "
        "`urne build`, which remakes everything but your own tables from raw/."
    )


def locked(path: Path, detail: str) -> UrneError:
    return UrneError(
        f"{path} is locked by another program.\n{detail}\n"
        "Nothing was changed. Close that program, or open the file there as read-only."
    )


def open_for_reading(workspace: Workspace) -> Connection:
    return connect(_existing(workspace), read_only=True)


def attach_for_reading(workspace: Workspace, name: str) -> Connection:
    """For a user's own program, which may have the file open with other settings."""
    path = _existing(workspace)
    connection = connect(Path(":memory:"))
    try:
        return connection.execute(
            f"attach {literal(decoded(path))} as {name} (read_only); use {name}"
        )
    except duckdb.Error as error:
        connection.close()
        raise _unopened(path, error) from error


def _existing(workspace: Workspace) -> Path:
    if not workspace.warehouse.exists():
        demo = Workspace(workspace.root / "demo")
        remedy = (
            f"The demo has one: add --dir {demo.root}"
            if demo.warehouse.exists()
            else "Run `urne reproduce` or `urne build` there, or choose another folder with --dir."
        )
        raise UrneError(f"there is no warehouse in {workspace.root}.\n{remedy}")
    return workspace.warehouse


def relations(connection: Connection) -> dict[Relation, str]:
    """Every table and view, with the word that drops it."""
    rows = connection.sql(
        """
        select table_schema, table_name, if(table_type = 'VIEW', 'view', 'table')
        from information_schema.tables
        where table_catalog = current_database()
        """
    ).fetchall()
    return {(schema, name): kind for schema, name, kind in rows}


def simulated_instruments(connection: Connection) -> list[str]:
    query = "select distinct instrument from raw.instruments where simulated order by 1"
    return [name for (name,) in connection.sql(query).fetchall()]


def count(connection: Connection, table: str) -> int:
    return int(connection.execute(f"select count(*) from {table}").fetchall()[0][0])


def create(
    connection: Connection, table: str, definition: str, rows: Sequence[Sequence[Any]]
) -> None:
    connection.execute(f"create table {table} ({definition})")
    insert(connection, table, rows)


def insert(connection: Connection, table: str, rows: Sequence[Sequence[Any]]) -> None:
    if columns := [list(column) for column in zip(*rows, strict=True)]:
        values = ", ".join(["unnest(?)"] * len(columns))
        connection.execute(f"insert into {table} select {values}", columns)


def append(connection: Connection, table: str, frame: "pd.DataFrame") -> None:
    connection.register("incoming", frame)
    connection.execute(f"insert into {table} by name from incoming")
    connection.unregister("incoming")


def quoted(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)
