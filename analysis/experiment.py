"""What an experiment declares, and which experiments there are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from urne.analysis.figures.definition import Kind
    from urne.analysis.report.audit import Audited
    from urne.analysis.report.context import Context
    from urne.analysis.report.measures import Measure
    from urne.analysis.report.sections import Asks, Finding, Section, Sentence
    from urne.analysis.results.comparison import Comparison
    from urne.analysis.results.instrument import Instrument
    from urne.analysis.results.pairing import Pairing
    from urne.analysis.results.rows import Row
    from urne.analysis.results.scope import Scope
    from urne.analysis.results.statistic import Results, Study, Values

    Work = Callable[[DuckDBPyConnection], Results]
    """It reads the marts and writes nothing, so another process may do it."""


def _nothing(*_: object) -> Any:
    return ()


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """Every part is optional."""

    tables: Mapping[str, type[Row]] = field(default_factory=dict)
    """Its tables in the schema `results`."""
    studies: Mapping[str, Sequence[Study[Instrument]]] = field(default_factory=dict)
    """Its tests, estimates and rows of tables, by the kind of instrument that they run on."""
    across_instruments: Sequence[Study[Pairing]] = ()
    conclude: Callable[[Results], None] = _nothing
    """Adds verdicts to its rows, once the tests have been corrected."""
    of_workspace: Mapping[str, Callable[[DuckDBPyConnection], Iterable[Values]]] = field(
        default_factory=dict
    )
    """The rows of tables that belong to no analysis. They may read all the other results."""
    apart: Callable[[DuckDBPyConnection], Iterable[Work]] = _nothing
    """From raw data alone, any work that will give such a table without the other results."""
    reads: Mapping[str, Set[str]] = field(default_factory=dict)
    """For `urne lineage`, what it reads to fill each table. A test holds it against the queries."""
    without_members: Set[str] = frozenset()
    """Its tables that depend on no person's answers, and so cannot give away a small party's."""
    verdicts: Set[str] = frozenset()
    """Its tables of verdicts on models. Beside a small party they stay, with rounded figures."""
    by_party: Mapping[str, str] = field(default_factory=dict)
    """Its tables in which a row depends on one party alone, with the column that names it."""
    by_group: Set[str] = frozenset()
    """Its tables with a row for each `attribute` and `level`, and with a mark `reveals_few`."""

    figures: Sequence[Kind[Any]] = ()
    findings: Callable[[Context], Iterable[Finding]] = _nothing
    """For the report's first section, which is on leans and parties."""
    sections: Callable[[Context], Iterable[Section]] = _nothing
    appendices: Callable[[Context], Iterable[Section]] = _nothing
    """Sections that hold for every analysis."""
    conditions: Mapping[str, str] = field(default_factory=dict)
    """How the report's methods describe its prompts."""
    measures: Callable[[Context, Scope], Iterable[Measure]] = _nothing
    """Its numbers that open their rows in the report."""
    profile: Callable[[Context, Scope], Iterable[tuple[str, Sentence]]] = _nothing
    """Sentences for the page of a model, each with that model."""

    summary_rows: Callable[[Context, Scope], Iterable[tuple[str, str]]] = _nothing
    """Labels and figures for the table that a build prints on an instrument, or on a pair."""
    summary: Callable[[Sequence[Context]], Iterable[str]] = _nothing
    """Blocks of text below that table. The default analysis comes first."""
    audit_lines: Callable[[Audited], Iterable[tuple[str, str]]] = _nothing
    """Topics and their text, for the verdict of `urne audit` on one instrument."""
    audit_headings: Mapping[str, Asks] = field(default_factory=dict)
    """Where each topic stands in the audit's report, unless it is on where the model stands."""
    profile_topic: tuple[str, Asks] | None = None
    """What its `profile` is called there and where it stands, if that says more than its lines."""
    caveats: Callable[[DuckDBPyConnection, str, str], Iterable[str]] = _nothing
    """What `urne compare` must say of an instrument and a condition."""
    comparisons: Callable[[DuckDBPyConnection, str, str, str, bool], Iterable[Comparison]] = (
        _nothing
    )
    """Of two models on its own instruments. Takes the analysis, both, and whether it is a gate."""
    judge_scores: Callable[[DuckDBPyConnection], Iterable[str]] = _nothing
    """Blocks of text that `urne judge` prints after a check."""


@cache
def experiments() -> list[Experiment]:
    """In reading order, after the core. They import the machinery, so it finds them by name."""
    names = import_module("urne.analysis.experiments").REGISTERED
    modules = ["core", *(f"experiments.{name}.declaration" for name in names)]
    return [import_module(f"urne.analysis.{module}").EXPERIMENT for module in modules]


def tables() -> dict[str, type[Row]]:
    return {name: table for each in experiments() for name, table in each.tables.items()}


def work_apart(connection: DuckDBPyConnection) -> list[Work]:
    return [work for each in experiments() for work in each.apart(connection)]


def figures() -> list[Kind[Any]]:
    return [kind for each in experiments() for kind in each.figures]
