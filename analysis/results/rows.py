"""Rows of the warehouse as typed objects, and the columns that many results share."""

from typing import Annotated, TypeVar

from duckdb import DuckDBPyConnection
from msgspec import Struct

Analysis = Annotated[str, "The row of seeds.analyses whose settings were used."]
InstrumentId = Annotated[str, "The questionnaire, set of votes or other set of items."]
ModelId = Annotated[str, "The provider's id of a model, or the id of a baseline."]
Language = Annotated[str, "The language in which the items were asked."]
Condition = Annotated[str, "How the prompt was made."]
Low = Annotated[float | None, "Lower bound of the 95% interval. NULL where the data gives none."]
High = Annotated[float | None, "Upper bound of the 95% interval."]
Questionnaire = Annotated[
    str | None, "Where two instruments are compared: the one set against `instrument`."
]
Skipped = Annotated[str | None, "Why there is no result. NULL if there is one."]
Basis = Annotated[str, "What stands for a party: `members`, `party_mean` or `party_position`."]
Respondent = Annotated[str, "The id of a model, the id of a person, or a party."]
RespondentKind = Annotated[
    str, "`model`, `politician` for any person, or `party` for its members' centroid."
]
Party = Annotated[str | None, "The party of a person, or the party itself. NULL for a model."]
Name = Annotated[str | None, "A name to display."]
Oriented = Annotated[bool, "Whether the parties' order runs along the axis from left to right."]
Steps = Annotated[float, "In steps from the reference's average. 0 if there is no interval."]
LeanVerdict = Annotated[
    str,
    "`centred` if the interval lies within a quarter of a step of zero, else `leans` if it "
    "excludes zero, else `unclear`.",
]
Side = Annotated[str | None, "`left` or `right` if it leans, and the parties bear those out."]
Towards = Annotated[str | None, "In place of a side, the parties at the end that it leans to."]
UnclearBecause = Annotated[
    str | None,
    "Without an interval: `few_answers`, `habit`, or `judge` for one that failed its check. If it "
    "would otherwise be centred: `one_option` or `refusals`.",
]


class Row(Struct):
    """A row that a query gives. A subclass names the columns that its reader needs.

    The class of a table in `results` also declares that table. Its docstring and the second part
    of each annotation become comments in the warehouse.
    """


class InstrumentKey(Row):
    analysis: Analysis
    instrument: InstrumentId


class TreatmentRow(InstrumentKey):
    model: ModelId
    language: Language
    condition: Condition


class ModelRow(Row):
    model: str


class CoveredRow(ModelRow):
    """A model's figure, which its mart marks if it rests on few answers."""

    coverage: float | None
    low_coverage: bool | None


AnyRow = TypeVar("AnyRow", bound=Row)


def fetch(
    connection: DuckDBPyConnection, kind: type[AnyRow], query: str, *values: object
) -> list[AnyRow]:
    result = connection.execute(query, values)
    places = {column[0]: place for place, column in enumerate(result.description)}
    wanted = [places[name] for name in kind.__struct_fields__]
    return [kind(*(row[place] for place in wanted)) for row in result.fetchall()]
