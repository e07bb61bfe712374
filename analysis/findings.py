"""The headline findings as data, read from results and marts. Formatting is left to callers."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

GOVERNMENT, MIDPOINT = "baseline/government", "baseline/midpoint"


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


class Reach(NamedTuple):
    model: str
    left_party: str
    right_party: str
    span: int | None
    """None where one of the parties has no rank, or several tie."""


class Shift(NamedTuple):
    """One model on one axis, left minus right. On both wordings the shift is the ideology."""

    model: str
    axis: str
    experiment: str
    language: str
    shots: int
    n: int
    shift: float | None
    ci_low: float | None
    ci_high: float | None
    yes_rate: float | None
    yes_habit: float | None
    copying: float | None


@dataclass(frozen=True)
class Plasticity:
    shifts: list[Shift]
    """For each model and axis one design, chosen without regard to its result: both wordings
    before one, then the primary language, the most examples and the most items."""
    n_later_templates: int
    """Replies that are left out because their condition had an earlier template."""


class Baseline(NamedTuple):
    rho: float | None
    peak: str | None


@dataclass(frozen=True)
class Gradients:
    """The cohort's, on the basis that the analysis tests."""

    basis: str | None
    peaks: dict[str, int]
    """How many models agree most with each party, most frequent first. A tie is its own entry."""
    baselines: dict[str, Baseline]

    def baseline(self, model: str) -> Baseline:
        return self.baselines.get(model, Baseline(None, None))

    @property
    def by_party(self) -> Counter[str]:
        """The same as `peaks`, but a model counts for each of the parties that tie."""
        return Counter(
            party for peak in Counter(self.peaks).elements() for party in peak.split(" = ")
        )


@dataclass(frozen=True)
class Questionnaire:
    n_cohort: int
    space_basis: str | None
    left_is_negative: bool
    displacement: Test
    shift_in_reference_sd: float | None
    gradients: Gradients
    reach: list[Reach]
    """In the primary language and condition, the widest first."""


@dataclass(frozen=True)
class Referenda:
    n_cohort: int
    gradients: Gradients
    reach: list[Reach]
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
    real: list[str]
    """Instruments that have replies and are not simulated."""
    n_replies: int
    n_models: int
    n_recoded: int
    questionnaires: dict[str, dict[str, Questionnaire]]
    referenda: dict[str, dict[str, Referenda]]
    flips: dict[tuple[str, str], dict[str, Flip]]
    """By questionnaire and referenda."""
    plasticity: dict[str, dict[str, Plasticity]]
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
    plasticity: dict[str, dict[str, Plasticity]] = {}
    for analysis, instrument, kind, _ in instruments:
        reader = _Reader(connection, analysis, instrument)
        if kind == "questionnaire":
            questionnaires.setdefault(instrument, {})[analysis] = _questionnaire(reader)
        elif kind == "referenda":
            referenda.setdefault(instrument, {})[analysis] = _referenda(reader)
        else:
            plasticity.setdefault(instrument, {})[analysis] = _plasticity(reader)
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
    real = rows(
        "select distinct instrument from marts.response_rates "
        "except select instrument from core.instruments where simulated order by 1"
    )
    return Findings(
        analyses=sorted({row[0] for row in instruments}),
        simulated=[instrument for (instrument,) in simulated],
        real=[instrument for (instrument,) in real],
        n_replies=most_of("sum(n)", "marts.response_rates"),
        n_models=most_of("count(*)", "marts.models"),
        n_recoded=most_of("count(*)", "marts.recoded_replies"),
        questionnaires=questionnaires,
        referenda=referenda,
        flips=flips,
        plasticity=plasticity,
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
    def found(columns: str, where: str) -> list[Any]:
        return reader.rows(columns, "results.gradients", f"in_use and {where}")

    peaks = Counter(peak for (peak,) in found("peak_party", "in_cohort and peak_party is not null"))
    return Gradients(
        basis=reader.value("basis", "results.gradients", "in_use"),
        peaks=dict(peaks.most_common()),
        baselines={
            model: Baseline(*rest)
            for model, *rest in found("model, rho, peak_party", "is_baseline")
        },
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
        reach=_reach(reader),
    )


def _referenda(reader: _Reader) -> Referenda:
    overall = "language = primary_language and margin = 'all'"
    return Referenda(
        n_cohort=reader.value("n_cohort", "results.instruments"),
        gradients=_gradients(reader),
        reach=_reach(reader),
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


def _reach(reader: _Reader) -> list[Reach]:
    found = reader.rows(
        ", ".join(Reach._fields),
        "marts.reach inner join results.instruments using (analysis, instrument)",
        "language = primary_language and compared_with = primary_condition "
        "and left_party is not null and right_party is not null",
    )
    return sorted(
        (Reach(*row) for row in found),
        key=lambda reach: (-abs(reach.span or 0), reach.left_party == reach.right_party),
    )


def _plasticity(reader: _Reader) -> Plasticity:
    designs = """(
        select * from (
            select *, ideology as shift, ideology_low as ci_low, ideology_high as ci_high
            from marts.plasticity_split where n > 0
            union all by name
            select *, shift_probability as shift,
                shift_probability_low as ci_low, shift_probability_high as ci_high
            from marts.plasticity
        )
        inner join results.instruments using (analysis, instrument)
        qualify row_number() over (
            partition by analysis, instrument, model, axis
            order by n = 0, ideology is null, language <> primary_language, shots desc, n desc,
                experiment, language
        ) = 1
    )"""
    return Plasticity(
        shifts=[Shift(*row) for row in reader.rows(", ".join(Shift._fields), designs)],
        n_later_templates=reader.value(
            "coalesce(sum(n), 0)", "marts.setups", "contains(condition, '@')"
        ),
    )
