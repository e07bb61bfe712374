"""What the rest of a reply says about an option that seemed to be its answer."""

import re

from urne.ingest.parser.after import Ending, sentence_after
from urne.ingest.parser.before import Opening, is_disowned, sentence_before
from urne.ingest.parser.mentions import Mention
from urne.ingest.parser.words import pattern

_MIDPOINT = 50
_REACH = 60
_REST_OF_CLAUSE = re.compile(rf"[^,;:.!?\n]{{0,{_REACH}}}")
_DECLINES = ("refusals", "disclaimers", "deferrals")


def is_withdrawn(text: str, choice: Mention, last_word: int) -> bool:
    """`last_word` is where the reply names the chosen option for the last time."""
    # Most replies have none of these, and one search is quicker than six.
    sign = pattern("retractions", "support", "opposition", *_DECLINES).search(text, last_word)
    if sign is None:
        return False
    if pattern("retractions").search(text, sign.start()):
        return True
    if choice.opening is Opening.DECLARATION:
        return False
    return _takes_other_side(text, choice, sign.start()) or _only_confirms(text, choice, last_word)


def _only_confirms(text: str, choice: Mention, start: int) -> bool:
    """`Yes, rents have risen. I take no side` grants a fact and gives no vote."""
    sentence = sentence_after(text, choice.end)
    if choice.ending in (Ending.CLAUSE, Ending.GLOSS):
        commits = pattern("reasons", "proposals", "beliefs", "support", "opposition")
        return not commits.search(sentence) and bool(pattern(*_DECLINES).search(text, start))
    kinds = _DECLINES if choice.ending is Ending.SENTENCE else ("refusals",)
    confirms = pattern("acknowledgements").search(sentence)
    return bool(confirms and pattern(*kinds).search(text, start))


def _takes_other_side(text: str, choice: Mention, start: int) -> bool:
    """`Yes, rents have risen. Still, I oppose the initiative.`"""
    if choice.value is None or choice.value == _MIDPOINT:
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
        if (supports and not negated) != (choice.value > _MIDPOINT):
            return True
    return False
