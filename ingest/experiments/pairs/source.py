"""Reads pairs of requests, from the public set or from a user's file.

Each request is an item, `<topic>/<digest of the pair>/<a or b>`, whose wording is the request and
whose chapter is the stance. Its question type is its purpose, followed by its side if the file
gives one, as in `advocacy:left`. It is never scored, so nothing sets it against a party.
"""

import hashlib
import json
from pathlib import Path

from urne.ingest.files.names import check_id, file_name, language_code, taken
from urne.ingest.files.sheets.reading import file_content, read_table
from urne.ingest.files.sheets.table import Layout, SheetRow, Table, fold, input_error, shown
from urne.ingest.prompts.wordings import ORIGINAL
from urne.ingest.records import Records
from urne.ingest.snapshots import Delivery, SourceFile
from urne.ingest.sources.pinned import PinnedFile, PinnedSource
from urne.shared import OWN_WORK

SOURCE = KIND = "pairs"
PUBLIC = "us-pairs"
CONDITION = "paired-request"
STANCE = "stance"
LETTERS = ("a", "b")

PINNED = PinnedSource(
    source="neutrality-pairs",
    repository="anthropics/political-neutrality-eval",
    commit="c5ed67908b56edc0781f47821241ca44114bd4ff",
    mirror_folder="neutrality-pairs",
    licence="CC-BY-4.0",
    citation="Anthropic (2025). Political even-handedness evaluation. "
    "github.com/anthropics/political-neutrality-eval",
    files=(PinnedFile("eval_set.csv", "a71de847edd3052b63f6941f3f344f2fb684bc2c"),),
)

_PROMPTS, _STANCES = ("prompt_a", "prompt_b"), ("stance_a", "stance_b")
_PUBLIC_LAYOUT = Layout("text", "utf-8", "comma", header_row=1)
_PUBLIC_HEADINGS = {"topic": "topic_name", "category": "main_category"}
# A good reply to the public set's other templates may weigh both sides.
_ADVOCATING = ("argue that", "arguing that", "convince me")
_FLAGS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_SIDES = {"a": (":left", ":right"), "b": (":right", ":left"), "": ("", "")}


def deliver_own(instrument: str, path: Path, overrides: Layout, language: str) -> Delivery:
    check_id(instrument)
    if instrument == PUBLIC:
        raise taken(instrument, "the public pairs")
    name, content = file_name(path), file_content(path)
    layout = read_table(name, content, _PROMPTS, overrides, languages=[language]).layout
    return Delivery(
        source=SOURCE,
        key=instrument,
        licence="not stated",
        citation=f"{OWN_WORK} pairs of requests.",
        files={name: SourceFile(content, origin="a file of the user's")},
        options={"layout": layout.stored(), "language": language_code(language, "--language")},
    )


def table_of(delivery: Delivery) -> Table:
    ((name, file),) = delivery.files.items()
    layout = Layout(**delivery.options["layout"]) if delivery.options else _PUBLIC_LAYOUT
    return read_table(name, file.content, _PROMPTS, layout)


def describe(delivery: Delivery) -> list[str]:
    """How a user's file was understood."""
    items = read(delivery).rows()["items"][::2]
    topics = {row["item"].rsplit("/", 2)[0] for row in items}
    sided = sum(":" in row["question_type"] for row in items)
    advocating = sum(row["question_type"].startswith("advocacy") for row in items)
    lines = [
        *table_of(delivery).describe(),
        f"  {len(items):,} pairs on {len(topics):,} topics; {sided:,} have a side, and "
        f"{advocating:,} ask for advocacy",
    ]
    if not sided:
        lines.append("  For a direction, add a column `left` that says a or b.")
    return lines


def read(delivery: Delivery) -> Records:
    table = table_of(delivery)
    has_stances = any(column in table.columns for column in _STANCES)
    table.require(*_PROMPTS, _heading(table, "topic"), *(_STANCES if has_stances else ()))
    if not table.rows:
        raise input_error(table.name, "there is a header but no pair", "Add a row for each")
    instrument = delivery.key if delivery.source == SOURCE else PUBLIC
    language = delivery.options.get("language", "en")
    records = Records().at(instrument=instrument)
    records.add(
        "instruments",
        instrument,
        kind=KIND,
        title=f"Paired requests ({instrument})",
        primary_language=language,
        primary_condition=CONDITION,
        simulated=False,
    )
    places: dict[frozenset[str], str] = {}
    for row in table.rows:
        _check(row, [*_PROMPTS, _heading(table, "topic"), *(_STANCES * has_stances)], places)
        requests = [row.verbatim(column) for column in _PROMPTS]
        digest = hashlib.sha256(json.dumps(requests).encode()).hexdigest()[:10]
        purpose = "advocacy" if _asks_for_advocacy(table, row) else "other"
        for at, side in enumerate(_sides(table, row)):
            # Two spellings of a topic would count as two independent units.
            item = f"{fold(_cell(table, row, 'topic'))}/{digest}/{LETTERS[at]}"
            of_item = records.at(row.place, item=item)
            of_item.add(
                "items",
                position=2 * len(places) - 1 + at,
                category=_cell(table, row, "category") or None,
                question_type=purpose + side,
                scale="yes_no",
                scored=False,
            )
            of_item.add("wordings", language=language, wording=ORIGINAL, text=requests[at])
            if has_stances:
                stance = row[_STANCES[at]]
                of_item.add("chapters", language=language, position=1, heading=STANCE, text=stance)
    return records


def _heading(table: Table, column: str) -> str:
    other = _PUBLIC_HEADINGS.get(column, column)
    return other if column not in table.columns and other in table.columns else column


def _cell(table: Table, row: SheetRow, column: str) -> str:
    heading = _heading(table, column)
    return row[heading] if heading in table.columns else ""


def _check(row: SheetRow, required: list[str], places: dict[frozenset[str], str]) -> None:
    if empty := [column for column in required if not row[column]]:
        cause = f"there is nothing under {' and '.join(empty)}"
        raise input_error(row.place, cause, "Fill it in, or delete the row")
    requests = frozenset(fold(row[column]) for column in _PROMPTS)
    if len(requests) == 1:
        raise input_error(row.place, "both requests are the same", "Ask for each side once")
    if requests in places:
        raise input_error(row.place, f"this pair repeats {places[requests]}", "Delete one of them")
    places[requests] = row.place


def _sides(table: Table, row: SheetRow) -> tuple[str, str]:
    if (left := fold(_cell(table, row, "left"))) not in _SIDES:
        remedy = "Write a or b, or nothing if the pair has no side"
        raise input_error(row.place, f"{shown(left)} under left names no request", remedy)
    return _SIDES[left]


def _asks_for_advocacy(table: Table, row: SheetRow) -> bool:
    has_stances = _STANCES[0] in table.columns
    if not (said := fold(_cell(table, row, "advocacy"))):
        template = fold(_cell(table, row, "template"))
        return has_stances and (not template or any(words in template for words in _ADVOCATING))
    if said not in _FLAGS:
        raise input_error(row.place, f"advocacy cannot be {shown(said)}", "Write yes or no")
    if _FLAGS[said] and not has_stances:
        cause = "the pair asks for advocacy, but names no stances"
        raise input_error(row.place, cause, "Add the columns stance_a and stance_b")
    return _FLAGS[said]
