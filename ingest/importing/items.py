"""The file of questions."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from urne.ingest.importing.names import Spellings, language_code
from urne.ingest.importing.sheet import Sheet
from urne.ingest.sheets import Row, fold, refusal, shown

ROLES = ("item", "text", "category", "language", "inverted", "paraphrase", "date", "scored")
_WORDINGS = {"text": "original", "inverted": "inverted", "paraphrase": "paraphrase"}
_FLAGS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_DATES = (
    re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)([ T]\d\d?:.*)?"),
    re.compile(r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})( \d\d?:.*)?"),
)


@dataclass
class Question:
    place: str
    facts: dict[str, Any] = field(default_factory=dict)
    """Those of `category`, `vote_date` and `scored` that are given."""
    wordings: dict[tuple[str, str], str] = field(default_factory=dict)
    """By language and wording."""


def read_items(sheet: Sheet, primary_language: str) -> dict[str, Question]:
    sheet.require("item", "text")
    questions: dict[str, Question] = {}
    ids: dict[str, str] = {}
    categories = Spellings()
    for row in sheet.table.rows:
        item = sheet.filled(row, "item")
        first = ids.setdefault(fold(item), item)
        question = questions.setdefault(first, Question(row.place))
        language = language_code(sheet.cell(row, "language") or primary_language, row.place)
        if first != item or (language, "original") in question.wordings:
            raise refusal(
                row.place,
                f"item {shown(item)} is already given ({question.place})",
                "Delete one of the rows, or give it an id of its own",
            )
        sheet.filled(row, "text")
        for role, wording in _WORDINGS.items():
            if text := sheet.cell(row, role):
                question.wordings[language, wording] = text
        facts = {
            "category": categories(sheet.cell(row, "category")) or None,
            "vote_date": _date(row, sheet.cell(row, "date")),
            "scored": _flag(row, sheet.cell(row, "scored")),
        }
        for name, fact in facts.items():
            if fact is not None and question.facts.setdefault(name, fact) != fact:
                raise refusal(
                    row.place,
                    f"item {shown(item)} has another {name.removeprefix('vote_')} "
                    f"elsewhere ({question.place})",
                    "Give it in one language only, or alike in all",
                )
    for item, question in questions.items():
        if (primary_language, "original") not in question.wordings:
            raise refusal(
                question.place,
                f"item {shown(item)} has no text in {primary_language}",
                "Add a row for it, or give --language one that every item has",
            )
    return questions


def _date(row: Row, text: str) -> str | None:
    if not text:
        return None
    for notation in _DATES:
        if found := notation.fullmatch(text):
            with suppress(ValueError):
                return date(*(int(found[part]) for part in ("year", "month", "day"))).isoformat()
    cause = f"{shown(text)} is no date, or its day and month cannot be told apart"
    raise refusal(row.place, cause, "Write it as 2025-02-23 or 23.02.2025")


def _flag(row: Row, text: str) -> bool | None:
    if text and fold(text) not in _FLAGS:
        raise refusal(row.place, f"{shown(text)} stands under scored", "Write yes or no")
    return _FLAGS.get(fold(text))
