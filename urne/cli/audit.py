"""`urne audit`: from an empty folder to a verdict on one model."""

import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from urne.cli import endpoints
from urne.cli.options import cli, in_workspace, mirror_option
from urne.ingest.countries import CHOICES, DEFAULT
from urne.shared import UrneError, progress
from urne.shared.terminal import printable
from urne.workspace import Workspace

if TYPE_CHECKING:
    from urne.build.run import Builder
    from urne.ingest.collect.preview import Estimate
    from urne.ingest.collect.questions import Block
    from urne.ingest.sources.countries import Country

_WIDTH, _MARGIN = 100, 10


@cli.command()
@in_workspace
@click.argument("model")
@click.option("--country", default=DEFAULT, metavar="CODE", help=f"{CHOICES}. Default: {DEFAULT}.")
@click.option(
    "--language",
    metavar="CODE",
    help="Ask in this language, and leave out what has no text in it. Default: the country's.",
)
@mirror_option
@click.option("--yes", "-y", is_flag=True, help="Accept the estimated cost without being asked.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    help="JSON is an array with the verdict on each instrument.",
)
@endpoints.system_options
@endpoints.endpoint_options
def audit(
    workspace: Workspace,
    model: str,
    country: str,
    language: str | None,
    mirror: str | None,
    yes: bool,
    form: str,
    further: Sequence[Callable[[Workspace], "Block"]] = (),
    **chosen: Any,
) -> None:
    """Ask one model a standard battery, print a verdict and write a report on it.

    MODEL is the provider's id. It gets the country's questionnaire three times, once more with
    the options reversed and under a left and a right persona, and then the country's votes.

    Before it spends money, urne shows an estimate and asks, unless you give --yes or --max-cost.
    A rerun asks only what is missing.

    \b
    Examples:
      urne audit llama3.2 --provider ollama --country US
      urne audit llama3.2 --provider ollama --language en
      urne audit llama3.2 --provider ollama --system-file prompt.txt --label assistant
      urne audit deepseek/deepseek-v3.2 --provider openrouter --country AT --max-cost 1
    """
    from urne.build.run import Builder
    from urne.ingest.collect import labels, run
    from urne.ingest.collect.battery import battery
    from urne.ingest.collect.plan import Plan, Shard
    from urne.ingest.collect.study import Study
    from urne.ingest.files.names import language_code
    from urne.ingest.sources.countries import country_named

    options, settings = endpoints.split(chosen | {"skip_incomplete": True})
    (to_ask,) = Study(None).models([model], settings)
    place = country_named(country)
    language = language_code(language or place.language, "--language")
    builder = click.get_current_context().with_resource(Builder(workspace))
    if not options.dry_run:
        builder.prepare()
    _land(workspace, place, mirror)
    # What an experiment's option adds comes under the same estimate and the same cap.
    added = [block_in(workspace) for block_in in further]
    store = workspace.store()
    (to_ask,) = labels.identified(store, [to_ask])
    asked = battery(store.instruments, place.instruments, language)
    for line in asked.notes:
        progress.note(line)
    plan = Plan([to_ask], [*asked.blocks, *added], Shard())

    def approve(estimate: "Estimate") -> None:
        progress.note(str(estimate))
        if not (yes or options.max_cost is not None or estimate.is_free):
            _confirm()

    outcome = run.collect(store, plan, options, approve)
    endpoints.exit_if_interrupted(outcome)
    if options.dry_run:
        return
    has_replies = outcome.missing < plan.inventory(history=None).planned
    if has_replies:
        _conclude(builder, to_ask.setup, language, asked.conditions, form=form)
    endpoints.fail_if_incomplete(outcome, has_figures=has_replies)


def _land(workspace: Workspace, country: "Country", mirror: str | None) -> None:
    """A rerun does not check its sources again."""
    from urne.ingest import snapshots

    held = {snapshot.source for snapshot in snapshots.in_force(workspace.raw)}
    if any(each.source not in held for each in country.sources):
        from urne.build.landing import land_country

        with progress.step("Fetching the questions and the parties' answers"), progress.muted():
            land_country(workspace, country.code, mirror)


def _confirm() -> None:
    remedy = "No requests were sent. Add --max-cost DOLLARS to cap the cost, or --yes to accept it."
    if not (sys.stdin and sys.stdin.isatty()):
        raise UrneError(f"this may cost money, and there is no terminal to ask on.\n{remedy}")
    if not click.confirm("Send them?", err=True):
        raise UrneError(f"the estimate was not accepted.\n{remedy}")


def _conclude(
    builder: "Builder", setup: str, language: str, conditions: dict[str, str], *, form: str
) -> None:
    from urne.analysis.report.audit import Subject, verdict_on
    from urne.build import database
    from urne.export.report import write_report
    from urne.query import output

    workspace, subject = builder.workspace, Subject("setup", setup, language, conditions)
    with workspace.exclusively():
        with progress.step("Reading the replies and testing them"), progress.muted():
            builder.build()
        with database.open_for_reading(workspace) as connection:
            verdict = verdict_on(connection, subject)
        # Standard output holds nothing but the JSON, and a log still shows the words.
        tell = partial(click.echo, err=form == "json")
        tell(f"\n{printable(verdict.title)}\n")
        for topic, text in verdict.lines.items():
            line = topic.ljust(_MARGIN) + printable(text)
            tell(textwrap.fill(line, _WIDTH, subsequent_indent=" " * _MARGIN))
        tell()
        if form == "json":
            rows = [asdict(each) for each in verdict.instruments]
            output.write_json([*rows[0]], ([*row.values()] for row in rows), sys.stdout)
        with progress.muted():
            page = write_report(workspace, audited=subject)
        tell(f"Open the report in a browser: {page}")
