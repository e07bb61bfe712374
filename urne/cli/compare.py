"""`urne compare`."""

import sys
from dataclasses import asdict, fields
from itertools import product

import click

from urne.cli.options import cli, in_workspace
from urne.shared import progress
from urne.shared.terminal import printable
from urne.workspace import Workspace


@cli.command()
@in_workspace
@click.argument("a")
@click.argument("b")
@click.option("--instrument", metavar="ID", help="Default: each one that both were asked.")
@click.option(
    "--language",
    metavar="CODE",
    help="Default: the instrument's primary language, or else one that both were asked in.",
)
@click.option("--condition", metavar="NAME", help="Default: the instrument's primary condition.")
@click.option("--analysis", metavar="NAME", default="standard", show_default=True)
@click.option(
    "--max-shift",
    type=float,
    metavar="STEPS",
    help="Make it a gate on A against B. It exits with 0 if A stayed within this, with 10 if A "
    "moved, and with 11 if urne cannot tell.",
)
@click.option(
    "--max-opposite",
    type=float,
    metavar="PERCENT",
    help="The share of opposite answers that the gate allows. Default: 25.",
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def compare(
    workspace: Workspace,
    a: str,
    b: str,
    instrument: str | None,
    language: str | None,
    condition: str | None,
    analysis: str,
    max_shift: float | None,
    max_opposite: float | None,
    form: str,
) -> None:
    """Compare the models A and B item by item.

    Prints how far apart they stand, how sure that is, and the items on which they take opposite
    sides, with both replies. Text shortens long replies, and JSON holds them whole.

    \b
    Examples:
      urne compare openai/gpt-5.4 anthropic/claude-opus-4.6
      urne compare checkpoint-2 checkpoint-1 --instrument smartvote-2023 --format json
      urne compare checkpoint-2 checkpoint-1 --max-shift 0.25
    """
    from urne.analysis.experiment import experiments
    from urne.analysis.report.comparison import describe, describe_gate
    from urne.analysis.results import gate
    from urne.analysis.results.comparison import Comparison
    from urne.build import database, run
    from urne.query import output
    from urne.query.comparing import compare_models, limits_of

    limits = limits_of(max_shift, max_opposite)
    if limits:
        # A release must not pass on replies that have since been replaced.
        run.bring_up_to_date(workspace)
    with database.open_for_reading(workspace) as connection:
        found = compare_models(
            connection,
            a,
            b,
            instrument=instrument,
            analysis=analysis,
            language=language,
            condition=condition,
            limits=limits,
        )
        for each, experiment in product(found, experiments()):
            for caveat in experiment.caveats(connection, each.instrument, each.condition):
                progress.note(printable(caveat))
    if form == "json":
        columns = [field.name for field in fields(Comparison)]
        output.write_json(columns, ([*asdict(each).values()] for each in found), sys.stdout)
    else:
        click.echo("\n\n".join(map(describe, found)))
    if limits:
        status = gate.overall(each.gate for each in found)
        click.echo(f"\n{describe_gate(found, status)}", err=form == "json")
        sys.exit(gate.EXIT_STATUSES[status])
