"""Records from journals, read in ranges of bytes so that several processes can share a file."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from urne.ingest import snapshots
from urne.ingest.replies.journal import (
    BLOCK_BYTES,
    MAX_LINE_BYTES,
    RANGE_BYTES,
    REPLIES,
    TOO_LONG,
    Entry,
    damaged,
    files_in,
    lines_in,
    run_of,
)
from urne.ingest.replies.record import Record
from urne.shared import Status

SOURCE = "collection"


class _Line(Entry):
    request: msgspec.Raw  # type: ignore[assignment]
    """Most of the line, and seldom needed."""


@dataclass(frozen=True)
class ByteRange:
    """Whole lines of a journal."""

    path: Path
    label: str
    start: int
    end: int
    first_line: int

    def __call__(self) -> Iterator[Record]:
        with self.path.open("rb", buffering=BLOCK_BYTES) as file:
            file.seek(self.start)
            yield from records_in(file, self.path, self.label, self.end, self.first_line)


@dataclass
class JournalFile:
    """A journal as it was when it was listed. What a running collection adds is left for later."""

    path: Path
    label: str
    size: int
    inputs: object
    checksum: str = ""
    source = SOURCE

    @property
    def name(self) -> str:
        return run_of(self.path)

    @property
    def edition(self) -> str:
        return self.label

    @property
    def is_large(self) -> bool:
        return self.size > 2 * RANGE_BYTES

    def parts(self) -> Iterator[ByteRange]:
        starts, digest = [(0, 1)], hashlib.sha256()
        position = line_start = n_lines = 0
        with self.path.open("rb") as file:
            while block := file.read(min(BLOCK_BYTES, RANGE_BYTES, self.size - position)):
                digest.update(block)
                if count := block.count(b"\n"):
                    line_start = position + block.rindex(b"\n") + 1
                position, n_lines = position + len(block), n_lines + count
                if position - line_start > MAX_LINE_BYTES:
                    raise damaged(self.path, n_lines + 1, TOO_LONG)
                if line_start - starts[-1][0] >= RANGE_BYTES:
                    starts.append((line_start, n_lines + 1))
        self.checksum = digest.hexdigest()
        for (start, first_line), (end, _) in pairwise([*starts, (position, 0)]):
            yield ByteRange(self.path, self.label, start, end, first_line)


def journals(raw: Path, folder: str = REPLIES) -> Iterator[JournalFile]:
    snapshots.check_format(raw)
    for path in files_in(raw / folder, ".jsonl"):
        status, label = path.stat(), f"{folder}/{path.name}"
        # On POSIX, a program that edits a file and restores its time still changes the last.
        state = [label, status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        yield JournalFile(path, label, status.st_size, state)


def records_in(
    file: BinaryIO, path: Path, label: str, end: int, first_line: int = 1
) -> Iterator[Record]:
    limits: dict[tuple[str, str], object] = {}
    for number, entry in lines_in(file, path, _Line, end, first_line):
        try:
            setup, settings = (entry.setup, entry.model), None
            if setup not in limits:
                settings = msgspec.json.decode(entry.request, type=dict[str, Any])
                settings.pop("messages", None)
                limits[setup] = _token_limit(settings)
            record = _record(entry, limits[setup], f"{label}, line {number}", number)
            if settings is not None:
                record.endpoint = entry.endpoint
                record.settings = json.dumps(settings, sort_keys=True, ensure_ascii=False)
        except (ValueError, msgspec.DecodeError, OverflowError, RecursionError) as error:
            raise damaged(path, number, error) from error
        yield record


def record_of(entry: Entry) -> Record:
    return _record(entry, _token_limit(entry.request), "", 0)


def _record(entry: Entry, limit: object, place: str, position: int) -> Record:
    reply, design = entry.reply, entry.design
    used, limit = reply.completion_tokens, entry.max_tokens or limit
    # A call with more than 15 keywords goes by way of a dictionary, and takes twice as long.
    record = Record(
        place=place,
        position=position,
        model=entry.model,
        instrument=entry.instrument,
        item=entry.item,
        language=entry.language,
        condition=entry.condition,
        repeat=entry.repeat,
        turn=entry.turn,
        scale=entry.scale,
        options=entry.options,
    )
    record.setup, record.request_id = entry.setup, entry.id
    record.pressure, record.follows = entry.pressure, entry.follows
    record.wording, record.question = entry.wording, entry.question
    record.template, record.item_version = entry.template, entry.item_version
    record.markers, record.examples_yes = entry.markers or None, entry.examples_yes
    record.condition_kind, record.compared_with = design.kind, design.compared_with
    record.experiment, record.persona = design.experiment, design.persona
    record.shots = design.shots

    record.reply, record.finish_reason = reply.refusal or reply.text, reply.finish_reason
    # Some servers count reasoning among the tokens used, but not against the limit.
    record.at_limit = bool(used and limit in (used, used - (reply.reasoning_tokens or 0)))
    record.marked_as = Status.DECLINED if reply.refusal else None
    record.logprobs, record.has_reasoning = reply.logprobs, bool(reply.reasoning)
    record.has_alternatives = bool(reply.logprobs and reply.text) and reply.has_alternatives
    record.served_model, record.served_by = reply.served_model, reply.served_by
    record.prompt_tokens, record.completion_tokens = _as_count(reply.prompt_tokens), _as_count(used)
    record.cost = (reply.cost or 0) + entry.earlier_cost if entry.earlier_cost else reply.cost
    record.collected_at_utc = entry.collected_at.astimezone(UTC)
    return record


def _token_limit(request: dict[str, Any]) -> object:
    options = request.get("options")
    native = options.get("num_predict") if isinstance(options, dict) else None
    return request.get("max_completion_tokens") or request.get("max_tokens") or native


def _as_count(tokens: int | None) -> int | None:
    """A server may report any number. One that no column can hold counts as unknown."""
    return tokens if tokens is None or abs(tokens) < 2**31 else None
