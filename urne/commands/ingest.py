"""`urne ingest`: lands sources in `raw/`."""

import click

from urne.commands.options import dir_option, in_workspace, mirror_option
from urne.workspace import Workspace


@click.group()
@dir_option
def ingest() -> None:
    """Check a source and keep it in raw/. `urne build` then loads it.

    \b
    Example:
      urne ingest study && urne ingest swissvotes && urne build
    """


@ingest.command()
@in_workspace
@mirror_option
def study(workspace: Workspace, mirror: str | None) -> None:
    """The Swiss study: questions, referenda and 10,427 raw replies.

    \b
    Example:
      urne ingest study --mirror ~/urne-mirror
    """
    from urne.ingest.sources.study import PINNED
    from urne.landing import land_pinned

    land_pinned(workspace, PINNED, mirror)


@ingest.command()
@in_workspace
@mirror_option
def swissvotes(workspace: Workspace, mirror: str | None) -> None:
    """Swissvotes: recommendations and results of all federal votes.

    \b
    Example:
      urne ingest swissvotes
    """
    from urne.ingest.sources.swissvotes import PINNED
    from urne.landing import land_pinned

    land_pinned(workspace, PINNED, mirror)
