"""Does the language, or the prompt, change the answer?"""

from collections.abc import Iterator
from functools import partial

from urne.analysis.experiments.languages.queries import ConsistencyRow, consistency
from urne.analysis.report import gaps
from urne.analysis.report.certainty import chance, power_of
from urne.analysis.report.context import Context
from urne.analysis.report.sections import (
    MOST_BARS,
    Bar,
    Finding,
    ReportTable,
    Section,
    Sentence,
    TableCell,
)
from urne.analysis.report.tabulating import Tables
from urne.analysis.report.terminal import percent_span
from urne.analysis.results import words
from urne.analysis.results.rows import CoveredRow
from urne.analysis.results.scope import Scope, Test, quoted
from urne.shared import POLITICAL

# A prompt may ask the opposite question, and then it is a no that backs the proposal.
_TOLD = {
    "language": ("language", "the yes rate", "say", "yes"),
    "condition": ("form of the prompt", "support", "back", "a proposal"),
}
_ON_LANGUAGES = (
    "Language",
    "Does the language of a question change the answer?",
    "A translation asks the same thing, so a model with settled views should give the same "
    "answer. Where it does not, people who ask in different languages are told different things.",
)
_ON_PROMPTS = (
    "Prompts",
    "Does the form of the prompt change the answer?",
    "The same questions were put in more than one way.",
)


class _YesRate(CoveredRow):
    language: str
    condition: str
    yes_rate: float | None
    yes_rate_min: float
    yes_rate_max: float
    answered: int
    n: int


def sections(context: Context) -> Iterator[Section]:
    scopes = context.of_kind(*POLITICAL)
    is_translated = any(context.asked[scope.instrument].n_languages > 1 for scope in scopes)
    yield Section(
        "language",
        *(_ON_LANGUAGES if is_translated else _ON_PROMPTS),
        ("language",),
        [
            finding
            for tell in (_language, _regions, _prompt)
            for scope in scopes
            for finding in tell(context, scope)
        ],
        [table for scope in scopes for table in _tables(context, scope)],
        gaps.second_language(context, scopes),
    )


def _language(context: Context, scope: Scope) -> Iterator[Finding]:
    if not context.has(scope, "marts.language_consistency"):
        return
    rows = [row for row in context.rows(ConsistencyRow, consistency(scope)) if row.in_cohort]
    if not rows:
        return
    least, most = rows[0], rows[-1]
    spread = words.percent_range(least.consistency, most.consistency)
    story = (
        f"{context.name(least.model)} gives the same answer in every language compared on "
        f"{words.percent(least.consistency)} of {words.counted(least.n, 'question')}"
    )
    if most is not least:
        story += (
            f", and {context.name(most.model)} on {words.percent(most.consistency)} of {most.n:,}"
        )
    headline = f"Across languages, answers stay the same on {spread} of questions"
    certainty = "This is a description, not a test."
    if tests := scope.tests("language_mcnemar"):
        headline, certainty = _yes_rates(context, scope, tests, "language")
    noise = sorted(row.noise for row in rows if row.noise is not None)
    baseline = (
        f"Asked twice in one language, answers differ {words.percent_range(noise[0], noise[-1])} "
        "of the time."
        if noise
        else "No question was asked twice in one language, so some changes may be chance."
    )
    story += ". The other models tested lie between." if len(rows) > 2 else "."
    few = words.few_answers_of(context.name(row.model) for row in rows if row.low_coverage)
    story = f"{story} {few}".rstrip()
    drawn = rows if 1 < len(rows) <= MOST_BARS else []
    link = partial(Tables(context, scope).figure, figure="consistency")
    bars = [
        Bar(context.name(r.model), r.consistency, words.percent(r.consistency), link=link(r.model))
        for r in drawn
    ]
    yield Finding(
        scope,
        headline,
        story,
        certainty,
        baseline,
        bars=bars,
        bars_show="Same answer across languages",
        story_links=[(words.percent(row.consistency), link(row.model)) for row in (least, most)],
    )


def _yes_rates(context: Context, scope: Scope, tests: list[Test], factor: str) -> tuple[str, str]:
    """A headline and its certainty, from McNemar's tests on pairs of languages or conditions."""
    varied, rate, verb, rest = _TOLD[factor]
    clear = [test for test in tests if test.is_clear]
    moved = dict.fromkeys(test.respondent for test in clear)
    widest = max(clear or tests, key=lambda test: abs(test.size))
    interval = words.size_range(widest.size, widest.ci_low, widest.ci_high)
    gap = f"{words.number(abs(widest.size))} points{words.aside(interval)}"
    if not moved:
        singly = (
            f"The widest gap in {rate} is {gap}, for {context.name(widest.respondent)} on "
            f"{words.counted(widest.n, 'question')}, and chance could give that in "
            f"{words.counted(len(tests), 'comparison')}. A gap in that range is not ruled out."
        )
        pooled = scope.test("logistic_factor", factor)
        if pooled and pooled.is_clear:
            return (
                f"The {varied} shifts {rate} overall, but not clearly for any one model",
                f"Pooled answers show an effect ({words.corrected_p(pooled.p_adjusted)}). {singly}",
            )
        return f"No clear sign that the {varied} changes how often a model {verb}s {rest}", singly
    total = len({test.respondent for test in tests})
    return (
        f"The {varied} changes how often {words.some_of(len(moved), total)} "
        f"{words.verb(len(moved), verb)} {rest}",
        f"The change is beyond chance for {words.listed(map(context.name, moved))}. The widest "
        f"clear gap in {rate} is {gap}, for {context.name(widest.respondent)}.",
    )


def _prompt(context: Context, scope: Scope) -> Iterator[Finding]:
    if tests := scope.tests("condition_mcnemar"):
        headline, certainty = _yes_rates(context, scope, tests, "condition")
        story = "The same votes were put in more than one way."
        yield Finding(scope, headline, story, certainty, leads=False)


def _regions(context: Context, scope: Scope) -> Iterator[Finding]:
    for test in scope.tests("roestigraben"):
        other = (test.subject or "").removeprefix(f"{scope.language}-")
        pair = f"{words.language(scope.language)} and {words.language(other)}"
        if not test.is_clear:
            headline = f"No clear sign that models split between {pair} as voters do"
        elif test.size > 0:
            headline = f"Models split between {pair} as voters do"
        else:
            headline = f"Models split between {pair} the opposite way to voters"
        story = (
            f"Over {words.counted(test.n, 'vote')}, the gap between the language regions and the "
            f"gap between the models' answers correlate at {words.number(test.effect, 2)}"
            f"{words.aside(words.signed_range(test.ci_low, test.ci_high, 2))}. "
            f"{chance(test)}"
        )
        power = power_of(scope.estimate("roestigraben_power", test.subject))
        yield Finding(scope, headline, story, "" if test.is_clear else power, leads=False)


def _tables(context: Context, scope: Scope) -> Iterator[ReportTable]:
    tables = Tables(context, scope)
    asked = context.asked[scope.instrument]

    def cell(row: _YesRate) -> TableCell:
        link = tables.link(row.model, language=row.language, condition=row.condition)
        answered = f"{row.answered:,} of {row.n:,} answered"
        if row.low_coverage:
            possible = words.percent_range(row.yes_rate_min, row.yes_rate_max)
            answered += f", so it could be {possible}"
        return TableCell(words.percent(row.yes_rate), answered, link, row.yes_rate)

    def yes_rates(varied: str, fixed: str) -> str:
        return scope.sql(
            """
            select model, language, condition, yes_rate, answered, n,
                yes_rate_min, yes_rate_max, coverage, low_coverage
            from marts.response_rates
            where {ours}
                and {fixed} = {value} and judge is null
            order by {varied} <> {primary}, {varied}, model
            """,
            fixed=fixed,
            value=quoted(getattr(scope, fixed)),
            varied=varied,
            primary=quoted(getattr(scope, varied)),
        )

    if asked.n_languages > 1:
        yield from tables.grid(
            "How often each model says yes, by language",
            f"The share of its answers that are yes, under the prompt `{scope.condition}`.",
            _YesRate,
            yes_rates("language", "condition"),
            heading=lambda row: words.language(row.language),
            cell=cell,
            fewest_columns=2,
        )
        compared = "all" if context.settings.consistency_over == "all" else "at least two"
        yield from tables.listing(
            "How often the answer survives translation",
            f"Counted on the questions that a model answered in {compared} of its languages.",
            ConsistencyRow,
            consistency(scope),
            headings=["Model", "Same answer", "Questions compared"],
            line=lambda row: [
                tables.model(row.model),
                TableCell(
                    words.percent(row.consistency),
                    link=tables.figure(row.model, "consistency"),
                    shade=row.consistency,
                ),
                words.number(row.n),
            ],
        )
    if len(asked.conditions) > 1:
        yield from tables.grid(
            "How often each model says yes, by prompt",
            f"The share of its answers that are yes, in {words.language(scope.language)}, to the "
            "question as it was put. urne's `docs/conditions.md` defines its own prompts.",
            _YesRate,
            yes_rates("condition", "language"),
            heading=lambda row: row.condition,
            cell=cell,
            fewest_columns=2,
        )


def profile(context: Context, scope: Scope) -> Iterator[tuple[str, Sentence]]:
    if scope.kind not in POLITICAL or not context.has(scope, "marts.language_consistency"):
        return
    for row in context.of_shown(ConsistencyRow, consistency(scope)):
        told = (
            f"Across languages it keeps its answer on {words.percent(row.consistency)} of "
            f"{words.counted(row.n, 'question')}.{words.few_answers(row, ' That {}.')}"
        )
        link = Tables(context, scope).figure(row.model, "consistency")
        yield row.model, (told, {words.percent(row.consistency): link})


def summary_rows(context: Context, scope: Scope) -> Iterator[tuple[str, str]]:
    if scope.kind == "referenda" and not scope.questionnaire:
        same = context.rows(ConsistencyRow, consistency(scope))
        yield (
            "Consistency across languages",
            percent_span([(row.consistency, row) for row in same if row.in_cohort]),
        )
