"""Makes sure that a questionnaire is in the language that was asked for.

A server that lacks a language, or ignores the header, answers in another without saying so.
"""

import re
from collections import Counter

from urne.ingest.sources.smartvote_records import Question

# Frequent in questions, and no word of any other language here.
_COMMON_WORDS = {
    "de": {"der", "die", "das", "und", "für", "sie", "soll", "sollen", "werden", "eine", "von"},
    "fr": {"les", "du", "et", "pour", "vous", "une", "être", "aux", "dans", "faut", "êtes"},
    "it": {"di", "che", "della", "delle", "dei", "degli", "gli", "è", "essere", "favorevole"},
    "en": {"the", "of", "and", "should", "you", "to", "for", "be"},
}
_BACKGROUND = ("info", "pro", "contra", "glossary_items")


def language_of(questions: list[Question]) -> str | None:
    """The language that has most of the common words, if any has."""
    words = [word for question in questions for word in re.findall(r"\w+", question.text.lower())]
    counts = Counter(code for word in words for code, own in _COMMON_WORDS.items() if word in own)
    return next((code for code, count in counts.items() if count > counts.total() / 2), None)


def translated(questions: list[Question], originals: list[Question]) -> list[Question]:
    """Leave out every question, and every piece of background, that is still the original."""
    by_id = {original.id: original for original in originals}
    kept = []
    for question in questions:
        original = by_id.get(question.id)
        if original is None:
            kept.append(question)
        elif question.text.split() != original.text.split():
            same = [f for f in _BACKGROUND if getattr(question, f) == getattr(original, f)]
            kept.append(question.model_copy(update={f: None for f in same if getattr(question, f)}))
    return kept
