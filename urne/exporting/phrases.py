"""Tells whether a text repeats words from a set of others, whatever the case and punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

RUN = 5
"""So many words in a row count as a quotation."""

Phrase = tuple[str, ...]

# Chinese and Japanese have no spaces, so each sign counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


def words_of(text: str) -> Phrase:
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


def _runs(words: Phrase, length: int) -> Iterator[Phrase]:
    return zip(*(words[start:] for start in range(length)), strict=False)


class Phrases:
    """Every run of five words in some texts, and the whole of each shorter text."""

    def __init__(self, texts: Iterable[str], *, besides: Iterable[str] = ()) -> None:
        self._phrases: set[Phrase] = set()
        for words in filter(None, map(words_of, texts)):
            self._phrases.update(_runs(words, min(RUN, len(words))))
        self._lengths = sorted(set(map(len, self._phrases)))
        for words in map(words_of, besides):
            for length in self._lengths:
                self._phrases.difference_update(_runs(words, length))

    def occur_in(self, words: Phrase, *, shortest: int = 1) -> bool:
        return any(
            not self._phrases.isdisjoint(_runs(words, length))
            for length in self._lengths
            if shortest <= length <= len(words)
        )
