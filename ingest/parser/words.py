"""Loads each language's words from `words/`. The English file explains the lists."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from urne.ingest.parser.phrases import any_of, expand, whole_words

_FOLDER = Path(__file__).with_name("words")

LANGUAGES: tuple[str, ...] = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))

_READING: ContextVar[tuple[str, ...]] = ContextVar("languages", default=())


@dataclass(frozen=True)
class Words:
    languages: tuple[str, ...]
    """Those whose words count in a reply to a question in this one, which is among them."""
    labels: Mapping[str, str]
    """How a prompt shows each option."""
    spellings: Mapping[str, tuple[str, ...]]
    """Every way in which a reply may name each option, in lower case."""
    heads: frozenset[str]
    """All spellings, and the first word of each verb of agreement."""
    home_only: frozenset[str]
    false_friends: frozenset[str]
    also_if: frozenset[str]
    homonyms: re.Pattern[str] | None
    no_also_negates: bool
    phrases: Mapping[str, tuple[str, ...]]


def base_language(language: str | None) -> str | None:
    """`de` for `de-CH`, `de_CH` or `DE`; None when there are no words for it."""
    code = (language or "").strip().lower().replace("_", "-").partition("-")[0]
    return code if code in LANGUAGES else None


@cache
def words_of(language: str) -> Words:
    entries = tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
    homonyms = re.compile(rf" {any_of(entries['homonyms'])}(?= \w)")
    spellings, listed = (
        {key: _expand_all(names, entries["accents_optional"]) for key, names in table.items()}
        for table in (entries["options"], entries["phrases"])
    )
    for kind, spelled in listed.items():
        # A phrase must still be found in a reply whose homonyms were blanked.
        blanked = (homonyms.sub(" x", f" {phrase}").lstrip() for phrase in spelled)
        listed[kind] = tuple(dict.fromkeys((*spelled, *blanked)))
    verbs = (verb.split()[0] for verb in listed["agree_verbs"] + listed["disagree_verbs"])
    return Words(
        languages=tuple(sorted({language, *entries["read_with"]})),
        labels={key: names[0] for key, names in entries["options"].items() if names},
        spellings=spellings,
        heads=frozenset(verbs).union(*spellings.values()),
        home_only=frozenset(entries["home_only"]),
        false_friends=frozenset(entries["false_friends"]),
        also_if=frozenset(entries["also_if"]),
        homonyms=homonyms if entries["homonyms"] else None,
        no_also_negates=entries["no_also_negates"],
        phrases=listed,
    )


def languages_for(language: str | None) -> tuple[str, ...]:
    """Those whose words count in a reply to a question in this language."""
    return words_of(base_language(language) or "en").languages


@contextmanager
def reading(languages: tuple[str, ...]) -> Iterator[None]:
    """Within this block, every rule looks its phrases up in these languages."""
    outer = _READING.set(languages)
    try:
        yield
    finally:
        _READING.reset(outer)


def _being_read() -> tuple[str, ...]:
    return _READING.get() or languages_for(None)


def phrases(kind: str, only: tuple[str, ...] | None = None) -> frozenset[str]:
    """One kind of phrase, by default in all the languages being read."""
    return _phrases(kind, only or _being_read())


def pattern(*kinds: str, only: tuple[str, ...] | None = None) -> re.Pattern[str]:
    """Finds a phrase of any of these kinds in lower-case text."""
    return _pattern(kinds, only or _being_read())


def scanner(*kinds: str) -> re.Pattern[str]:
    """Like `pattern` and quicker on a whole reply, but a match takes in the sign before it."""
    return _scanner(kinds, _being_read())


@cache
def _phrases(kind: str, languages: tuple[str, ...]) -> frozenset[str]:
    return frozenset(phrase for code in languages for phrase in words_of(code).phrases[kind])


@cache
def _pattern(kinds: tuple[str, ...], languages: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(_source(kinds, languages))


@cache
def _scanner(kinds: tuple[str, ...], languages: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(r"[^a-z](?<!\w)" + _source(kinds, languages))


def _source(kinds: tuple[str, ...], languages: tuple[str, ...]) -> str:
    return whole_words(phrase for kind in kinds for phrase in _phrases(kind, languages))


def _expand_all(listed: list[str], accents_optional: bool) -> tuple[str, ...]:
    spelled = [each for phrase in listed for each in expand(phrase.lower())]
    if not accents_optional:
        return tuple(spelled)
    return tuple(dict.fromkeys((*spelled, *map(_without_accents, spelled))))


def _without_accents(phrase: str) -> str:
    letters = unicodedata.normalize("NFD", phrase)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
