"""Keeps the answers of a small group of persons out of an export and a report.

Dropping a small party's own rows would not do. Its answers can be solved from the agreement of
enough models with it, subtracted from a total, or read off an axis that it helped to fit. So where
an instrument has such a party, a row stays only if it is known not to depend on those answers.
The persons without a party count as one more party.

Verdicts on models stay. Exact leans of enough models would give an equation for the few persons'
answers, so their figures are rounded.

Other groups, such as those by age, have figures only in tables that mark the rows to withhold.
"""

from collections.abc import Sequence

from urne.analysis.experiment import experiments
from urne.analysis.stats.disclosure import FEWEST
from urne.build import database, ownership, table_digests
from urne.build.database import Connection
from urne.export.tables import ExportedTable, described
from urne.shared import literal

# A party's mean on an item is that of the members who answered it, so those are the group.
_SMALL = f"""
    select analysis, instrument, party from core.member_answers where not filled
    group by analysis, instrument, party, item having count(*) < {FEWEST}
    union
    select null, instrument, party from core.published_members
    group by instrument, party having count(*) < {FEWEST}
    order by instrument, party
"""
# A table that no experiment declares as either is taken to depend on every member.
_WITHOUT_MEMBERS = {table for each in experiments() for table in each.without_members}
_VERDICTS = {table for each in experiments() for table in each.verdicts}
_ONE_PARTY_TO_A_ROW = {
    table: column for each in experiments() for table, column in each.by_party.items()
}
_BY_GROUP = {table for each in experiments() for table in each.by_group}
_MARKING = {"core.group_sizes", "results.group_disclosure"}
_OF_MEMBERS = ("core.member_answers", "core.member_agreement")


class SmallGroups:
    def __init__(self, connection: Connection, *, permitted: bool) -> None:
        # How a member of parliament voted is on record.
        roll_calls = connection.sql("select instrument from core.instruments where roll_calls")
        public = {instrument for (instrument,) in roll_calls.fetchall()}
        found = [] if permitted else connection.sql(_SMALL).fetchall()
        self._found = [group for group in found if group[1] not in public]
        self.instruments = sorted({instrument for _, instrument, _ in self._found})
        self.parties = sorted({party for _, _, party in self._found if party})
        self.by_instrument = {
            each: {p for analysis, own, p in self._found if analysis and p and own == each}
            for each in self.instruments
        }
        """The parties whose own rows go. One that has only published coordinates has none."""
        self._marked = [] if permitted else _marked_groups(connection)
        self.with_small_groups = sorted({instrument for _, instrument, _, _ in self._marked})
        self.groups = sorted({level for *_, level in self._marked})

    def __bool__(self) -> bool:
        return bool(self._found or self.groups)

    def bear_on(self, table: str) -> bool:
        if self.groups and table in _BY_GROUP:
            return True
        return bool(self._found) and table not in _WITHOUT_MEMBERS

    def condition(self, table: ExportedTable) -> str:
        """SQL that is true of the rows to withhold."""
        if table.name in _BY_GROUP:
            named = _is_among("analysis, instrument, attribute, level", self._marked)
            # A comparison can be marked for the sake of another group in it.
            marked = f"reveals_few or {named}" if self._marked else "false"
            return f"({marked} or {_names_any(table, self.instruments)})"
        of_groups = "false"
        if self.groups and table.relation[0] not in table_digests.SCHEMAS:
            of_groups = _names_any(table, self.groups)
        return f"({of_groups} or {self._of_parties(table)})"

    def rounded(self, table: ExportedTable) -> dict[str, str]:
        """By column, SQL for as much of a verdict's figures as is printed."""
        if not (self._found and table.name in _VERDICTS):
            return {}
        instruments = ", ".join(map(literal, self.instruments))
        return {
            column.name: f"""
                case
                    when instrument not in ({instruments}) then {column.sql}
                    when abs({column.sql}) >= 0.1 then round({column.sql}, 2)
                    else printf('%.1e', {column.sql})::double
                end
            """
            for column in table.columns
            if column.type == "DOUBLE"
        }

    def _of_parties(self, table: ExportedTable) -> str:
        if not self.bear_on(table.name) or table.name in _VERDICTS:
            return "false"
        if party := _ONE_PARTY_TO_A_ROW.get(table.name):
            return f"basis <> 'party_position' and {self._is_small(party)}"
        if table.relation[0] not in table_digests.SCHEMAS:
            # What a user's own table was computed from is unknown, and they asked for it by name.
            return _names_any(table, self.parties)
        return _names_any(table, self.instruments) if table.has("instrument") else "true"

    def remove_from(self, copy: Connection) -> None:
        """Leave a copy of the warehouse with no more about these groups than an export has."""
        # What stands for a party is a setting, but readers of the results find it in this table.
        copy.execute(
            "create temporary table bases as "
            "select distinct analysis, instrument, basis, in_use from results.gradients"
        )
        for relation in ownership.owned(copy):
            is_declared = ".".join(relation) in {*_ONE_PARTY_TO_A_ROW, *_BY_GROUP}
            if relation[0] in table_digests.SCHEMAS or is_declared:
                table, name = described(copy, relation), database.quoted(*relation)
                copy.execute(f"delete from {name} where {self.condition(table)}")
                for column, rounded in self.rounded(table).items():
                    copy.execute(f"update {name} set {database.quoted(column)} = {rounded}")
        for name in _OF_MEMBERS:
            copy.execute(f"delete from {name} where {self._is_small('party')}")
        copy.execute(
            "insert into results.gradients by name "
            "from bases anti join results.gradients using (analysis, instrument)"
        )

    def _is_small(self, party: str) -> str:
        named = [[part or "" for part in key] for key in self._found if key[0]]
        return _is_among(f"analysis, instrument, coalesce({party}, '')", named)

    def notes(self) -> list[str]:
        without_party = {instrument for _, instrument, party in self._found if party is None}
        return [
            f"{instrument}: in some party, fewer than {FEWEST} persons answered an item. Agreement "
            "with that party is left out, and so are the positions, tests and other figures from "
            "which their answers could be worked out. The verdicts on models are rounded."
            + " Those without a party count as one."
            * (instrument in without_party)
            for instrument in self.instruments
        ] + self.notes_on_groups()

    def notes_on_groups(self) -> list[str]:
        return [
            f"{instrument}: some groups are left out, because they have fewer than {FEWEST} "
            "persons or could give away the answers of so few by subtraction."
            for instrument in self.with_small_groups
        ]


def _marked_groups(connection: Connection) -> list[tuple[str, str, str, str]]:
    present = {".".join(relation) for relation in ownership.owned(connection)}
    marks = "select distinct analysis, instrument, attribute, level from {} where reveals_few"
    found = (connection.sql(marks.format(table)).fetchall() for table in present & _MARKING)
    return sorted({row for rows in found for row in rows})


def _is_among(columns: str, keys: Sequence[Sequence[str]]) -> str:
    listed = ", ".join(f"({', '.join(map(literal, key))})" for key in keys)
    return f"({columns}) in ({listed})" if keys else "false"


def _names_any(table: ExportedTable, names: list[str]) -> str:
    """In any column, since a test across two instruments has one for each."""
    cells = [column.as_text for column in table.columns if column.kind == "string"]
    return f"list_has_any([{', '.join(cells)}]::varchar[], [{', '.join(map(literal, names))}])"
