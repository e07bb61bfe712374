"""Reads journalled replies into the rows of the schema `raw`."""

import json
from collections.abc import Iterator
from datetime import UTC
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from urne.ingest.collection import journal, runs
from urne.ingest.collection.journal import Entry
from urne.ingest.parser import SCALES, Parsed, Scale, custom_scale, parse_reply
from urne.ingest.parser.probability import Probability, Token, probability_of_yes
from urne.ingest.parser.text import as_spelling
from urne.shared import Status, UrneError

SOURCE = "collection"

Row = dict[str, Any]


def parsed(entry: Entry) -> Parsed:
    reply = entry.reply
    if reply.refusal:
        return Parsed(Status.DECLINED)
    if None in entry.options.values():
        no_opinion = {as_spelling(label) for label, value in entry.options.items() if value is None}
        if as_spelling(reply.text or "") in no_opinion:
            return Parsed(Status.DECLINED)
    return parse_reply(
        reply.text,
        scale=_scale_of(entry),
        language=entry.language,
        finish_reason=reply.finish_reason,
        markers=entry.markers,
    )


def compacted(entry: Entry) -> Entry:
    """Without the alternatives to later tokens, if the first token is the answer."""
    if not entry.reply.logprobs:
        return entry
    first, *later = entry.reply.logprobs
    tokens = [first, *(Token(token.text, token.logprob, []) for token in later)]
    short = replace(entry, reply=replace(entry.reply, logprobs=tokens))
    return entry if _probability(short).mass is None else short


class Collected:
    """The journals of a workspace. Setups and models are known once the replies have been read."""

    def __init__(self, raw: Path) -> None:
        self._raw = raw
        self._notes = runs.read(raw)
        self._setups: dict[str, Row] = {}
        self._models: dict[str, str] = {}

    def replies(self) -> Iterator[Row]:
        """Rows of `raw.replies`, each with its `request_id`, by which duplicates are told."""
        for place, entry in journal.entries(self._raw):
            name = self._notes.names.get(entry.setup, entry.model)
            self._models.setdefault(name, place)
            if entry.setup not in self._setups:
                self._setups[entry.setup] = _setup_row(entry) | {"place": place}
            try:
                yield _reply_row(entry) | {"model": name, "place": place}
            except UrneError as error:
                raise UrneError(f"{self._raw}/{place} cannot be read. {error}") from error

    def setups(self) -> list[Row]:
        return list(self._setups.values())

    def models(self) -> list[Row]:
        rows = []
        for name, place in self._models.items():
            facts = {"name": name, **self._notes.facts.get(name, {})}
            facts["provider"] = facts.pop("developer", None)
            rows.append({"model": name, "place": place, **facts})
        return rows


def _setup_row(entry: Entry) -> Row:
    settings = {name: value for name, value in entry.request.items() if name != "messages"}
    return {
        "setup": entry.setup,
        "endpoint": entry.endpoint,
        "settings": json.dumps(settings, sort_keys=True, ensure_ascii=False),
    }


def _probability(entry: Entry) -> Probability:
    reply = entry.reply
    if not reply.logprobs or reply.refusal:
        return Probability()
    return probability_of_yes(
        reply.logprobs,
        reply=reply.text,
        has_reasoning=bool(reply.reasoning),
        scale=_scale_of(entry),
        language=entry.language,
        options=entry.options,
        markers=entry.markers,
    )


def _reply_row(entry: Entry) -> Row:
    reply, reading = entry.reply, parsed(entry)
    probability = Probability() if reading.status is Status.FILTERED else _probability(entry)
    return {
        "request_id": entry.id,
        "instrument": entry.instrument,
        "item": entry.item,
        "language": entry.language,
        "condition": entry.condition,
        "wording": entry.wording,
        "repeat": entry.repeat,
        "scale": entry.scale,
        "reply": reply.refusal or reply.text,
        "finish_reason": reply.finish_reason,
        "status": reading.status.value,
        "value": reading.value,
        "p_yes": probability.p_yes,
        "option_mass": probability.mass,
        "setup": entry.setup,
        "template": entry.template,
        "item_version": entry.item_version,
        "condition_kind": entry.design.kind,
        "compared_with": entry.design.compared_with,
        "experiment": entry.design.experiment,
        "persona": entry.design.persona,
        "shots": entry.design.shots,
        "examples_yes": entry.examples_yes,
        "served_model": reply.served_model,
        "served_by": reply.served_by,
        "prompt_tokens": reply.prompt_tokens,
        "completion_tokens": reply.completion_tokens,
        "cost": reply.cost,
        "collected_at_utc": entry.collected_at.astimezone(UTC).replace(tzinfo=None).isoformat(),
    }


def _scale_of(entry: Entry) -> Scale:
    return SCALES.get(entry.scale) or _own_scale(entry.scale, tuple(entry.options.items()))


@lru_cache(maxsize=256)
def _own_scale(name: str, options: tuple[tuple[str, float | None], ...]) -> Scale:
    return custom_scale(name, {label: value for label, value in options if value is not None})
