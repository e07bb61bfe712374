"""The few types that every part of urne shares."""

from enum import StrEnum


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
