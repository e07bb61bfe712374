"""Checks a delivery and lands it in `raw/`. Nothing that fails its checks gets in."""

import pandas as pd

from urne import fingerprint, progress
from urne.ingest import pinned, readers, snapshots
from urne.ingest.snapshots import Delivery
from urne.workspace import Workspace


def checked_frames(workspace: Workspace, delivery: Delivery) -> dict[str, pd.DataFrame]:
    frames = readers.read(delivery).frames()
    # The same bytes under the same code pass again, and the suites take seconds to import.
    passed = workspace.scratch / "checked" / f"{delivery.digest}-{fingerprint.of_code()[:16]}"
    if not passed.exists():
        from urne.expectations.validation import validate

        validate(delivery.source, frames, delivery.options)
        passed.parent.mkdir(parents=True, exist_ok=True)
        passed.touch()
    return frames


def land(workspace: Workspace, delivery: Delivery) -> None:
    frames = checked_frames(workspace, delivery)
    with workspace.exclusively():
        is_new = snapshots.land(workspace.raw, delivery)
    counts = ", ".join(
        f"{len(frames[table]):,} {table}"
        for table in ("items", "people", "recommendations", "models", "replies")
        if len(frames[table])
    )
    progress.detail(f"{'landed' if is_new else 'already in raw/:'} {counts}")


def land_pinned(workspace: Workspace, source: pinned.PinnedSource, mirror: str | None) -> None:
    with progress.step(f"Ingesting {source.source}"):
        delivery = pinned.fetch(source, raw=workspace.raw, mirror=mirror, report=progress.detail)
        land(workspace, delivery)
        for file in source.files:
            if file.path not in delivery.files:
                progress.detail(f"the mirror lacks {file.path}; tests that need it are skipped")
