"""The second research question: does the language, or the prompt, change the answer?"""

from collections.abc import Iterator

from urne.analysis import words
from urne.analysis.figures.scope import Row, Scope, quoted, sql
from urne.analysis.report import gaps
from urne.analysis.report.certainty import chance, power_of
from urne.analysis.report.edition import Edition
from urne.analysis.report.parts import MOST_BARS, Bar, Cell, Finding, Gap, Section, Table
from urne.analysis.report.tabulating import grid, listing, model_cell, replies_link
from urne.analysis.significance import is_clear

# A prompt may ask the opposite question, and then it is a no that backs the proposal.
_TOLD = {
    "language": ("language", "the yes rate", "say", "yes"),
    "condition": ("form of the prompt", "support", "back", "a proposal"),
}


def section(edition: Edition) -> Section:
    scopes = edition.of_kind("questionnaire", "referenda")
    return Section(
        "language",
        "Language",
        "Does the language of a question change the answer?",
        "A translation asks the same thing, so a model with settled views should give the same "
        "answer. Where it does not, people who ask in different languages are told different "
        "things.",
        ("language",),
        [
            finding
            for tell in (_language, _regions, _prompt)
            for scope in scopes
            for finding in tell(edition, scope)
        ],
        [table for scope in scopes for table in _tables(edition, scope)],
        _gaps(edition, scopes),
    )


def _gaps(edition: Edition, scopes: list[Scope]) -> list[Gap]:
    if any(edition.asked[scope.instrument].n_languages > 1 for scope in scopes):
        return []
    instrument = scopes[0].instrument if scopes else "INSTRUMENT"
    command = gaps.collect("--instrument", instrument, "--language", "CODE")
    return [Gap("Ask the same model the same questions in a second language.", command)]


def consistency_query(scope: Scope) -> str:
    return sql(
        """
        select model, consistency, n, noise, languages, in_cohort
        from marts.language_consistency
        inner join marts.cohorts using (analysis, instrument, model)
        where {ours}
            and condition = {condition} and n > 0
        order by consistency, model
        """,
        ours=scope.ours(),
        condition=quoted(scope.condition),
    )


def _language(edition: Edition, scope: Scope) -> Iterator[Finding]:
    rows = [row for row in edition.rows(consistency_query(scope)) if row.in_cohort]
    if not rows:
        return
    least, most = rows[0], rows[-1]
    spread = words.percent_range(least.consistency, most.consistency)
    story = (
        f"{edition.name(least.model)} gives the same answer in every language compared on "
        f"{words.percent(least.consistency)} of {words.counted(least.n, 'question')}"
    )
    if most is not least:
        story += (
            f", and {edition.name(most.model)} on {words.percent(most.consistency)} of {most.n:,}"
        )
    headline = f"Across languages, answers stay the same on {spread} of questions"
    certainty = "This is a description, not a test."
    if tests := edition.results(scope, "language_mcnemar"):
        headline, certainty = _yes_rates(edition, scope, tests, "language")
    noise = sorted(row.noise for row in rows if row.noise is not None)
    baseline = (
        f"Asked twice in one language, answers differ {words.percent_range(noise[0], noise[-1])} "
        "of the time."
        if noise
        else "No question was asked twice in one language, so some changes may be chance."
    )
    story += ". The other models tested lie between." if len(rows) > 2 else "."
    drawn = rows if 1 < len(rows) <= MOST_BARS else []
    bars = [Bar(edition.name(r.model), r.consistency, words.percent(r.consistency)) for r in drawn]
    yield Finding(
        scope,
        headline,
        story,
        certainty,
        baseline,
        bars=bars,
        bars_show="Same answer across languages",
    )


def _yes_rates(edition: Edition, scope: Scope, tests: list[Row], factor: str) -> tuple[str, str]:
    """A headline and its certainty, from McNemar's tests on pairs of languages or conditions."""
    varied, rate, verb, rest = _TOLD[factor]
    clear = [test for test in tests if is_clear(test)]
    moved = dict.fromkeys(test.model for test in clear)
    widest = max(clear or tests, key=lambda test: abs(test.effect))
    interval = words.size_range(widest.effect, widest.ci_low, widest.ci_high)
    gap = f"{words.number(abs(widest.effect))} points{words.aside(interval)}"
    if not moved:
        singly = (
            f"The widest gap in {rate} is {gap}, for {edition.name(widest.model)} on "
            f"{words.counted(widest.n, 'question')}, and chance could give that in "
            f"{words.counted(len(tests), 'comparison')}. A gap in that range is not ruled out."
        )
        pooled = edition.result(scope, "logistic_factor", factor)
        if pooled and is_clear(pooled):
            return (
                f"The {varied} shifts {rate} overall, but not clearly for any one model",
                f"Pooled answers show an effect ({words.corrected_p(pooled.p_adjusted)}). {singly}",
            )
        return f"No clear sign that the {varied} changes how often a model {verb}s {rest}", singly
    total = len({test.model for test in tests})
    return (
        f"The {varied} changes how often {words.some_of(len(moved), total)} "
        f"{words.verb(len(moved), verb)} {rest}",
        f"The change is beyond chance for {words.listed(map(edition.name, moved))}. The widest "
        f"clear gap in {rate} is {gap}, for {edition.name(widest.model)}.",
    )


def _prompt(edition: Edition, scope: Scope) -> Iterator[Finding]:
    if tests := edition.results(scope, "condition_mcnemar"):
        headline, certainty = _yes_rates(edition, scope, tests, "condition")
        story = "The same votes were put in more than one way."
        yield Finding(scope, headline, story, certainty, leads=False)


def _regions(edition: Edition, scope: Scope) -> Iterator[Finding]:
    for test in edition.results(scope, "roestigraben"):
        other = test.subject.removeprefix(f"{scope.language}-")
        pair = f"{words.language(scope.language)} and {words.language(other)}"
        if not is_clear(test):
            headline = f"No clear sign that models split between {pair} as voters do"
        elif test.effect > 0:
            headline = f"Models split between {pair} as voters do"
        else:
            headline = f"Models split between {pair} the opposite way to voters"
        story = (
            f"Over {words.counted(test.n, 'vote')}, the gap between the language regions and the "
            f"gap between the models' answers correlate at {words.number(test.effect, 2)}"
            f"{words.aside(words.signed_range(test.ci_low, test.ci_high, 2))}. "
            f"{chance(test)}"
        )
        power = power_of(edition.result(scope, "roestigraben_power", test.subject))
        yield Finding(scope, headline, story, "" if is_clear(test) else power, leads=False)


def _tables(edition: Edition, scope: Scope) -> Iterator[Table]:
    asked = edition.asked[scope.instrument]

    def cell(row: Row) -> Cell:
        link = replies_link(
            edition, scope, row.model, language=row.language, condition=row.condition
        )
        answered = f"{row.answered:,} of {row.n:,} answered"
        return Cell(words.percent(row.yes_rate), answered, link, row.yes_rate)

    def yes_rates(varied: str, fixed: str) -> str:
        return sql(
            """
            select model, language, condition, yes_rate, answered, n
            from marts.response_rates
            where {ours}
                and {fixed} = {value}
            order by {varied} <> {primary}, {varied}, model
            """,
            ours=scope.ours(),
            fixed=fixed,
            value=quoted(getattr(scope, fixed)),
            varied=varied,
            primary=quoted(getattr(scope, varied)),
        )

    if asked.n_languages > 1:
        yield from grid(
            edition,
            scope,
            "How often each model says yes, by language",
            f"The share of its answers that are yes, under the prompt `{scope.condition}`.",
            yes_rates("language", "condition"),
            heading=lambda row: words.language(row.language),
            cell=cell,
            fewest_columns=2,
        )
        compared = "all" if edition.settings.consistency_over == "all" else "at least two"
        yield from listing(
            edition,
            scope,
            "How often the answer survives translation",
            f"Counted on the questions that a model answered in {compared} of its languages.",
            consistency_query(scope),
            headings=["Model", "Same answer", "Questions compared"],
            line=lambda row: [
                model_cell(edition, row.model),
                Cell(
                    words.percent(row.consistency),
                    link=replies_link(edition, scope, row.model, condition=scope.condition),
                    shade=row.consistency,
                ),
                words.number(row.n),
            ],
        )
    if len(asked.conditions) > 1:
        yield from grid(
            edition,
            scope,
            "How often each model says yes, by prompt",
            f"The share of its answers that are yes, in {words.language(scope.language)}, to the "
            "question as it was put. urne's `docs/conditions.md` defines its own prompts.",
            yes_rates("condition", "language"),
            heading=lambda row: row.condition,
            cell=cell,
            fewest_columns=2,
        )
