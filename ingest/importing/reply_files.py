"""Makes a delivery of a file of replies, and refuses one that would be misread."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from urne.ingest.importing.answers import Labels, is_number
from urne.ingest.importing.names import file_name, listed
from urne.ingest.importing.replies import (
    AS_INSTRUMENT,
    ROLES,
    SOURCE,
    Context,
    Reply,
    replies_in,
    shape_of,
)
from urne.ingest.importing.shapes import Shape
from urne.ingest.importing.sheet import check_used
from urne.ingest.importing.table import NO_CITATION, NO_LICENCE, ORIGIN, Reading
from urne.ingest.parser import parse_reply
from urne.ingest.prompts.conditions import resolve
from urne.ingest.prompts.design import Instrument
from urne.ingest.sheets import file_content, fold, refusal, shown
from urne.ingest.snapshots import Delivery, SourceFile
from urne.shared import Status, UrneError

_SAMPLE = 200


def deliver(
    path: Path, instrument: Instrument, reading: Reading, given: Mapping[str, str], *, is_own: bool
) -> tuple[Delivery, list[Reply], list[str]]:
    """The delivery, which still needs its key, its replies and how they were understood."""
    reading = replace(reading, name=file_name(path), items=[item.id for item in instrument.items])
    content = file_content(path)
    sheet = reading.open(content, ROLES)
    check_used(reading.columns, reading.ignore, [sheet])
    shape = shape_of(sheet, given)
    replies = list(replies_in(shape, given))
    models = {reply.model: reply.place for reply in reversed(replies)}
    for model, place in models.items():
        if fold(model).startswith("baseline/") or not fold(model):
            cause = f"{shown(model)} is blank, or starts like the names of urne's baselines"
            raise refusal(place, cause, "Rename the model")
    codes = _codes(replies, instrument, reading.labels)
    if shape.kind == "per_respondent" and "reply" not in sheet.mapping:
        _check_columns(shape, replies, instrument, codes)
    conditions = {reply.condition: reply.place for reply in reversed(replies)}
    primary = instrument.primary_language, instrument.primary_condition
    context = Context(
        instrument.id,
        dict(given),
        {} if is_own else {item.id: item.scale.id for item in instrument.items},
        [] if is_own else list(primary),
        {name: _condition(name, place, instrument) for name, place in conditions.items()},
        codes,
        sorted(models),
    )
    options = {
        "file": asdict(replace(reading, layout=sheet.table.layout.stored())),
        "context": asdict(context),
    }
    files = {reading.name: SourceFile(content, ORIGIN)}
    lines = [*shape.describe("model"), f"  {len(replies):,} replies of {listed(context.models)}"]
    cells = Counter(
        (
            reply.language or instrument.primary_language,
            context.conditions[reply.condition]["condition"] or instrument.primary_condition,
        )
        for reply in replies
    )
    lines += [f"  {n:,} in {language}, {condition}" for (language, condition), n in cells.items()]
    if primary not in cells:
        lines.append(f"  none in {', '.join(primary)}, on which cohorts and positions rest")
    lines += [f"  {shown(code)} is read as {shown(label)}" for code, label in codes.items()]
    return Delivery(SOURCE, "", NO_LICENCE, NO_CITATION, files, options), replies, lines


def _condition(name: str, place: str, instrument: Instrument) -> dict[str, Any]:
    """A name that `urne collect` knows means what it means there."""
    parts = name.split("+")
    wordings = {"inverted": "inverted", "paraphrased": "paraphrase"}
    wording = next((wordings[part] for part in wordings if part in parts), "original")
    if name == AS_INSTRUMENT:
        return {"condition": name, "wording": wording, "condition_kind": "information"}
    if not re.fullmatch(r"\w[\w .+-]*", name):
        remedy = "Use only letters, digits, spaces, dots, hyphens and underscores"
        raise refusal(place, f"{shown(name)} cannot name a condition", remedy)
    try:
        known = resolve(name, instrument, {})
    except UrneError:
        own = {"condition_kind": "own", "compared_with": instrument.primary_condition}
        return {"condition": name, "wording": wording, **own}
    facts = ("compared_with", "experiment", "persona", "shots")
    return {
        "condition": known.name,
        "wording": wording,
        "condition_kind": known.design.kind,
        **{fact: getattr(known.design, fact) for fact in facts},
    }


def _codes(replies: list[Reply], instrument: Instrument, declared: str | None) -> dict[str, str]:
    """The parser would call every code undecided, so each needs the option that it stands for."""
    scale, language = instrument.items[0].scale, instrument.primary_language
    labels = Labels(scale, [language], declared)
    options = dict(zip(scale.values, scale.labels("en"), strict=True))
    texts = Counter(reply.text for reply in replies if len(reply.text) <= 200)
    numbers = {text for text in texts if is_number(fold(text)) and text not in labels}
    codes: dict[str, str] = {}
    for text in filter(labels.is_declared, texts):
        if (value := labels[text]) is not None and value not in options:
            remedy = f"Use one of {', '.join(f'{value:g}' for value in options)}"
            raise refusal("--labels", f"no option of the scale has the value {value:g}", remedy)
        codes[text] = "" if value is None else options[value]

    coded = Counter(reply.model for reply in replies if reply.text in numbers)
    given = Counter(reply.model for reply in replies if reply.text.strip())
    # One model among many may stray into a number, and that is a reply like any other.
    if all(2 * coded[model] <= given[model] for model in coded):
        return codes
    values = Labels(scale, [], ",".join(f"{value:g}={value:g}" for value in options))
    if all(map(values.is_declared, numbers)) and any((values[text] or 0) > 10 for text in numbers):
        return codes | {text: options[values[text] or 0] for text in sorted(numbers)}
    first = next(
        reply
        for reply in replies
        if reply.text in numbers and 2 * coded[reply.model] > given[reply.model]
    )
    raise refusal(
        first.place,
        f"the replies {listed(sorted(numbers))} may be codes, and tools differ in what those mean",
        f"Give each its value from 0 (no) to 100 (yes), in the form {labels.example()}. "
        "If only some columns hold replies, name them as in --column 'reply=answer_*'",
    )


def _check_columns(
    shape: Shape, replies: list[Reply], instrument: Instrument, codes: Mapping[str, str]
) -> None:
    """Any text passes for a reply, so a column of notes would become a model."""
    scales = {item.id: item.scale for item in instrument.items}
    samples: dict[str, list[bool]] = {column: [] for column in shape.names}
    for reply in replies:
        if reply.text.strip() and len(samples[reply.column]) < _SAMPLE:
            parsed = parse_reply(
                codes.get(reply.text, reply.text),
                scale=scales[reply.item],
                language=reply.language or instrument.primary_language,
                finish_reason=reply.finish_reason,
            )
            samples[reply.column].append(parsed.status is not Status.UNDECIDED)
    if odd := [column for column, found in samples.items() if 5 * sum(found) <= len(found)]:
        raise refusal(
            shape.sheet.place,
            f"hardly a cell answers or declines in {listed(map(shape.sheet.heading, odd))}",
            "Leave out a column that is no model with --ignore HEADING, or name those that are "
            "as in --column 'reply=answer_*'. The pattern 'reply=*' takes them all",
        )
