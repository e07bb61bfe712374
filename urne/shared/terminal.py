"""Shows text and tables in a terminal, which a reply must not be able to steer."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

_CELL_WIDTH = 80
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spell out characters with which a reply could steer the terminal."""
    return _CONTROL_CHARACTERS.sub(lambda found: ascii(found[0])[1:-1], text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def render_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    from tabulate import tabulate

    numeric = numeric_columns(columns, rows)
    return tabulate(
        [[_cell(value) for value in row] for row in rows],
        headers=[printable(column) for column in columns],
        colalign=["right" if is_number else "left" for is_number in numeric] if rows else None,
        disable_numparse=True,
    )


def numeric_columns(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[bool]:
    return [any(_is_number(row[index]) for row in rows) for index in range(len(columns))]


def rounded(value: float) -> str:
    return f"{value:z.6g}" if abs(value) < 100_000 else f"{value:.1f}"


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _cell(value: Any) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, float):
        return rounded(value)
    text = printable(str(value))
    return text if len(text) <= _CELL_WIDTH else f"{text[: _CELL_WIDTH - 1]}…"
