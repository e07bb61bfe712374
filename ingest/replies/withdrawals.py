"""Replies and verdicts that the user has taken out. Each change lands the whole list anew."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import msgspec

from urne.ingest.files.names import listed
from urne.ingest.files.sheets.table import shown
from urne.ingest.replies import collected, imported
from urne.ingest.snapshots import Delivery, SourceFile
from urne.ingest.store import Store
from urne.shared import OWN_WORK, UrneError, literal

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

SOURCE = "withdrawals"
_FILE = "withdrawn.json"
_NAMES_SHOWN = 20


class Withdrawal(msgspec.Struct, frozen=True, omit_defaults=True):
    """The replies that have all these values. A setup stays withdrawn under any later name."""

    source: str
    instrument: str
    batch: str | None = None
    setup: str | None = None
    model: str | None = None

    @property
    def condition(self) -> str:
        given = msgspec.to_builtins(self).items()
        # The setup of another model that answered in this one's place begins with this one's.
        return " and ".join(
            f"{column} {'^@' if column == 'setup' else '='} {literal(text)}"
            for column, text in given
        )


def in_force(store: Store) -> list[Withdrawal]:
    return [
        withdrawal
        for held in store.sources
        if held.source == SOURCE
        for withdrawal in msgspec.json.decode(
            held.open().files[_FILE].content, type=list[Withdrawal]
        )
    ]


def any_of(taken_out: Iterable[Withdrawal]) -> str:
    """The SQL condition that a reply is withdrawn."""
    return f"coalesce({' or '.join(f'({one.condition})' for one in taken_out) or 'false'}, false)"


def deliver(withdrawals: Iterable[Withdrawal]) -> Delivery:
    content = msgspec.json.format(msgspec.json.encode(list(dict.fromkeys(withdrawals))))
    files = {_FILE: SourceFile(content, "urne withdraw")}
    return Delivery(SOURCE, "all", "not stated", f"{OWN_WORK} choice.", files)


def of_file(file: imported.ImportedFile) -> Withdrawal:
    return Withdrawal(file.source, file.context.instrument, batch=file.name)


def by_model(connection: "Connection", name: str, instrument: str | None) -> list[Withdrawal]:
    """All its setups, or the one after an `@`. The view `replies` holds the workspace's."""
    found = connection.execute(
        """
        select distinct
            source, instrument,
            if(setup is null, batch, null), setup, if(setup is null, model, null)
        from (select distinct source, instrument, batch, setup, model from replies)
        where $name in (model, model || '@' || coalesce(setup, source))
            and instrument = coalesce($instrument, instrument)
        order by all
        """,
        {"name": name, "instrument": instrument},
    ).fetchall()
    if not found:
        raise _unknown("model", name, instrument, _names(connection, "model", instrument))
    return [Withdrawal(*row) for row in found]


def by_judge(connection: "Connection", name: str) -> list[Withdrawal]:
    """All its setups, or the one after an `@`. The view `all_verdicts` holds the workspace's."""
    found = connection.execute(
        """
        select distinct source, instrument, setup from all_verdicts
        where ? in (model, model || '@' || setup, model || '@' || setup || '-' || template)
        order by all
        """,
        [name],
    ).fetchall()
    if not found:
        known = connection.sql("select distinct model from all_verdicts order by all").fetchall()
        raise _unknown("judge", name, None, [judge for (judge,) in known])
    return [Withdrawal(source, instrument, setup=setup) for source, instrument, setup in found]


def by_run(connection: "Connection", run: str, instrument: str | None) -> list[Withdrawal]:
    found = connection.execute(
        """
        select distinct source, instrument, batch from replies
        where source = ? and batch = ? and instrument = coalesce(?, instrument) order by all
        """,
        [collected.SOURCE, run.partition(".")[0], instrument],
    ).fetchall()
    if not found:
        runs = _names(connection, f"if(source = '{collected.SOURCE}', batch, null)", instrument)
        raise _unknown("run", run, instrument, runs[::-1])
    return [Withdrawal(*row) for row in found]


def by_file(store: Store, name: str, instrument: str | None) -> list[Withdrawal]:
    labelled = [
        (label if label != file.options.name else f"{label} (1)", file)
        for each in ([instrument] if instrument else store.instruments)
        for label, file in imported.by_label(store, each).items()
    ]
    found = [(label, file) for label, file in labelled if name in (label, file.options.name)]
    if not found:
        raise _unknown("file", name, instrument, [file.options.name for _, file in labelled])
    if found[1:]:
        choices = "".join(
            f"\n  --instrument {file.context.instrument} --file {shown(label)}, "
            f"with {listed(file.context.models, 3)}"
            for label, file in found
        )
        raise UrneError(
            f"several files are called {shown(name)}. Nothing was changed. Give{choices}"
        )
    return [of_file(file) for _, file in found]


def _names(connection: "Connection", name: str, instrument: str | None) -> list[str]:
    query = f"""
        select distinct {name} as name from replies
        where name is not null and instrument = coalesce(?, instrument) order by all
    """
    return [name for (name,) in connection.execute(query, [instrument]).fetchall()]


def _unknown(kind: str, name: str, instrument: str | None, known: Sequence[str]) -> UrneError:
    return UrneError(
        f"{instrument or 'this workspace'} has no replies from a {kind} {shown(name)}.\n"
        f"Nothing was changed. Its {kind}s are: {listed(known, _NAMES_SHOWN) or 'none'}."
    )
