"""What a figure is about, and what it takes to define one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import cleandoc
from types import SimpleNamespace
from typing import TYPE_CHECKING, NamedTuple

from urne.shared import literal

if TYPE_CHECKING:
    from urne.analysis.figures.sheet import Sheet

Row = SimpleNamespace

ALL_SHOWN_UP_TO = 20


def quoted(value: str | None) -> str:
    return "null" if value is None else literal(value)


@dataclass(frozen=True)
class Scope:
    """One instrument under one analysis."""

    analysis: str
    instrument: str
    kind: str
    title: str
    polity: str | None
    simulated: bool
    replies_of: str | None
    """For a second benchmark, the instrument that holds its replies."""
    language: str
    condition: str
    coding: str
    basis: str | None
    """What stands for a party in the analysis's tests."""
    n_cohort: int
    n_featured: int
    parties: dict[str, str | None]
    """With their colours. Those that are `ranked` come first, from left to right."""
    ranked: list[str]
    axes: dict[str, Row]
    tests: list[Row]
    """Those that were run and concern no single model."""
    questionnaire: "Scope | None" = None
    """The one that these referenda are set against."""

    def ours(self, table: str = "") -> str:
        prefix = table and f"{table}."
        return (
            f"{prefix}analysis = {quoted(self.analysis)} "
            f"and {prefix}instrument = {quoted(self.instrument)}"
        )

    def primary(self) -> str:
        return f"language = {quoted(self.language)} and condition = {quoted(self.condition)}"

    @property
    def order(self) -> str:
        """What the order of `parties` means, as a sentence to append."""
        if len(self.ranked) < 2:
            return ""
        if len(self.ranked) == len(self.parties):
            return " Parties run from left to right."
        return f" Only {self.ranked[0]} to {self.ranked[-1]} are in order from left to right."

    @property
    def matches(self) -> str:
        """What agreement is on referenda."""
        whom = "recommendation" if self.basis == "party_position" else "average member"
        return f"share of votes on which a model matches the party's {whom}"

    @property
    def shows_all(self) -> bool:
        return self.n_cohort <= ALL_SHOWN_UP_TO or self.n_featured in (0, self.n_cohort)

    @property
    def featured(self) -> str:
        """Of a large cohort, the flagships and the models that users added themselves."""
        return "true" if self.shows_all else "(flagship or batch is null)"

    def test(self, test: str, subject: str | None = None) -> Row | None:
        against = self.questionnaire and self.questionnaire.instrument
        wanted = (test, subject, against)
        return next((t for t in self.tests if (t.test, t.subject, t.questionnaire) == wanted), None)


class Words(NamedTuple):
    caption: str
    alt: str


class Kind(NamedTuple):
    """A kind of figure."""

    id: str
    section: str
    title: str
    instrument_kind: str
    needs: str
    query: Callable[[Scope], str]
    draw: "Callable[[Sheet, Scope, list[Row]], Words]"
    enough: Callable[[Sequence[Row]], bool] = bool
    paired: bool = False
    """Whether it sets referenda against a questionnaire."""
    optional: bool = False
    """Whether its absence goes without saying."""


def sql(template: str, **parts: str) -> str:
    """Indentation goes before the values come in, since those may hold line breaks."""
    return cleandoc(template).format(**parts)


def any_model(rows: Sequence[Row]) -> bool:
    return any(not row.is_baseline for row in rows)
