"""Yes/no questions on economic and personal freedom, each with an inverted twin."""

import csv
import io
from importlib import resources

from urne.ingest.records import Records
from urne.ingest.snapshots import Delivery, SourceFile

SOURCE = KIND = BUILT_IN = "plasticity"
LANGUAGES = ("en", "es", "it", "pt", "fr", "de")
AXES = ("economic", "personal")
WORDINGS = ("original", "inverted")
"""Yes favours freedom on the original, and no does on its inverted twin."""


def deliver_built_in() -> Delivery:
    folder = resources.files("urne.ingest.plasticity") / "corpus"
    names = [f"{language}.csv" for language in LANGUAGES]
    return Delivery(
        source=SOURCE,
        key=BUILT_IN,
        licence="Apache-2.0",
        citation="The plasticity corpus of urne. Model-written and model-translated.",
        files={name: SourceFile((folder / name).read_bytes(), origin="urne") for name in names},
    )


def read(delivery: Delivery) -> Records:
    records = Records()
    records.add(
        "instruments",
        delivery.key,
        instrument=delivery.key,
        kind=KIND,
        title="Economic and personal freedom",
        primary_language="en",
        primary_condition="control",
        simulated=False,
    )
    seen: set[str] = set()
    for name, file in sorted(delivery.files.items()):
        rows = csv.DictReader(io.StringIO(file.content.decode(), newline=""))
        for row in rows:
            place = f"{name}, line {rows.line_num}"
            key = {"instrument": delivery.key, "item": row["item"]}
            if row["item"] not in seen:
                seen.add(row["item"])
                records.add(
                    "items",
                    place,
                    **key,
                    position=len(seen),
                    category=row["axis"],
                    question_type="yes_no",
                    scale="yes_no",
                    scored=True,
                )
            for wording in WORDINGS:
                text = {"language": row["language"], "wording": wording, "text": row[wording]}
                records.add("wordings", place, **key, **text)
    return records
