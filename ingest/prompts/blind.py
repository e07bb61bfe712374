"""Takes the recommendations and dates out of a vote's summary."""

from urne.ingest.prompts.design import MissingText


def summary(text: str, language: str) -> str:
    raise MissingText("there are no rules for this language")


def title(text: str, language: str) -> str:
    raise MissingText("there are no rules for this language")
