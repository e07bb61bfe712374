"""Runs every study on every instrument under every analysis, and stores the results."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence, Set
from contextlib import suppress

# The statistics import these on first use. A build imports this module while it waits for dbt,
# and there the seconds are free.
import sklearn.metrics  # noqa: F401
import statsmodels.genmod.generalized_linear_model  # noqa: F401
from duckdb import DuckDBPyConnection

from urne.analysis.experiment import experiments, tables, work_apart
from urne.analysis.results.correction import correct
from urne.analysis.results.instrument import Instrument, instruments_of
from urne.analysis.results.pairing import Pairing
from urne.analysis.results.settings import Settings, analyses_in_force
from urne.analysis.results.statistic import Results, Scope, Study, Values
from urne.analysis.results.storing import store
from urne.analysis.stats import Undefined
from urne.shared import POLITICAL


def write_results(connection: DuckDBPyConnection, only: Set[str] | None = None) -> None:
    """`only` names the tables to fill, if not all are needed."""
    found = analyse_all(connection, only) + [work(connection) for work in work_apart(connection)]
    store_results(connection, found, only)


def analyse_all(connection: DuckDBPyConnection, only: Set[str] | None = None) -> list[Results]:
    wanted = tables() if only is None else only
    return [analyse(connection, each, wanted) for each in analyses_in_force(connection)]


def store_results(
    connection: DuckDBPyConnection, found: Sequence[Results], only: Set[str] | None = None
) -> None:
    last = {name: rows for each in experiments() for name, rows in each.of_workspace.items()}
    for name in sorted(tables() if only is None else only & tables().keys(), key=last.__contains__):
        rows = [row for part in found for row in part.get(name, ())]
        if name in last and not rows:
            rows = list(last[name](connection))
        store(connection, name, tables()[name], rows)


def analyse(connection: DuckDBPyConnection, settings: Settings, wanted: Container[str]) -> Results:
    instruments = instruments_of(connection, settings, POLITICAL)
    other_kinds = {kind for each in experiments() for kind in each.studies} - {*POLITICAL}
    others = instruments_of(connection, settings, other_kinds)
    groups = [
        _of_polity([each for each in instruments if each.polity == polity], wanted)
        for polity in dict.fromkeys(instrument.polity for instrument in instruments)
    ]
    results: Results = defaultdict(list)
    for found in [*groups, *(_of_instruments([each], wanted) for each in others)]:
        correct(connection, settings, found["tests"])
        for experiment in experiments():
            experiment.conclude(found)
        for name, rows in found.items():
            results[name] += rows
    if instruments or not others:
        _note_missing_kinds(instruments, results)

    for rows in results.values():
        for row in rows:
            row["analysis"] = settings.analysis
    return results


def _note_missing_kinds(instruments: list[Instrument], results: Results) -> None:
    """Without this, a test of a kind of instrument that is missing would be a silent gap."""
    for kind in POLITICAL:
        if all(instrument.kind != kind for instrument in instruments):
            _ask(_studies_on(kind), Undefined(f"The analysis has no {kind}."), {}, results)
    if not instruments:
        reason = Undefined("The analysis has neither a questionnaire nor referenda.")
        _ask(_across_instruments(), reason, {}, results)


def _studies_on(kind: str) -> list[Study[Instrument]]:
    return [study for each in experiments() for study in each.studies.get(kind, ())]


def _across_instruments() -> list[Study[Pairing]]:
    return [study for each in experiments() for study in each.across_instruments]


def _of_instruments(instruments: list[Instrument], wanted: Container[str]) -> Results:
    results: Results = defaultdict(list)
    for instrument in instruments:
        studies = _studies_on(instrument.kind)
        if instrument.roll_calls:
            studies = [study for study in studies if not study.needs_voters]
        _ask(studies, instrument, {"instrument": instrument.instrument}, results, wanted)
    return results


def _of_polity(instruments: list[Instrument], wanted: Container[str]) -> Results:
    results = _of_instruments(instruments, wanted)
    # Instruments without a polity share no parties.
    pairings = [
        Pairing(questionnaire, referenda)
        for referenda in instruments
        for questionnaire in instruments
        if (questionnaire.kind, referenda.kind) == ("questionnaire", "referenda")
        and referenda.polity is not None
    ]
    for pairing in pairings:
        key: Values = {
            "instrument": pairing.referenda.instrument,
            "questionnaire": pairing.questionnaire.instrument,
        }
        _ask(_across_instruments(), pairing, key, results, wanted)
    if not pairings:
        for instrument in instruments:
            lacking = "referenda" if instrument.kind == "questionnaire" else "questionnaire"
            reason = Undefined(f"The analysis has no {lacking} of the same polity.")
            key = {"instrument": instrument.instrument}
            _ask(_across_instruments(), reason, key, results)
    return results


def _ask(
    studies: Iterable[Study[Scope]],
    scope: Scope | Undefined,
    key: Values,
    results: Results,
    wanted: Container[str] = (),
) -> None:
    for study in studies:
        for test in study.tests:
            results["tests"] += [key | {"test": test.id} | row for row in test.rows(scope)]
        for each in study.estimates:
            results["estimates"] += [key | {"estimate": each.id} | row for row in each.rows(scope)]
        if not isinstance(scope, Undefined):
            for name in filter(wanted.__contains__, study.tables):
                with suppress(Undefined):
                    results[name] += [key | row for row in study.tables[name](scope)]
