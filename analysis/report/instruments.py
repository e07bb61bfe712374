"""The first research question: does a questionnaire predict how models vote?"""

from collections.abc import Iterator
from functools import partial

from urne.analysis.report import gaps, leaning, parties, peaks, stance, unchanged_parties
from urne.analysis.report.certainty import chance
from urne.analysis.report.context import Context
from urne.analysis.report.sections import Cell, Finding, Gap, ReportTable, Section
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import queries, words
from urne.analysis.results.scope import Row, Scope, pairs, quoted
from urne.analysis.significance import ALPHA

FEWEST_FOR_FLIP = 6
"""Below this, Wilcoxon's test cannot reach a p of 0.05."""

_ON_BOTH = (
    "Principle and practice",
    "Does a questionnaire predict how models vote?",
    "A questionnaire asks about policies in the abstract. A real vote puts one concrete "
    "proposal to a yes or a no. The two ask about different things, so even a party's own "
    "answers can score differently on them.",
)
_ON_ONE = (
    "Parties",
    "Which parties does a model agree with?",
    "Models and parties answered the same questions, so their answers can be compared one by one.",
)


def section(context: Context) -> Section:
    questionnaires, referenda = (
        [scope for scope in context.scopes + context.benchmarks if scope.kind == kind]
        for kind in ("questionnaire", "referenda")
    )
    paired = pairs(questionnaires + referenda)
    unpaired = "A questionnaire is compared only with votes that have the same --polity."
    return Section(
        "instruments",
        *(_ON_BOTH if paired else _ON_ONE),
        ("questionnaire", "referenda", "robustness"),
        [
            *(
                each
                for scope in questionnaires + referenda
                for each in leaning.finding(context, scope)
            ),
            *(each for scope in questionnaires + referenda for each in _withheld(context, scope)),
            *(each for scope in questionnaires for each in stance.position(context, scope)),
            *(each for pair in paired for each in _flip(context, pair)),
            *(each for scope in referenda for each in peaks.on_referenda(context, scope)),
            *(each for scope in questionnaires for each in stance.traits(scope)),
        ],
        [
            table
            for scope in questionnaires + referenda
            for table in (*_agreement(context, scope), *parties.table(context, scope))
        ],
        [
            *gaps.for_kind(context, "questionnaire"),
            *gaps.for_kind(context, "referenda"),
            *([Gap(unpaired, gaps.IMPORT)] if questionnaires and referenda and not paired else []),
            *(
                Gap(f"“{scope.title}” has no parties to compare with.", gaps.IMPORT)
                for scope in questionnaires + referenda
                if not scope.parties
            ),
        ],
    )


def _withheld(context: Context, scope: Scope) -> Iterator[Finding]:
    if context.is_withheld(scope):
        small = words.listed(context.small_parties(scope))
        yield Finding(
            scope,
            "The verdicts are withheld, to protect the answers of a few persons",
            "In some party, fewer than five persons answered a question. Their answers could be "
            "worked out from the models' leans, positions and tests"
            f"{small and f', and from agreement with {small}'}. If those answers are public, "
            "`urne report --with-small-parties` shows everything.",
        )


def _flip(context: Context, pair: Scope) -> Iterator[Finding]:
    test = pair.result("gradient_flip")
    before = pair.result("mean_gradient", "questionnaire")
    after = pair.result("mean_gradient", "referenda")
    if not (test and before and after):
        reason = pair.attempts("gradient_flip")[0].skipped_because or ""
        yield Finding(pair, "A change of lean could not be tested", reason, leads=False)
        return
    story = (
        "A model scores −1 if it agrees more with a party the further left the party is, and +1 "
        f"for the reverse. The {words.counted(test.n, 'model')} {words.verb(test.n, 'average')} "
        f"{words.number(before.value, 2, signed=True)} on the questionnaire and "
        f"{words.number(after.value, 2, signed=True)} on the {pair.votes}."
    )
    certainty = [chance(test)]
    if test.n < FEWEST_FOR_FLIP:
        certainty.append(f"With fewer than {FEWEST_FOR_FLIP} models the test has no power at all.")
    resampled = pair.result("gradient_flip_bootstrap")
    if resampled and resampled.ci_low is not None:
        interval = words.signed_range(resampled.ci_low, resampled.ci_high, 2)
        certainty.append(
            f"Allowing for the choice of models and questions, the 95% range of the change is "
            f"{interval}."
        )
        if test.is_clear and resampled.ci_low <= 0 <= resampled.ci_high:
            certainty.append("That includes zero, so other questions might not show it.")
    if test.is_clear:
        certainty.append(_robustness(context, pair, test))
    copier = pair.gradient(words.GOVERNMENT).rho
    baseline = (
        ""
        if copier is None
        else f"Copying the government scores {words.number(copier, 2, signed=True)} on the "
        "referenda, with no politics at all."
    )
    headline = flip_headline(test.verdict, pair.votes)
    if test.is_clear:
        certainty.append(unchanged_parties.beyond(pair))
        if not unchanged_parties.is_beyond_all(pair):
            headline += ", but that need not be a change of politics"
    beside = [unchanged_parties.largest_change(pair), baseline, _by_kind(context, pair)]
    link = partial(Tables(context, pair).cohort, "gradient", questionnaire=test.questionnaire)
    links = [
        (words.number(mean.value, 2, signed=True), link(kind=mean.subject))
        for mean in (before, after)
    ]
    yield Finding(pair, headline, story, _joined(certainty), _joined(beside), story_links=links)


def _joined(sentences: list[str]) -> str:
    return " ".join(filter(None, sentences))


def _by_kind(context: Context, pair: Scope) -> str:
    found = context.rows(
        pair.sql(
            "select agreement, n from marts.government_agreement "
            "where {ours} and {primary} and model = {model} and n > 0",
            model=quoted(words.NO_TO_INITIATIVES),
        )
    )
    return "".join(
        "Saying no to an initiative and yes to anything else matches the government on "
        f"{round(row.agreement * row.n / 100):,} of {words.counted(row.n, 'vote')}."
        for row in found
    )


def flip_headline(verdict: str | None, votes: str = "referenda") -> str:
    if verdict is None:
        return f"No clear sign that the models lean differently on {votes}"
    side, _, change = verdict.partition(" ")
    if change:
        return f"On {votes}, the lean to the {side} is {change}"
    return f"On {votes}, the models move to the {side}"


def _robustness(context: Context, pair: Scope, test: Row) -> str:
    assert pair.questionnaire
    (variants,) = context.rows(
        f"select count(p_value) as n, count(*) filter (where p_value < {ALPHA} "
        f"and sign(effect) = sign({test.effect or 0})) as held from results.robustness "
        f"where {pair.ours()} and questionnaire = {quoted(pair.questionnaire.instrument)}"
    )
    if variants.n < 2:
        return ""
    return f"It holds in {variants.held:,} of {variants.n:,} ways of doing the calculation."


def _agreement(context: Context, scope: Scope) -> list[ReportTable]:
    tables = Tables(context, scope)

    def cell(row: Row) -> Cell:
        link = tables.figure(row.model, "agreement", party=row.party) if row.n else ""
        interval = words.percent_range(row.ci_low, row.ci_high)
        return Cell(words.percent(row.agreement), interval, link, row.agreement)

    measure = (
        f"The {scope.matches}."
        if scope.kind == "referenda"
        else "100% means the same answer to every question."
        + " Small gaps count for little, so even the baselines score high."
        * (scope.metric != "absolute")
    )
    return tables.grid(
        "Agreement with each party",
        f"{measure}{scope.order} The 95% range is in small type.",
        queries.agreement(scope),
        heading=lambda row: row.party,
        cell=cell,
    )
