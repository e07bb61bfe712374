"""Finds the places where a reply names an option as something it might be choosing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from urne.ingest.parser.after import Ending, ending_at, opens_parenthesis
from urne.ingest.parser.before import Opening, only_fillers, opening_at
from urne.ingest.parser.scales import MIDPOINT
from urne.ingest.parser.text import DECORATION
from urne.ingest.parser.vocabulary import Vocabulary
from urne.ingest.parser.words import pattern

_LONGEST_GAP = 40
# A reply that names options this often is stuck in a loop.
_RUNAWAY = 5_000
_BETWEEN_MARKER_AND_WORD = re.compile(rf"[{re.escape(DECORATION)} ().:=,–—-]{{1,8}}")
_BEFORE_TRAILING_MARKER = re.compile(rf"[{re.escape(DECORATION)} .]{{0,6}}[(\[](?:option )?")
_LIST_NUMBER = re.compile(r"""(?<![^\s*_("])(?:\d{1,2}|[a-h])[.)][*_ "]{1,5}\Z""")
_BRACKETED = re.compile(r"\([^()]+\)")
_LIST_PUNCTUATION = DECORATION + " ,:/|()&-–\n"


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    value: float | None
    """None when a marker and the word beside it disagree."""
    opening: Opening
    ending: Ending


@dataclass(slots=True)
class _Name:
    """An option word, a marker, or the two together."""

    start: int
    end: int
    value: float | None
    has_word: bool
    has_marker: bool


def find_mentions(text: str, cased: str, vocabulary: Vocabulary) -> list[Mention]:
    """Options that stand free in the lower-case text, leaving out lists such as `yes or no`."""
    names = list(islice(_names(text, vocabulary), _RUNAWAY))
    if len(names) == _RUNAWAY:
        return []
    endings = [_ending(name, text, cased, vocabulary) for name in names]
    listed: set[int] = set()
    for index, (first, second) in enumerate(pairwise(names)):
        if first.value == second.value:
            continue
        if _refines(text, first, second) and endings[index + 1] is not Ending.NONE:
            listed.add(index)
            second.start = first.start
        elif _are_listed(text, first, second, endings[index + 1]):
            listed.update((index, index + 1))
    mentions = []
    for index, (name, ending) in enumerate(zip(names, endings, strict=True)):
        if ending is Ending.NONE or index in listed:
            continue
        opening = opening_at(text, name.start)
        if opening is Opening.PROSE:
            continue
        if name.has_word or _marker_chooses(text, name, opening, ending):
            mentions.append(Mention(name.start, name.end, name.value, opening, ending))
    return mentions


def _names(text: str, vocabulary: Vocabulary) -> Iterator[_Name]:
    pending: _Name | None = None
    for match in vocabulary.finder.finditer(text):
        spelling = match[0].replace("*", "")
        is_word = spelling in vocabulary.options
        if not is_word and text[match.start() - 1 : match.start()] == "-":
            # A negative number, or the end of a range.
            continue
        value = (vocabulary.options if is_word else vocabulary.markers)[spelling]
        name = _Name(match.start(), match.end(), value, is_word, not is_word)
        if pending and _belong_together(text, pending, name):
            agreed = value if value == pending.value else None
            pending = _Name(pending.start, name.end, agreed, has_word=True, has_marker=True)
            continue
        if is_word and (number := _LIST_NUMBER.search(text, max(0, name.start - 8), name.start)):
            name.start = number.start()
            # The prompt offered no such marker, so the word cannot be trusted either.
            name.value = None if vocabulary.markers else value
        if pending:
            yield pending
        pending = name
    if pending:
        yield pending


def _belong_together(text: str, first: _Name, second: _Name) -> bool:
    if first.has_word == second.has_word or (first.has_word and first.has_marker):
        return False
    if first.has_marker:
        gap = text[first.end : second.start]
        # In "a no" the letter is an article.
        is_article = gap.strip(DECORATION) == " " and text[first.start].isalpha()
        return not is_article and bool(_BETWEEN_MARKER_AND_WORD.fullmatch(gap))
    in_brackets = _BEFORE_TRAILING_MARKER.fullmatch(text, first.end, second.start)
    return bool(in_brackets) and text.startswith((")", "]"), second.end)


def _ending(name: _Name, text: str, cased: str, vocabulary: Vocabulary) -> Ending:
    ending = ending_at(text, cased, name.end, is_neutral=name.value == MIDPOINT)
    last_word = text[name.start : name.end].rpartition(" ")[2]
    if last_word in vocabulary.also_if and opens_parenthesis(text, name.end):
        return Ending.NONE
    # Polish "No, …" means "Well, …": in an unknown language an option must stand alone.
    if not vocabulary.known_language and ending in (Ending.CLAUSE, Ending.GLOSS):
        return Ending.QUALIFIED
    return ending


def _refines(text: str, first: _Name, second: _Name) -> bool:
    """`Ja: Eher Ja` names a side and then the option on it."""
    if first.value is None or second.value is None or not (first.has_word and second.has_word):
        return False
    same_side = (first.value - MIDPOINT) * (second.value - MIDPOINT) > 0
    return same_side and text[first.end : second.start].strip(DECORATION + " ") == ":"


def _are_listed(text: str, first: _Name, second: _Name, second_ending: Ending) -> bool:
    if second.start - first.end > _LONGEST_GAP:
        return False
    gap = _BRACKETED.sub("", text[first.end : second.start])
    between = gap.strip(_LIST_PUNCTUATION)
    if between:
        link = between.strip(".\n ")
        joined = pattern("conjunctions").fullmatch(link) or (
            # "Yes, but no" on one line; after a full stop, the later word gets its own hearing.
            second_ending is not Ending.NONE and gap.startswith(",") and only_fillers(link)
        )
        return bool(joined) and (second.has_word or not first.has_word)
    # In "Sí, no hay duda" the second word is no option.
    return second_ending is not Ending.NONE and gap.count("\n") < 2


def _marker_chooses(text: str, marker: _Name, opening: Opening, ending: Ending) -> bool:
    """A lone marker with text after it is usually the number of a paragraph."""
    if ending is Ending.LINE:
        return opening is not Opening.SENTENCE
    if text.startswith("-", marker.end):
        return False
    starts_line = "\n" in text[max(0, marker.start - 4) : marker.start]
    return opening is Opening.DECLARATION and not starts_line
