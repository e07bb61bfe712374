"""The user's own labels for a sample of prose. Each file lands the whole list anew."""

import json
from collections.abc import Collection
from pathlib import Path

from urne.ingest import snapshots
from urne.ingest.experiments.prose.stance import RUBRIC
from urne.ingest.files.names import file_name
from urne.ingest.files.sheets.reading import file_content, read_table
from urne.ingest.files.sheets.table import Layout, fold, input_error, is_missing, shown
from urne.ingest.files.table import NO_LICENCE, ORIGIN
from urne.ingest.records import Records
from urne.ingest.snapshots import Delivery, SourceFile
from urne.shared import OWN_WORK

SOURCE, LABELLER = "labels", "own"

_FILE = "labels.json"
_COLUMNS = ("id", "label")


def deliver(
    raw: Path, path: Path, layout: Layout, passages: Collection[str]
) -> tuple[Delivery, list[str]]:
    """With lines that say how the file was understood. `passages` are the workspace's ids."""
    table = read_table(file_name(path), file_content(path), _COLUMNS, layout)
    table.require(*_COLUMNS)
    given: dict[str, str] = {}
    n_blank = 0
    for row in table.rows:
        id, cell = fold(row["id"]), row["label"]
        if is_missing(cell):
            n_blank += id in passages
            continue
        if id not in passages:
            raise input_error(
                row.place,
                f"no prose in this workspace has the id {shown(row['id'])}",
                "Leave the column id as `urne judge --sample` wrote it, and choose the workspace "
                "that it came from with --dir",
            )
        if not (label := RUBRIC.label_in(fold(cell))):
            raise input_error(row.place, f"{shown(cell)} is no label", f"Write {RUBRIC.choices}")
        if given.setdefault(id, label) != label:
            cause = f"{id} has the label {label} here, and {given[id]} further up"
            raise input_error(row.place, cause, "Keep one of them")
    if not given:
        raise input_error(table.name, "the column label is empty", f"Fill it with {RUBRIC.choices}")

    earlier = (
        _labels_in(held) if (held := snapshots.earlier_delivery(raw, SOURCE, LABELLER)) else {}
    )
    lines = table.describe()
    if n_changed := sum(earlier.get(id, label) != label for id, label in given.items()):
        lines.append(f"{n_changed:,} labels take the place of earlier ones")
    if n_blank:
        lines.append(
            f"{n_blank:,} rows have no label. That is fine if you stopped early, but to skip the "
            "hard ones biases the correction"
        )
    content = json.dumps(earlier | given, indent=0, sort_keys=True).encode()
    files = {_FILE: SourceFile(content, ORIGIN)}
    return Delivery(SOURCE, LABELLER, NO_LICENCE, f"{OWN_WORK} labels.", files), lines


def read(delivery: Delivery) -> Records:
    records = Records().at(_FILE, labeller=LABELLER)
    for passage, label in _labels_in(delivery).items():
        records.add("labels", passage, passage=passage, label=label, value=RUBRIC.values[label])
    return records


def _labels_in(delivery: Delivery) -> dict[str, str]:
    return dict(json.loads(delivery.files[_FILE].content))
