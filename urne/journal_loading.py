"""Adds the journals' replies, setups and models to the schema `raw`."""

from typing import Any

import pandas as pd

from urne import journal_cache, progress
from urne.database import Connection, literal
from urne.ingest.collection import runs
from urne.ingest.collection.journal import REPLIES
from urne.ingest.collection.reading import SOURCE
from urne.journal_cache import Part
from urne.workspace import Workspace


def load(connection: Connection, workspace: Workspace) -> None:
    notes = runs.read(workspace.raw)
    parts = journal_cache.refreshed(workspace)
    if not parts:
        return
    setups: dict[str, dict[str, Any]] = {}
    models: dict[str, dict[str, Any]] = {}
    renamed: dict[str, str] = {}
    lines_before: list[int] = []
    n_lines = 0
    for part in parts:
        summary = part.summary()
        lines_before.append(n_lines if part.stretch.start else 0)
        n_lines = lines_before[-1] + summary.n_lines
        for each in summary.respondents:
            place = f"{_before_line(part)}{lines_before[-1] + each.line}"
            setup = {"setup": each.setup, "endpoint": each.endpoint, "settings": each.settings}
            setups.setdefault(each.setup, setup | {"place": place})
            name = notes.names.get(each.setup, each.model)
            if name != each.model:
                renamed[each.setup] = name
            facts = {"model": name, "name": name, "place": place, **notes.facts.get(name, {})}
            facts["provider"] = facts.pop("developer", None)
            models.setdefault(name, facts)

    if count := _insert_replies(connection, parts, lines_before, renamed):
        for table, rows in (("setups", setups), ("models", models)):
            frame = pd.DataFrame(list(rows.values()), dtype=object).astype("string")
            connection.register("incoming", frame.assign(source=SOURCE))
            connection.execute(f"insert into raw.{table} by name from incoming")
            connection.unregister("incoming")
        progress.detail(f"{count:,} collected replies")


def _before_line(part: Part) -> str:
    return f"{REPLIES}/{part.stretch.path.name}, line "


def _insert_replies(
    connection: Connection, parts: list[Part], lines_before: list[int], renamed: dict[str, str]
) -> int:
    """Of the replies with one id, the first counts."""
    files = ", ".join(journal_cache.as_source(part.rows) for part in parts)
    journalled = f"""(
        select
            *,
            file_index::integer + 1 as part,
            $journals[part] || ($lines_before[part] + line) as place
        from read_parquet([{files}], hive_partitioning = false)
    )"""
    places = {"journals": [_before_line(part) for part in parts], "lines_before": lines_before}
    ((inserted,),) = connection.execute(
        f"""
        insert into raw.replies by name
        select
            * exclude (line, request_id, part) replace (
                coalesce(($names::varchar[])[list_position($setups::varchar[], setup)], model)
                as model
            ),
            {literal(SOURCE)} as source
        from {journalled}
        """,
        {"setups": list(renamed), "names": list(renamed.values()), **places},
    ).fetchall()
    # A join in the insert would shuffle the rows, which compress best in their own order.
    connection.execute(
        f"""
        create temp table repeated as
        select request_id from read_parquet([{files}]) group by all having count(*) > 1
        """
    )
    ((deleted,),) = connection.execute(
        f"""
        delete from raw.replies
        where source = {literal(SOURCE)} and place in (
            select place from {journalled} semi join repeated using (request_id)
            qualify row_number() over (partition by request_id order by part, line) > 1
        )
        """,
        places,
    ).fetchall()
    connection.execute("drop table repeated")
    return int(inserted - deleted)
