"""A table of shaded cells, each with its value."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib import colormaps
from matplotlib.colors import to_hex

from urne.analysis.figures import lettering
from urne.analysis.figures.lettering import LEADING, SIZE
from urne.analysis.figures.rows import heading, label_edge, labelled_band
from urne.analysis.figures.scales import Range, Scale
from urne.analysis.figures.sheet import MARGIN, Box, Sheet
from urne.analysis.figures.symbols import INK, MUTED, Symbol

_NARROWEST, _WIDEST = 21.0, 64.0
_DETAIL_SIZE, _DETAIL_ROOM = 5.8, 30.0
_HEADER_ROOM = 110.0
# The part of the colour map that stands out from paper and on which black text is clear.
_LIGHTEST, _DARKEST = 0.06, 0.62


class Cell(NamedTuple):
    value: float
    text: str
    detail: str = ""
    """Printed below the value where the columns are wide enough."""
    framed: bool = False


class GridRow(NamedTuple):
    label: str
    cells: Mapping[str, Cell]
    group: str = ""


def grid(
    sheet: Sheet, columns: Mapping[str, Symbol | None], rows: Sequence[GridRow], shades: Range
) -> bool:
    """Widens the sheet for many columns. Returns whether the details were printed."""
    edge = label_edge([row.label for row in rows])
    left = edge + 5
    step = min(max((sheet.right - left) / len(columns), _NARROWEST), _WIDEST)
    sheet.width = max(sheet.width, left + step * len(columns) + MARGIN)
    middles = {name: left + step * (index + 0.5) for index, name in enumerate(columns)}
    detailed = step >= _DETAIL_ROOM and any(c.detail for row in rows for c in row.cells.values())
    _header(sheet, columns, middles, step)

    boxes: list[Box] = []
    frames: list[Box] = []
    fills, group = [], ""
    for row in rows:
        if row.group != group:
            heading(sheet, group := row.group)
        tall = detailed and any(cell.detail for cell in row.cells.values())
        band = labelled_band(sheet, row.label, edge, 20 if tall else 14)
        for name, x in middles.items():
            if (cell := row.cells.get(name)) is None:
                sheet.text(x, band.middle, "n/a", "center", _DETAIL_SIZE, MUTED)
                continue
            depth = Scale(*shades, _LIGHTEST, _DARKEST)(cell.value)
            box = (x - step / 2 + 0.7, band.top + 0.7, x + step / 2 - 0.7, band.bottom - 0.7)
            boxes.append(box)
            frames += [box] * cell.framed
            fills.append(to_hex(colormaps["Blues"](depth)))
            below = detailed and cell.detail
            sheet.text(x, band.middle - (3.6 if below else 0), cell.text, "center")
            if below:
                sheet.text(x, band.middle + 5, cell.detail, "center", _DETAIL_SIZE)
    sheet.boxes(boxes, fills)
    sheet.boxes(frames, "none", INK)
    sheet.y += 6
    return detailed


def _header(
    sheet: Sheet, columns: Mapping[str, Symbol | None], middles: dict[str, float], step: float
) -> None:
    words = [word for name in columns for word in name.split()]
    upright = max(map(lettering.width, words), default=0) > step - 3
    size = 7.0 if upright else SIZE
    room, most = (_HEADER_ROOM, 2) if upright else (step - 3, lettering.MAX_LINES)
    names = {name: lettering.wrap(name, room, size, most) for name in columns}
    if upright:
        sheet.y += max(lettering.width(line, size) for lines in names.values() for line in lines)
    else:
        sheet.y += max(map(len, names.values())) * size * LEADING
    for name, lines in names.items():
        if upright:
            sheet.text(middles[name], sheet.y, lines, size=size, upright=True)
        else:
            sheet.text(middles[name], sheet.y - len(lines) * size * LEADING / 2, lines, "center")
        if symbol := columns[name]:
            sheet.points([(middles[name], sheet.y + 6)], symbol)
    sheet.y += 13 if any(columns.values()) else 3
