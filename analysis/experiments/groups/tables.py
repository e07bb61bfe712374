"""Its tables in the schema `results`."""

from typing import Annotated

from urne.analysis.results.rows import High, InstrumentKey, Low, ModelId
from urne.analysis.results.scope import Scope

Attribute = Annotated[str, "What the persons are grouped by."]
Level = Annotated[str, "The group."]


class GroupDisclosureRow(InstrumentKey):
    """Which groups an export or a report leaves out by default. One row per analysis, instrument,
    attribute and level."""

    attribute: Attribute
    level: Level
    reveals_few: Annotated[
        bool,
        "True if marts.group_agreement marks the group, or if a longer chain of subtraction across "
        "groups and parties could give away the answers of fewer than five persons.",
    ]


class GroupGapRow(InstrumentKey):
    """How far each group is behind a model's closest one of that attribute, in the primary language
    and condition. Small groups are left out. One row per analysis, instrument, usable model,
    attribute, level and `reveals_few`."""

    model: ModelId
    attribute: Attribute
    level: Level
    agreement: Annotated[float, "In percent, as in marts.group_agreement."]
    rank: Annotated[int, "From 1 for the closest group."]
    gap: Annotated[
        float | None, "The closest group's agreement minus this one's, on the items that both have."
    ]
    ci_low: Low
    ci_high: High
    may_be_closest: Annotated[bool, "False if it is clearly behind the closest group."]
    may_be_furthest: Annotated[bool, "False if it is clearly ahead of the furthest group."]
    reveals_few: Annotated[
        bool,
        "True if groups that must be withheld are among those compared. The attribute then also "
        "has rows without them.",
    ]
    in_cohort: Annotated[bool, "Whether the model is in the instrument's cohort."]


def fullest(scope: Scope) -> str:
    """A query for one comparison of each attribute: that of all groups, unless it was withheld."""
    return scope.sql(
        """
        select * from results.group_gaps
        where {ours}
        qualify reveals_few = max(reveals_few) over (partition by attribute)
        order by attribute, model, rank
        """
    )
