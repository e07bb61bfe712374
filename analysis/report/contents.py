"""Reads everything that the report says from a warehouse, apart from the figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from urne.analysis import words
from urne.analysis.figures.reading import scopes
from urne.analysis.findings import findings
from urne.analysis.report import instruments, languages, quality, replies, steering, voters
from urne.analysis.report.background import Background, background
from urne.analysis.report.edition import DEFAULT, Edition, Limits
from urne.analysis.report.parts import Section
from urne.analysis.report.profiles import profiles
from urne.shared import UrneError


@dataclass(frozen=True)
class Telling:
    """The report under one analysis."""

    edition: Edition
    questions: list[Section]
    quality: Section


@dataclass(frozen=True)
class Contents:
    tellings: list[Telling]
    """The default analysis comes first."""
    background: Background
    data: dict[str, Any]
    """What the page's scripts read."""
    has_every_reply: bool
    limits: Limits


def read(connection: DuckDBPyConnection, limits: Limits, wanted: Sequence[str] = ()) -> Contents:
    """`wanted` are models that get a profile however many others there are."""
    found = findings(connection)
    editions = [
        Edition(connection, analysis, own, found, limits, wanted)
        for analysis, own in scopes(connection).items()
    ]
    if not editions:
        raise UrneError(
            "no analysis applies to this workspace's data.\n"
            "Give seeds/analyses.csv a row whose only_source is empty."
        )
    editions.sort(key=lambda edition: (edition.analysis != DEFAULT, edition.analysis))
    kept = replies.gather(connection, editions, limits)
    codes = sorted({cell["language"] for cells in kept.cells.values() for cell in cells})
    return Contents(
        [
            Telling(
                edition,
                [topic.section(edition) for topic in (instruments, languages, voters, steering)],
                quality.section(edition),
            )
            for edition in editions
        ],
        background(editions[0]),
        {
            "analyses": [profiles(edition, kept) for edition in editions],
            "texts": kept.texts,
            "items": kept.items,
            "languages": [(code, words.language(code)) for code in codes],
            "statuses": list(words.STATUSES.items()),
        },
        kept.is_complete,
        limits,
    )
