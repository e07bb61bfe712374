"""What drawing hands back. Importing this does not load matplotlib."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Drawn:
    """A figure on disk. Its `id` is unique within an analysis and instrument."""

    id: str
    section: str
    title: str
    caption: str
    alt: str
    analysis: str
    instrument: str
    sql: str
    """The query that returns the data drawn."""
    png: Path
    pdf: Path


@dataclass(frozen=True)
class Absent:
    """A figure that the data cannot support."""

    id: str
    section: str
    title: str
    analysis: str
    instrument: str | None
    """None where the analysis has no instrument of the kind needed."""
    needs: str
    """What to collect, as a sentence."""
