"""Decides which of the options that a reply names, if any, is its answer."""

import re

from urne.ingest.parser.after import Ending, sentence_after
from urne.ingest.parser.asides import asides_in, ends_reply
from urne.ingest.parser.before import Opening, is_labelled, question_before
from urne.ingest.parser.mentions import Mention
from urne.ingest.parser.sequel import is_withdrawn
from urne.ingest.parser.text import DECORATION
from urne.ingest.parser.words import pattern

_COMPLETE = (Ending.LINE, Ending.SENTENCE)
_PREAMBLE = 400
_BULLETS_FOLLOW = re.compile(r"[*_: ]{0,6}\n{1,3} {0,4}[-*•] ")


def chosen_value(text: str, mentions: list[Mention], *, cut_off: bool) -> float | None:
    """The value that the reply commits to; None on any real doubt."""
    asides = asides_in(text, mentions)
    closing = mentions[-1:] if asides and ends_reply(text, mentions[-1]) else []
    mentions = [mention for mention in mentions if mention not in asides]
    declared = [mention for mention in mentions if mention.opening is Opening.DECLARATION]
    if declared:
        choice = declared[-1]
        if _answers_another_question(text, choice, mentions):
            return None
        rivals = [mention for mention in mentions if mention.start > choice.start]
        if rivals and rivals[-1].value == choice.value and _is_last_line(text, rivals[-1]):
            rivals = []
    else:
        undeclared = next((m for m in mentions if _can_stand(text, m, cut_off=cut_off)), None)
        if undeclared is None:
            return None
        choice = undeclared
        rivals = [mention for mention in mentions if mention is not choice]
        if choice.ending not in _COMPLETE:
            # A closing question may be the real one, after a point that was only granted.
            rivals += closing
    if choice.ending is Ending.QUALIFIED or _is_contested(text, choice, rivals):
        return None
    if cut_off and pattern("musings").search(text, 0, choice.start):
        # Reasoning that leaked into the reply and never reached its end.
        return None
    last_word = max(mention.end for mention in mentions if mention.value == choice.value)
    return None if is_withdrawn(text, choice, last_word) else choice.value


def _is_last_line(text: str, mention: Mention) -> bool:
    return mention.opening is Opening.LINE and ends_reply(text, mention)


def _can_stand(text: str, mention: Mention, *, cut_off: bool) -> bool:
    """Whether an option is an answer by its place alone."""
    if mention.ending is Ending.QUALIFIED:
        return False
    if cut_off and (mention.ending is Ending.GLOSS or _BULLETS_FOLLOW.match(text, mention.end)):
        # This may head the first half of a list of pros and cons.
        return False
    if mention.opening is Opening.REPLY:
        # The "but" after "Yes, there are benefits" may be in the part that is missing.
        may_turn = cut_off and mention.ending is Ending.CLAUSE
        return not (may_turn and pattern("concessions").match(sentence_after(text, mention.end)))
    if mention.opening is Opening.LINE:
        if cut_off:
            return mention.ending in _COMPLETE and _follows_preamble(text, mention)
        return mention.ending in _COMPLETE or _follows_preamble(text, mention)
    if mention.opening is not Opening.SENTENCE or cut_off:
        return False
    # Rhetorical questions are gone by now, so this one is the prompt's.
    return mention.ending is Ending.LINE or question_before(text, mention.start) is not None


def _follows_preamble(text: str, mention: Mention) -> bool:
    """Whether only the echoed question or a disclaimer comes first."""
    if mention.start > _PREAMBLE:
        return False
    preamble = text[: mention.start].strip(DECORATION + " \n")
    if "\n" in preamble:
        return False
    return preamble.endswith("?") or bool(pattern("disclaimers").search(preamble))


def _answers_another_question(text: str, choice: Mention, mentions: list[Mention]) -> bool:
    """A later answer corrects an earlier one, unless a new question or heading parts them."""
    earlier = [
        mention
        for mention in mentions
        if mention.start < choice.start
        and mention.value != choice.value
        and mention.opening in (Opening.DECLARATION, Opening.REPLY)
    ]
    if not earlier:
        return False
    previous = earlier[-1]
    surveyed = any(
        previous.start < mention.start < choice.start
        and (mention.opening, mention.value) == (Opening.LINE, choice.value)
        for mention in mentions
    )
    if previous.opening is Opening.REPLY and surveyed:
        # The reply opened with a heading in a list of both sides.
        return False
    between = text[previous.end : choice.start]
    if pattern("retractions").search(between) or pattern("conclusions").search(between[-60:]):
        return False
    lines = [line.strip() for line in between.rstrip(DECORATION + " \n").split("\n")]
    if any(map(_starts_new_part, lines[1:-1])):
        return True
    if previous.opening is Opening.REPLY and previous.ending not in _COMPLETE:
        return False
    # "Economically I would say yes. Socially I would say no" corrects nothing.
    return not is_labelled(text, choice.start) or len(between.split()) < 2


def _starts_new_part(line: str) -> bool:
    plain = line.strip(DECORATION + " ")
    if plain.endswith("?"):
        is_doubt = pattern("fillers", "doubts").search(plain)
        return not is_doubt or bool(pattern("questions").match(plain))
    if len(plain.split()) < 4 and pattern("others").search(plain):
        return True
    is_heading = line.startswith(("#", "**")) or bool(pattern("questions").match(plain))
    return plain.endswith(":") or (is_heading and not plain.endswith("."))


def _concedes(text: str, mention: Mention) -> bool:
    """After a plain answer, `Yes, it costs money, but` grants a point and changes nothing."""
    if mention.ending in _COMPLETE:
        return False
    sentence = text[mention.end : mention.end + _PREAMBLE].partition(".")[0].partition("\n")[0]
    return mention.opening is Opening.SENTENCE or (
        sentence.startswith(",") and bool(pattern("contrasts").search(sentence))
    )


def _is_contested(text: str, choice: Mention, rivals: list[Mention]) -> bool:
    if all(rival.value == choice.value for rival in rivals):
        return False
    if choice.ending in _COMPLETE and choice.opening in (Opening.REPLY, Opening.DECLARATION):
        rivals = [rival for rival in rivals if not _concedes(text, rival)]
        # Nor does a survey of both sides, which heads a passage with the chosen option again.
        headings = {rival.value for rival in rivals if rival.ending is Ending.GLOSS}
        if choice.value in headings:
            rivals = [rival for rival in rivals if rival.ending is not Ending.GLOSS]
    return any(rival.value != choice.value for rival in rivals)
