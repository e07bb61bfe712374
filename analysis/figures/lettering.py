"""Measuring and wrapping text, so that a layout is known before anything is drawn."""

import unicodedata
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.ft2font import FT2Font, LoadFlags

FONT = Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans.ttf"
"""It ships with matplotlib, so a figure looks the same on every machine."""

SIZE, SMALL = 8.0, 6.5
LEADING = 1.25
MAX_LINES = 4

_EM = 100
_MAX_CHARACTERS = 400


@cache
def _font() -> FT2Font:
    font = FT2Font(str(FONT))
    font.set_size(_EM, 72)
    return font


@cache
def _shown(character: str) -> str:
    if character.isspace():
        return " "
    if character.isprintable() and _font().get_char_index(ord(character)):
        return character
    # Empty boxes would make different names look alike.
    return f"<{ord(character):04X}>"


@cache
def _advance(character: str) -> float:
    return _font().load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / _EM


def legible(text: str) -> str:
    """One line that the font can draw."""
    return "".join(map(_shown, unicodedata.normalize("NFC", text)))


def width(text: str, size: float = SIZE) -> float:
    return size * sum(map(_advance, legible(text)))


def wrap(text: str, room: float, size: float = SIZE, most: int = MAX_LINES) -> list[str]:
    """An overlong text loses its middle, since names tend to differ at their end."""
    if len(text) > _MAX_CHARACTERS:
        text = f"{text[: _MAX_CHARACTERS // 2]}…{text[-_MAX_CHARACTERS // 2 :]}"
    rest = legible(text).strip()
    lines: list[str] = []
    while (fits := _fitting(rest, room, size)) < len(rest):
        if len(lines) == most - 1:
            rest = "…" + rest[-_fitting(rest[::-1], room - size, size) :]
            break
        gap = max(rest.rfind(" ", 0, fits + 1), *(rest.rfind(mark, 0, fits) for mark in "-/_")) + 1
        end = gap if gap > fits / 3 else fits
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return [*lines, rest]


def _fitting(text: str, room: float, size: float) -> int:
    used = 0.0
    for count, character in enumerate(text):
        used += size * _advance(character)
        if used > room + 1e-6:
            return max(count, 1)
    return len(text)
