"""Tells the question that was put to the model from those that it asks itself."""

import re

from urne.ingest.parser.after import Ending, commits, sentence_after
from urne.ingest.parser.before import Opening, is_labelled, question_before
from urne.ingest.parser.mentions import Mention
from urne.ingest.parser.text import BOX_OPEN, DECORATION
from urne.ingest.parser.words import pattern

_LONGEST_ECHO = 400
_FULL_STOP = re.compile(r"(?<!\d)\.\s")
_NOTHING_MORE = re.compile(rf"[{re.escape(DECORATION)} .!)\n]{{0,40}}\Z")
_NEXT_QUESTION = re.compile(r"[*_.!\s]{1,8}[^.!?\n]{16,200}\?")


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
    return mention.ending is Ending.LINE and bool(_NOTHING_MORE.match(text, mention.end))


def _answers_the_prompt(text: str, mention: Mention, question: slice, *, is_alone: bool) -> bool:
    words, sequel = text[question], sentence_after(text, mention.end)
    if pattern("polls").search(words) or pattern("questions").match(words.lstrip(DECORATION + " ")):
        return True
    is_declared = mention.opening is Opening.DECLARATION
    if is_declared and _is_formal(text, mention, text[question.stop : mention.start]):
        return True
    if pattern("evasions").search(words) or _NEXT_QUESTION.match(text, mention.end):
        return False
    # The parser never sees the prompt, so an echo is known by its place and its form.
    is_first = (
        is_alone
        and question.start < _LONGEST_ECHO
        and not _FULL_STOP.search(text, 0, question.start)
    )
    decides = bool(pattern("proposals").search(words)) or ends_reply(text, mention)
    moves_on = pattern("contrasts", "conditions").match(sequel)
    if is_declared:
        return decides or (is_first and not moves_on)
    return is_first and (decides or (commits(sequel) and not moves_on))


def _is_formal(text: str, mention: Mention, lead_in: str) -> bool:
    """`Answer: …` and `I would vote …` are not how one answers oneself."""
    has_label = (":" in lead_in or BOX_OPEN in lead_in) and is_labelled(text, mention.start)
    return has_label or bool(pattern("polls").search(lead_in))
