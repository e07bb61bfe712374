"""Reads the dbt project's seeds where they are needed before a warehouse exists."""

import csv
from pathlib import Path

from urne.shared import UrneError


def read_seed(path: Path, *columns: str) -> list[dict[str, str]]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, restval="")
            header, rows = reader.fieldnames or [], list(reader)
    except UnicodeDecodeError as error:
        raise UrneError(f"{path} is not UTF-8 text. Save it as CSV in UTF-8.") from error
    except csv.Error as error:
        raise UrneError(f"{path} is not valid CSV: {error}. Check its quotation marks.") from error
    if missing := [column for column in columns if column not in header]:
        raise UrneError(
            f"{path} lacks the columns {', '.join(missing)}. "
            "Name them in its first line, separated by commas."
        )
    return rows
