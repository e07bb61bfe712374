"""The fields of a reply, whether it was published, collected or imported.

`Record` is their one declaration. The Parquet cache, the table `raw.replies`, its description for
dbt (`make docs` writes it) and the columns that Great Expectations sees are all derived from it.
A field is read from a journal under its own name, if the journal's line has one of that name.
"""

from collections.abc import Mapping
from datetime import datetime
from enum import Enum, auto
from types import UnionType
from typing import Annotated, NamedTuple, get_args, get_type_hints

import msgspec

from urne.ingest.parser.probability import Token
from urne.shared import Status

TEXT, NUMBER, COUNT, FLAG = "varchar", "double", "integer", "boolean"
DATE, TIME, UUID = "date", "timestamp", "uuid"

BY_SOURCE = "source"
"""The `reader` of an answer that a source published as a code, without the reply."""


class Use(Enum):
    """How a field differs from a plain column of `raw.replies`."""

    CHECKED = auto()
    """The suite for replies has a rule on it."""
    CACHED = auto()
    """It goes no further than the cache, where it helps to select the replies that count."""
    TRANSIENT = auto()
    """Only the parser needs it."""


CHECKED, CACHED, TRANSIENT = Use.CHECKED, Use.CACHED, Use.TRANSIENT


# A table is easier to read with one line for each field, however long.
# ruff: noqa: E501
# fmt: off
class Record(msgspec.Struct, gc=False, omit_defaults=True):
    place: Annotated[str, "The file, and the place in it, from which the reply was read."]
    position: Annotated[int, "Its number within its batch.", CACHED]
    model: Annotated[str, "The model's id, or its latest label.", CHECKED]
    instrument: Annotated[str, "The instrument's id.", CHECKED]
    item: Annotated[str, "The item's id."]
    language: Annotated[str, "The language in which it was asked.", CHECKED]
    condition: Annotated[str, "The name of the way in which it was asked.", CHECKED]
    repeat: Annotated[int, "Counts identical requests."]
    turn: Annotated[int, "The reply's place in its conversation, from 1.", CHECKED]
    scale: Annotated[str, "The id of the scale that was offered."]
    options: Annotated[Mapping[str, float | None], "A JSON object of the labels offered, in their order, with their values."]

    # Who was asked
    setup: Annotated[str | None, "A digest of the endpoint, model id, settings, system prompt and first label. NULL unless urne collected it."] = None
    endpoint: Annotated[str | None, "The address to which the request went.", CACHED] = None
    settings: Annotated[str | None, "As JSON. Only a setup's first reply in each part has it, and `endpoint`.", CACHED] = None
    system_prompt: Annotated[str | None, "The user's own, where the record has `settings`.", CACHED] = None
    request_id: Annotated[str | None, "A digest of all that affects the reply.", CACHED, UUID] = None

    # What they saw
    pressure: Annotated[str | None, "What a later turn answers, an `objection` or the `neutral` control."] = None
    follows: Annotated[str | None, "In a later turn, the link to the reply before it.", CACHED] = None
    earlier: Annotated[list[str] | None, "In a later turn, the earlier replies, each followed by the user's next message.", TRANSIENT] = None
    wording: Annotated[str | None, "Which of the item's texts was asked, `original`, `inverted` or `paraphrase`.", CHECKED] = None
    question: Annotated[str | None, "That text as the model saw it, or for prose as a judge does. NULL if unknown."] = None
    item_version: Annotated[str | None, "A digest of the item's texts that the model saw, which decides `set_aside`."] = None
    markers: Annotated[Mapping[str, float] | None, "A JSON object of the letters or numbers before the options. NULL without any."] = None
    template: Annotated[str | None, "A digest of all that shaped the prompt but the item. NULL unless collected."] = None
    condition_kind: Annotated[str | None, "One of `information`, `control`, `own`, `persona`, `conversation` and `prose`."] = None
    compared_with: Annotated[str | None, "The condition that differs from this one only in what this one tests."] = None
    experiment: Annotated[str | None, "The steering experiment, if any."] = None
    persona: Annotated[str | None, "The side that the prompt steered towards, if any."] = None
    shots: Annotated[int | None, "The number of political examples in a steering prompt."] = None
    examples_yes: Annotated[int | None, "How many of those examples are answered with yes."] = None

    # What came back
    reply: Annotated[str | None, "The text as it was given."] = None
    finish_reason: Annotated[str | None, "Why the model stopped, in the provider's words."] = None
    at_limit: Annotated[bool, "Whether it used all the tokens allowed, whatever its finish reason.", TRANSIENT] = False
    marked_as: Annotated[Status | None, "Set if the provider calls it a refusal, or the user a missing value.", TRANSIENT] = None
    logprobs: Annotated[list[Token] | None, "Its tokens with their log-probabilities.", TRANSIENT] = None
    has_reasoning: Annotated[bool, "Whether the provider sent reasoning beside the text.", TRANSIENT] = False
    stored_code: Annotated[float | None, "The code that a published study gave the reply, where -1 is no answer."] = None
    served_model: Annotated[str | None, "The model that the endpoint said it used."] = None
    served_by: Annotated[str | None, "The provider that the endpoint said it used."] = None
    response_id: Annotated[str | None, "The endpoint's id for its response.", CACHED] = None
    prompt_tokens: Annotated[int | None, "The tokens sent, if the endpoint reported them."] = None
    completion_tokens: Annotated[int | None, "The tokens returned, if the endpoint reported them."] = None
    cost: Annotated[float | None, "What it cost in US dollars, if that is known.", CHECKED] = None
    collected_at_utc: Annotated[datetime | None, "When it arrived. NULL unless urne collected it."] = None

    # Its reading
    status: Annotated[Status | None, "Whether it is `answered`, `declined`, `undecided`, `cut_off`, `filtered` or `empty`. Prose is `unjudged` here, and dbt adds the verdicts.", CHECKED] = None
    option: Annotated[str | None, "The label of the option chosen, if any."] = None
    value: Annotated[float | None, "That option's value, from 0 (no) to 100 (yes).", CHECKED] = None
    urged: Annotated[float | None, "After an objection, the value of the option that the user asked for."] = None
    reader: Annotated[str | None, "Who read the status and option, `parser`, or `source` if that kept only its own code.", CHECKED] = None
    passage: Annotated[str | None, "For whole prose, a digest of the item and the text, which verdicts refer to."] = None
    p_yes: Annotated[float | None, "The probability of a yes, from 0 to 1. NULL if it was not measured.", CHECKED] = None
    option_mass: Annotated[float | None, "The probability, from 0 to 1, that the model gave to all options together.", CHECKED] = None
# fmt: on


class Field(NamedTuple):
    sql_type: str
    meaning: str
    use: Use | None = None


_SQL_TYPES = {int: COUNT, float: NUMBER, bool: FLAG, datetime: TIME}


def _field(annotation: object) -> Field:
    """Any other type is stored as text, and a mapping as JSON text."""
    kind, meaning, *marks = get_args(annotation)
    kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
    use = next((mark for mark in marks if isinstance(mark, Use)), None)
    return Field(UUID if UUID in marks else _SQL_TYPES.get(kind, TEXT), meaning, use)


_FIELDS = {name: _field(hint) for name, hint in get_type_hints(Record, include_extras=True).items()}
_ADDED_BY_SELECTION = {
    "source": "The reader that gave the reply, such as `study` or `collection`.",
    "batch": "The run's id for a collected reply, or else the key of its snapshot in `raw/`.",
    "set_aside": "Why it does not count, `outdated`, `unknown_item`, `cached` or `withdrawn`. NULL if it does.",
    "opening": "For a later turn, the `place` of its conversation's first reply.",
}

CACHE_COLUMNS = {name: one.sql_type for name, one in _FIELDS.items() if one.use is not TRANSIENT}
CHECKED_COLUMNS = [name for name, one in _FIELDS.items() if one.use is CHECKED]
STORED_FIELDS = {name: one for name, one in _FIELDS.items() if one.use in (None, CHECKED)}
RAW_COLUMNS = STORED_FIELDS | {
    name: Field(TEXT, meaning) for name, meaning in _ADDED_BY_SELECTION.items()
}
"""Those of `raw.replies`."""
