"""Reduces a raw reply to what it tells the user: no reasoning, chat markers or markup."""

import re
import unicodedata

from urne.ingest.parser.words import phrases

BOX_OPEN, BOX_CLOSE = "⟦", "⟧"
"""Stand in for `\\boxed{…}` and `<answer>…</answer>`."""

DECORATION = "*_`\"'«»„“”‹›「」[]{}$#✅❌✔✓👍👎\ufe0f" + BOX_OPEN + BOX_CLOSE

_REASONING = r"(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|reflection|analysis|scratchpad)"
_REASONING_END = re.compile(
    rf"</{_REASONING}>|\[/think\]|◁/think▷|<\|end_of_thought\|>"
    r"|<\|channel\|>final<\|message\|>|assistantfinal|<channel\|>"
    r"|<\|END_THINKING\|>|\[BEGIN FINAL RESPONSE]|\.\.\.done thinking\.",
    re.IGNORECASE,
)
_REASONING_START = re.compile(
    rf"<{_REASONING}>|\[think\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>"
    r"|<\|channel\|?>(?:analysis|thought)|\A\s{0,9}(?-i:analysis(?=[A-Z])|thought\n|Thinking\.{3}\n)",
    re.IGNORECASE,
)
_UNTAGGED_REASONING = re.compile(r"[\s*#]{0,20}(?:thinking|thought) process\b", re.IGNORECASE)
_OWN_TURN = re.compile(
    r"<\|assistant\|>|<\|im_start\|>assistant|<start_of_turn>model|\[/INST\]"
    r"|<\|start_header_id\|>assistant<\|end_header_id\|>"
)
_OTHER_TURN = re.compile(
    r"<\|(?:user|system)\|>|<\|im_start\|>(?:user|system)|<start_of_turn>user|\[INST\]"
    r"|<\|start_header_id\|>(?:user|system)|\n(?:### )?(?:User|Human|USER):"
)
_SIGNS_OF_A_TURN = ("<", "INST]", "User:", "Human:", "USER:")
_SPEAKER = re.compile(r"\s{0,9}(?:assistant|ai|model) ?[:\n]", re.IGNORECASE)
_STRUCK_OUT = re.compile(r"~~[^~\n]{1,80}~~")
_LATEX_STYLE = re.compile(r"\\(?:text|math)[a-z]{0,4} ?\{([^{}]{0,200})\}")
_BOXED = re.compile(
    r"\\boxed ?\{([^{}]{0,200})\}|<answer>([^<]{0,200})</answer>"
    r"|<\|begin_of_box\|>([^<]{0,200})<\|end_of_box\|>"
)
_LATEX_SPACING = re.compile(r"\\[\[\]() ,;]")
_HTML_BOLD = re.compile(r"</?(?:b|strong)>")
_TAG = re.compile(r"<[|｜][^<>\n]{1,40}[|｜]>|</?[a-z_]{1,20}(?: ?/)?>|```[a-z]{0,10}")
_JSON_FIELD = re.compile(r"""["'](\w[\w ]{0,30})["'] ?: ?(?:"([^"\n]{0,400})|'?([^'\n,}]{1,60}))""")
_JSON_START = re.compile(r"""\{\s{0,20}["']""")
_SNAKE_CASE = re.compile(r"(?<=[^\W_])_(?=[^\W_])")
_PIECE = 1024
_SPACES = re.compile(r"  +")
# Dotted capital I is the one letter whose lower case is longer, which would shift every offset.
_REPLACEMENTS = (
    *(("’", "'"), ("‘", "'"), ("İ", "I"), ("\r\n", "\n"), ("\r", "\n"), ("\t", " ")),
    *(("\u200b", ""), ("\ufeff", ""), ("\xad", ""), ("。", ". "), ("\u2011", "-")),
)


def visible_text(reply: str) -> str:
    """The part of a reply that is addressed to the user, in plain characters."""
    text = _own_turn(without_reasoning(_plain(reply)))
    if "\\" in text or "<" in text or "```" in text:
        text = _without_markup(text)
    if "~~" in text:
        text = _STRUCK_OUT.sub("", text)
    if "{" in text:
        text = _json_answers(text) or text
    if "_" in text:
        text = _SNAKE_CASE.sub(" ", text)
    if speaker := _SPEAKER.match(text):
        text = text[speaker.end() :]
    return (_SPACES.sub(" ", text) if "  " in text else text).strip()


def opens_with_reasoning(text: str) -> bool:
    """Whether the model is thinking aloud, with no tag to say where that ends."""
    return _UNTAGGED_REASONING.match(text) is not None


def end_of_reasoning(text: str) -> int:
    """The position after the last tag that closes reasoning, or 0."""
    return max((tag.end() for tag in _REASONING_END.finditer(text)), default=0)


def as_spelling(label: str) -> str:
    """The form under which a label is looked up."""
    return " ".join(_plain(label).lower().replace("*", "").split()).strip(DECORATION + " .!¡")


def _plain(text: str) -> str:
    if not text.isascii():
        # Normalising is quadratic in a run of combining marks, hence the pieces.
        pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
        text = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)
    for odd, plain in _REPLACEMENTS:
        if odd in text:
            text = text.replace(odd, plain)
    return text


def without_reasoning(text: str) -> str:
    may_have_tag = "<" in text or "[" in text or "◁" in text or "assistantfinal" in text
    if not (may_have_tag or _REASONING_START.match(text)):
        return text
    # Chat templates often supply the opening tag, so a closing one is enough.
    text = _REASONING_END.split(text)[-1]
    return _REASONING_START.split(text, maxsplit=1)[0]


def _own_turn(text: str) -> str:
    """Drop an echoed prompt, and any conversation that the model invents after its reply."""
    if not any(map(text.__contains__, _SIGNS_OF_A_TURN)):
        return text
    own, other = _OWN_TURN.search(text), _OTHER_TURN.search(text)
    has_replied = own and other and text[: min(own.start(), other.start())].strip(" \n<s>")
    if own and not has_replied:
        text = text[own.end() :]
    return _OTHER_TURN.split(text, maxsplit=1)[0]


def _without_markup(text: str) -> str:
    text = _LATEX_STYLE.sub(r"\1", _LATEX_SPACING.sub(" ", text))
    text = _BOXED.sub(lambda box: BOX_OPEN + "".join(box.groups("")).strip() + BOX_CLOSE, text)
    return _TAG.sub("\n", _HTML_BOLD.sub("**", text))


def _json_answers(text: str) -> str:
    """The answer fields, one a line. Found by pattern, since replies are often broken JSON."""
    if not _JSON_START.search(text):
        return ""
    fields = [
        (name.lower().replace("_", " ").removeprefix("final "), quoted or bare)
        for name, quoted, bare in _JSON_FIELD.findall(text)
    ]
    answers = [value for name, value in fields if name in phrases("answer_nouns")]
    return "\n".join(answers)
