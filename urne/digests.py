"""Checksums of sources and digests of tables, by which two people can compare warehouses."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from urne import database, dbt_files, fingerprint
from urne.database import Connection, Relation
from urne.ingest import snapshots
from urne.shared import UrneError
from urne.workspace import Workspace

RELATIONS: set[Relation] = {("meta", "digests"), ("meta", "sources")}
SCHEMAS = ("marts", "results")
COLLECTED, SEEDS = "collection", "seeds"

_LENGTH = 16


class SourceFile(NamedTuple):
    source: str
    path: str
    """From the workspace's root."""
    sha256: str
    bytes: int


class Content(NamedTuple):
    n_rows: int
    digest: str


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def remembered_sources(workspace: Workspace) -> list[SourceFile]:
    """As `of_sources`, but a file that is untouched since the last build is not read again."""
    memory = workspace.scratch / "checksums.json"
    try:
        known = msgspec.json.decode(memory.read_bytes(), type=dict[str, str])
    except (FileNotFoundError, ValueError, msgspec.DecodeError):
        known = {}
    current = {}

    def checksum(path: Path) -> str:
        key = ascii([str(path), *fingerprint.state_of(path)])
        current[key] = known.get(key) or sha256_of(path)
        return current[key]

    sources = of_sources(workspace, checksum)
    memory.write_bytes(msgspec.json.encode(current))
    return sources


def of_sources(
    workspace: Workspace, checksum: Callable[[Path], str] = sha256_of
) -> list[SourceFile]:
    """Every file that a build would read now."""
    found = [
        (snapshot.source, snapshot.folder / "files" / file.get("path", ""))
        for snapshot in snapshots.in_force(workspace.raw)
        for file in snapshot.manifest().get("files", [])
    ]
    for pattern in ("replies/[!.]*.jsonl", "runs/[!.]*.json"):
        found += [(COLLECTED, path) for path in workspace.raw.glob(pattern)]
    found += [(SEEDS, path) for path in dbt_files.own_seeds(workspace)]
    return sorted(
        SourceFile(
            source,
            path.relative_to(workspace.root).as_posix(),
            checksum(path),
            path.stat().st_size,
        )
        for source, path in found
        if path.is_file()
    )


def of_table(connection: Connection, relation: Relation) -> Content:
    """Rows are hashed one by one and the hashes added up, so their order does not matter."""
    table = database.quoted(*relation)
    columns = [(name, kind) for name, kind, *_ in connection.sql(f"describe {table}").fetchall()]
    row = ", ".join(_as_text(database.quoted(name), kind) for name, kind in columns)
    ((count, total),) = connection.sql(
        f"select count(*), sum(('0x' || left(sha256(concat({row})), 16))::ubigint) from {table}"
    ).fetchall()
    return Content(count, combined([repr(([name for name, _ in columns], count, total))]))


def _as_text(column: str, kind: str) -> str:
    """Arguments of `concat`, which skips NULL. No two different rows give the same text."""
    if kind in ("DOUBLE", "FLOAT"):
        return f"{_rounded(column)}, ','"
    if kind in ("INTEGER", "BIGINT", "BOOLEAN", "DATE", "TIMESTAMP"):
        return f"{column}, ','"
    return f"strlen({column}::varchar), ':', {column}"


def _rounded(column: str) -> str:
    # A mean of votes often ends in a 5, where its last bit would decide which way it rounds.
    # No such number lies on a boundary once it is multiplied by an irrational one.
    number = f"({column} * (pi() / 3))"
    return f"""
        case
            when abs({number}) < 1e-10 then '0'
            when abs({number}) < 1e-3 then printf('%.2e', {number})
            when abs({number}) < 1e6 then round({number} * 1e6)::bigint::varchar
            when isnan({number}) then 'nan'
            else printf('%.9e', {number})
        end
    """


def combined(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(sorted(parts)).encode()).hexdigest()[:_LENGTH]


def overall(tables: dict[Relation, Content]) -> str:
    return combined(f"{'.'.join(name)} {content.digest}" for name, content in tables.items())


def record(connection: Connection, made: set[Relation], sources: list[SourceFile]) -> None:
    tables = [(*name, *of_table(connection, name)) for name in sorted(made) if name[0] in SCHEMAS]
    database.create(
        connection,
        "meta.digests",
        "schema_name varchar, table_name varchar, n_rows bigint, digest varchar",
        tables,
    )
    database.create(
        connection,
        "meta.sources",
        "source varchar, path varchar, sha256 varchar, bytes bigint",
        sources,
    )


def recorded_tables(connection: Connection) -> dict[Relation, Content]:
    if not database.relations(connection).keys() >= RELATIONS:
        raise UrneError("this warehouse records no digests.\nRun `urne build --force` first.")
    rows = connection.sql("from meta.digests order by all").fetchall()
    return {(schema, name): Content(count, digest) for schema, name, count, digest in rows}


def recorded_sources(connection: Connection) -> list[SourceFile]:
    return sorted(SourceFile(*row) for row in connection.sql("from meta.sources").fetchall())


def recomputed(connection: Connection, tables: Iterable[Relation]) -> dict[Relation, Content]:
    """The tables as they are now. One that was dropped is missing."""
    existing = database.relations(connection)
    return {name: of_table(connection, name) for name in tables if name in existing}


def changed_sources(connection: Connection, workspace: Workspace) -> list[str]:
    """Files added, changed or removed since the build. Copying a workspace changes none."""
    differing = set(recorded_sources(connection)) ^ set(of_sources(workspace))
    return sorted({file.path for file in differing})
