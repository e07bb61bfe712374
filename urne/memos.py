"""Small notes in `.urne/` that spare the next build some work. Losing one costs only time."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from urne.workspace import Workspace

_Memo = TypeVar("_Memo")


def read(workspace: Workspace, name: str, kind: type[_Memo]) -> _Memo | None:
    try:
        return msgspec.json.decode((_folder(workspace) / f"{name}.json").read_bytes(), type=kind)
    except (FileNotFoundError, ValueError, msgspec.DecodeError):
        return None


def write(workspace: Workspace, name: str, memo: object) -> None:
    with suppress(OSError):
        _folder(workspace).mkdir(exist_ok=True)
        (_folder(workspace) / f"{name}.json").write_bytes(msgspec.json.encode(memo))


def forget(workspace: Workspace) -> None:
    shutil.rmtree(_folder(workspace), ignore_errors=True)


def _folder(workspace: Workspace) -> Path:
    return workspace.scratch / "memos"
