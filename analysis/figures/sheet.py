"""A page measured in points from its top left corner, which grows downwards as it is filled.

Matplotlib's own axes cost more than all else in a figure, and know their labels' sizes only once
drawn. Here texts and collections go straight onto the figure.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from PIL import Image

from urne.analysis.figures import lettering
from urne.analysis.figures.lettering import LEADING, SIZE, SMALL
from urne.analysis.figures.symbols import INK, MUTED, PAPER, Symbol

WIDTH, MARGIN = 400.0, 6.0
DPI = 198

STYLE = {
    "pdf.fonttype": 42,
    "text.hinting": "no_hinting",
    "text.parse_math": False,
}

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Align = Literal["left", "center", "right"]

_COLOURS = 128
_WARNING = "#a3320b"
# From the middle of a line of text down to its baseline, in ems.
_DROP = 0.34


@cache
def _face(size: float) -> FontProperties:
    return FontProperties(fname=lettering.FONT, size=size)


class Sheet:
    def __init__(self, *, simulated: bool = False) -> None:
        self.figure = Figure(dpi=DPI, facecolor=PAPER)
        self.width = WIDTH
        self.y = MARGIN
        """How far down the page is filled."""
        self._to_inches = Affine2D()
        self._transform = self._to_inches + self.figure.dpi_scale_trans
        if simulated:
            self.paragraph("SIMULATED DATA: these answers are made up", SIZE, _WARNING)
            self.y += 4

    @property
    def right(self) -> float:
        return self.width - MARGIN

    def text(
        self,
        x: float,
        y: float,
        lines: str | Sequence[str],
        align: Align = "left",
        size: float = SIZE,
        colour: str = INK,
        *,
        upright: bool = False,
    ) -> None:
        """`y` is the middle of the lines. Upright text reads upwards, and `x` is its middle."""
        lines = [lines] if isinstance(lines, str) else lines
        for index, line in enumerate(lines):
            across = (index - (len(lines) - 1) / 2) * size * LEADING + _DROP * size
            label = Text(
                x + across if upright else x,
                y if upright else y + across,
                lettering.legible(line),
                color=colour,
                horizontalalignment=align,
                fontproperties=_face(size),
                rotation=90 if upright else 0,
                rotation_mode="anchor",
            )
            self._add(label, 5)

    def paragraph(self, text: str, size: float = SMALL, colour: str = MUTED) -> None:
        lines = lettering.wrap(text, self.right - MARGIN, size)
        height = len(lines) * size * LEADING
        self.text(MARGIN, self.y + height / 2, lines, size=size, colour=colour)
        self.y += height + 2

    def lines(
        self,
        paths: Iterable[Sequence[Point]],
        colour: str = INK,
        weight: float = 0.6,
        *,
        dashed: bool = False,
    ) -> None:
        if paths := list(paths):
            style = (0, (4, 3)) if dashed else "solid"
            self._add(LineCollection(paths, colors=colour, linewidths=weight, linestyles=style), 2)

    def boxes(self, boxes: Iterable[Box], fill: str | Sequence[str], edge: str = "none") -> None:
        if corners := [[(a, b), (c, b), (c, d), (a, d)] for a, b, c, d in boxes]:
            self._add(PolyCollection(corners, facecolors=fill, edgecolors=edge, linewidths=1.1), 1)

    def points(self, points: Iterable[Point], symbol: Symbol, edge: str | None = None) -> None:
        if not (points := list(points)):
            return
        x, y = np.transpose(points)
        # An outline would blur a small shape.
        solid = symbol.fill == "full" and symbol.shape not in "|+"
        outline = (0.5 if edge else 0) if solid else 0.9
        marks = Line2D(
            x,
            y,
            linestyle="none",
            marker=symbol.shape,
            markersize=symbol.size,
            markeredgecolor=edge or symbol.colour,
            markeredgewidth=outline,
            markerfacecolor=PAPER if symbol.fill == "none" else symbol.colour,
            markerfacecoloralt=PAPER,
            fillstyle="left" if symbol.fill == "left" else "full",
            alpha=symbol.opacity,
        )
        self._add(marks, 3)

    def legend(self, entries: Iterable[tuple[str, Symbol]]) -> None:
        x, height = MARGIN, 0.0
        for name, symbol in entries:
            lines = lettering.wrap(name, self.right - MARGIN - 12)
            needed = 12 + max(map(lettering.width, lines))
            if x + needed > self.right:
                x, self.y, height = MARGIN, self.y + height + 2, 0
            own = len(lines) * SIZE * LEADING
            self.points([(x + 4, self.y + SIZE * LEADING / 2)], symbol)
            self.text(x + 12, self.y + own / 2, lines)
            x, height = x + needed + 10, max(height, own)
        self.y += height + 6

    def finish(self) -> Figure:
        height = self.y + MARGIN / 2
        self.figure.set_size_inches(self.width / 72, height / 72)
        self._to_inches.clear().translate(0, -height).scale(1 / 72, -1 / 72)
        return self.figure

    def save(self, png: Path, pdf: Path) -> None:
        figure = self.finish()
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
        picture = Image.frombytes("RGBA", size, pixels).convert("RGB")
        _with_palette(picture).save(png, compress_level=4, dpi=(DPI, DPI))
        figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})

    def _add(self, artist: Text | Line2D | LineCollection | PolyCollection, layer: int) -> None:
        artist.set_transform(self._transform)
        artist.set_zorder(layer)
        self.figure.add_artist(artist)


def _with_palette(picture: Image.Image) -> Image.Image:
    """A third of the size. The quantiser averages the paper with its neighbours, so it is reset."""
    small = picture.quantize(_COLOURS, method=Image.Quantize.FASTOCTREE)
    palette = np.array(small.getpalette(), dtype=np.uint8).reshape(-1, 3)
    palette[np.asarray(small)[0, 0]] = 255
    small.putpalette(palette.tobytes())
    return small
