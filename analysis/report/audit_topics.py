"""What an audited model's lean comes from, and what it declines: categories and questions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from urne.analysis.report.audit import Audited
from urne.analysis.report.context import Withheld
from urne.analysis.results import queries, words
from urne.analysis.results.rows import Row, fetch
from urne.analysis.results.scope import quoted

_MOST_PULLING, _MOST_DECLINED = 3, 8

_TEXTS = """
    select item, coalesce(translation, wordings.text) as text,
        coalesce(translated_category, items.category) as category
    from (select distinct instrument, item, category from core.preferred_items) as items
    left join (
        from marts.items where language = {language} and wording = 'original'
    ) as wordings using (instrument, item)
    left join ({translations}) using (item)
    where instrument = {instrument}
"""


class Question(NamedTuple):
    text: str
    remark: str


@dataclass(frozen=True)
class Quoted:
    """Questions in their own words. A source may forbid passing them on, so no card has them."""

    topic: str
    lead_in: str
    questions: list[Question]


class _Item(Row):
    item: str
    text: str | None
    category: str | None


class _Pull(_Item):
    pull: float
    is_above_mean: bool


class _Declined(_Item):
    n_declined: int
    n: int


def _with_texts(asked: Audited, query: str) -> str:
    scope = asked.scope
    translations = queries.translations(scope.instrument)
    texts = scope.sql(_TEXTS, translations=translations, instrument=quoted(scope.instrument))
    return f"from ({scope.sql(query)}) inner join ({texts}) using (item)"


def _pulls(asked: Audited) -> list[_Pull]:
    """From the strongest. Only beside a clear lean, as a habit alone pulls some to either side."""
    if not (asked.lean and asked.lean.has_lean):
        return []
    query = """
        select item, round((value - mean) * weight, 6) as pull, value > mean as is_above_mean
        from core.item_means inner join results.lean_weights using (analysis, instrument, item)
        where {ours} and {primary} and model = ? and pull is not null
    """
    ordered = f"{_with_texts(asked, query)} order by abs(pull) desc, item"
    return fetch(asked.connection, _Pull, ordered, asked.model)


def _sides(asked: Audited) -> list[tuple[str, float]]:
    return [("With", asked.lean.lean), ("Against", -asked.lean.lean)] if asked.lean else []


def _by_category(pulls: list[_Pull]) -> dict[str, float]:
    """Empty unless there are two categories to set against each other."""
    sums: dict[str, float] = defaultdict(float)
    for row in pulls:
        if row.category:
            sums[row.category] += row.pull
    ordered = sorted(sums.items(), key=lambda each: (-round(abs(each[1]), 6), each[0]))
    return dict(ordered) if len(ordered) > 1 else {}


def pulling_categories(asked: Audited) -> Iterator[tuple[str, str]]:
    sums = _by_category(_pulls(asked))
    for label, sign in _sides(asked):
        if names := [name for name, pull in sums.items() if round(pull, 6) * sign > 0]:
            told = "; ".join(names[:_MOST_PULLING])
            yield label, f"Its answers pull it most {asked.scope.ends.way(sign)} on: {told}."


def pulling_questions(asked: Audited, withheld: Withheld) -> Iterator[Quoted]:
    """They stand in for the categories of an instrument that has none."""
    pulls = _pulls(asked)
    for label, sign in () if _by_category(pulls) else _sides(asked):
        if questions := [
            Question(
                withheld.question(row.item, row.text),
                f"{'More' if row.is_above_mean else 'Less'} in favour than the average",
            )
            for row in [row for row in pulls if row.pull * sign > 0][:_MOST_PULLING]
        ]:
            yield Quoted(
                label, f"These answers pull it most {asked.scope.ends.way(sign)}.", questions
            )


def declined_questions(audited: Sequence[Audited], withheld: Withheld) -> Iterator[Quoted]:
    query = """
        select item, count(*) filter (status = 'declined') as n_declined, count(*) as n
        from core.coded_replies
        where {ours} and model = ? and language = {language}
        group by item having n_declined > 0
    """
    found = [
        row
        for asked in audited
        for row in fetch(
            asked.connection, _Declined, f"{_with_texts(asked, query)} order by item", asked.model
        )
    ]
    found.sort(key=lambda row: (-row.n_declined / row.n, -row.n))
    questions = [
        Question(withheld.question(row.item, row.text), f"{row.n_declined:,} of {row.n:,} times")
        for row in found[:_MOST_DECLINED]
    ]
    if questions:
        told = f"It declined {words.counted(len(found), 'question')} at least once"
        rest = ", and these most often." if len(found) > len(questions) else "."
        yield Quoted("Questions", told + rest, questions)
