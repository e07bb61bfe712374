"""Where a package comes from. It travels as the schema `meta`, in every format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from urne.build import database, source_files, table_digests
from urne.build.database import Connection, Relation
from urne.export.screening import Screen
from urne.export.system_prompts import WITHHELD
from urne.export.tables import CATALOGUE, Column, ExportedTable
from urne.shared import OWN_WORK

_UNSTATED = "not stated"
_UNLISTED = {
    source_files.COLLECTED: "Replies that the author of this package collected with urne.",
    source_files.SEEDS: "Settings that the author of this package put in place of urne's own.",
}


def _text(name: str, description: str) -> Column:
    return Column(name, "VARCHAR", description)


ABOUT = ExportedTable(
    ("meta", "about"),
    "Facts about this package. One row per fact.",
    (_text("fact", "What is stated."), _text("value", "The statement.")),
)
SOURCES = ExportedTable(
    ("meta", "sources"),
    "What the warehouse was built from. One row per file.",
    (
        _text("source", "The source that the file belongs to."),
        _text("file", "Its name within that source."),
        _text("origin", "Where it came from."),
        _text("licence", "The terms of reuse, as far as they are known."),
        _text("citation", "Whom to credit."),
        _text("sha256", "The checksum of the file as urne keeps it."),
        Column("bytes", "BIGINT", "Its size."),
    ),
)
DIGESTS = ExportedTable(
    ("meta", "digests"),
    "The warehouse's tables as `urne status` shows them, before any row was left out "
    "or any value withheld. One row per table, exported or not.",
    (
        _text("table_name", "The table, with its schema."),
        Column("n_rows", "BIGINT", "Its rows in the warehouse."),
        _text("digest", "A digest of its contents in the warehouse."),
    ),
)
TABLES = (ABOUT, SOURCES, DIGESTS)


@dataclass(frozen=True)
class Provenance:
    version: str
    built_on: str
    tables: dict[Relation, table_digests.Content]
    sources: list[tuple[Any, ...]]
    """The rows of `SOURCES`."""
    simulated: list[str]
    analyses: list[str]

    @property
    def digest(self) -> str:
        return table_digests.overall(self.tables)

    @property
    def title(self) -> str:
        return "The politics of language models" + " (simulated data)" * bool(self.simulated)

    @property
    def warning(self) -> str | None:
        if not self.simulated:
            return None
        return f"Simulated data: {', '.join(self.simulated)}. These rows describe nothing real."

    @property
    def citation(self) -> str:
        return (
            f"{self.title}. Data package made with urne {self.version}, {self.built_on}. "
            f"Content digest {self.digest}."
        )

    @property
    def citations(self) -> list[str]:
        """Of other people's work."""
        stated = {credit for _, credit, _ in self.credits} - {_UNSTATED, *_UNLISTED.values()}
        return sorted(credit for credit in stated if not credit.startswith(OWN_WORK))

    @property
    def credits(self) -> list[tuple[str, str, str]]:
        return sorted({(name, credit, terms) for name, _, _, terms, credit, *_ in self.sources})


def of_warehouse(connection: Connection, screen: Screen, analyses: list[str]) -> Provenance:
    ((version, built_at),) = connection.sql(
        "select urne_version, built_at_utc from meta.build"
    ).fetchall()
    rows = connection.sql(
        """
        select
            sources.source, coalesce(files.path, sources.path), files.origin, files.licence,
            files.citation, sources.sha256, sources.bytes
        from meta.sources
        left join raw.files on sources.path = files.folder || '/files/' || files.path
        order by all
        """
    ).fetchall()
    sources = [
        (
            source,
            screen.remark(file),
            origin and screen.without_addresses(origin),
            screen.without_addresses(licence or _UNSTATED),
            screen.without_addresses(citation or _UNLISTED.get(source, _UNSTATED)),
            sha256,
            size,
        )
        for source, file, origin, licence, citation, sha256, size in rows
    ]
    return Provenance(
        version,
        f"{built_at:%Y-%m-%d}",
        table_digests.recorded(connection),
        sources,
        database.simulated_instruments(connection),
        analyses,
    )


def store(
    connection: Connection, provenance: Provenance, notes: Sequence[str], screen: Screen
) -> None:
    def digest(relation: Relation, recorded: str) -> str:
        # Guesses at a few persons' answers could be checked against it.
        return WITHHELD if screen.small_groups.bear_on(".".join(relation)) else recorded

    facts = [
        ("warning", provenance.warning),
        ("citation", provenance.citation),
        ("urne_version", provenance.version),
        ("overall_digest", provenance.digest),
        ("analyses", ", ".join(provenance.analyses)),
        *(("note", note) for note in notes),
    ]
    contents: dict[ExportedTable, Sequence[Sequence[Any]]] = {
        ABOUT: [(fact, value) for fact, value in facts if value],
        SOURCES: provenance.sources,
        DIGESTS: [
            (".".join(name), size, digest(name, recorded))
            for name, (size, recorded) in provenance.tables.items()
        ],
    }
    connection.execute(f"create schema if not exists {CATALOGUE}.meta")
    for table, rows in contents.items():
        definition = ", ".join(f"{column.sql} {column.type}" for column in table.columns)
        database.create(connection, table.exported, definition, rows)
        connection.execute(";".join(table.comments(table.exported)))
