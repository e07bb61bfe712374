"""From data to points on the sheet, and the frames that show how."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from matplotlib.ticker import MaxNLocator

from urne.analysis.figures import lettering
from urne.analysis.figures.lettering import LEADING, SIZE
from urne.analysis.figures.sheet import Sheet
from urne.analysis.figures.symbols import FAINT, MUTED, RULE

Range = tuple[float, float]

PERCENT: Range = (-2.5, 102.5)
Y_AXIS_ROOM = 42.0

_TICK_SIZE = 7.0


class Scale(NamedTuple):
    low: float
    high: float
    start: float
    end: float
    whole: bool = False

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self) -> dict[float, str]:
        """Each tick's place and label."""
        bins = max(3, int(abs(self.end - self.start) / (15 if self.whole else 28)))
        locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=self.whole)
        values = [float(value) for value in locator.tick_values(self.low, self.high)]
        return {
            self(value): f"{round(value, 9) + 0.0:g}".replace("-", "−")
            for value in values
            if self.low <= value <= self.high
        }


def extent(values: Iterable[float | None], least: float = 1.0) -> Range:
    """A range with some air around the values."""
    known = [value for value in values if value is not None]
    low, high = min(known), max(known)
    air = max(0.05 * (high - low), (least - (high - low)) / 2)
    return low - air, high + air


def x_axis(sheet: Sheet, x: Scale, stretches: Sequence[Range], title: str = "") -> float:
    """Grid lines along each stretch of the page, and labels below. Returns where those end."""
    ticks, bottom = x.ticks(), stretches[-1][1]
    sheet.lines(([(at, y) for y in stretch] for at in ticks for stretch in stretches), RULE, 0.4)
    sheet.lines([[(x.start, bottom), (x.end, bottom)]], FAINT)
    for at, label in ticks.items():
        sheet.text(at, bottom + 7, label, "center", _TICK_SIZE, MUTED)
    if not title:
        return bottom + 14
    middle = (x.start + x.end) / 2
    lines = lettering.wrap(title, 2 * min(middle, sheet.width - middle) - 12)
    height = len(lines) * SIZE * LEADING
    sheet.text(middle, bottom + 15 + height / 2, lines, "center")
    return bottom + height + 21


def y_axis(sheet: Sheet, y: Scale, x: Scale, title: str = "") -> None:
    ticks = y.ticks()
    sheet.lines(([(x.start, at), (x.end, at)] for at in ticks), RULE, 0.4)
    sheet.lines([[(x.start, y.start), (x.start, y.end)]], FAINT)
    for at, label in ticks.items():
        sheet.text(x.start - 4, min(at, y.start - 1), label, "right", _TICK_SIZE, MUTED)
    if title:
        sheet.text(x.start - Y_AXIS_ROOM + 9, (y.start + y.end) / 2, title, "center", upright=True)
