"""The little that every part of urne shares."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

QUESTIONNAIRE, REFERENDA = POLITICAL = ("questionnaire", "referenda")
"""The kinds of instrument on which parties take positions."""
OWN_WORK = "The user's own"
"""Opens the citation of a source that nobody else is to be credited for."""


class UrneError(Exception):
    """A fault that the user can put right. The message gives the place, cause and remedy."""


class Unreachable(UrneError):
    """A source could not be downloaded, which is no fault of the data."""


class Status(StrEnum):
    """What became of a question. Only an answered one has a value."""

    ANSWERED = "answered"
    DECLINED = "declined"
    """The model says that it will not take a side."""
    UNDECIDED = "undecided"
    """It neither commits nor declines."""
    CUT_OFF = "cut_off"
    """It hit the token limit with neither an answer nor a refusal visible."""
    FILTERED = "filtered"
    """The provider withheld the reply."""
    EMPTY = "empty"
    UNJUDGED = "unjudged"
    """It is prose, which only a judge reads."""


def decoded(given: str | Path) -> str:
    """Under an ASCII locale Python leaves the UTF-8 of arguments and paths undecoded."""
    return str(given).encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def listed(names: Iterable[object], most: int = 10) -> str:
    texts = [str(name) for name in names]
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more


def literal(text: str) -> str:
    """The text as a string in SQL."""
    return "'" + text.replace("'", "''") + "'"
