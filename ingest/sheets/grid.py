"""Makes a table of numbered rows of cells, whichever format they came from."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from urne.ingest.sheets import limits
from urne.ingest.sheets.table import (
    Header,
    Layout,
    Row,
    Table,
    fold,
    refusal,
    shown,
    tidy,
    too_large,
)
from urne.shared import UrneError

Grid = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True, order=True)
class Candidate:
    """A row that may be the header. The likelier one compares greater."""

    expected_words: int
    filled_cells: int
    number: int = field(compare=False)


def find_header(grid: Grid, expected: Collection[str], given: int | None) -> Candidate | None:
    """The first of the opening rows that is most like the expected header."""
    words = set(map(fold, expected))
    best = None
    for number, cells in takewhile(
        lambda row: row[0] <= (given or limits.HEADER_WITHIN_ROWS), grid
    ):
        names = [fold(cell) for cell in cells[: limits.COLUMNS] if cell]
        candidate = Candidate(len(words.intersection(names)), sum(map(bool, names)), number)
        eligible = number == given if given else candidate.expected_words
        if eligible and (best is None or candidate > best):
            best = candidate
    return best


class NoHeader(UrneError):
    """No row has an expected word. A caller may know others to try."""


def no_header(name: str, expected: Iterable[str]) -> NoHeader:
    error = refusal(
        name,
        f"none of the first {limits.HEADER_WITHIN_ROWS} rows is a header",
        f"Put a row above the data that names the columns, such as {', '.join(expected)}",
    )
    return NoHeader(*error.args)


def assemble(name: str, layout: Layout, grid: Grid) -> Table:
    """`grid` starts at the header."""
    grid = _within_limits(name, layout, grid)
    _, headings = next(grid, (0, []))
    positions = _positions(layout.place(name, layout.header_row), headings)
    header = Header(name, layout, positions)
    first, width = min(positions.values()), max(positions.values()) + 1
    unnamed = [position for position in range(width) if not fold(headings[position])]

    rows = []
    for number, cells in grid:
        if is_blank(cells):
            continue
        for position in (*unnamed, *range(width, len(cells))):
            if position >= len(cells):
                break
            if not cells[position] or not tidy(cells[position]):
                continue
            # pandas and R write their row labels there, and a wide table leaves its corner empty.
            if position == first - 1:
                positions[""] = position
            else:
                raise refusal(
                    layout.place(name, number),
                    f"{shown(cells[position])} is in column {position + 1}, which has no heading",
                    "Name the column or clear it. In a text file, put double quotes around "
                    "a cell that holds the separator",
                )
        rows.append(Row(number, tuple(cells), header))
    in_order = sorted(positions, key=positions.__getitem__)
    return Table(name, layout, {key: tidy(headings[positions[key]]) for key in in_order}, rows)


def is_blank(cells: list[str]) -> bool:
    return not any(map(tidy, filter(None, cells)))


def _positions(place: str, headings: list[str]) -> dict[str, int]:
    positions: dict[str, int] = {}
    for position, column in enumerate(map(fold, headings)):
        if column in positions:
            raise refusal(
                place,
                f"columns {positions[column] + 1} and {position + 1} are both {shown(column)}",
                "Rename or delete one of them",
            )
        if column:
            positions[column] = position
    if not positions:
        raise refusal(place, "the header is empty", "Name the columns")
    return positions


def _within_limits(name: str, layout: Layout, grid: Grid) -> Grid:
    total = 0
    for count, (number, cells) in enumerate(grid):
        total += len(cells)
        if len(cells) > limits.COLUMNS:
            raise too_large(layout.place(name, number), limits.COLUMNS, "columns")
        if sum(map(len, cells)) > limits.ROW_CHARACTERS:
            raise row_too_long(layout.place(name, number))
        if count > limits.ROWS:
            raise too_large(name, limits.ROWS, "rows")
        if total > limits.CELLS:
            raise too_large(name, limits.CELLS, "cells")
        yield number, cells


def row_too_long(place: str) -> UrneError:
    remedy = "Shorten the row, or close a double quote that was left open"
    return too_large(place, limits.ROW_CHARACTERS, "characters in a row", remedy)
