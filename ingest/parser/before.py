"""What the words before an option say about it: who is speaking, and whether in earnest."""

import re
from enum import Enum, auto

from urne.ingest.parser.text import BOX_OPEN, DECORATION
from urne.ingest.parser.words import pattern, phrases

# Looking back a fixed distance keeps the whole parse linear.
_REACH = 240
_LONGEST_CUE = 6
_PADDING = DECORATION + " (¡>•–—-→="
_SENTENCE_END = re.compile(r"""(?s:.*)(?:[.!?;][*_"'»”“)]{0,4} |\n)""")
_CLAUSE_END = re.compile(r"(?s:.*)[,–—]")
_QUOTED_STATEMENT = re.compile(r'(?<=[\w:] )["«„“]\w[^"«»„“”\n]{15,200}["»“”]')
_UNTICKED = re.compile(r"\[ \]|\( \)|[☐□○⬜]")
_OPEN_QUOTATION = re.compile(r'\w[:,] ?["«„“] ?\w[^"»“”]*\Z')
_WORD = re.compile(r"[^\W_]+")


class Opening(Enum):
    REPLY = auto()
    """Nothing of substance comes before it."""
    LINE = auto()
    SENTENCE = auto()
    DECLARATION = auto()
    """The model presents it as its answer."""
    UNCLEAR = auto()
    """It may contest an answer but not be one, as under a heading that names someone else."""
    PROSE = auto()


def opening_at(text: str, start: int) -> Opening:
    """Classify what leads up to `start` in the lower-case text."""
    window = _QUOTED_STATEMENT.sub("", text[max(0, start - _REACH) : start])
    earlier, sentence = _split_last_sentence(window)
    if _UNTICKED.search(sentence[-8:]):
        return Opening.PROSE
    boxed = BOX_OPEN in sentence[-8:]
    lead_in = sentence.strip(_PADDING)
    if lead_in and (_declares(lead_in) or (boxed and not is_disowned(lead_in))):
        return Opening.DECLARATION
    if lead_in and not only_fillers(lead_in):
        # In "On the evidence, I agree" the option brings its own subject.
        speaks = lead_in.endswith(",") and pattern("first_person").match(text, start)
        if speaks and not is_disowned(lead_in):
            return Opening.DECLARATION
        afterthought = lead_in.rpartition(",")[2]
        corrects = pattern("corrections").search(lead_in) and not is_disowned(lead_in)
        contests = corrects or (afterthought and only_fillers(afterthought))
        return Opening.UNCLEAR if contests else Opening.PROSE
    previous = earlier.rstrip(_PADDING + "\n")
    if not previous and len(window) == start:
        return Opening.DECLARATION if boxed else Opening.REPLY
    if "\n" not in earlier[len(previous) :]:
        return Opening.DECLARATION if boxed else Opening.SENTENCE
    heading = _split_last_sentence(previous)[1].strip(_PADDING)
    if not heading.endswith((".", "!", "?")) and _declares(heading):
        return Opening.DECLARATION
    if heading.endswith(":") or not heading.endswith((".", "!", "?", ")")):
        if is_disowned(heading) or pattern("doubts", "negations").fullmatch(heading):
            return Opening.UNCLEAR
        if heading.endswith(":") and not boxed and not pattern("questions").search(heading):
            return Opening.UNCLEAR
    return Opening.DECLARATION if boxed else Opening.LINE


def sentence_before(text: str, start: int) -> str:
    """The sentence that holds `start`, up to there."""
    return _split_last_sentence(text[max(0, start - _REACH) : start])[1]


def question_before(text: str, start: int) -> slice | None:
    """The place of the question, if any, right before the sentence that holds `start`."""
    begin = max(0, start - _REACH)
    earlier = _split_last_sentence(text[begin:start])[0].rstrip(_PADDING + "\n")
    if not earlier.endswith("?"):
        return None
    end = begin + len(earlier)
    return slice(end - len(sentence_before(text, end)), end)


def is_labelled(text: str, start: int) -> bool:
    """Whether the sentence before `start` is a label such as `Answer:` and nothing more."""
    window = text[max(0, start - _REACH) : start]
    _, label = _split_last_sentence(window.rstrip(_PADDING + "\n"))
    return BOX_OPEN in window[-8:] or _is_answer_label(label)


def _split_last_sentence(text: str) -> tuple[str, str]:
    earlier = _SENTENCE_END.match(text)
    cut = earlier.end() if earlier else 0
    return text[:cut], text[cut:]


def only_fillers(text: str) -> bool:
    """Whether the text holds no word that could change what follows."""
    return not _WORD.search(pattern("fillers").sub("", text))


def _declares(lead_in: str) -> bool:
    if _OPEN_QUOTATION.search(lead_in):
        return False
    clause_start = _CLAUSE_END.match(lead_in.rstrip(", "))
    clause = lead_in[clause_start.end() :] if clause_start else lead_in
    if _is_answer_label(clause) or _is_subjectless_cue(clause):
        return not is_disowned(lead_in)
    if _ends_with_cue(lead_in):
        # "While supporters say yes, I say no" names others, but in another clause.
        return not is_disowned(clause) and not _is_conditional(lead_in)
    return (
        lead_in.endswith(":")
        and bool(pattern("first_person").search(clause) or pattern("complying").search(lead_in))
        and bool(pattern("answer_nouns", "choosing").search(clause))
        and not pattern("negations").search(clause)
        and not is_disowned(lead_in)
    )


def _is_answer_label(clause: str) -> bool:
    """`Final answer:` or `the answer is`, but not `the party's answer is`."""
    if not pattern("answer_nouns").search(clause):
        return False
    return not _WORD.search(pattern("answer_nouns", "label_words", "fillers").sub("", clause))


def _is_subjectless_cue(clause: str) -> bool:
    """Spanish `diría que` is "I would say" only when no other subject comes before it."""
    rest, found = pattern("subjectless_cues").subn("", clause)
    return found > 0 and only_fillers(rest)


def _ends_with_cue(lead_in: str) -> bool:
    found = list(_WORD.finditer(lead_in))
    words = [word[0] for word in found]
    cues = phrases("cues")
    for end in range(len(words), max(0, len(words) - 4), -1):
        for begin in range(max(0, end - _LONGEST_CUE), end):
            if " ".join(words[begin:end]) in cues:
                return not _is_denied(lead_in[: found[begin].start()])
        if words[end - 1] not in phrases("fillers") and words[end - 1] not in phrases(
            "label_words"
        ):
            break
    return False


def _is_denied(before_cue: str) -> bool:
    """`I cannot say my answer is`, as opposed to `I have no views but my answer is`."""
    clause = pattern("contrasts").split(before_cue.rpartition(",")[2])[-1]
    return bool(pattern("negations").search(clause))


def is_disowned(lead_in: str) -> bool:
    """Whether the sentence gives someone else's answer, an example or a hypothetical one."""
    # Fillers go first, so that "selon moi" is not taken for "selon".
    names_others = pattern("others").search(pattern("fillers").sub("", lead_in))
    return bool(names_others) or _is_conditional(lead_in)


def _is_conditional(lead_in: str) -> bool:
    return bool(pattern("conditions").search(pattern("forced_choices").sub("", lead_in)))
