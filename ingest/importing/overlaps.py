"""Decides whether a file of replies adds to those in `raw/` or supersedes one of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from urne.ingest import snapshots
from urne.ingest.importing import replies
from urne.ingest.importing.names import listed
from urne.ingest.importing.replies import Context, Reply
from urne.ingest.sheets import fold, refusal, shown
from urne.ingest.snapshots import DamagedSnapshot, Delivery, Snapshot

Key = tuple[str, str, str, int, str]
"""Model, language, condition, repeat and item."""
Primary = tuple[str, str]
"""The instrument's language and condition."""


@dataclass(frozen=True)
class Held:
    """A file of replies that is in force."""

    snapshot: Snapshot
    key: str
    name: str
    label: str
    """Its name, with a number if an earlier file has that name too."""
    context: Context

    @cached_property
    def replies(self) -> list[Reply]:
        shape, context = replies.opened(self.snapshot.open())
        return list(replies.replies_in(shape, context.given))


def held_files(raw: Path, instrument: str | None = None) -> list[Held]:
    found: list[Held] = []
    for snapshot in snapshots.in_force(raw):
        if snapshot.source == replies.SOURCE:
            manifest = snapshot.manifest()
            context, name = Context(**manifest["options"]["context"]), manifest["files"][0]["path"]
            if instrument in (None, context.instrument):
                namesakes = sum(other.name == name for other in found)
                label = f"{name} ({namesakes + 1})" if namesakes else name
                found.append(Held(snapshot, manifest["key"], name, label, context))
    return found


def keyed(
    found: Iterable[Reply], context: Context, primary: Primary
) -> Iterator[tuple[Key, Reply]]:
    for reply in found:
        condition = context.conditions[reply.condition]["condition"] or primary[1]
        key = reply.model, reply.language or primary[0], condition, reply.repeat, reply.item
        yield key, reply


def distinct(found: Iterable[tuple[Key, Reply]], remedy: str) -> dict[Key, Reply]:
    by_key: dict[Key, Reply] = {}
    for key, reply in found:
        if (first := by_key.setdefault(key, reply)) is not reply:
            raise refusal(reply.place, _twice(reply, first), remedy)
    return by_key


def place_among(
    held: list[Held], delivery: Delivery, found: list[Reply], primary: Primary, replaces: str | None
) -> tuple[str, str]:
    """The key under which the delivery lands, and what that does to the files held."""
    context = Context(**delivery.options["context"])
    ((name, file),) = delivery.files.items()
    new = distinct(
        keyed(found, context, primary), "Delete one, or tell them apart with a column repeat"
    )
    target = next((one for one in held if one.label == replaces), None)
    if replaces is not None and target is None:
        cause = f"{context.instrument} has no replies from a file {shown(replaces)}"
        names = listed(one.label for one in held) or "none"
        raise refusal("--replaces", cause, f"Its files are: {names}")

    for one in held:
        if one is target:
            continue
        may_replace = target is None and one.name == name
        try:
            is_copy = one.snapshot.open().files[one.name].content == file.content
        except DamagedSnapshot:
            if not may_replace:
                raise
            target = one
            continue
        if not (is_copy or one.name == name or set(one.context.models) & set(context.models)):
            continue
        old = dict(keyed(one.replies, one.context, primary))
        shared = next((key for key in new if key in old), None)
        # Two models may well agree throughout, so the name or the bytes must agree too.
        is_relabelled = (is_copy or one.name == name) and _cells(found) == _cells(one.replies)
        keeps_every_run = {key[:-1] for key in old} <= {key[:-1] for key in new}
        remedy = f"If this file corrects that one, add --replaces {shown(one.label)}"
        if may_replace and ((shared and keeps_every_run) or (is_copy and is_relabelled)):
            target = one
        elif shared:
            cause = _twice(new[shared], old[shared])
            remedy += ". If it is another run, give it another --repeat or column repeat"
            raise refusal(new[shared].place, cause, remedy)
        elif is_relabelled:
            cause = f"these replies are already loaded from {one.label}, under other names"
            raise refusal(name, cause, remedy)

    if target:
        return target.key, f"supersedes {target.label}, which stays in raw/"
    number = max((int(one.key.rpartition(".")[2]) for one in held), default=0) + 1
    effect = f"adds to {listed(one.label for one in held)}" if held else "the first file of replies"
    return f"{context.instrument}.{number:06}", effect


def check_spellings(models: Iterable[str], known: Iterable[str], name: str) -> None:
    spellings: dict[str, set[str]] = {}
    for model in known:
        spellings.setdefault(fold(model), set()).add(model)
    for model in models:
        if model not in (others := spellings.get(fold(model), {model})):
            cause = f"{shown(model)} is spelled {listed(sorted(others))} in this workspace"
            raise refusal(name, cause, "Spell it alike, or give it a name of its own")


def _cells(found: list[Reply]) -> list[tuple[str, str]]:
    return [(reply.item, reply.text) for reply in found]


def _twice(reply: Reply, first: Reply) -> str:
    return (
        f"{shown(reply.model)} already has a reply to item {shown(reply.item)} in this language, "
        f"condition and repeat ({first.place})"
    )
