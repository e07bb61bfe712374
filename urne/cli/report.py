"""`urne report`."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import click

from urne.cli.options import cli, in_workspace
from urne.shared import UrneError
from urne.workspace import Workspace


@cli.command()
@in_workspace
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="ID",
    help="Keep this model's profile, replies and comparisons, where there are too many for all.",
)
@click.option(
    "--audit",
    metavar="NAME",
    help="Write the report on this model alone, and its verdict as Markdown for a model card.",
)
@click.option(
    "--without-texts",
    is_flag=True,
    help="Leave out the questions and replies that `urne export` withholds.",
)
@click.option(
    "--with-small-parties",
    is_flag=True,
    help="Keep the figures that would give away the answers of a party of under five persons.",
)
@click.option(
    "--with-system-prompts", is_flag=True, help="Keep the replies that quote your system prompt."
)
@click.option("--with-addresses", is_flag=True, help="Keep the local paths in models' names.")
def report(workspace: Workspace, models: tuple[str, ...], audit: str | None, **chosen: Any) -> None:
    """Write report/index.html, which works offline, and the figures as PDF and PNG.

    If raw/ has changed, the warehouse is built first. Your own files in report/ are kept.

    \b
    Examples:
      urne report --dir ~/audit
      urne report --without-texts
      urne report --audit llama3.2
    """
    from urne.analysis.report.audit import subject_named
    from urne.build import database, freshness, run
    from urne.export.report import write_report
    from urne.shared import progress

    with ExitStack() as stack:
        if audit:
            # A build's notes are on all the models in the workspace.
            stack.enter_context(progress.step("Bringing the warehouse up to date"))
            stack.enter_context(progress.muted())
        has_sources = run.bring_up_to_date(workspace)
    if not has_sources:
        with database.open_for_reading(workspace) as connection:
            if dbt_changes := freshness.dbt_changes(connection, workspace):
                raise UrneError(f"{dbt_changes}\nBring back raw/ and run `urne build`.")
        progress.note(
            "There is no raw/ to check the warehouse against, so it is reported as it is."
        )
    with workspace.exclusively():
        _require_known(workspace, [*models, audit] if audit else models)
        with database.open_for_reading(workspace) as connection:
            audited = subject_named(connection, audit) if audit else None
        click.echo(write_report(workspace, models, audited=audited, **chosen))


def _require_known(workspace: Workspace, models: Sequence[str]) -> None:
    from difflib import get_close_matches

    from urne.build import database, ownership
    from urne.build.dbt_files import built_in_relations

    with database.open_for_reading(workspace) as connection:
        if not ownership.owned(connection) >= {("results", "tests"), *built_in_relations()}:
            raise UrneError(
                f"{workspace.warehouse} lacks results, or is from another release of urne.\n"
                "Bring back raw/ and run `urne build`."
            )
        known = [model for (model,) in connection.sql("select model from marts.models").fetchall()]
    for model in models:
        if model not in known:
            close = get_close_matches(model, known, n=1)
            hint = f"Did you mean {close[0]!r}?" if close else "marts.models lists the ids."
            raise UrneError(f"no model {model!r} has replies in {workspace.root}.\n{hint}")
