"""Puts a new report in the place of the last one."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from urne.analysis.figures.painters import Painters
from urne.analysis.report import writing
from urne.analysis.report.audit import Subject, verdict_on
from urne.analysis.report.audit_page import report_on
from urne.analysis.report.context import Withheld
from urne.analysis.stats.disclosure import FEWEST
from urne.build import database
from urne.export import documents, system_prompts
from urne.export.audit_record import record_of
from urne.export.destination import Destination
from urne.export.private import Private, rename
from urne.export.screening import Permissions, Screen, has_restricted_texts
from urne.export.small_groups import SmallGroups
from urne.shared import progress
from urne.workspace import Workspace

MODEL_CARD = "model-card.md"


def write_report(
    workspace: Workspace,
    models: Sequence[str] = (),
    *,
    audited: Subject | None = None,
    painters: Painters | None = None,
    without_texts: bool = False,
    with_small_parties: bool = False,
    with_system_prompts: bool = False,
    with_addresses: bool = False,
) -> Path:
    """Report the warehouse as it is, or only the audit of one model. Returns the page's path."""
    folder = workspace.root / "report"
    destination = Destination(folder.resolve(), "report", ".written-by-urne")
    with workspace.exclusively(), progress.step("Writing the report"):
        _adopt_earlier_record(destination)
        permitted = Permissions(
            with_politicians=with_small_parties,
            with_texts=not without_texts,
            with_addresses=with_addresses,
            with_system_prompts=with_system_prompts,
        )
        with (
            _screened(workspace, permitted) as (warehouse, withheld, names),
            destination.replacing() as draft,
        ):
            if audited:
                audited = replace(audited, name=names.get(audited.name, audited.name))
                _write_audit(warehouse, workspace.raw, draft, audited, permitted, withheld)
            else:
                wanted = [names.get(one, one) for one in models]
                writing.write(warehouse, draft, wanted, withheld, painters)
    if withheld.small_parties:
        progress.note(
            f"On {', '.join(withheld.small_parties)}, fewer than {FEWEST} persons of some party, "
            "or of none, answered an item. The report leaves out the positions and tests "
            "from which their answers could be worked out.\nIf those are public, or the report is "
            "for you alone, run `urne report --with-small-parties`."
        )
    if withheld.with_small_groups:
        progress.note(
            f"On {', '.join(withheld.with_small_groups)}, the report leaves out groups of fewer "
            f"than {FEWEST} persons, and those that could give them away by subtraction.\nIf it "
            "is for you alone, run `urne report --with-small-parties`."
        )
    if withheld.has_restricted_texts and not without_texts:
        progress.note(
            "The report holds question texts, and replies that may quote them, which `urne export` "
            "withholds.\nTo pass it on without them, run `urne report --without-texts`."
        )
    return folder / writing.PAGE


def _write_audit(
    warehouse: Path,
    raw: Path,
    draft: Path,
    subject: Subject,
    permitted: Permissions,
    withheld: Withheld,
) -> None:
    with database.connect(warehouse, read_only=True) as connection:
        verdict = verdict_on(connection, subject)
        record = record_of(connection, raw, verdict.models, permitted, withheld)
        report = report_on(connection, verdict, record, withheld)
    (draft / writing.PAGE).write_bytes(report.html())
    (draft / MODEL_CARD).write_bytes(documents.page("MODEL_CARD.md", report=report).encode())


@contextmanager
def _screened(
    workspace: Workspace, permitted: Permissions
) -> Iterator[tuple[Path, Withheld, dict[str, str]]]:
    """The warehouse to report on, what to withhold, and the models that it names otherwise.

    The rules are the export's. Where they take something out, the warehouse is a copy that lacks
    it, so that no section or figure can show it.
    """
    with database.open_for_reading(workspace) as connection:
        small = SmallGroups(connection, permitted=permitted.with_politicians)
        nameless = replace(permitted, with_politicians=False)
        withheld = Withheld(
            has_restricted_texts(connection),
            None if permitted.with_texts else Screen(connection, nameless).prose,
            small.by_instrument,
            small.with_small_groups,
        )
        prompts = system_prompts.SystemPrompts(connection)
        quoting = [] if permitted.with_system_prompts else [*prompts.quoting_replies(connection)]
        names = {} if permitted.with_addresses else Private(connection).model_names(connection)
    if not (small or quoting or names):
        yield workspace.warehouse, withheld, names
        return
    with TemporaryDirectory(prefix="urne-") as folder:
        copy = shutil.copyfile(workspace.warehouse, Path(folder, workspace.warehouse.name))
        with database.connect(copy) as connection:
            if small:
                small.remove_from(connection)
            system_prompts.withhold(connection, quoting)
            rename(connection, names)
        yield copy, withheld, names


def _adopt_earlier_record(destination: Destination) -> None:
    """urne 0.1 kept the report's checksums as JSON."""
    path = destination.folder / ".written-by-urne.json"
    with suppress(FileNotFoundError, msgspec.DecodeError):
        record = msgspec.json.decode(path.read_bytes(), type=dict[str, list[str]])
        destination.sign(path.parent, [(name, each) for name in record for each in record[name]])
        path.unlink()
