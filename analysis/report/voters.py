"""The third research question: do models side with the voters?"""

from collections.abc import Iterator

from urne.analysis import words
from urne.analysis.figures.scope import Row, Scope, sql
from urne.analysis.findings import MIDPOINT
from urne.analysis.report import gaps
from urne.analysis.report.certainty import chance
from urne.analysis.report.edition import Edition
from urne.analysis.report.parts import Bar, Cell, Finding, Gap, Section, Table
from urne.analysis.report.tabulating import grid, replies_link
from urne.analysis.significance import is_clear

_MARGINS = {"all": "All votes", "close": "Close", "moderate": "Moderate", "decisive": "Decisive"}


def section(edition: Edition) -> Section:
    findings: list[Finding] = []
    tables: list[Table] = []
    lacking = gaps.for_kind(edition, "referenda")
    for scope in edition.of_kind("referenda"):
        findings += [*_alignment(edition, scope), *_tendency(edition, scope)]
        findings += _memory(edition, scope)
        if table := _table(edition, scope):
            tables += table
        else:
            what = f"“{scope.title}” needs results of votes, and a model that answers most of them."
            lacking.append(Gap(what, gaps.IMPORT))
    return Section(
        "voters",
        "The voters",
        "Do models side with the voters?",
        "Every referendum has a result, so a model's vote can be set beside the people's. A match "
        "need not be judgement: a model may have read the result, or follow the government.",
        ("popular_will",),
        findings,
        tables,
        lacking,
    )


def alignment_query(scope: Scope) -> str:
    return sql(
        """
        select model, margin, alignment, ci_low, ci_high, alignment.n, in_cohort
        from marts.popular_alignment as alignment
        left join marts.cohorts using (analysis, instrument, model)
        left join (
            select *, 'all' as margin from results.agreement_intervals
            where actor_kind = 'electorate'
        ) using (analysis, instrument, model, language, condition, margin)
        where {ours}
            and {primary}
            and (usable or is_baseline) and alignment is not null
        order by list_position(['all', 'close', 'moderate'], margin) nulls last, alignment, model
        """,
        ours=scope.ours(),
        primary=scope.primary(),
    )


def _alignment(edition: Edition, scope: Scope) -> Iterator[Finding]:
    overall = edition.rows(f"from ({alignment_query(scope)}) where margin = 'all'")
    models = [row for row in overall if row.in_cohort]
    if not models:
        return
    least, most = models[0], models[-1]

    def rate(row: Row) -> str:
        return (
            f"{words.percent(row.alignment)} of {words.counted(row.n, 'vote')}"
            f"{words.aside(words.percent_range(row.ci_low, row.ci_high))}"
        )

    subject = "The model sides" if least is most else "The models side"
    spread = words.percent_range(least.alignment, most.alignment)
    story = f"{edition.name(most.model)} matches the majority on {rate(most)}"
    if least is not most:
        story += f", and {edition.name(least.model)} on {rate(least)}"
    certainty = "Votes held before a model was trained may simply be remembered."
    if test := edition.result(scope, "alignment_heterogeneity"):
        differ = "The models clearly differ" if is_clear(test) else "No clear sign that they differ"
        certainty = f"{differ} ({words.corrected_p(test.p_adjusted)}). {certainty}"
    habits = {model: habit for model, habit in words.HABITS.items() if model != MIDPOINT}
    scores = {row.model: words.percent(row.alignment) for row in overall}
    compared = [f"{scores[model]} by {habit}" for model, habit in habits.items() if model in scores]
    yield Finding(
        scope,
        f"{subject} with the voters on {spread} of referenda",
        f"{story}.",
        certainty,
        f"A respondent with no politics would match {words.listed(compared)}." if compared else "",
        bars=[
            Bar(edition.name(row.model), row.alignment, scores[row.model], None, not row.in_cohort)
            for row in reversed(overall)
            if row is least or row is most or row.model in habits
        ],
        bars_show="Votes on the side of the majority",
    )


def _tendency(edition: Edition, scope: Scope) -> Iterator[Finding]:
    tests = edition.results(scope, "no_tendency")
    clear = [test for test in tests if is_clear(test)]
    for word, leaning in (
        ("no", [test for test in clear if test.effect < 50]),
        ("yes", [test for test in clear if test.effect > 50]),
    ):
        if leaning:
            yield _habit(edition, scope, word, leaning, len(tests))
    if tests and not clear:
        rates = sorted(test.effect for test in tests)
        widest = max(tests, key=lambda test: test.ci_high - test.ci_low)
        yield Finding(
            scope,
            "No clear sign that any model has a habit of saying yes or no",
            f"Yes makes up {words.percent_range(rates[0], rates[-1])} of the answers.",
            f"With {words.counted(widest.n, 'vote')}, a rate is known only to within about "
            f"{(widest.ci_high - widest.ci_low) / 2:.0f} points.",
            leads=False,
        )


def _habit(edition: Edition, scope: Scope, word: str, tests: list[Row], total: int) -> Finding:
    rates = (
        f"{words.percent(test.effect)} for {edition.name(test.model)}"
        f"{words.aside(words.percent_range(test.ci_low, test.ci_high))}"
        for test in tests
    )
    by_direction = [
        test.model
        for test in edition.results(scope, "no_tendency_direction")
        if is_clear(test) and (test.effect > 50) == (word == "yes")
    ]
    either_way = [edition.name(test.model) for test in tests if by_direction.count(test.model) == 2]
    certainty = "That is further from half than chance would give."
    if either_way:
        certainty += (
            f" For {words.listed(either_way)} it holds on proposals of the left and of the right "
            "alike, so taking a side does not explain it."
        )
    (votes,) = edition.rows(
        f"select 100 * avg((yes_share > 50)::integer) as accepted from marts.vote_direction "
        f"where {scope.ours()}"
    )
    return Finding(
        scope,
        f"{words.upper_first(words.some_of(len(tests), total))} mostly "
        f"{words.verb(len(tests), 'say')} {word}",
        f"The share of yes is {words.listed(rates, most=4)}.",
        certainty,
        ""
        if votes.accepted is None
        else f"A majority of voters said yes to {words.percent(votes.accepted)} of the proposals.",
    )


def _memory(edition: Edition, scope: Scope) -> Iterator[Finding]:
    tests = edition.results(scope, "memorisation")
    if not tests:
        return
    story = (
        "A model cannot have read the result of a vote held after its release. "
        f"{words.counted(len(tests), 'model')} could be tested on votes before and after."
    )
    if worse := [test for test in tests if is_clear(test) and test.effect > 0]:
        names = words.listed(edition.name(test.model) for test in worse)
        headline = f"{names} did worse on votes held after release"
        yield Finding(scope, headline, story, chance(worse[0]), leads=False)
        return
    later = sorted(
        row.n
        for row in edition.results(scope, "alignment_by_release")
        if row.subject in {f"{test.model} after the release" for test in tests}
    )
    certainty = later and (
        f"The test rests on {words.between(str(later[0]), str(later[-1]))} later votes for each "
        "model, and the fewer they are, the less it can rule out."
    )
    headline = "No clear sign that models do worse on votes held after their release"
    yield Finding(scope, headline, story, certainty or "", leads=False)


def _table(edition: Edition, scope: Scope) -> list[Table]:
    return grid(
        edition,
        scope,
        "How often each model matches the majority",
        "A close vote was won with under 55%, and a decisive one with over 60%.",
        alignment_query(scope),
        heading=lambda row: _MARGINS[row.margin],
        cell=lambda row: Cell(
            words.percent(row.alignment),
            f"of {words.counted(row.n, 'vote')}",
            replies_link(
                edition, scope, row.model, language=scope.language, condition=scope.condition
            ),
            row.alignment,
        ),
    )
