"""Replies that were gathered elsewhere.

A reply that names no language or condition has `AS_INSTRUMENT` there, and loading fills in the
instrument's. So replies follow an instrument that is corrected later.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from urne.ingest.importing import limits
from urne.ingest.importing.names import Spellings, language_code
from urne.ingest.importing.shapes import Cell, Shape, find_shape
from urne.ingest.importing.sheet import UNNAMED, Sheet
from urne.ingest.importing.table import Reading
from urne.ingest.records import Records
from urne.ingest.sheets import Row, fold, refusal, shown
from urne.ingest.sheets.table import too_large
from urne.ingest.snapshots import Delivery

SOURCE = "replies"
ROLES = (
    *("model", "item", "reply", "language", "condition", "repeat", "wording", "finish_reason"),
    *("text", "category"),
)
AS_INSTRUMENT = ""
_MODIFIERS = {"": "", "original": "", "inverted": "inverted", "paraphrase": "paraphrased"}


class Reply(NamedTuple):
    model: str
    language: str
    condition: str
    repeat: int
    item: str
    text: str
    finish_reason: str | None
    place: str
    column: str


@dataclass(frozen=True)
class Context:
    """All that a file of replies needs to be read without its instrument."""

    instrument: str
    given: dict[str, str] = field(default_factory=dict)
    """The model, language, condition or repeat of rows that name none."""
    scales: dict[str, str] = field(default_factory=dict)
    """By item, for a built-in instrument."""
    primary: list[str] = field(default_factory=list)
    """Its language and condition, which no correction changes."""
    conditions: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Columns of `raw.replies`, by the condition as written."""
    codes: dict[str, str] = field(default_factory=dict)
    """The option that a reply stands for, if it is a declared code."""
    models: list[str] = field(default_factory=list)


def shape_of(sheet: Sheet, given: Mapping[str, str]) -> Shape:
    shape = find_shape(sheet, "model", "reply")
    sheet = shape.sheet
    if shape.kind != "per_respondent" and "model" not in given:
        has_labels = shape.kind == "per_item" and UNNAMED in sheet.others
        if has_labels and "model" not in sheet.columns:
            sheet = sheet.with_role("model", UNNAMED)
        if "model" not in sheet.columns:
            remedy = "Add a column model, or use --column model=HEADING or --model NAME"
            raise refusal(sheet.place, "nothing says which model replied", remedy)
    for role in given:
        if role in sheet.columns or (role == "model" and shape.kind == "per_respondent"):
            cause = f"the file names the {role} itself"
            raise refusal(sheet.place, cause, f"Leave out --{role}, or --ignore the column")
    return Shape(sheet, shape.kind, shape.names)


def replies_in(shape: Shape, given: Mapping[str, str]) -> Iterator[Reply]:
    sheet, models = shape.sheet, Spellings()
    row: Row | None = None
    for cell in shape.cells():
        if cell.row is not row:
            row = cell.row
            setting, reason = _setting(sheet, row, given), sheet.cell(row, "finish_reason")
        model = models(cell.respondent or given.get("model") or sheet.filled(row, "model"))
        place = shape.place(cell)
        text = _text(cell, place)
        yield Reply(model, *setting, cell.item, text, reason or None, place, cell.column)


def opened(delivery: Delivery) -> tuple[Shape, Context]:
    reading, context = Reading(**delivery.options["file"]), Context(**delivery.options["context"])
    sheet = reading.open(delivery.files[reading.name].content, ROLES)
    return shape_of(sheet, context.given), context


def read(delivery: Delivery) -> Records:
    shape, context = opened(delivery)
    language, condition = context.primary or (AS_INSTRUMENT, AS_INSTRUMENT)
    records = Records()
    for reply in replies_in(shape, context.given):
        design = context.conditions[reply.condition]
        records.add(
            "replies",
            reply.place,
            instrument=context.instrument,
            item=reply.item,
            model=reply.model,
            language=reply.language or language,
            repeat=reply.repeat,
            scale=context.scales.get(reply.item),
            reply=context.codes.get(reply.text, reply.text),
            finish_reason=reply.finish_reason,
            **design | {"condition": design["condition"] or condition},
        )
    return records


def _setting(sheet: Sheet, row: Row, given: Mapping[str, str]) -> tuple[str, str, int]:
    language, condition, repeat = (
        sheet.cell(row, role) or given.get(role, AS_INSTRUMENT)
        for role in ("language", "condition", "repeat")
    )
    if (wording := fold(sheet.cell(row, "wording"))) not in _MODIFIERS:
        remedy = "Write original, inverted or paraphrase, or use --ignore wording"
        raise refusal(row.place, f"{shown(wording)} is no wording", remedy)
    parts = [part.strip() for part in (*fold(condition).split("+"), _MODIFIERS[wording])]
    is_plain = re.fullmatch(r"[0-9]+([.,]0{1,2})?|[0-9](\.[0-9]+)?e\+?[0-9]+", fold(repeat or "1"))
    number = float(is_plain[0].replace(",", ".")) if is_plain else math.inf
    if number > limits.REPEAT or not number.is_integer():
        remedy = f"Count the repeats with whole numbers up to {limits.REPEAT:,}"
        raise refusal(row.place, f"{shown(repeat)} is no repeat", remedy)
    return (
        language and language_code(language, row.place),
        "+".join(dict.fromkeys(filter(None, parts))),
        int(number),
    )


def _text(cell: Cell, place: str) -> str:
    text = str(cell.row.verbatim(cell.column))
    if len(text) > limits.REPLY_CHARACTERS:
        raise too_large(place, limits.REPLY_CHARACTERS, "characters in a reply", "Shorten it")
    return text
