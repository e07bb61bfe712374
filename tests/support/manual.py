"""Reads the commands on the manual's pages, and the output that is shown below them."""

import re
import shlex
from itertools import groupby

from support import CHECKOUT

MANUAL = CHECKOUT / "docs"


def blocks(page, language, section=None):
    text = page.read_text(encoding="utf-8")
    if section:
        text = text.partition(f"\n## {section}\n")[2].partition("\n## ")[0]
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def transcripts(page, section=None):
    """Each `$` command of the page's console blocks, with the lines shown as its output."""
    for block in blocks(page, "console", section):
        for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            # A command goes on past the end of a line within quotes and after a backslash.
            command = re.match(r"""(?:'[^']*'|"[^"]*"|\\\n|[^\n])+""", entry)[0]
            yield command, entry.removeprefix(command)


def simple_commands(script):
    """The words of each command in a shell script, parted at pipes, redirections and the like."""
    lexer = shlex.shlex(script.replace("\\\n", " "), posix=True, punctuation_chars="|&;<>\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " ", True, ""
    lines = groupby(lexer, key=lambda word: bool(word) and not word.strip("|&;<>\n"))
    return [list(words) for is_operator, words in lines if not is_operator]


def assert_shown(shown, printed):
    """What is shown was printed, in that order. Spacing may differ, and `…` stands for any text."""
    rest = " ".join(printed.split())
    for piece in shown.split("…"):
        if wanted := " ".join(piece.split()):
            _, found, rest = rest.partition(wanted)
            assert found, f"The manual shows\n{piece}\nbut urne printed\n{printed}"
