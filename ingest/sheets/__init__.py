"""Reads the tables that users bring, as CSV, TSV, Excel or Parquet, into rows of text."""

from urne.ingest.sheets.numbers import read_numbers
from urne.ingest.sheets.reading import file_content, read_table
from urne.ingest.sheets.table import (
    SEPARATORS,
    Layout,
    Row,
    Table,
    fold,
    is_missing,
    refusal,
    shown,
)

__all__ = [
    "SEPARATORS",
    "Layout",
    "Row",
    "Table",
    "file_content",
    "fold",
    "is_missing",
    "read_numbers",
    "read_table",
    "refusal",
    "shown",
]
