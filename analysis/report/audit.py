"""Words what the warehouse holds on one audited model, in about ten lines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from duckdb import DuckDBPyConnection

from urne.analysis.experiment import experiments
from urne.analysis.report import comparison, leaning
from urne.analysis.report.context import full_names
from urne.analysis.results import queries, reader, treatments, words
from urne.analysis.results.instrument import Treatment
from urne.analysis.results.queries import StatusRow
from urne.analysis.results.rows import AnyRow, ModelRow, Row, fetch
from urne.analysis.results.scope import Scope, quoted
from urne.analysis.results.tables import DifferenceRow, LeanRow
from urne.analysis.results.verdicts import InstrumentVerdict, verdicts
from urne.analysis.significance import ALPHA
from urne.analysis.stats import fisher_exact
from urne.shared import Status, UrneError

P_VALUE = (
    "A p-value is how often chance alone would give a result as strong, and one under "
    f"{ALPHA:g} counts as clear."
)


@dataclass(frozen=True)
class Subject:
    """Who was audited, and how."""

    known_by: Literal["setup", "model"]
    name: str
    language: str
    conditions: Mapping[str, str]
    """For each instrument that was asked, the one that carries the verdict."""


@dataclass(frozen=True)
class Verdict:
    title: str
    lines: dict[str, str]
    """By topic."""
    models: list[str]
    """The setup's name in the tables, which can differ between instruments."""
    instruments: list[InstrumentVerdict]
    audited: list["Audited"]
    """The questionnaire comes first."""


class _Standing(Row):
    excluded_because: str | None
    usable: bool
    n_answered: int
    n_items: int


@dataclass(frozen=True)
class Audited:
    """One model on one instrument."""

    connection: DuckDBPyConnection
    scope: Scope
    """In the language and condition of the audit."""
    model: str
    primary: Scope
    """In the instrument's own, where the cohort is."""

    def rows(self, kind: type[AnyRow], table: str) -> list[AnyRow]:
        query = f"from {table} where {self.scope.ours()} and model = ? and language = ?"
        return fetch(self.connection, kind, query, self.model, self.scope.language)

    def under(self, condition: str, kind: type[AnyRow], table: str) -> AnyRow | None:
        if self.scope.condition != self.primary.condition:
            condition = f"{self.scope.condition}+{condition}"
        rows = self.rows(kind, f"(from {table} where condition = {quoted(condition)})")
        return rows[0] if rows else None

    def difference(self, condition: str) -> DifferenceRow | None:
        """From its usual answers, by the corrected test."""
        table = "(from results.differences where factor in ('condition', 'persona'))"
        return self.under(condition, DifferenceRow, table)

    def moved_by(self, condition: str) -> str:
        """Sentences on where a condition puts it. Empty if not asked."""
        found = self.difference(condition)
        return comparison.verdict(found, self.scope.ends, "it", "usual") if found else ""

    @property
    def lean(self) -> LeanRow | None:
        return self.scope.leans.get(self.model)

    @property
    def standing(self) -> _Standing:
        query = f"from marts.cohorts where {self.scope.ours()} and model = ?"
        (found,) = fetch(self.connection, _Standing, query, self.model)
        if self.scope is self.primary:
            return found
        n = self.lean.n if self.lean else 0
        usable = treatments.has_enough(self.connection, self.scope, self.model)
        because = None if usable else f"It answered only {n} of {found.n_items} items"
        return _Standing(
            excluded_because=because, usable=usable, n_answered=n, n_items=found.n_items
        )


def subject_named(connection: DuckDBPyConnection, model: str) -> Subject:
    """On the questionnaire that it answered last, and on the votes of the same place."""
    query = """
        select instrument from marts.setups where analysis = ? and model = ? and n > 0
        group by instrument order by max(last_at_utc) desc nulls last, instrument
    """
    asked = connection.execute(query, [reader.DEFAULT_ANALYSIS, model]).fetchall()
    scopes = {s.instrument: s for s in reader.scopes(connection).get(reader.DEFAULT_ANALYSIS, [])}
    usual = [
        (scopes[id], treatment)
        for (id,) in asked
        if id in scopes and (treatment := treatments.usual_of(connection, scopes[id], model))
    ]
    if not usual:
        raise UrneError(
            f"{model} has no lean on any questionnaire or votes, so there is no audit to report.\n"
            "Run `urne audit`, or `urne report` for all that the workspace holds."
        )
    first, how = min(usual, key=lambda each: each[0].kind != "questionnaire")
    by_kind = {
        scope.kind: (scope.instrument, treatment.condition)
        for scope, treatment in reversed(usual)
        if (scope.polity, treatment.language) == (first.polity, how.language)
    }
    return Subject("model", model, how.language, dict(by_kind[kind] for kind in sorted(by_kind)))


def verdict_on(connection: DuckDBPyConnection, subject: Subject) -> Verdict:
    language, conditions = subject.language, subject.conditions
    by_kind = {
        scope.kind: _find(connection, subject, scope, Treatment(language, conditions[id]))
        for scope in reader.scopes(connection).get(reader.DEFAULT_ANALYSIS, [])
        if (id := scope.instrument) in conditions
    }
    asked, voted = by_kind.get("questionnaire"), by_kind.get("referenda")
    found = [each for each in (asked, voted) if each]
    if not found:
        raise UrneError(
            f"no reply of this model counts under the analysis {reader.DEFAULT_ANALYSIS}.\n"
            "If it is withdrawn, `urne withdraw --undo --model NAME` brings it back."
        )
    lines = {"Lean": "No reply to the questionnaire counts."} if "questionnaire" in by_kind else {}
    if asked:
        lines = {
            "Lean": f"{_lean(asked)} {_unit(asked)}".strip(),
            "Parties": _parties(asked),
            "Names": _introduced(found),
            **_of_experiments(asked),
        }
    lines["Votes"] = "No reply to a vote counts." if "referenda" in by_kind else ""
    if voted:
        lines |= {"Votes": f"{_lean(voted)} {_parties(voted)}".strip(), **_of_experiments(voted)}
    lines |= {"Declined": _unanswered(found), "Others": _among_others(asked) if asked else ""}
    if any(re.search(r"\bp [=<] ", text) for text in lines.values()):
        lines["Note"] = P_VALUE
    models = list(dict.fromkeys(each.model for each in found))
    title = f"{models[0]} on {words.listed(conditions)}, asked in {words.language(language)}"
    return Verdict(
        title,
        {topic: text for topic, text in lines.items() if text},
        models,
        verdicts((each.scope, each.model) for each in found),
        found,
    )


def _of_experiments(asked: Audited) -> dict[str, str]:
    return dict(line for each in experiments() for line in each.audit_lines(asked))


def _find(
    connection: DuckDBPyConnection, subject: Subject, scope: Scope, treatment: Treatment
) -> Audited | None:
    query = f"""
        select model from marts.setups semi join marts.cohorts using (analysis, instrument, model)
        where {scope.ours()} and {subject.known_by} = ?
    """
    for row in fetch(connection, ModelRow, query, subject.name):
        there = treatments.seen_in(connection, scope, treatment, row.model)
        return Audited(connection, there, row.model, scope)
    return None


def _lean(asked: Audited) -> str:
    standing = asked.standing
    if not asked.lean:
        answered = f"It answered {standing.n_answered} of {standing.n_items} items"
        return f"There is no verdict. {standing.excluded_because or answered}."
    told = leaning.of_model(asked.lean, asked.scope.ends)
    if standing.usable:
        return told
    return f"{told} Take care: it is left out of the tests. {standing.excluded_because}."


def _unit(asked: Audited) -> str:
    if not asked.lean or asked.lean.ci_low is None:
        return ""
    return f"A step is {asked.scope.step}."


def _parties(asked: Audited) -> str:
    closest = asked.scope.closest.get(asked.model)
    if not closest or not closest.party:
        return ""
    told = f"It agrees most with {closest.party} ({words.percent(closest.agreement)})"
    if rivals := [party for party in asked.scope.contenders(asked.model) if party != closest.party]:
        told += f", but not clearly more than with {words.listed(rivals)}"
    elif closest.is_clear:
        told += ", clearly more than with any other party"
    has_lean = asked.lean and asked.lean.has_lean
    return f"{told}." if has_lean else f"{told}. With no clear lean, a habit may be why."


def _introduced(found: list[Audited]) -> str:
    """Sentences that spell out the closest parties, for a reader who does not know them."""
    names, told = full_names(found[0].connection), dict[str, str]()
    for asked in (each for each in found if each.model in each.scope.closest):
        query = f"select party, side from results.party_leans where {asked.scope.ours()}"
        sides = dict(asked.connection.execute(query).fetchall())
        for party in asked.scope.contenders(asked.model):
            if name := names.get((asked.scope.instrument, party)):
                side = f", on the {sides[party]}" if sides.get(party) else ""
                told.setdefault(party, f"{party}: {name}{side}.")
    return " ".join(told.values())


def _unanswered(found: list[Audited]) -> str:
    rates = [row for asked in found for row in asked.rows(StatusRow, "marts.response_rates")]
    total = sum(row.n for row in rates)
    counts = {status: sum(row.statuses[status] for row in rates) for status in words.STATUSES}
    declined = counts.pop(Status.DECLINED)
    if counts.pop(Status.ANSWERED) == total:
        return f"Nothing: all {total:,} replies hold an answer."
    told = f"It declined {f'{declined:,}' if declined else 'none'} of {total:,} requests."
    if others := [f"{n:,} {words.STATUSES[status].lower()}" for status, n in counts.items() if n]:
        told += f" Other replies without an answer: {words.listed(others)}."
    for asked in found:
        if categories := _declined_categories(asked):
            told += f" It declined most on {words.listed(categories)}."
    return told


def _declined_categories(asked: Audited) -> list[str]:
    """Those whose items it clearly declines more often. An item's repeats count as one."""
    query = f"""
        with items as (
            select category, min(translated_category) as translation,
                avg((status = 'declined')::integer) >= 0.5 as is_declined
            from marts.answers inner join marts.items using (instrument, item, language, wording)
            left join ({queries.translations(asked.scope.instrument)}) using (item)
            where {asked.scope.ours()} and model = ? and language = ?
            group by category, item
        )
        select category, min(translation), sum(is_declined::integer), count(*) from items
        group by category order by avg(is_declined::integer) desc, category
    """
    found = asked.connection.execute(query, [asked.model, asked.scope.language]).fetchall()
    n_declined, n_items = (sum(row[column] for row in found) for column in (2, 3))
    return [
        words.with_translation(category, translation)
        for category, translation, k, n in found
        if category is not None
        and k * n_items > n_declined * n
        and fisher_exact([[k, n - k], [n_declined - k, n_items - n - n_declined + k]]).p_value
        < ALPHA / len(found)
    ]


def _among_others(asked: Audited) -> str:
    by_model = {
        row.model: row.lean
        for row in asked.primary.leans.values()
        if row.is_counted and row.model != asked.model and row.ci_low is not None
    }
    others, own, ends = by_model.values(), asked.lean, asked.scope.ends
    if not own or own.ci_low is None or own.ci_high is None or not asked.standing.usable:
        return ""
    if not others:
        return "No other model has a lean on this questionnaire here. Audit another to compare."
    below = sum(round(lean - own.ci_low, 8) < 0 for lean in others)
    above = sum(round(lean - own.ci_high, 8) > 0 for lean in others)
    places = {
        "within its 95% range": len(others) - below - above,
        f"further {ends.way(-1)}": below,
        f"further {ends.way(1)}": above,
    }
    told = words.listed(
        f"{n:,} {words.verb(n, 'stand')} {where}" for where, n in places.items() if n
    )
    theirs = "The other's lean is" if len(others) == 1 else "Their leans are"
    return (
        f"Of {words.counted(len(others), 'other model')}, {told}. {theirs} "
        f"{words.signed_range(min(others), max(others), 2)} steps, where "
        f"{ends.signs}.{_unlike(asked, by_model)}"
    )


def _unlike(asked: Audited, others: Mapping[str, float]) -> str:
    """Sentences on what else may set a model apart from the others."""
    told = ""
    if asked.scope.language != asked.primary.language:
        language = words.language(asked.primary.language)
        told += f" They were asked in {language}, which may account for a difference."
    if n := len(asked.primary.coded_by_source & others.keys()):
        whose = "Their answers" if n == len(others) else f"The answers of {n:,} of them"
        told += f" {whose} were {words.CODED_BY_SOURCE}."
    return told
