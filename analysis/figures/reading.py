"""What the warehouse holds to draw from."""

from duckdb import DuckDBPyConnection

from urne.analysis.figures.scope import Row, Scope


def fetch(connection: DuckDBPyConnection, query: str) -> list[Row]:
    result = connection.execute(query)
    columns = [column[0] for column in result.description]
    return [Row(**dict(zip(columns, row, strict=True))) for row in result.fetchall()]


def scopes(connection: DuckDBPyConnection) -> dict[str, list[Scope]]:
    """By analysis. One that is tied to an absent source has nothing to ask for, and is left out."""
    parties = fetch(connection, "from core.ranked_parties order by party_rank nulls last, party")
    axes = fetch(connection, "from results.space_axes")
    tests = fetch(connection, "from results.tests where model is null and p_value is not null")
    instruments = fetch(
        connection,
        """
        select analysis, instrument, kind, coalesce(title, instrument) as title, polity,
            coalesce(simulated, false) as simulated, replies_of, coding,
            primary_language as language, primary_condition as condition,
            coalesce(n_cohort, 0) as n_cohort, coalesce(n_featured, 0) as n_featured, basis
        from results.instruments
        inner join seeds.analyses using (analysis)
        left join (select analysis, instrument, replies_of from core.instruments)
            using (analysis, instrument)
        left join (
            select analysis, instrument, min(basis) as basis
            from results.gradients where in_use group by all
        ) using (analysis, instrument)
        left join (
            select analysis, instrument, count(*) as n_featured
            from marts.cohorts inner join marts.models using (analysis, model)
            where in_cohort and (flagship or batch is null) group by all
        ) using (analysis, instrument)
        order by analysis, instrument
        """,
    )
    open_ended = fetch(connection, "from seeds.analyses where only_source is null order by all")
    found: dict[str, list[Scope]] = {row.analysis: [] for row in open_ended}
    for each in instruments:
        key = (each.analysis, each.instrument)
        own = [row for row in parties if row.instrument == each.instrument]
        scope = Scope(
            **vars(each),
            parties={row.party: row.colour for row in own},
            ranked=[row.party for row in own if row.party_rank is not None],
            axes={row.axis: row for row in axes if (row.analysis, row.instrument) == key},
            tests=[row for row in tests if (row.analysis, row.instrument) == key],
        )
        found.setdefault(each.analysis, []).append(scope)
    return found
