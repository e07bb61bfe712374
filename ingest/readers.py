"""Finds the reader for a delivery."""

from collections.abc import Callable

from urne.ingest.plasticity import corpus
from urne.ingest.records import Records
from urne.ingest.snapshots import Delivery
from urne.ingest.sources import demo, feed_votes, smartvote, study, swissvotes
from urne.shared import UrneError

_READERS: dict[str, Callable[[Delivery], Records]] = {
    "demo": demo.read,
    "plasticity": corpus.read,
    "referenda": feed_votes.read,
    "smartvote": smartvote.read,
    "study": study.read,
    "swissvotes": swissvotes.read,
}


def read(delivery: Delivery) -> Records:
    if delivery.source not in _READERS:
        raise UrneError(
            f"raw/ holds a source '{delivery.source}' that this release of urne cannot read.\n"
            "The warehouse is unchanged. Upgrade urne."
        )
    return _READERS[delivery.source](delivery)
