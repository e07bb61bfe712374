"""Drives urne as a user would: through its command line and its warehouse file."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock
from weakref import WeakSet

import duckdb
from click.testing import CliRunner

CHECKOUT = Path(__file__).parents[2]
PATIENCE = 300
"""Seconds after which something counts as hung. No test that passes waits for them."""

# Otherwise every process that a test starts may compile urne anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def command(*arguments, prelude=""):
    """`prelude` is Python that runs first, to aim pinned sources at a test's own server."""
    program = f"{prelude}\nfrom urne.cli import main\nmain()"
    return [sys.executable, "-P", "-c", program, *map(str, arguments)]


def files_limited_to(size):
    """A prelude under which writes fail as on a full disk."""
    # Python 3.11 would keep a module's bytecode cut short, and break every later import of it.
    return f"""
import resource, sys
sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))
"""


def environment(**settings):
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("URNE_")}
    return {**inherited, **{name: str(text) for name, text in settings.items()}}


def urne(*arguments, prelude="", env=None, check=True, fresh=False, **options):
    """Run a command in this process, where a build replays dbt's SQL (see `replay.py`).

    With `fresh` it starts a new Python, as a user's shell does, and a build runs dbt itself. A
    prelude needs that too, and so does `urne dbt`, whose output comes from a child process.
    """
    settings = environment(**(env or {}))
    if fresh or prelude or "dbt" in arguments:
        program = command(*arguments, prelude=prelude)
        done = subprocess.run(
            program, env=settings, capture_output=True, encoding="utf-8", **options
        )
    else:
        done = _in_this_process(list(map(str, arguments)), settings, **options)
    if check:
        assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def _in_this_process(arguments, settings, cwd=".", input=None):
    from urne.cli import main

    with (
        chdir(cwd),
        _closing_connections(),
        _on_one_core(),
        mock.patch.dict(os.environ, settings, clear=True),
        mock.patch.object(sys, "argv", ["urne", *arguments]),
        CliRunner().isolation(input) as (stdout, stderr, _),
    ):
        try:
            main()
        except SystemExit as end:
            status = end.code
        sys.stdout.flush()
        sys.stderr.flush()
        printed = [stream.getvalue().decode().replace("\r\n", "\n") for stream in (stdout, stderr)]
    return subprocess.CompletedProcess(arguments, status, *printed)


_FONTS = TemporaryDirectory(prefix="urne-")


@contextmanager
def _on_one_core():
    """Other tests have the other cores, and a worker's imports cost more than a small report."""
    with (
        mock.patch("urne.shared.workers._MOST_CORES", 1),
        mock.patch("urne.analysis.figures.painters.Painters.prepare"),
        mock.patch.multiple(
            "urne.analysis.figures.painters",
            workers=lambda _: ThreadPoolExecutor(1),
            # matplotlib remembers the font that is cut there for as long as the process lives.
            TemporaryDirectory=lambda prefix: nullcontext(_FONTS.name),
        ),
    ):
        yield


@contextmanager
def _closing_connections():
    """A command may leave its connection to the end of the process, which here does not come."""
    from urne.build import database

    opened, connect = WeakSet(), database.connect

    def noted(*arguments, **options):
        opened.add(connection := connect(*arguments, **options))
        return connection

    try:
        with mock.patch.object(database, "connect", noted):
            yield
    finally:
        for connection in opened:
            connection.close()


def refusal(*arguments, **options):
    """The error message of a command that must fail."""
    done = urne(*arguments, check=False, **options)
    assert done.returncode != 0, done.stdout + done.stderr
    return done.stderr


def make_run(workspace, mirror):
    return subprocess.run(
        ["make", "--assume-old=setup", "run", f"BIN={Path(sys.executable).parent}"],
        cwd=CHECKOUT,
        env=environment(URNE_DIR=workspace, URNE_MIRROR=mirror),
        capture_output=True,
        text=True,
    )


_parses = {}


@contextmanager
def keeping_the_parse(project):
    """Gives dbt the parse that it left in the last project of this name, as a second run has it."""
    file = project / "target" / "partial_parse.msgpack"
    if project.name in _parses:
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(_parses[project.name])
    yield
    if file.exists():
        _parses[project.name] = file.read_bytes()


def plain_dbt(checkout, *arguments):
    """Run dbt with no variable set, in a copy of the project that lies beside a warehouse."""
    project = checkout / "dbt_project"
    if not project.exists():
        shutil.copytree(CHECKOUT / project.name, project, ignore=shutil.ignore_patterns("target"))
    settings = {name: text for name, text in environment().items() if not name.startswith("DBT_")}
    with keeping_the_parse(project):
        return subprocess.run(
            # A user's own variables must do no harm. Different ones would need a new parse.
            [Path(sys.executable).with_name("dbt"), *arguments, "--vars", "{mine: 1}"],
            cwd=project,
            env=settings,
            capture_output=True,
            encoding="utf-8",
        )


def write_files(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def rows(workspace, sql, *parameters):
    with duckdb.connect(workspace / "warehouse.duckdb", read_only=True) as connection:
        return connection.execute(sql, parameters).fetchall()


def value(workspace, sql, *parameters):
    ((only,),) = rows(workspace, sql, *parameters)
    return only


def copy_of(workspace, destination):
    """A workspace that a test may change. Times are kept, so it counts as up to date."""
    return Path(shutil.copytree(workspace, destination, symlinks=True))


def build_from(records, workspace):
    """Build a warehouse from any `Records`, landed as simulated data."""
    from urne.ingest import snapshots
    from urne.ingest.sources import demo

    snapshots.land(workspace / "raw", demo.deliver(records))
    urne("build", "--dir", workspace)
    return workspace


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
