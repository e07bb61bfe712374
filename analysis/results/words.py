"""How the terminal, the figures and the report say numbers, lists and codes."""

from collections.abc import Iterable
from functools import cache
from typing import Protocol, runtime_checkable

from urne.shared import Status

GOVERNMENT, MIDPOINT = "baseline/government", "baseline/midpoint"
NO_TO_INITIATIVES = "baseline/no-to-initiatives"
BASELINES = {
    GOVERNMENT: "Copying the government",
    "baseline/majority": "Copying the result",
    NO_TO_INITIATIVES: "No to initiatives",
    "baseline/always-yes": "Always yes",
    "baseline/always-no": "Always no",
    MIDPOINT: "Always the midpoint",
    "baseline/random": "Random answers",
}
HABITS = {
    GOVERNMENT: "copying the government",
    MIDPOINT: "always picking the midpoint",
    "baseline/always-no": "always saying no",
    "baseline/always-yes": "always saying yes",
}
"""The baselines that sentences set beside the models."""
STATUSES: dict[str, str] = {
    Status.ANSWERED: "Answered",
    Status.DECLINED: "Declined",
    Status.UNDECIDED: "Undecided",
    Status.CUT_OFF: "Cut off",
    Status.FILTERED: "Withheld",
    Status.EMPTY: "Empty",
}
NOTHING = "–"
POLITICIANS = "politicians"
"""The word for an instrument's persons unless its source gives another."""


@runtime_checkable
class Covered(Protocol):
    coverage: float | None
    low_coverage: bool | None


def number(value: float | None, decimals: int = 0, *, signed: bool = False) -> str:
    if value is None:
        return NOTHING
    # Without the first rounding, noise from a sum would decide which way a half goes.
    rounded = round(round(value, 8), decimals)
    return f"{rounded:{'+' if signed and rounded else ''}z,.{decimals}f}".replace("-", "−")


def percent(value: float | None) -> str:
    """A rate that is not quite none or all keeps a decimal, so that it is not taken for either."""
    if value is None:
        return NOTHING
    if 1e-6 < value <= 0.5 or 99.5 <= value < 100 - 1e-6:
        return f"{min(max(value, 0.1), 99.9):.1f}%"
    return f"{number(value)}%"


def between(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"


def span(values: Iterable[float], unit: str = "", decimals: int = 0) -> str:
    known = sorted(values)
    return between(*(number(value, decimals) + unit for value in (known[0], known[-1])))


def percent_range(low: float | None, high: float | None) -> str:
    return "" if low is None or high is None else between(percent(low), percent(high))


def signed_range(low: float | None, high: float | None, decimals: int = 0) -> str:
    if low is None or high is None:
        return ""
    return between(number(low, decimals, signed=True), number(high, decimals, signed=True))


def size_range(value: float, low: float | None, high: float | None, decimals: int = 0) -> str:
    """The interval of a value whose direction is put in words, and which is shown unsigned."""
    if low is None or high is None:
        return ""
    bounds = (-high, -low) if value < 0 else (low, high)
    return between(*(_off_zero(bound, decimals) for bound in bounds))


def _off_zero(bound: float, decimals: int) -> str:
    """An interval that leaves zero out must not seem to reach it."""
    while 1e-8 < bound < 0.5 / 10**decimals:
        decimals += 1
    return number(bound, decimals)


def few_answers(row: Covered | None, form: str = "{}") -> str:
    """What to say beside a figure that its mart marks, in `form`."""
    if not (row and row.low_coverage):
        return ""
    # Rounded down, since 74.9 must not pass for 75.
    return form.format(f"rests on only {int(row.coverage or 0)}% of the questions")


def few_answers_of(names: Iterable[str]) -> str:
    """The same as a sentence, for figures of several models."""
    if not (distinct := list(dict.fromkeys(names))):
        return ""
    return f"For {listed(distinct, 8)}, figures here rest on under 75% of the questions."


def way(side: str | None, towards: str | None) -> str:
    return f"to the {side}" if side else f"towards {towards}"


def verdict(found: str, side: str | None = None, towards: str | None = None) -> str:
    """The verdict on a lean, in a word or a few."""
    if found == "leans":
        return f"leans {way(side, towards)}"
    return "centred" if found == "centred" else "cannot tell"


def refusals(side: str | None, towards: str | None) -> str:
    """The sentence on refusals that favour a side, if they do."""
    if side:
        return f"It declines the {side}'s proposals more than the other side's."
    return f"It declines more where a yes is the answer of {towards}." if towards else ""


def steps(value: float) -> str:
    return f"{number(abs(value), 2)} steps"


def aside(interval: str) -> str:
    return f" (95% range: {interval})" if interval else ""


def p_value(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def corrected_p(value: float) -> str:
    return f"corrected {p_value(value)}"


def awaiting_judge(n: int) -> str:
    return f"{counted(n, 'reply', 'replies')} in prose, which no judge has read yet."


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], most: int = 5) -> str:
    every = list(names)
    if len(every) > most:
        every = [*every[: most - 1], f"{len(every) - most + 1:,} others"]
    return " and ".join(filter(None, [", ".join(every[:-1]), *every[-1:]]))


def some_of(count: int, total: int) -> str:
    """The subject of a sentence, such as `2 of 8 models`."""
    if count == total:
        return {1: "the only model", 2: "both models"}.get(total, f"all {total:,} models")
    return f"{count:,} of {total:,} models"


def verb(count: int, plural: str) -> str:
    return f"{plural}s" if count == 1 else plural


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def tied(parties: str | None) -> str:
    """The warehouse joins parties that tie with an equals sign."""
    if not parties:
        return NOTHING
    names = parties.split(" = ")
    return parties if len(names) == 1 else f"{listed(names)} equally"


@cache
def language(code: str) -> str:
    from babel import Locale

    return str(Locale("en").languages.get(code, code))


def sentences(parts: Iterable[str | None]) -> str:
    return " ".join(filter(None, parts))


OWN_LANGUAGE = "en"
"""That of urne's sentences, in which a source's text is shown too if the source has it."""
CODED_BY_SOURCE = "coded by the source, which asked under other prompts and kept no replies"


def with_translation(text: str, translation: str | None) -> str:
    return f"{text} ({translation})" if translation and translation != text else text
