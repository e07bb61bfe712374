"""Writing figures as PNG and PDF. This runs in the workers."""

import os
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from urne.analysis import experiment
from urne.analysis.figures.definition import Description, Drawing, Drawn
from urne.analysis.figures.drawing import compose
from urne.analysis.figures.lettering import FAMILY, font_file
from urne.analysis.figures.page import Page
from urne.analysis.figures.style import DPI, house_style
from urne.analysis.results.rows import AnyRow

if TYPE_CHECKING:
    from matplotlib.backends.backend_agg import FigureCanvasAgg

_COLOURS = 128
# Latin, Greek and Cyrillic letters, punctuation, and the signs that labels use.
_RANGES = ((0x20, 0x17F), (0x218, 0x21B), (0x386, 0x3CE), (0x400, 0x45F), (0x2010, 0x2026))
_COMMON = {chr(code) for first, last in _RANGES for code in range(first, last + 1)} | {*"\n−→≥€"}


def prepare(scratch: Path) -> None:
    """Loads what every figure needs."""
    experiment.figures()
    with house_style(_small_font(scratch)):
        Page().figure.savefig(BytesIO(), format="pdf")


def save_all(drawings: Mapping[Drawn, Drawing[AnyRow]], scratch: Path) -> dict[Drawn, Description]:
    return {figure: _save(figure, each, _small_font(scratch)) for figure, each in drawings.items()}


def _save(figure: Drawn, drawing: Drawing[AnyRow], family: str) -> Description:
    from matplotlib.text import Text

    with house_style(family):
        page, words = compose(drawing)
        written = "".join(text.get_text() for text in page.figure.findobj(Text))
        if family != FAMILY and not _COMMON.issuperset(written):
            return _save(figure, drawing, FAMILY)
        figure.png.parent.mkdir(parents=True, exist_ok=True)
        _save_png(page.canvas, figure.png)
        page.figure.savefig(figure.pdf, format="pdf", metadata={"CreationDate": None})
    return words


@cache
def _small_font(scratch: Path) -> str:
    """The family of a copy of the font that has only the common characters.

    Each PDF embeds its own part of a font, and cutting that from the whole one takes as long as
    drawing the figure.
    """
    from fontTools import subset
    from matplotlib.font_manager import FontEntry, fontManager

    path, family = scratch / f"{os.getpid()}.ttf", f"{FAMILY} common"
    options = subset.Options(hinting=False, legacy_kern=True, notdef_outline=True)
    options.drop_tables += ["FFTM", "GDEF", "GPOS", "GSUB", "MATH"]
    with subset.load_font(font_file(), options) as font:
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=map(ord, _COMMON))
        cutter.subset(font)
        subset.save_font(font, path, options)
    fontManager.ttflist.append(FontEntry(fname=str(path), name=family, size="scalable"))
    return family


def _save_png(canvas: "FigureCanvasAgg", path: Path) -> None:
    """With a palette, which makes the file a third of the size."""
    import numpy as np
    from PIL import Image

    pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    picture = Image.frombytes("RGB", size, pixels, "raw", "RGBX")
    small = picture.quantize(_COLOURS, method=Image.Quantize.FASTOCTREE)
    # The quantiser averages the paper with its neighbours.
    palette = np.array(small.getpalette(), dtype=np.uint8).reshape(-1, 3)
    palette[np.asarray(small)[0, 0]] = 255
    small.putpalette(palette.tobytes())
    small.save(path, compress_level=4, dpi=(DPI, DPI))
