"""The words in a workspace's seeds that are needed to read and check the Zurich feed."""

import csv
from collections import defaultdict
from typing import Any

from urne import dbt_files
from urne.shared import UrneError
from urne.workspace import Workspace

_POLITY = "ch"


def of_feed(workspace: Workspace) -> dict[str, Any]:
    languages = defaultdict(set)
    for heading, language in _seed(workspace, "chapter_headings", "heading", "language"):
        languages[heading.lower()].add(language)
    ranked = [
        party
        for polity, party in _seed(workspace, "parties", "polity", "party")
        if polity == _POLITY
    ]
    aliases = {
        alias.lower(): party
        for polity, alias, party in _seed(workspace, "party_aliases", "polity", "alias", "party")
        if polity == _POLITY and party in ranked
    }
    return {
        # A heading that two languages share tells neither.
        "headings": {heading: min(own) for heading, own in languages.items() if len(own) == 1},
        "parties": aliases | {party.lower(): party for party in ranked},
        "labels": [label for (label,) in _seed(workspace, "recommendation_labels", "label")],
    }


def _seed(workspace: Workspace, name: str, *columns: str) -> list[list[str]]:
    own = workspace.own_seeds / f"{name}.csv"
    path = own if own.exists() else dbt_files.BUILT_IN / "seeds" / own.name
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            return [[row[key] for key in columns] for row in csv.DictReader(file, restval="")]
    except (KeyError, UnicodeDecodeError, csv.Error) as error:
        raise UrneError(
            f"cannot read {path}.\nNothing was changed. Save it as comma-separated UTF-8 with "
            f"the columns {', '.join(columns)}."
        ) from error
