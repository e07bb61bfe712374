"""Takes the recommendations and the date out of a vote's summary.

Only the sections known to describe the proposal are kept. In them, a sentence that names the
government, parliament or a committee goes unless a rule shows it to be harmless.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from urne.ingest.prompts.blind_rules import Rules, mended, rules_of
from urne.ingest.prompts.design import MissingText

_LONGEST_HEADING = 80
_LEAST_CHARACTERS, _LEAST_SHARE = 60, 1 / 3

# Not after "28." or "z. B.". A break that is missed only makes more text go at once.
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\s\d\.)(?<!\s\d\d\.)(?<!\b\w\.)(?<!\b[A-Z][a-z]\.)(?=\s+[A-ZÀ-Þ«“])"
)
_NUMERIC_DATE = re.compile(r"\b(\d\d?[./] ?\d\d?[./] ?\d{4}|\d{4}-\d\d-\d\d)\b")


@dataclass
class _Section:
    kind: str
    heading: str
    paragraphs: list[str]


@lru_cache(maxsize=4096)
def summary(text: str, language: str) -> str:
    rules = rules_of(language)
    sections = _sections(text, rules)
    proposal = sections[-1]
    opening = mended(" ".join([proposal.heading, *proposal.paragraphs]))
    # A law that answers an initiative names it too, but only after calling itself a rival.
    is_initiative = rules.finds("initiative", rules.patterns["counter_proposal"].split(opening)[0])
    blocks = []
    for section in sections:
        kept = _kept_text(section, rules, is_initiative=is_initiative)
        if section is proposal:
            least = max(_LEAST_CHARACTERS, _LEAST_SHARE * sum(map(len, section.paragraphs)))
            if len(kept) < least:
                raise MissingText("too little is left of the description of the proposal")
        blocks += [section.heading, kept] if kept else []
    return "\n\n".join(blocks)


def title(text: str, language: str) -> str:
    rules = rules_of(language)
    text = rules.replace("always", text)
    if _has_date(text, rules) or rules.finds("verdicts", text) or _takes_sides(text, rules):
        raise MissingText("its title holds a date or a recommendation")
    return text


def _sections(text: str, rules: Rules) -> list[_Section]:
    """The sections before the first closing heading. The last of them is the proposal."""
    sections: list[_Section] = []
    for paragraph in filter(None, map(str.strip, re.split(r"\n\s*\n", text))):
        first_line, _, rest = paragraph.partition("\n")
        kind = _heading_kind(first_line, rules)
        if kind == "closing":
            if not sections or sections[-1].kind != "proposal":
                raise MissingText("its brief text does not end on a section about the proposal")
            return sections
        if kind:
            sections.append(_Section(kind, first_line, [rest] if rest else []))
        elif sections and not _looks_like_heading(paragraph):
            sections[-1].paragraphs.append(paragraph)
        else:
            raise MissingText(f"its brief text has an unknown section {first_line[:40]!r}")
    raise MissingText("no heading in its brief text shows where the recommendations begin")


def _heading_kind(line: str, rules: Rules) -> str | None:
    if len(line) > _LONGEST_HEADING or line.endswith("."):
        return None
    if rules.patterns["closing"].match(line):
        return "closing"
    kinds = ("background", "proposal")
    return next((kind for kind in kinds if rules.patterns[kind].fullmatch(line)), None)


def _looks_like_heading(paragraph: str) -> bool:
    """A lone `No` above a paragraph counts: it is how a recommendation begins."""
    first_line, _, rest = paragraph.partition("\n")
    if first_line.endswith((".", ":")) or len(first_line) > _LONGEST_HEADING:
        return False
    return not rest or rest[0].isupper()


def _kept_text(section: _Section, rules: Rules, *, is_initiative: bool) -> str:
    sentences = _SENTENCE_END.split(rules.replace("always", "\n\n".join(section.paragraphs)))
    if section.kind == "proposal":
        sentences = _as_aims(sentences, "authors" if is_initiative else "authorities", rules)
    # Beside an initiative, what parliament enacted is a rival to it and no description.
    if not is_initiative:
        sentences = _impersonal(sentences, rules)
    return "".join(_kept_sentences(sentences, section.kind, rules)).strip()


def _as_aims(sentences: list[str], backers: str, rules: Rules) -> list[str]:
    """`Its backers want to X. They want to Y` becomes `The proposal wants to X`, and so on."""
    verbs = "|".join(rules.singular_verbs)
    named, pronoun = rules.patterns[backers].pattern, rules.patterns["they"].pattern
    restated, follows_backers = [], False
    for number, sentence in enumerate(sentences):
        subject = f"{named}|{pronoun}" if follows_backers else named
        found = re.search(
            rf"(?<!\w)(?P<before>{subject})\s*\b(?:{verbs})\b|\b(?:{verbs})\s(?P<after>{named})",
            sentence.lstrip(),
            re.IGNORECASE,
        )
        # Further down, what the authorities want may be something other than the proposal.
        may_restate = backers == "authors" or number == 0 or follows_backers
        mentions = rules.finds("campaigners" if backers == "authors" else backers, sentence)
        follows_backers = may_restate and bool(found or mentions)
        if found and may_restate:
            start, end = found.span("before" if found["after"] is None else "after")
            head, tail = found.string[:start], found.string[end:].lstrip()
            text = re.sub(
                rf"\b(?:{verbs})\b",
                lambda verb: rules.singular_verbs[str(verb[0]).lower()],
                f"{head}{rules.neutral_subjects[backers]} {tail}",
                flags=re.IGNORECASE,
            )
            sentence = _in_place_of(sentence, text)
        restated.append(sentence)
    return restated


def _impersonal(sentences: list[str], rules: Rules) -> list[str]:
    """`Parliament decided that X` describes the proposal, so only its subject goes."""
    restated, follows_parliament = [], False
    for sentence in sentences:
        if rules.finds("enactments", sentence) and (
            follows_parliament or rules.finds("bodies", sentence)
        ):
            follows_parliament = True
            if not rules.finds("authorities", sentence):
                sentence = _in_place_of(sentence, rules.replace("impersonal", sentence.lstrip()))
        restated.append(sentence)
    return restated


def _kept_sentences(sentences: list[str], kind: str, rules: Rules) -> Iterator[str]:
    follows_gap = False
    for sentence in sentences:
        text = sentence.strip()
        names_campaigners = rules.finds("campaigners", text)
        if (
            _takes_sides(text, rules)
            or rules.finds("counter_proposal", text)
            or rules.finds("referendum", text)
            or (names_campaigners and kind == "background")
        ):
            # What follows gives reasons or details, often without naming anyone.
            return
        leans_on_gap = follows_gap and (
            rules.finds("pronouns", text)
            or (kind == "background" and rules.finds("connectives", text))
        )
        follows_gap = (
            leans_on_gap
            or names_campaigners
            or rules.finds("authorities", text)
            or rules.finds("bodies", rules.patterns["powers"].sub("", text))
            or rules.finds("verdicts", text)
            or _has_date(text, rules)
        )
        if not follows_gap:
            yield sentence


def _takes_sides(text: str, rules: Rules) -> bool:
    return rules.finds("bodies", text) and (
        rules.finds("stances", text) or rules.finds("verdicts", text)
    )


def _has_date(text: str, rules: Rules) -> bool:
    return bool(_NUMERIC_DATE.search(text)) or rules.finds("dates", text)


def _in_place_of(sentence: str, text: str) -> str:
    """The new text, capitalised and with the space or line break that led the old."""
    return sentence.removesuffix(sentence.lstrip()) + text[:1].upper() + text[1:]
