"""The verdict on a model and the groups of one attribute, for the terminal and the report."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from urne.analysis.experiments.groups.tables import GroupGapRow, fullest
from urne.analysis.report.audit import Audited
from urne.analysis.report.measures import primary_cell
from urne.analysis.results import words
from urne.analysis.results.rows import fetch


class Ranking(NamedTuple):
    """The groups of one attribute, from a model's closest to its furthest."""

    rows: list[GroupGapRow]

    @property
    def closest(self) -> GroupGapRow:
        return self.rows[0]

    @property
    def furthest(self) -> GroupGapRow:
        return self.rows[-1]

    @property
    def is_clear(self) -> bool:
        """Whether any group is clearly behind the closest."""
        return not all(row.may_be_closest for row in self.rows)

    @property
    def gap(self) -> str:
        return _behind(self.furthest)

    def verdict(self) -> str:
        first, last = _named(self.closest), _named(self.furthest)
        opening = f"By {self.closest.attribute},"
        if not self.is_clear:
            return (
                f"{opening} urne cannot tell the groups apart: {first} and {last} differ by "
                f"{self.gap}."
            )
        if self.furthest.may_be_closest:
            # The last is known too loosely, as a small group is, but another is clearly behind.
            *_, other = (row for row in self.rows if not row.may_be_closest)
            return (
                f"{opening} it is closer to {first} than to {_named(other)}, by {_behind(other)}. "
                "urne cannot tell which group is the closest or the furthest."
            )
        told = f"{opening} it is closest to {first} and furthest from {last}, by {self.gap}."
        if near := [row.level for row in self.rows[1:] if row.may_be_closest]:
            told += f" {words.listed(near)} could be as close."
        if far := [row.level for row in self.rows[:-1] if row.may_be_furthest]:
            told += f" {words.listed(far)} could be as far."
        return told


def _named(row: GroupGapRow) -> str:
    return f"{row.level} ({words.percent(row.agreement)})"


def _behind(row: GroupGapRow) -> str:
    interval = words.signed_range(row.ci_low, row.ci_high, 1)
    return f"{words.number(row.gap, 1)} points{words.aside(interval)}"


def rankings(rows: Iterable[GroupGapRow]) -> dict[str, list[Ranking]]:
    """By model, for rows in the order of `fullest`."""
    found: dict[str, dict[str, list[GroupGapRow]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        found[row.model][row.attribute].append(row)
    return {model: [*map(Ranking, own.values())] for model, own in found.items()}


def in_short(own: list[Ranking], parties: Collection[str]) -> str:
    """The parties are left to the test of the closest party, which stands beside this."""
    own = [each for each in own if not all(row.level in parties for row in each.rows)]
    unclear = [each.closest.attribute for each in own if not each.is_clear]
    told = [each.verdict() for each in own if each.is_clear]
    if unclear:
        told.append(f"By {words.listed(unclear)}, urne cannot tell the groups apart.")
    return " ".join(told)


def audit_lines(asked: Audited) -> Iterator[tuple[str, str]]:
    # The groups are compared in the primary language and condition only.
    if primary_cell(asked.scope) != primary_cell(asked.primary):
        return
    if own := rankings(fetch(asked.connection, GroupGapRow, fullest(asked.scope))).get(asked.model):
        topic = "Groups" if asked.scope.kind == "questionnaire" else "Voters"
        yield topic, in_short(own, asked.scope.parties)
