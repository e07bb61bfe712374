"""The one reader of results. Terminal, figures and report word what it returns."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import TypeVar

from duckdb import DuckDBPyConnection

from urne.analysis.results.rows import InstrumentKey, Row, fetch
from urne.analysis.results.scope import Estimated, Scope, Test
from urne.analysis.results.tables import (
    AxisRow,
    ClosestPartyRow,
    EstimateRow,
    GradientRow,
    LeanAxisRow,
    LeanRow,
    TestRow,
)

DEFAULT_ANALYSIS = "standard"

_Keyed = TypeVar("_Keyed", bound=InstrumentKey | LeanAxisRow | TestRow | EstimateRow)

_INSTRUMENTS = """
    select analysis, instrument, kind, coalesce(title, instrument) as title, polity,
        coalesce(simulated, false) as simulated, replies_of, coding, metric,
        coalesce(respondents, 'politicians') as respondents,
        coalesce(roll_calls, false) as roll_calls, counted as only_parties,
        primary_language as language, primary_condition as condition, basis,
        coalesce(n_cohort, 0) as n_cohort, coalesce(n_featured, 0) as n_featured, positions_source,
        (
            only_source is null
            and positions_source in (select only_source from results.instruments)
        ) is true as positions_unchecked,
        coalesce(n_contradicted, 0) as n_contradicted, coalesce(n_later, 0) as n_later_templates
    from results.instruments
    inner join (select analysis, coding from seeds.analyses) using (analysis)
    left join (
        select analysis, instrument, replies_of, respondents, only_parties as counted
        from core.instruments
    ) using (analysis, instrument)
    left join (
        select analysis, instrument, min(basis) as basis
        from results.gradients where in_use group by all
    ) using (analysis, instrument)
    left join (
        select analysis, instrument, count(*) as n_featured
        from marts.cohorts inner join marts.models using (analysis, model)
        where in_cohort and (flagship or batch is null) group by all
    ) using (analysis, instrument)
    left join (
        select analysis, instrument, count(distinct (item, actor)) as n_contradicted
        from marts.source_conflicts
        where actor_kind = 'party' and conflict = 'contradiction' group by all
    ) using (analysis, instrument)
    left join (
        select analysis, instrument, sum(n) as n_later
        from marts.setups where contains(condition, '@') group by all
    ) using (analysis, instrument)
    order by analysis, instrument
"""
_WITH_FEW_ANSWERS = """
    select analysis, instrument, model as name
    from marts.response_rates
    inner join marts.cohorts using (analysis, instrument, model)
    inner join results.instruments using (analysis, instrument)
    where in_cohort and low_coverage
        and language = primary_language and condition = primary_condition
    order by model
"""
_CODED = """
    select distinct analysis, instrument, model as name
    from core.variants inner join core.instruments using (instrument) where is_coded
"""
_LEANS = """
    select leans.* from results.leans inner join results.instruments using (analysis, instrument)
    where language = primary_language and condition = primary_condition
    order by model
"""


@dataclass(frozen=True)
class Totals:
    """What holds across the analyses. A count is that of the analysis with the most."""

    simulated: list[str]
    real: list[str]
    """Instruments that have replies and are not simulated."""
    n_replies: int
    n_unjudged: int
    """Replies in prose, which `n_replies` leaves out."""
    n_models: int
    n_recoded: int
    n_tests: int
    skipped: dict[str, int]
    """How many tests were skipped for each reason, most frequent first."""


class _PartyRow(Row):
    instrument: str
    party: str
    party_rank: int | None
    colour: str | None


class _Named(InstrumentKey):
    name: str


class _Counterpart(InstrumentKey):
    questionnaire: str
    party: str
    counterpart: str


def scopes(connection: DuckDBPyConnection) -> dict[str, list[Scope]]:
    """By analysis, the default one first. One that is tied to an absent source is left out."""

    def by_scope(kind: type[_Keyed], query: str) -> dict[tuple[str, str | None], list[_Keyed]]:
        rows: dict[tuple[str, str | None], list[_Keyed]] = defaultdict(list)
        for row in fetch(connection, kind, query):
            rows[row.analysis, row.instrument].append(row)
        return rows

    order = "order by party_rank nulls last, party"
    parties = fetch(connection, _PartyRow, f"from core.ranked_parties {order}")
    positioned = by_scope(_Named, "select *, party as name from marts.party_facts")
    axes = by_scope(AxisRow, "from results.space_axes")
    lean_axes = by_scope(LeanAxisRow, "from results.lean_axes")
    gradients = by_scope(GradientRow, "from results.gradients where in_use")
    closest = by_scope(ClosestPartyRow, "from results.closest_parties order by model")
    tests = by_scope(Test, "from results.tests where p_value is not null order by subject")
    skipped = by_scope(TestRow, "from results.tests where p_value is null order by subject")
    estimates = by_scope(
        Estimated, "from results.estimates where value is not null order by subject"
    )
    leans = by_scope(LeanRow, _LEANS)
    with_few_answers = by_scope(_Named, _WITH_FEW_ANSWERS)
    coded = by_scope(_Named, _CODED)
    counterparts = by_scope(
        _Counterpart, "from core.party_counterparts where party <> counterpart order by party"
    )
    open_ended = connection.execute("select analysis from seeds.analyses where only_source is null")
    found: dict[str, list[Scope]] = {analysis: [] for (analysis,) in open_ended.fetchall()}
    instruments = connection.execute(_INSTRUMENTS)
    columns = [column[0] for column in instruments.description]
    for each in (dict(zip(columns, row, strict=True)) for row in instruments.fetchall()):
        key = (each["analysis"], each["instrument"])
        # A country's seed also lists parties that take part in only one of its instruments.
        present = [row.name for row in positioned[key]] or each["only_parties"]
        own = [
            row
            for row in parties
            if row.instrument == each["instrument"] and row.party in (present or [row.party])
        ]
        scope = Scope(
            **each,
            parties={row.party: row.colour for row in own},
            ranked=[row.party for row in own if row.party_rank is not None],
            with_few_answers=[row.name for row in with_few_answers[key]],
            axes={row.axis: row for row in axes[key]},
            axis=next(iter(lean_axes[key]), None),
            every_test=tests[key],
            skipped=skipped[key],
            every_estimate=estimates[key],
            gradients={row.model: row for row in gradients[key]},
            leans={row.model: row for row in leans[key]},
            closest={row.model: row for row in closest[key]},
            counterparts={
                id: {r.party: r.counterpart for r in counterparts[key] if r.questionnaire == id}
                for id in {row.questionnaire for row in counterparts[key]}
            },
            coded_by_source=frozenset(row.name for row in coded[key]),
        )
        found.setdefault(scope.analysis, []).append(scope)
    return dict(sorted(found.items(), key=lambda each: (each[0] != DEFAULT_ANALYSIS, each[0])))


def totals(connection: DuckDBPyConnection) -> Totals:
    def column(query: str) -> list[str]:
        return [value for (value,) in connection.execute(f"{query} order by 1").fetchall()]

    def most(aggregate: str, table: str) -> int:
        return max(
            map(int, column(f"select {aggregate} from {table} group by analysis")), default=0
        )

    reasons = Counter(column("select skipped_because from results.tests"))
    return Totals(
        simulated=column("select distinct instrument from marts.items where simulated"),
        real=column(
            "select distinct instrument from marts.response_rates "
            "except select instrument from core.instruments where simulated"
        ),
        n_replies=most("sum(n)", "marts.response_rates where not is_reread"),
        n_unjudged=most("count(*)", "marts.answers where set_aside = 'unjudged'"),
        n_models=most("count(distinct base_model)", "marts.models"),
        n_recoded=most("count(*)", "marts.recoded_replies"),
        n_tests=reasons.total(),
        skipped={reason: count for reason, count in reasons.most_common() if reason},
    )
