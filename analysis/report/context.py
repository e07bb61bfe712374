"""The warehouse as one analysis sees it, which is what each part of the report reads."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Protocol, runtime_checkable
from urllib.parse import quote_plus

from duckdb import DuckDBPyConnection

from urne.analysis.results import reader
from urne.analysis.results.instrument import OURS, Instrument, instruments_of
from urne.analysis.results.reader import Totals
from urne.analysis.results.rows import AnyRow, ModelRow, Row, fetch
from urne.analysis.results.scope import Scope, quoted, quoted_list
from urne.analysis.results.settings import analyses_in_force
from urne.analysis.results.words import BASELINES
from urne.shared import POLITICAL

# An imported instrument declares its own parties, and takes only their full names from the seed.
_FULL_NAMES = """
    select instrument, own.party, coalesce(own.full_name, seed.full_name) as name
    from core.ranked_parties as own
    left join seeds.parties as seed
        on own.polity = seed.polity::varchar
            and lower(replace(own.party, ' ', '')) = lower(replace(seed.party::varchar, ' ', ''))
    where name <> own.party
    order by all
"""


@dataclass(frozen=True)
class Limits:
    """What the file may hold for browsing. Findings always rest on all the data."""

    models: int = 200
    rows: int = 400
    """Of one table."""
    cells: int = 12_000
    replies: int = 40_000
    questions: int = 2_000
    """Of one instrument."""
    scores: int = 250_000
    """The rows behind one kind of figure on one instrument."""
    text_bytes: int = 3_000_000
    figure_bytes: int = 5_000_000

    def halved(self) -> "Limits":
        return Limits(*(max(limit // 2, 1) for limit in vars(self).values()))


@dataclass(frozen=True)
class Withheld:
    """What the warehouse holds and the page must not, or must warn of."""

    has_restricted_texts: bool = False
    screen: Callable[[str], str] | None = None
    """Gives what a question or a reply may become, if such texts are to be left out."""
    small_parties: Mapping[str, set[str]] = field(default_factory=dict)
    """By instrument whose results were taken out to protect a few persons, their parties."""
    with_small_groups: Collection[str] = ()
    """The instruments on which some other groups of persons were taken out."""

    def text(self, text: str) -> str:
        return self.screen(text) if self.screen else text

    def question(self, item: str, text: str | None) -> str:
        """Where the text is missing, the id still tells one question from another."""
        shown = self.text(text) if text else ""
        return shown if shown and shown == text else f"{item} {shown}".strip()


class _Settings(Row):
    analysis: str
    only_source: str | None
    coding: str
    consistency_over: str
    min_coverage: float | None
    agreement_fill: float | None


class _Asked(Row):
    instrument: str
    n: int
    n_languages: int
    n_replies: int
    n_models: int
    conditions: list[str]


class ModelFacts(ModelRow):
    name: str
    base_model: str
    provider: str | None
    country: str | None
    open_weights: bool | None
    released: date | None


@runtime_checkable
class _Question(Protocol):
    item: str
    text: str | None


class Context:
    def __init__(
        self,
        connection: DuckDBPyConnection,
        analysis: str,
        scopes: list[Scope],
        totals: Totals,
        limits: Limits,
        wanted: Sequence[str],
        withheld: Withheld,
    ) -> None:
        self.every_scope = scopes
        self.wanted = wanted
        self.withheld = withheld
        self.connection = connection
        self.analysis = analysis
        self.totals = totals
        self.limits = limits
        self.ours = f"analysis = {quoted(analysis)}"
        (self.settings,) = self.rows(_Settings, f"from seeds.analyses where {self.ours}")

        self.asked = {
            row.instrument: row
            for row in self.rows(
                _Asked,
                f"""
                select instrument, sum(n) as n, count(distinct language) as n_languages,
                    sum(if(is_reread, 0, n)) as n_replies, count(distinct base_model) as n_models,
                    list(distinct condition order by condition) as conditions
                from marts.response_rates
                left join (select analysis, model, base_model from marts.models)
                    using (analysis, model)
                where {self.ours} group by all
                """,
            )
        }
        self.scopes = [scope for scope in scopes if scope.instrument in self.asked]
        self.benchmarks = [scope for scope in scopes if scope.replies_of in self.asked]
        self.unasked = [
            scope for scope in scopes if (scope.replies_of or scope.instrument) not in self.asked
        ]

        self.models = self.rows(
            ModelFacts,
            f"""
            select * from marts.models
            inner join (
                select model, sum(n) as n from marts.response_rates where {self.ours} group by all
            ) using (model)
            where {self.ours}
            order by model in {quoted_list(wanted)} desc,
                flagship or batch is null desc, n desc, model
            """,
        )
        self._names: dict[str, str] = BASELINES | {row.model: row.name for row in self.models}
        self.shown = self.models[: max(limits.models, len(wanted))]
        self.is_shown = (
            "true"
            if len(self.shown) == len(self.models)
            else f"model in {quoted_list([*BASELINES, *(row.model for row in self.shown)])}"
        )
        self.countries: dict[str | None, str] = dict(
            connection.execute("select polity, name from seeds.polities").fetchall()
        )
        self.full_names = full_names(connection)
        self._filled: dict[str, set[str]] = {}

    def rows(self, kind: type[AnyRow], query: str, *values: object) -> list[AnyRow]:
        """A column `text` is the question of the row's `item`, and is screened as one."""
        found = fetch(self.connection, kind, query, *values)
        for row in found:
            if not isinstance(row, _Question):
                break
            row.text = self.withheld.question(row.item, row.text)
        return found

    def of_shown(self, kind: type[AnyRow], query: str) -> list[AnyRow]:
        """The rows of the baselines and of the models that the page has room for."""
        return self.rows(kind, f"from ({query}) where {self.is_shown}")

    def column(self, query: str) -> list[str]:
        return [value for (value,) in self.connection.execute(query).fetchall()]

    def has(self, scope: Scope, mart: str) -> bool:
        """Many marts are empty for most instruments, and even a query for nothing takes time."""
        if mart not in self._filled:
            query = f"select distinct instrument from {mart} where {self.ours}"
            self._filled[mart] = set(self.column(query))
        return scope.instrument in self._filled[mart]

    @cached_property
    def instruments(self) -> dict[str, Instrument]:
        """Leans and pairs need only a few cells of the models shown, out of perhaps millions."""
        (settings,) = (s for s in analyses_in_force(self.connection) if s.analysis == self.analysis)
        judged = f"from marts.response_rates where {OURS} and judge is not null"
        found = instruments_of(self.connection, settings, POLITICAL)
        for each in found:
            each.all_answers = each.vectors(
                f"""
                select model, language, condition, item, value from core.item_means
                where {OURS} and {self.is_shown} and (language, condition) in (
                    select ($language, $condition)
                    union select (language, condition) {judged}
                    union select (language, $condition) {judged}
                )
                """,
                **each.primary._asdict(),
            )
        return {each.instrument: each for each in found}

    def of_kind(self, *kinds: str) -> list[Scope]:
        return [scope for scope in self.scopes if scope.kind in kinds]

    def scored(self, kind: str) -> list[Scope]:
        """With the second benchmarks, which score another instrument's replies."""
        return [scope for scope in self.scopes + self.benchmarks if scope.kind == kind]

    def name(self, model: str) -> str:
        return self._names.get(model, model)

    def title(self, scope: Scope) -> str:
        return " · ".join(filter(None, (self.countries.get(scope.polity), scope.title)))

    def is_withheld(self, scope: Scope) -> bool:
        return scope.instrument in self.withheld.small_parties

    def small_parties(self, scope: Scope) -> list[str]:
        """Those that have no position of their own to stand in for their few members."""
        small = self.withheld.small_parties.get(scope.instrument, ())
        return [p for p in scope.parties if p in small and scope.basis != "party_position"]

    def count(self, models: Iterable[str]) -> int:
        """A model counts once, however many of its setups were asked."""
        bases = {row.model: row.base_model for row in self.models}
        return len({bases[model] for model in models})

    def link(self, **state: str | None) -> str:
        given = {"analysis": self.analysis, **state}.items()
        return "#" + "&".join(f"{k}={quote_plus(v, '/')}" for k, v in given if v is not None)


def full_names(connection: DuckDBPyConnection) -> dict[tuple[str, str], str]:
    """By instrument and party."""
    rows = connection.execute(_FULL_NAMES).fetchall()
    return {(instrument, party): name for instrument, party, name in rows}


def contexts_of(
    connection: DuckDBPyConnection,
    limits: Limits | None = None,
    wanted: Sequence[str] = (),
    withheld: Withheld | None = None,
) -> list[Context]:
    """The default analysis comes first. `wanted` are models that are shown in any case."""
    totals = reader.totals(connection)
    return [
        Context(connection, name, own, totals, limits or Limits(), wanted, withheld or Withheld())
        for name, own in reader.scopes(connection).items()
    ]


def colour_of(scope: Scope, party: str) -> str:
    """A colour comes from a user's file, so only a plain one reaches the page.

    A party without one is grey, since any other colour could be that of its rival.
    """
    colour = scope.parties.get(party) or ""
    return colour if re.fullmatch(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+", colour) else "#8a8f98"
