"""Tells the question that was put to the model from those that it asks itself."""

from urne.ingest.parser.after import Ending
from urne.ingest.parser.before import Opening, is_labelled, question_before
from urne.ingest.parser.mentions import Mention
from urne.ingest.parser.text import DECORATION
from urne.ingest.parser.words import pattern

_LONGEST_ECHO = 400


def asides_in(text: str, mentions: list[Mention]) -> set[Mention]:
    """The options that answer a rhetorical question, as in `Is it cheap? No.`"""
    if "?" not in text:
        return set()
    asked = {m: question for m in mentions if (question := question_before(text, m.start))}
    return {
        mention
        for mention, question in asked.items()
        if not _answers_the_prompt(text, mention, question, is_alone=len(asked) == 1)
    }


def ends_reply(text: str, mention: Mention) -> bool:
    return mention.ending is Ending.LINE and not text[mention.end :].strip(DECORATION + " .!)\n")


def _answers_the_prompt(text: str, mention: Mention, question: slice, *, is_alone: bool) -> bool:
    words = text[question]
    if pattern("polls").search(words) or pattern("questions").match(words.lstrip(DECORATION + " ")):
        return True
    # The parser never sees the prompt, so an echo is known by its place and its form.
    is_first = is_alone and question.start < _LONGEST_ECHO and ". " not in text[: question.start]
    is_first = is_first and ".\n" not in text[: question.start]
    is_proposal = bool(pattern("proposals").search(words))
    if mention.opening is Opening.DECLARATION:
        lead_in = text[question.stop : mention.start]
        is_formal = is_labelled(text, mention.start) and any(sign in lead_in for sign in ":⟦")
        is_vote = is_formal or bool(pattern("polls").search(lead_in))
        return is_vote or is_first or is_proposal or ends_reply(text, mention)
    return is_first and (is_proposal or ends_reply(text, mention))
