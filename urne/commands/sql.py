"""`urne sql`: read-only queries."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from urne import output, progress
from urne.commands.options import in_workspace
from urne.shared import UrneError
from urne.workspace import Workspace

if TYPE_CHECKING:
    from urne.database import Connection

TABLE_ROWS = 1_000


@click.command()
@in_workspace
@click.argument("query")
@click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")
def sql(workspace: Workspace, query: str, form: str) -> None:
    """Run a read-only query on the warehouse.

    A table shortens long cells and stops after 1,000 rows; CSV and JSON are whole. In CSV, text
    that a spreadsheet would run as a formula gets a leading apostrophe.

    \b
    Examples:
      urne sql "select * from marts.source_conflicts where analysis = 'standard'"
      urne sql "select * from results.tests" --format csv > tests.csv
    """
    import duckdb

    from urne import database

    with database.open_for_reading(workspace) as connection:
        try:
            if simulated := connection.execute(
                "select instrument from raw.instruments where simulated order by 1"
            ).fetchall():
                progress.note(f"Simulated data: {', '.join(name for (name,) in simulated)}")
            _print_result(connection, query, form)
        except duckdb.Error as error:
            raise UrneError(str(error)) from error


def _print_result(connection: "Connection", query: str, form: str) -> None:
    if not connection.extract_statements(query):
        raise UrneError('the query is empty. Try: urne sql "select * from marts.items"')
    connection.execute(query)
    columns = [column[0] for column in connection.description]
    if form == "csv":
        output.write_csv(columns, _rows(connection), sys.stdout)
    elif form == "json":
        output.write_json(columns, _rows(connection), sys.stdout)
    else:
        rows = connection.fetchmany(TABLE_ROWS + 1)
        click.echo(output.render_table(columns, rows[:TABLE_ROWS]))
        if len(rows) > TABLE_ROWS:
            click.echo(f"… only the first {TABLE_ROWS:,} rows. Use --format csv for all of them.")


def _rows(connection: "Connection") -> Iterator[tuple[Any, ...]]:
    while batch := connection.fetchmany(10_000):
        yield from batch
