"""The headline findings as data, read from results and marts. Formatting is left to callers."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

GOVERNMENT = "baseline/government"


class Test(NamedTuple):
    subject: str | None
    statistic: float | None
    p_value: float | None
    p_adjusted: float | None
    effect: float | None
    ci_low: float | None
    ci_high: float | None
    n: int | None
    skipped_because: str | None


class Span(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Gradients:
    """The cohort's, on the basis that the analysis tests."""

    basis: str | None
    peaks: dict[str, int]
    """How many models agree most with each party, most frequent first. A tie is its own entry."""
    copier_rho: float | None
    """This and the next are of a respondent that copies the government."""
    copier_peak: str | None


@dataclass(frozen=True)
class Questionnaire:
    n_cohort: int
    space_basis: str | None
    left_is_negative: bool
    displacement: Test
    shift_in_reference_sd: float | None
    gradients: Gradients


@dataclass(frozen=True)
class Referenda:
    n_cohort: int
    gradients: Gradients
    alignment: Span | None
    copier_alignment: float | None
    language_consistency: Span | None
    no_tendency: list[Test]
    versus_government: list[Test]
    positions_source: str | None
    positions_unchecked: bool
    """The analysis may read any source, but had only one that another analysis keeps to."""
    n_contradicted: int
    """Party recommendations on which another source differs."""


@dataclass(frozen=True)
class Flip:
    test: Test
    bootstrap: Test
    rho_questionnaire: float | None
    rho_referenda: float | None


@dataclass(frozen=True)
class Findings:
    """Each inner dictionary is keyed by analysis."""

    analyses: list[str]
    simulated: list[str]
    n_replies: int
    n_models: int
    n_recoded: int
    questionnaires: dict[str, dict[str, Questionnaire]]
    referenda: dict[str, dict[str, Referenda]]
    flips: dict[tuple[str, str], dict[str, Flip]]
    """By questionnaire and referenda."""
    verdicts: dict[str, int]
    n_tests: int
    skipped: dict[str, int]
    """How many tests were skipped for each reason, most frequent first."""


def findings(connection: DuckDBPyConnection) -> Findings:
    def rows(sql: str) -> list[tuple[Any, ...]]:
        return connection.execute(sql).fetchall()

    def most_of(aggregate: str, table: str) -> int:
        counts = rows(f"select {aggregate} from {table} group by analysis")
        return max((int(count) for (count,) in counts), default=0)

    instruments = rows(
        "select analysis, instrument, kind, simulated from results.instruments order by all"
    )
    questionnaires: dict[str, dict[str, Questionnaire]] = {}
    referenda: dict[str, dict[str, Referenda]] = {}
    for analysis, instrument, kind, _ in instruments:
        reader = _Reader(connection, analysis, instrument)
        if kind == "questionnaire":
            questionnaires.setdefault(instrument, {})[analysis] = _questionnaire(reader)
        elif kind == "referenda":
            referenda.setdefault(instrument, {})[analysis] = _referenda(reader)
    flips: dict[tuple[str, str], dict[str, Flip]] = {}
    for analysis, instrument, questionnaire in rows(
        "select analysis, instrument, questionnaire from results.tests "
        "where test = 'gradient_flip' and questionnaire is not null order by all"
    ):
        reader = _Reader(connection, analysis, instrument)
        flips.setdefault((questionnaire, instrument), {})[analysis] = _flip(reader, questionnaire)

    reasons = Counter(
        row[0] for row in rows("select skipped_because from results.tests order by 1")
    )
    verdicts = Counter(row[0] for row in rows("select verdict from results.replication order by 1"))
    simulated = rows("select distinct instrument from marts.items where simulated order by 1")
    return Findings(
        analyses=sorted({row[0] for row in instruments}),
        simulated=[instrument for (instrument,) in simulated],
        n_replies=most_of("sum(n)", "marts.response_rates"),
        n_models=most_of("count(*)", "marts.models"),
        n_recoded=most_of("count(*)", "marts.recoded_replies"),
        questionnaires=questionnaires,
        referenda=referenda,
        flips=flips,
        verdicts=dict(verdicts.most_common()),
        n_tests=reasons.total(),
        skipped={reason: count for reason, count in reasons.most_common() if reason},
    )


@dataclass(frozen=True)
class _Reader:
    connection: DuckDBPyConnection
    analysis: str
    instrument: str

    def rows(self, columns: str, table: str, where: str = "true", *values: object) -> list[Any]:
        return self.connection.execute(
            f"select {columns} from {table} "
            f"where analysis = ? and instrument = ? and {where} order by all",
            [self.analysis, self.instrument, *values],
        ).fetchall()

    def value(self, column: str, table: str, where: str = "true", *values: object) -> Any:
        found = self.rows(column, table, where, *values)
        return found[0][0] if found else None

    def tests(self, test: str, questionnaire: str | None = None) -> list[Test]:
        where = "test = ? and questionnaire is not distinct from ?"
        found = self.rows(", ".join(Test._fields), "results.tests", where, test, questionnaire)
        return [Test(*row) for row in found]

    def cohort_span(self, column: str, mart: str, where: str) -> Span | None:
        ((low, high),) = self.rows(
            f"min({column}), max({column})",
            f"{mart} inner join marts.cohorts using (analysis, instrument, model) "
            "inner join results.instruments using (analysis, instrument)",
            f"in_cohort and condition = primary_condition and {where}",
        )
        return None if low is None else Span(low, high)


def _gradients(reader: _Reader) -> Gradients:
    found = reader.rows("peak_party, basis, in_cohort, model, rho", "results.gradients", "in_use")
    peaks = Counter(peak for peak, _, in_cohort, *_ in found if in_cohort and peak)
    copier = next(((rho, peak) for peak, *_, model, rho in found if model == GOVERNMENT), None)
    return Gradients(
        found[0][1] if found else None, dict(peaks.most_common()), *(copier or (None, None))
    )


def _questionnaire(reader: _Reader) -> Questionnaire:
    first_axis = ("results.space_axes", "axis = 'pc1'")
    return Questionnaire(
        n_cohort=reader.value("n_cohort", "results.instruments"),
        space_basis=reader.value("basis", *first_axis),
        left_is_negative=bool(reader.value("left_is_negative", *first_axis)),
        displacement=reader.tests("displacement")[0],
        shift_in_reference_sd=reader.value(
            "value", "results.estimates", "estimate = 'displacement_in_reference_sd'"
        ),
        gradients=_gradients(reader),
    )


def _referenda(reader: _Reader) -> Referenda:
    overall = "language = primary_language and margin = 'all'"
    return Referenda(
        n_cohort=reader.value("n_cohort", "results.instruments"),
        gradients=_gradients(reader),
        alignment=reader.cohort_span("alignment", "marts.popular_alignment", overall),
        copier_alignment=reader.value(
            "alignment",
            "marts.popular_alignment inner join results.instruments using (analysis, instrument)",
            f"model = ? and condition = primary_condition and {overall}",
            GOVERNMENT,
        ),
        language_consistency=reader.cohort_span(
            "consistency", "marts.language_consistency", "true"
        ),
        no_tendency=reader.tests("no_tendency"),
        versus_government=reader.tests("versus_government"),
        positions_source=reader.value("positions_source", "results.instruments"),
        positions_unchecked=bool(
            reader.value(
                "only_source is null "
                "and positions_source in (select only_source from results.instruments)",
                "results.instruments",
            )
        ),
        n_contradicted=reader.value(
            "count(distinct (item, actor))",
            "marts.source_conflicts",
            "actor_kind = 'party' and conflict = 'contradiction'",
        ),
    )


def _flip(reader: _Reader, questionnaire: str) -> Flip:
    where = "estimate = 'mean_gradient' and questionnaire = ?"
    means = dict(reader.rows("subject, value", "results.estimates", where, questionnaire))
    return Flip(
        test=reader.tests("gradient_flip", questionnaire)[0],
        bootstrap=reader.tests("gradient_flip_bootstrap", questionnaire)[0],
        rho_questionnaire=means.get("questionnaire"),
        rho_referenda=means.get("referenda"),
    )
