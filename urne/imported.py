"""Joins imported replies to their instrument as it now stands, before they are parsed."""

from urne.database import Connection
from urne.ingest.importing import replies
from urne.ingest.importing.answers import scales_with
from urne.ingest.parser import Scale
from urne.shared import UrneError


def scales(connection: Connection) -> dict[str, Scale]:
    columns = ("scale", "position", "label", "value")
    rows = connection.sql(f"select {', '.join(columns)} from raw.scale_labels").fetchall()
    return scales_with(dict(zip(columns, row, strict=True)) for row in rows)


def complete_replies(connection: Connection, table: str) -> None:
    """Fill in the language, condition and scale that a file of replies left open."""
    connection.execute(
        f"""
        update {table} as replies set
            language = coalesce(nullif(replies.language, $open), known.primary_language),
            condition = coalesce(nullif(replies.condition, $open), known.primary_condition),
            scale = coalesce(replies.scale, known.scale)
        from (
            select instrument, min(primary_language) as primary_language,
                min(primary_condition) as primary_condition, min(scale) as scale
            from raw.instruments inner join raw.items using (source, instrument)
            group by instrument
        ) as known
        where replies.source = $source and replies.instrument = known.instrument
        """,
        {"open": replies.AS_INSTRUMENT, "source": replies.SOURCE},
    )
    orphans = connection.execute(
        f"select instrument from {table} where source = ? and scale is null limit 1",
        [replies.SOURCE],
    ).fetchall()
    if orphans:
        raise UrneError(
            f"raw/ holds replies to {orphans[0][0]}, but not that instrument.\n"
            "The warehouse is unchanged. Ingest the instrument again."
        )
