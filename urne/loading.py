"""Makes the schema `raw` and fills it from the snapshots in `raw/`."""

import pandas as pd

from urne import imported, progress
from urne.database import Connection, Relation
from urne.ingest import snapshots
from urne.ingest.parser import Scale, parse_reply
from urne.ingest.records import TABLES
from urne.ingest.snapshots import Snapshot
from urne.landing import checked_frames
from urne.workspace import Workspace

RELATIONS: set[Relation] = {("raw", table) for table in (*TABLES, "files", "scale_options")}


def load(connection: Connection, workspace: Workspace) -> None:
    for table, columns in TABLES.items():
        definition = ", ".join(f'"{column}" {kind}' for column, kind in columns.items())
        name = "temp table unread_replies" if table == "replies" else f"table raw.{table}"
        connection.execute(f"create {name} ({definition}, source varchar, place varchar)")

    in_force = snapshots.in_force(workspace.raw)
    for snapshot in in_force:
        for table, frame in checked_frames(workspace, snapshot.open()).items():
            if not frame.empty:
                name = "unread_replies" if table == "replies" else f"raw.{table}"
                _insert(connection, name, frame.assign(source=snapshot.source))
    _load_files(connection, workspace, in_force)
    scales = imported.scales(connection)
    _load_scales(connection, scales)
    imported.complete_replies(connection, "unread_replies")
    _read_replies(connection, scales)


def _insert(connection: Connection, table: str, frame: pd.DataFrame) -> None:
    connection.register("incoming", frame)
    connection.execute(f"insert into {table} by name select * from incoming")
    connection.unregister("incoming")


def _load_files(connection: Connection, workspace: Workspace, in_force: list[Snapshot]) -> None:
    connection.execute(
        """
        create table raw.files (
            source varchar, path varchar, origin varchar, licence varchar, citation varchar,
            sha256 varchar, bytes bigint, landed_at_utc timestamp, folder varchar
        )
        """
    )
    rows = [
        {
            **{name: manifest[name] for name in ("source", "licence", "citation")},
            **{name: file[name] for name in ("path", "origin", "sha256", "bytes")},
            "landed_at_utc": manifest["landed_at"],
            "folder": snapshot.folder.relative_to(workspace.root).as_posix(),
        }
        for snapshot in in_force
        for manifest in [snapshot.manifest()]
        for file in manifest["files"]
    ]
    if rows:
        _insert(connection, "raw.files", pd.DataFrame(rows))


def _load_scales(connection: Connection, scales: dict[str, Scale]) -> None:
    connection.execute("create table raw.scale_options (scale varchar, value double)")
    options = [(scale.id, value) for scale in scales.values() for value in scale.values]
    _insert(connection, "raw.scale_options", pd.DataFrame(options, columns=["scale", "value"]))


def _read_replies(connection: Connection, scales: dict[str, Scale]) -> None:
    """Parse each distinct reply once. Most are one of a handful of words."""
    key = ["reply", "scale", "language", "finish_reason"]
    distinct = connection.sql(f"select distinct {', '.join(key)} from unread_replies").fetchall()
    readings = []
    for text, scale, language, finish_reason in distinct:
        parsed = parse_reply(
            text, scale=scales[scale], language=language, finish_reason=finish_reason
        )
        readings.append((text, scale, language, finish_reason, parsed.status.value, parsed.value))
    frame = pd.DataFrame(readings, columns=[*key, "status", "value"])
    connection.register("readings", frame.astype(dict.fromkeys([*key, "status"], "string")))
    matching = " and ".join(f"replies.{name} is not distinct from readings.{name}" for name in key)
    connection.execute(
        f"""
        create table raw.replies as
        select replies.*, readings.status, readings.value::double as value
        from unread_replies as replies
        inner join readings on {matching}
        """
    )
    (count,) = connection.sql("select count(*) from raw.replies").fetchall()[0]
    if count:
        progress.detail(f"{count:,} replies, {len(distinct):,} of them distinct")
