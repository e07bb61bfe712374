"""Charts with one labelled row for each subject. Labels and notes keep to their own columns."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from urne.analysis.figures import lettering
from urne.analysis.figures.lettering import LEADING, SIZE, SMALL
from urne.analysis.figures.scales import Range, Scale, extent, x_axis
from urne.analysis.figures.sheet import MARGIN, Point, Sheet
from urne.analysis.figures.symbols import INK, MUTED, Symbol

LABEL_ROOM = 140.0
NOTE_SIZE = 7.0

_LANE = 8.5
_STRIPE = "#efefef"


class Mark(NamedTuple):
    value: float
    symbol: Symbol
    low: float | None = None
    high: float | None = None
    lane: int = 0


class Line(NamedTuple):
    label: str
    marks: Sequence[Mark]
    notes: Sequence[str] = ()
    """One for each lane."""
    group: str = ""


class Band(NamedTuple):
    top: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def _wrapped(label: str) -> list[str]:
    """A label may ask for one break of its own."""
    return [line for part in label.split("\n", 1) for line in lettering.wrap(part, LABEL_ROOM)]


def label_edge(labels: Sequence[str]) -> float:
    """Where the column of labels ends."""
    wrapped = [line for label in labels for line in _wrapped(label)]
    return MARGIN + max(map(lettering.width, wrapped))


def labelled_band(sheet: Sheet, label: str, edge: float, least: float, colour: str = INK) -> Band:
    lines = _wrapped(label)
    band = Band(sheet.y, sheet.y + max(least, len(lines) * SIZE * LEADING + 3))
    sheet.text(edge, band.middle, lines, "right", colour=colour)
    sheet.y = band.bottom
    return band


def heading(sheet: Sheet, text: str) -> None:
    sheet.y += 5
    sheet.paragraph(text, NOTE_SIZE, MUTED)


def dot_chart(
    sheet: Sheet,
    lines: Sequence[Line],
    title: str,
    *,
    limits: Range | None = None,
    reference: float | None = None,
    note_title: str = "",
    spacing: float = 0,
) -> tuple[Scale, list[Band]]:
    marks = [mark for line in lines for mark in line.marks]
    notes = [note for line in lines for note in line.notes]
    edge = label_edge([line.label for line in lines])
    note_room = max((lettering.width(note, NOTE_SIZE) for note in notes), default=0)
    ends = [end for mark in marks for end in (mark.value, mark.low, mark.high)]
    x = Scale(*(limits or extent([*ends, reference])), edge + 9, sheet.right - note_room - 9)
    if note_title:
        sheet.text(sheet.right, sheet.y + 4, note_title, "right", SMALL, MUTED)
        sheet.y += 11

    bands: list[Band] = []
    blocks: list[Band] = []
    points: dict[Symbol, list[Point]] = defaultdict(list)
    whiskers: dict[str, list[list[Point]]] = defaultdict(list)
    for index, line in enumerate(lines):
        if not index or line.group != lines[index - 1].group:
            if line.group:
                heading(sheet, line.group)
            blocks.append(Band(sheet.y, sheet.y))
        lanes = max([len(line.notes), *(mark.lane + 1 for mark in line.marks)])
        band = labelled_band(sheet, line.label, edge, max(spacing, lanes * _LANE + 5))
        bands.append(band)
        blocks[-1] = Band(blocks[-1].top, band.bottom)
        first = band.middle - (lanes - 1) * _LANE / 2
        for mark in line.marks:
            y = first + mark.lane * _LANE
            points[mark.symbol].append((x(mark.value), y))
            if mark.low is not None and mark.high is not None:
                whiskers[mark.symbol.colour].append([(x(mark.low), y), (x(mark.high), y)])
        for lane, note in enumerate(line.notes):
            sheet.text(sheet.right, first + lane * _LANE, note, "right", NOTE_SIZE)

    sheet.boxes(((x.start, top, x.end, bottom) for top, bottom in bands[1::2]), _STRIPE)
    sheet.y = x_axis(sheet, x, blocks, title)
    if reference is not None:
        sheet.lines(([(x(reference), y) for y in block] for block in blocks), MUTED, dashed=True)
    for colour, paths in whiskers.items():
        sheet.lines(paths, colour, 0.9)
    for symbol, places in points.items():
        sheet.points(places, symbol)
    return x, bands
