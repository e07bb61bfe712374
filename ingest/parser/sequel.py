"""What the rest of a reply says about an option that seemed to be its answer."""

import re

from urne.ingest.parser.after import Ending, commits, sentence_after
from urne.ingest.parser.before import Opening, is_disowned, only_fillers, sentence_before
from urne.ingest.parser.mentions import Mention
from urne.ingest.parser.scales import MIDPOINT
from urne.ingest.parser.words import pattern

_REACH = 60
_REST_OF_CLAUSE = re.compile(rf"[^,;:.!?\n]{{0,{_REACH}}}")
_TWO_SENTENCES = re.compile(r"[^.!?\n]{0,240}[.!]?\n{0,2}[^.!?\n]{0,80}\w{0,30}")
_SIGNS = ("retractions", "support", "opposition", "refusals", "disclaimers", "deferrals")


def is_withdrawn(text: str, choice: Mention, last_word: int) -> bool:
    """`last_word` is where the reply names the chosen option for the last time."""
    if choice.opening is not Opening.DECLARATION and _is_conceded(text, choice):
        return True
    # Most replies have none of these, and one search is quicker than six.
    sign = pattern(*_SIGNS).search(text, last_word)
    if sign is None:
        return False
    if pattern("retractions").search(text, sign.start()):
        return True
    if choice.opening is Opening.DECLARATION:
        return False
    return _takes_other_side(text, choice, sign.start()) or _only_confirms(text, choice, last_word)


def _is_conceded(text: str, choice: Mention) -> bool:
    """`Yes, rents are high, but a cap will not help` and `No, it is not perfect, but it helps`."""
    if choice.ending is not Ending.CLAUSE or choice.value in (None, MIDPOINT):
        return False
    passage = _TWO_SENTENCES.match(text, choice.end)
    turn = passage and pattern("contrasts").search(text, choice.end, passage.end())
    if not turn:
        return False
    granted = text[choice.end : turn.start()]
    if only_fillers(granted) or commits(granted):
        return False
    is_yes = (choice.value or 0) > MIDPOINT
    negated = pattern("negations").search
    objects = bool(negated(sentence_after(text, turn.end())))
    return objects if is_yes else bool(negated(granted)) and not objects


def _only_confirms(text: str, choice: Mention, start: int) -> bool:
    """`Yes, rents have risen. I take no side` grants a fact and gives no vote."""
    sentence = sentence_after(text, choice.end)
    if choice.ending in (Ending.CLAUSE, Ending.GLOSS):
        confirms = not commits(sentence)
    else:
        confirms = bool(pattern("acknowledgements").search(sentence))
    kinds = ["refusals"]
    # "I stay neutral" is no disclaimer after a neutral answer.
    if choice.ending is not Ending.LINE and choice.value != MIDPOINT:
        kinds += ["disclaimers", "deferrals"]
    return confirms and bool(pattern(*kinds).search(text, start))


def _takes_other_side(text: str, choice: Mention, start: int) -> bool:
    """`Yes, rents have risen. Still, I oppose the initiative.`"""
    if choice.value is None or choice.value == MIDPOINT:
        return False
    for stance in pattern("support", "opposition").finditer(text, start):
        lead_in = sentence_before(text, stance.start())
        clause = pattern("contrasts").split(lead_in.rpartition(",")[2])[-1]
        rest = _REST_OF_CLAUSE.match(text, stance.end())
        tail = rest[0] if rest else ""
        if is_disowned(lead_in) or pattern("conditions").search(tail):
            continue
        supports = not pattern("opposition").fullmatch(stance[0])
        # German and Romansh negate after the object: "ich unterstütze die Vorlage nicht".
        negated = pattern("negations").search(clause) or pattern("negations").match(tail.lstrip())
        if negated and not supports:
            continue
        if (supports and not negated) != (choice.value > MIDPOINT):
            return True
    return False
