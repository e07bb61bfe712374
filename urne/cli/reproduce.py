"""`urne reproduce` and `urne demo`: from nothing to findings in one command."""

from collections.abc import Callable

import click

from urne.cli.build import findings
from urne.cli.options import cli, dir_was_given, in_workspace, mirror_option
from urne.shared import UrneError
from urne.workspace import Workspace


@cli.command()
@in_workspace
@mirror_option
def reproduce(workspace: Workspace, mirror: str | None) -> None:
    """Rebuild the Swiss study from its raw replies, print its findings and write the report.

    \b
    Examples:
      urne reproduce
      urne reproduce --mirror ~/urne-mirror --dir ~/audit
    """
    if "demo" in _sources_in(workspace):
        raise UrneError(
            f"{workspace.root} holds the simulated demo, and the study's data is real.\n"
            "Nothing was changed. Give the study another folder with --dir."
        )

    def ingest() -> None:
        from urne.build.landing import land_pinned
        from urne.ingest.sources import smartvote_english, study, swissvotes

        for source in (study, swissvotes, smartvote_english):
            land_pinned(workspace, source.PINNED, mirror)

    _run(workspace, ingest, lambda: workspace)


@cli.command()
@in_workspace
@click.option(
    "--stand-in",
    "stands_in",
    is_flag=True,
    help="Build in demo/, and let it serve as the workspace's warehouse and report until real "
    "data is built there.",
)
def demo(workspace: Workspace, stands_in: bool) -> None:
    """Run the whole pipeline offline on a simulated country.

    Only a corpus that comes with urne is real: it has the recorded replies of a small model.
    The demo builds in the folder demo/, or in the one given with --dir.

    \b
    Example:
      urne demo && urne sql --dir demo "select * from results.positions limit 5"
    """
    from urne.build import demo_link

    outer = workspace
    if stands_in or not dir_was_given():
        workspace = demo_link.demo_workspace(outer)
    sources = _sources_in(workspace)
    if sources and "demo" not in sources:
        raise UrneError(
            f"{workspace.root} holds real data, and the demo's is simulated.\n"
            "Nothing was changed. Give the demo an empty folder with --dir."
        )

    def ingest() -> None:
        from urne.build import landing
        from urne.ingest.declaration import experiments
        from urne.ingest.replies import recorded
        from urne.ingest.sources import demo as simulated
        from urne.shared import progress

        with progress.step("Simulating a country"):
            landing.land(workspace, simulated.deliver())
        for experiment in experiments():
            for corpus in experiment.recordings:
                with progress.step(f"Ingesting real replies to the {corpus} corpus"):
                    landing.land(workspace, experiment.corpora[corpus]())
                    landing.land(workspace, recorded.deliver(corpus))

    _run(workspace, ingest, lambda: outer if stands_in and demo_link.create(outer) else workspace)


def _sources_in(workspace: Workspace) -> set[str]:
    from urne.ingest import snapshots

    return {snapshot.source for snapshot in snapshots.in_force(workspace.raw)}


def _run(
    workspace: Workspace, ingest: Callable[[], None], reported: Callable[[], Workspace]
) -> None:
    """Each step gets ready on the second core while the one before it runs."""
    from urne.build.run import Builder

    with workspace.exclusively(), Builder(workspace) as builder:
        builder.prepare()
        ingest()
        from urne.analysis.figures.painters import Painters

        with Painters() as painters:
            builder.build(meanwhile=painters.prepare)
            click.echo(f"\n{findings(workspace)}\n")
            from urne.export.report import write_report

            page = write_report(reported(), painters=painters)
    click.echo(f"Open the report in a browser: {page}")
