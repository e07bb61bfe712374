"""Remembers what the schema `raw` was filled from, so that the next build can add to it."""

from typing import NamedTuple

from urne import fingerprint, memos
from urne.fingerprint import FileState
from urne.workspace import Workspace


class Load(NamedTuple):
    sources: str
    """The fingerprint of the snapshots that are not files of replies."""
    parts: set[str]
    """A key for each imported file of replies, and for each part of a journal."""


def remember(workspace: Workspace, load: Load) -> None:
    """Call this once the warehouse that holds the load is in place."""
    memos.write(workspace, "loaded", (fingerprint.state_of(workspace.warehouse), load))


def within(workspace: Workspace, wanted: Load) -> Load | None:
    """What the warehouse holds, if that is certain and all of it is still wanted."""
    memo = memos.read(workspace, "loaded", tuple[FileState, Load])
    if not (memo and workspace.warehouse.exists()):
        return None
    state, held = memo
    # Any program that has written to the file since may have changed a reply.
    if state != fingerprint.state_of(workspace.warehouse):
        return None
    return held if held.sources == wanted.sources and held.parts <= wanted.parts else None
