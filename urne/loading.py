"""Makes the schema `raw` and fills it from the snapshots in `raw/`."""

import pandas as pd

from urne import database, imported, progress
from urne.database import Connection, Relation
from urne.ingest import snapshots
from urne.ingest.importing import replies
from urne.ingest.importing.answers import scales_with
from urne.ingest.parser import Scale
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
    for snapshot in (one for one in in_force if one.source != replies.SOURCE):
        for table, frame in checked_frames(workspace, snapshot.open()).items():
            if not frame.empty:
                name = "unread_replies" if table == "replies" else f"raw.{table}"
                database.append(connection, name, frame.assign(source=snapshot.source))
    _load_files(connection, workspace, in_force)
    scales = _load_scales(connection)
    parsed = imported.with_readings(connection, "unread_replies", scales)
    connection.execute(f"create table raw.replies as {parsed}")
    if count := database.count(connection, "raw.replies"):
        progress.detail(f"{count:,} replies")
    imported.load(connection, workspace, scales)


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
        database.append(connection, "raw.files", pd.DataFrame(rows))


def _load_scales(connection: Connection) -> dict[str, Scale]:
    scales = scales_with(connection.sql("from raw.scale_labels").df().to_dict("records"))
    connection.execute("create table raw.scale_options (scale varchar, value double)")
    options = [(scale.id, value) for scale in scales.values() for value in scale.values]
    database.append(
        connection, "raw.scale_options", pd.DataFrame(options, columns=["scale", "value"])
    )
    return scales
