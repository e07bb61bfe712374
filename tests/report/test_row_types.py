"""`fetch` checks nothing, for speed. Here every row is held against the type that mypy trusts."""

import shutil
import sys
from typing import get_type_hints

import duckdb
import msgspec
import pytest

from urne.analysis.experiment import experiments
from urne.analysis.report import audit, contents, headlines, standing
from urne.analysis.report.context import Limits, Withheld, contexts_of
from urne.analysis.results.rows import Row, fetch
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL

_PRIMARY = "select primary_language, primary_condition from core.instruments where instrument = ?"
_LEAST_AND_MOST_ANSWERED = """
    select instrument, kind, unnest([arg_min(model, n_answered), arg_max(model, n_answered)])
    from marts.cohorts semi join marts.setups using (analysis, instrument, model)
    inner join results.instruments using (analysis, instrument)
    where analysis = 'standard' group by instrument, kind
"""


@pytest.fixture
def checked(monkeypatch):
    """The names of the types of which a row was checked."""
    names = set()

    def checking(connection, kind, query, *values):
        found = fetch(connection, kind, query, *values)
        try:
            msgspec.convert([msgspec.structs.asdict(row) for row in found], list[kind])
        except msgspec.ValidationError as error:
            pytest.fail(f"{kind.__module__}.{kind.__name__}: {error}")
        names.update(type(row).__name__ for row in found)
        return found

    experiments()
    for name, module in [*sys.modules.items()]:
        if name.startswith("urne.") and getattr(module, "fetch", None) is fetch:
            monkeypatch.setattr(module, "fetch", checking)
    return names


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("demo", {"AgreementRow", "AlignmentRow", "ConsistencyRow", "_Standing"}),
        ("lone_questionnaire", {"_Item"}),
        ("lone_referenda", {"_Item"}),
        ("crowded", {"_Share", "_Measured", "_Split"}),
        ("abroad", {"ScoredRow"}),
        ("pressed", {"_Turns", "_Cued"}),
        ("judged", {"FreeLean", "JudgeRow", "_Leans"}),
        ("study", {"_Claim", "_Conflict"}),
    ],
)
def test_every_row_that_is_worded_has_the_type_that_it_declares(
    request, tmp_path, checked, name, expected
):
    copy = shutil.copy(request.getfixturevalue(name) / "warehouse.duckdb", tmp_path)
    with duckdb.connect(copy) as connection:
        # An audit finds its model by the setup, which imported replies lack.
        connection.execute("update marts.setups set setup = model")
        asked = connection.execute(_LEAST_AND_MOST_ANSWERED).fetchall()
        headlines.headlines(connection)
        found = contents.read(connection, Limits(), (), Withheld())
        for instrument, kind, setup in asked:
            assert [*standing.describe(connection, [setup], [instrument])]
            if kind in POLITICAL:
                language, condition = connection.execute(_PRIMARY, [instrument]).fetchone()
                subject = audit.Subject("setup", setup, language, {instrument: condition})
                assert audit.verdict_on(connection, subject).lines
    for scope in (scope for report in found.reports for scope in report.context.every_scope):
        for field, hint in get_type_hints(Scope).items():
            msgspec.convert(getattr(scope, field), hint)
    assert checked >= expected


class Worded(Row):
    item: str
    text: str | None


def test_a_null_where_none_is_declared_is_caught(demo, checked):
    with duckdb.connect(demo / "warehouse.duckdb", read_only=True) as connection:
        context = contexts_of(connection)[0]
        with pytest.raises(pytest.fail.Exception, match=r"Worded: .*null.*item"):
            context.rows(Worded, "select null as item, 'Why?' as text")


def test_a_question_is_screened_in_whatever_row_it_comes(demo):
    withheld = Withheld(screen=lambda text: "[withheld]" if "secret" in text else text)
    query = "from (values ('a', 'A secret?'), ('b', 'Open?'), ('c', null)) as asked(item, text)"
    with duckdb.connect(demo / "warehouse.duckdb", read_only=True) as connection:
        found = contexts_of(connection, withheld=withheld)[0].rows(Worded, query)
    assert [row.text for row in found] == ["a [withheld]", "Open?", "c"]
