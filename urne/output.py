"""Writes query results as a table, CSV or JSON, keeping text as text in each."""

import csv
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, TextIO

Row = Sequence[Any]

_CELL_WIDTH = 80
_FORMULA_STARTS = ("=", "+", "-", "@")
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spell out characters with which a reply could steer the terminal."""
    return _CONTROL_CHARACTERS.sub(lambda found: ascii(found[0])[1:-1], text)


def spreadsheet_safe(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def render_table(columns: Sequence[str], rows: Sequence[Row]) -> str:
    from tabulate import tabulate

    numeric = [any(_is_number(row[index]) for row in rows) for index in range(len(columns))]
    return tabulate(
        [[_cell(value) for value in row] for row in rows],
        headers=[printable(column) for column in columns],
        colalign=["right" if is_number else "left" for is_number in numeric] if rows else None,
        disable_numparse=True,
    )


def write_csv(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    # The csv module quotes a bare carriage return only if it is part of the line ending.
    writer = csv.writer(stream, lineterminator="\r\n")
    writer.writerow(map(spreadsheet_safe, columns))
    writer.writerows(map(spreadsheet_safe, row) for row in rows)


def write_json(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    keys = _distinct(columns)
    stream.write("[")
    for number, row in enumerate(rows):
        record = dict(zip(keys, map(_as_json, row), strict=True))
        stream.write(",\n " * bool(number) + json.dumps(record, ensure_ascii=False, default=str))
    stream.write("]\n")


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _cell(value: Any) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 100_000 else f"{value:.1f}"
    text = printable(str(value))
    return text if len(text) <= _CELL_WIDTH else f"{text[: _CELL_WIDTH - 1]}…"


def _as_json(value: Any) -> Any:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_as_json(entry) for entry in value]
    if isinstance(value, dict):
        return {str(key): _as_json(entry) for key, entry in value.items()}
    return value


def _distinct(columns: Sequence[str]) -> list[str]:
    """A join can give two columns one name, and an object would keep only the second."""
    seen: Counter[str] = Counter()
    keys = []
    for column in columns:
        keys.append(f"{column}:{seen[column]}" if seen[column] else column)
        seen[column] += 1
    return keys
