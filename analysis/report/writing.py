"""Writes the page and its figures into a folder."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb

from urne.analysis.figures.definition import Absent, Drawn
from urne.analysis.figures.painters import Painters
from urne.analysis.figures.render import render_all
from urne.analysis.report import contents
from urne.analysis.report.context import Limits, Withheld
from urne.analysis.report.page import page

PAGE = "index.html"
FIGURES = "figures"
MOST_BYTES = 15_000_000


def write(
    warehouse: Path,
    folder: Path,
    wanted: Sequence[str],
    withheld: Withheld,
    painters: Painters | None,
) -> None:
    with ThreadPoolExecutor(1) as pool:
        # DuckDB's queries leave the interpreter free for matplotlib.
        reading = pool.submit(read, warehouse, Limits(), wanted, withheld)
        figures = render_all(warehouse, folder / FIGURES, painters)
    (folder / PAGE).write_bytes(fitted(warehouse, reading.result(), figures, folder, wanted))


def read(
    warehouse: Path, limits: Limits, wanted: Sequence[str] = (), withheld: Withheld | None = None
) -> contents.Contents:
    # Opened as the figures open it: DuckDB allows a process one configuration for each file.
    with duckdb.connect(warehouse, read_only=True) as connection:
        connection.execute("set enable_progress_bar = false")
        return contents.read(connection, limits, wanted, withheld or Withheld())


def fitted(
    warehouse: Path,
    found: contents.Contents,
    figures: Sequence[Drawn | Absent],
    folder: Path,
    wanted: Sequence[str] = (),
) -> bytes:
    """The limits nearly always suffice. Where they do not, they are halved until the page fits."""
    while len(html := page(found, figures, folder)) >= MOST_BYTES and found.limits.models > 1:
        found = read(warehouse, found.limits.halved(), wanted, found.reports[0].context.withheld)
    return html
