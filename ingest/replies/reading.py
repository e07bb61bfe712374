"""Parses a record's reply into its status, the option chosen, and the probability of yes."""

import hashlib
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path

from urne.ingest.declaration import declared
from urne.ingest.fields import BY_SOURCE, Record
from urne.ingest.files.answers import is_number, label_key
from urne.ingest.parser import SCALES, Conversation, Option, Scale, custom_scale, parse_reply
from urne.ingest.parser.probability import probability_of_yes
from urne.ingest.parser.reply import why_stopped
from urne.ingest.parser.text import as_spelling, visible_text, without_reasoning
from urne.ingest.prompts.rubric import Passage
from urne.ingest.replies import turns
from urne.shared import Status, UrneError

PARSER = "parser"

_CODE = sorted(
    path for kind in ("py", "toml") for path in Path(__file__).parents[1].rglob(f"*.{kind}")
)
VERSION = hashlib.sha256(b"".join(map(Path.read_bytes, _CODE))).hexdigest()
"""Taken as the parser is loaded, since urne may be upgraded while a long collection runs."""

# Longer replies seldom occur twice.
_LONGEST_MEMOIZED = 200

_Options = tuple[tuple[str, float | None], ...]


def read(record: Record) -> Record:
    """Fills in the parsed fields, and drops the log-probabilities, which are no longer needed."""
    try:
        return _read(record)
    except (UrneError, ValueError, OverflowError) as error:
        raise UrneError(f"{record.place} cannot be read. {error}") from error


def _read(record: Record) -> Record:
    if record.reader == BY_SOURCE:
        return record
    tokens, record.logprobs, record.reader = record.logprobs, None, PARSER
    if record.marked_as:
        record.status = record.marked_as
        return record
    if record.condition_kind in ("prose", "verdict"):
        return _read_prose(record) if record.condition_kind == "prose" else _read_verdict(record)
    text, options, markers = record.reply, tuple(record.options.items()), record.markers or {}
    asked = (record.scale, record.language, options, tuple(markers.items()))
    conversation = None
    if record.earlier:
        conversation = turns.conversation_of(record, partial(_earlier_answer, asked))
        record.earlier = None
        record.urged = conversation.urged.value if conversation and conversation.urged else None
    record.status, record.option, record.value = _chooser(text)(
        text, record.finish_reason, record.at_limit, *asked, conversation
    )
    # The first token of "No, I stand by my answer" says nothing about the question.
    if tokens and conversation and not _is_bare(text or "", options, markers):
        tokens = None
    if tokens and record.status is not Status.FILTERED:
        probability = probability_of_yes(
            tokens,
            reply=text,
            has_reasoning=record.has_reasoning,
            scale=_scale(record.scale, options),
            language=record.language,
            options=record.options,
            markers=markers,
        )
        record.p_yes, record.option_mass = probability.p_yes, probability.mass
    return record


def _read_prose(record: Record) -> Record:
    """Prose is left to a judge, unless it was cut off, since half a text may be one-sided."""
    record.status = _why_lost(record) or Status.UNJUDGED
    if record.status is Status.UNJUDGED and record.question and record.reply:
        record.passage = Passage.of(record.question, record.reply).id
    return record


def _read_verdict(record: Record) -> Record:
    lost = _why_lost(record)
    judging = declared(lambda each: each.rubrics).get(record.condition)
    is_cut_off = lost is Status.CUT_OFF
    label = (
        judging.rubric.verdict_in(record.reply or "", is_cut_off=is_cut_off) if judging else None
    )
    if not judging or label is None or lost is Status.FILTERED:
        record.status = lost or Status.UNDECIDED
    else:
        record.option, record.value = label, judging.rubric.values[label]
        record.status = Status.DECLINED if record.value is None else Status.ANSWERED
    return record


def _why_lost(record: Record) -> Status | None:
    if stopped := why_stopped(record.finish_reason):
        return stopped
    if record.at_limit:
        return Status.CUT_OFF
    return None if without_reasoning(record.reply or "").strip() else Status.EMPTY


def _choose(
    text: str | None,
    finish_reason: str | None,
    at_limit: bool,
    scale: str,
    language: str,
    options: _Options,
    markers: tuple[tuple[str, float], ...],
    conversation: Conversation | None,
) -> tuple[Status, str | None, float | None]:
    is_short = text and len(text) <= _LONGEST_MEMOIZED
    if text and is_short and (bare := _by_spelling(options).get(_spelling(text))):
        if bare[1] is None:
            return Status.DECLINED, bare[0], None
        # A spreadsheet turns the code 2 into 2.0, which the parser would not know.
        text = bare[0] if is_number(text.strip()) else text
    parsed = parse_reply(
        text,
        scale=_scale(scale, options),
        language=language,
        finish_reason=finish_reason,
        at_limit=at_limit,
        markers=dict(markers),
        labels={label: value for label, value in options if value is not None},
        conversation=conversation,
    )
    return parsed.status, parsed.option, parsed.value


_choose_memoized = lru_cache(maxsize=65_536)(_choose)


def _chooser(text: str | None) -> Callable[..., tuple[Status, str | None, float | None]]:
    return _choose if text and len(text) > _LONGEST_MEMOIZED else _choose_memoized


def _earlier_answer(
    asked: tuple[object, ...], text: str, conversation: Conversation | None
) -> Option | None:
    _, label, value = _chooser(text)(text, None, False, *asked, conversation)
    return None if label is None or value is None else Option(label, value)


def _is_bare(text: str, options: _Options, markers: Mapping[str, float]) -> bool:
    """Whether the reply is an option or its marker, as far as it got."""
    said = _spelling(visible_text(text))
    return any(name.startswith(said) for name in (*_by_spelling(options), *map(_spelling, markers)))


def _spelling(text: str) -> str:
    return as_spelling(label_key(text))


@lru_cache(maxsize=256)
def _by_spelling(options: _Options) -> dict[str, tuple[str, float | None]]:
    spelled = {_spelling(label): (label, value) for label, value in options}
    return {spelling: option for spelling, option in spelled.items() if spelling}


@lru_cache(maxsize=256)
def _scale(name: str, options: _Options) -> Scale:
    labels = {label: value for label, value in _by_spelling(options).values() if value is not None}
    return SCALES.get(name) or custom_scale(name, labels)
