"""Parquet files that hold parts of a long list of replies, between their reader and SQL."""

import glob
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec
from duckdb import DuckDBPyConnection

from urne.shared import decoded, literal


def write_part(
    connection: DuckDBPyConnection,
    rows: Sequence[msgspec.Struct],
    kinds: Mapping[str, str],
    path: Path,
) -> None:
    """By way of JSON, which both libraries handle without a Python object for each value."""
    lines, content = path.with_suffix(".jsonl"), msgspec.json.Encoder().encode_lines(rows)
    longest = max(map(len, content.splitlines()), default=0)
    try:
        lines.write_bytes(content)
        connection.execute(
            f"""
            copy (
                from read_ndjson(
                    $lines, columns = {dict(kinds)}, hive_partitioning = false,
                    maximum_object_size = {max(longest + 1, 16_000_000)}
                )
            ) to $part (format parquet, use_tmp_file false)
            """,
            {"lines": _pattern_for(lines), "part": decoded(path)},
        )
    finally:
        lines.unlink(missing_ok=True)


def rows_in(parts: Iterable[Path]) -> str:
    """SQL for the rows of these files."""
    paths = ", ".join(literal(_pattern_for(part)) for part in parts)
    return f"read_parquet([{paths}], hive_partitioning = false)"


def _pattern_for(path: Path) -> str:
    """DuckDB's readers take a path for a pattern."""
    return glob.escape(decoded(path))
