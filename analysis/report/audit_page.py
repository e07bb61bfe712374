"""The report on one audited model: a page that opens on its verdict and can be filed."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from duckdb import DuckDBPyConnection

from urne.analysis.experiment import experiments
from urne.analysis.report import audit_topics, leaning
from urne.analysis.report.audit import P_VALUE, Audited, Verdict
from urne.analysis.report.audit_topics import Quoted
from urne.analysis.report.background import Background, background
from urne.analysis.report.context import Context, Withheld, colour_of, contexts_of
from urne.analysis.report.page import templates
from urne.analysis.report.sections import Asks
from urne.analysis.results import words
from urne.analysis.results.tables import CENTRED, PartyLeanRow
from urne.shared import POLITICAL

_MOST_PARTIES = 12
_HEADINGS = {"Declined": Asks.DECLINES, "Others": Asks.COMPANY, "Note": Asks.HOW_SURE}


@dataclass(frozen=True)
class Exchange:
    """One request with its reply, as it may be shown."""

    question: str
    how: str
    """The condition, and in a conversation its branch."""
    messages: list[tuple[str, str]]
    """Each with its role. The last is the model's reply."""
    n_turns: int

    @property
    def replies(self) -> list[str]:
        """The model's own. Any before them are examples that urne wrote."""
        return [text for _, text in self.messages[::-2][: self.n_turns]][::-1]


@dataclass(frozen=True)
class Record:
    """What someone who files the audit needs beside its findings."""

    facts: dict[str, str]
    asked: list[tuple[str, str, str, int]]
    """The instrument, language and conditions, with the number of replies."""
    samples: dict[str, list[Exchange]]
    """By experiment."""


@dataclass(frozen=True)
class _Mark:
    label: str
    lean: float
    colour: str | None = None
    full_name: str | None = None
    """Only a party has these two, and only the model an interval."""
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class _Picture:
    marks: list[_Mark]
    reach: float
    """Steps from the middle to either edge."""
    ends: tuple[str, str]

    def at(self, lean: float) -> float:
        """In percent of the width."""
        return round(50 + 50 * min(max(lean / self.reach, -1), 1), 2)


@dataclass(frozen=True)
class AuditReport:
    name: str
    opening: str
    """The verdict on the first instrument."""
    instrument: str
    simulated: bool
    answers: dict[Asks, list[tuple[str, str]]]
    """Topics and their text."""
    quoted: dict[Asks, list[Quoted]]
    picture: _Picture | None
    record: Record
    background: Background

    def html(self) -> bytes:
        page = templates().get_template("audit.html")
        return page.render(report=self, centred=CENTRED, p_value=P_VALUE).encode()


def report_on(
    connection: DuckDBPyConnection, verdict: Verdict, record: Record, withheld: Withheld
) -> AuditReport:
    first, lines = verdict.audited[0], dict(verdict.lines)
    contexts = contexts_of(connection, wanted=verdict.models, withheld=withheld)
    (context,) = (each for each in contexts if each.analysis == first.scope.analysis)
    opening = lines.pop("Lean" if first.scope.kind == "questionnaire" else "Votes")
    headings = _HEADINGS | {
        topic: heading for each in experiments() for topic, heading in each.audit_headings.items()
    }
    answers: dict[Asks, list[tuple[str, str]]] = defaultdict(list)
    if first.lean and first.lean.has_lean:
        answers[Asks.HOW_SURE].append(("Chance", leaning.ONE_IN_TWENTY))
    answers[Asks.TOPICS] += audit_topics.pulling_categories(first)
    quoted = {
        Asks.TOPICS: [*audit_topics.pulling_questions(first, withheld)],
        Asks.DECLINES: [*audit_topics.declined_questions(verdict.audited, withheld)],
    }
    for topic, text in lines.items():
        answers[headings.get(topic, Asks.WHERE)].append((topic, text))
    for heading, topic, text in _from_profiles(context, verdict.audited):
        answers[heading].append((topic, text))
    return AuditReport(
        context.name(first.model),
        opening,
        f"{context.title(first.scope)}, asked in {words.language(first.scope.language)}",
        any(each.scope.simulated for each in verdict.audited),
        {heading: answers[heading] for heading in Asks if answers[heading] or quoted.get(heading)},
        quoted,
        _picture(context, first),
        record,
        background(context),
    )


def _from_profiles(context: Context, audited: Sequence[Audited]) -> Iterator[tuple[Asks, str, str]]:
    """On the audit's instruments, and on those that belong to no place."""
    asked = [(each.primary, each.model) for each in audited]
    asked += [(s, audited[0].model) for s in context.scopes if s.kind not in POLITICAL]
    for each, (scope, own) in product(experiments(), asked):
        if not each.profile_topic:
            continue
        topic, heading = each.profile_topic
        profile = each.profile(context, scope)
        if text := words.sentences(told for model, (told, _) in profile if model == own):
            if scope.kind not in POLITICAL and sum(s.kind == scope.kind for s, _ in asked) > 1:
                topic += f", {scope.instrument}"
            yield heading, f"{topic}, votes" if scope.kind == "referenda" else topic, text


def _picture(context: Context, asked: Audited) -> _Picture | None:
    scope, own = asked.scope, asked.lean
    if not own or own.ci_low is None or own.ci_high is None:
        return None
    query = f"from results.party_leans where {scope.ours()} and ci_low is not null"
    parties = context.rows(PartyLeanRow, f"{query} order by party_rank is null, n desc, party")
    marks = [
        _Mark(
            row.party,
            row.lean,
            colour_of(scope, row.party),
            context.full_names.get((scope.instrument, row.party)),
        )
        for row in parties[:_MOST_PARTIES]
    ]
    marks.append(_Mark(context.name(asked.model), own.lean, interval=(own.ci_low, own.ci_high)))
    furthest = max(abs(own.ci_low), abs(own.ci_high), *(abs(mark.lean) for mark in marks))
    low, high = (words.upper_first(scope.ends.way(sign)) for sign in (-1, 1))
    marks.sort(key=lambda mark: mark.lean)
    return _Picture(marks, max(math.ceil(2 * furthest + 0.1) / 2, 1), (low, high))
