"""The groups that an export or a report must leave out."""

from collections.abc import Iterator

import numpy as np

from urne.analysis.results.instrument import OURS, Instrument, Members, cached_per_instrument
from urne.analysis.results.statistic import Values
from urne.analysis.stats.disclosure import solvable

Key = tuple[str, str]
"""An attribute and one of its levels."""


def disclosure_rows(instrument: Instrument) -> Iterator[Values]:
    for (attribute, level), is_withheld in reveals_few(instrument).items():
        yield {"attribute": attribute, "level": level, "reveals_few": is_withheld}


@cached_per_instrument
def reveals_few(instrument: Instrument) -> dict[Key, bool]:
    """The mart's marks, and those for chains of subtraction, which take more than SQL."""
    sizes = instrument.rows(
        f"select attribute, level, reveals_few from core.group_sizes where {OURS} "
        "order by n_persons desc, attribute, level"
    )
    marked = {(attribute, level): is_marked for attribute, level, is_marked in sizes}
    shown = [key for key, is_marked in marked.items() if not is_marked]
    # How a member of parliament voted is on record.
    if not shown or not instrument.members or instrument.roll_calls:
        return marked
    return marked | dict.fromkeys(_solvable(instrument, instrument.members, shown), True)


def _solvable(instrument: Instrument, members: Members, shown: list[Key]) -> list[Key]:
    # Those without a party count as one more, so that the parties add up to everyone.
    parties = {party: number for number, party in enumerate(dict.fromkeys(members.parties))}
    numbers = {key: number for number, key in enumerate(shown, len(parties))}
    place = {person: row for row, person in enumerate(members.people)}
    columns = {attribute: np.full(len(place), -1) for attribute, _ in shown}
    for attribute, level, people in instrument.rows(
        f"select attribute, level, list(person) from core.group_members where {OURS} group by all"
    ):
        if (attribute, level) in numbers:
            rows = [place[person] for person in people if person in place]
            columns[attribute][rows] = numbers[attribute, level]
    memberships = np.column_stack([[parties[each] for each in members.parties], *columns.values()])
    found = solvable(memberships, ~np.isnan(members.answers), len(parties))
    return [shown[number - len(parties)] for number in np.flatnonzero(found)]
