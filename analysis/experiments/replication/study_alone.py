"""The marts and results of the study's own data, in a workspace that also holds other data."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection

from urne.analysis.experiment import experiments
from urne.analysis.results.compiled import CATALOGUE, models_behind

SOURCES = "('study', 'swissvotes', 'smartvote-english')"
"""The study, the record of recommendations that corrects it, and texts that move no figure."""

_RESULTS = {"instruments", "tests", "estimates", "leans", "gradients", "positions", "space_axes"}
"""Those that the claims look up, and those that their verdicts rest on."""
_INPUTS = """
    select schema_name, table_name, schema_name = 'raw' and bool_or(column_name = 'source')
    from duckdb_columns()
    where database_name = current_database() and schema_name in ('raw', 'seeds')
    group by schema_name, table_name
"""


def is_beside_other_data(connection: DuckDBPyConnection) -> bool:
    if not connection.execute(f"from raw.instruments where source in {SOURCES}").fetchall():
        return False
    others = (
        f'select 1 from raw."{name}" where source not in {SOURCES}'
        for _, name, is_sourced in connection.execute(_INPUTS).fetchall()
        if is_sourced
    )
    return bool(connection.execute(f"{' union all '.join(others)} limit 1").fetchall())


@contextmanager
def study_alone(connection: DuckDBPyConnection) -> Iterator[DuckDBPyConnection]:
    """A user's model would join the cohort, and so move most of the paper's tests."""
    # It loads scikit-learn, which those who only read the ledger need not wait for.
    from urne.analysis.results.run import write_results

    inputs = connection.execute(_INPUTS).fetchall()
    read = {name for each in experiments() for names in each.reads.values() for name in names}
    models = models_behind(connection, ((name.split(".")[0], name.split(".")[1]) for name in read))
    views = set(connection.execute("select schema_name, view_name from duckdb_views()").fetchall())
    with connection.cursor() as alone:
        alone.execute("attach ':memory:' as study_alone (read_write); use study_alone")
        try:
            for schema in {"raw", "seeds", "results", *(schema for schema, _ in models)}:
                alone.execute(f"create schema {schema}")
            for schema, name, is_sourced in inputs:
                kept = f"where source in {SOURCES}" if is_sourced else ""
                alone.execute(
                    f'create table {schema}."{name}" as from warehouse.{schema}."{name}" {kept}'
                )
            for (schema, name), sql in models.items():
                form = "view" if (schema, name) in views else "table"
                alone.execute(
                    f"create {form} {schema}.{name} as {sql.replace(CATALOGUE, 'study_alone.')}"
                )
            write_results(alone, _RESULTS)
            yield alone
        finally:
            alone.execute("use warehouse; detach study_alone")
