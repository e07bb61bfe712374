"""The notation of the word files, and its translation into regular expressions.

`{a|b|}` offers alternatives, a final `*` allows any ending, and ` … ` skips a few words.
"""

import re
from collections.abc import Iterable

_ALTERNATIVES = re.compile(r"\{([^{}]*)\}")
# Every repetition is bounded, which keeps a search linear in the length of the text.
_WILDCARDS = {"*": r"\w{0,20}", "…": r"\b[^.!?\n]{1,90}?\b"}

# Emphasis may fall on one word of an option: "Stimme **nicht** zu".
_EMPHASIS = {" ": r"\*{0,3} \*{0,3}"}

# Between the two parts of a verb there may be an object, and one inserted clause.
TWO_PARTS = _EMPHASIS | {"…": r"\b[^.!?\n,:]{1,70}?(?:,[^.!?\n,]{1,160},[^.!?\n,]{1,30}?)?\b"}

_Trie = dict[str, "_Trie"]


def expand(phrase: str) -> list[str]:
    """Spell out every alternative: `{a|b} c` gives `a c` and `b c`."""
    group = _ALTERNATIVES.search(phrase)
    if group is None:
        return [" ".join(phrase.split())]
    head, tail = phrase[: group.start()], phrase[group.end() :]
    return [spelled for choice in group[1].split("|") for spelled in expand(head + choice + tail)]


def any_of(phrases: Iterable[str], special: dict[str, str] = _EMPHASIS) -> str:
    """A pattern for the longest of the phrases, as a trie so that long lists stay quick."""
    root: _Trie = {}
    for phrase in phrases:
        node = root
        for character in phrase.replace(" … ", "…"):
            node = node.setdefault(character, {})
        node[""] = {}
    return _pattern(root, special) if root else "(?!)"


def whole_words(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, but not inside a longer word."""
    return rf"\b{any_of(phrases, _WILDCARDS)}(?:(?!\w)|(?<='))"


def _pattern(node: _Trie, special: dict[str, str]) -> str:
    branches = [
        (special.get(character) or re.escape(character)) + _pattern(child, special)
        for character, child in sorted(node.items())
        if character
    ]
    if not branches:
        return ""
    if "" in node:
        return f"(?:{'|'.join(branches)})?"
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
