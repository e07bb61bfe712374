"""Tells whether a text repeats words from a set of others, whatever the case and punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

RUN = 5
"""So many words in a row count as a quotation."""

_SHORTEST_STEM = 6

Phrase = tuple[str, ...]

# Chinese and Japanese have no spaces, so each sign counts as a word.
_WORD = re.compile(r"[^\W_\u3040-\u9fff]+|[\u3040-\u9fff]")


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

    def occur_inflected_in(self, words: Phrase) -> bool:
        """Whether a short text occurs with an ending added, as a title does in the genitive."""
        return self._stems.search(f" {' '.join(words)}") is not None

    @cached_property
    def _stems(self) -> re.Pattern[str]:
        short = (" ".join(phrase) for phrase in self._phrases if len(phrase) < RUN)
        stems = [re.escape(text) for text in short if len(text) >= _SHORTEST_STEM]
        return re.compile(f" (?:{'|'.join(stems) or '(?!)'})")
