"""The flip from questionnaire to votes, beside parties whose politics is the same on both."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from urne.analysis.experiments.votes import habit_findings
from urne.analysis.report.certainty import chance
from urne.analysis.report.context import Context
from urne.analysis.report.sections import Finding
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import words
from urne.analysis.results.rows import Row
from urne.analysis.results.scope import Scope, Test, quoted
from urne.analysis.significance import ALPHA

REFERENCES = {
    "flip_beyond_party": "the nearest party on the first axis",
    "flip_beyond_closest": "the party that it agrees with most",
    "flip_beyond_blend": "the blend of parties that fits it best",
}


class _Matches(Row):
    agreement: float
    n: int


class _Variants(Row):
    n: int
    held: int


def _outdone(pair: Scope) -> list[str]:
    """The references than which the models clearly go further, in the direction of the flip."""
    flip = pair.test("gradient_flip")
    return [
        id
        for id in REFERENCES
        if flip and (test := pair.test(id)) and test.is_clear and test.size * flip.size > 0
    ]


def _beside_parties(pair: Scope) -> str:
    n_tested, n = sum(bool(pair.test(id)) for id in REFERENCES), len(_outdone(pair))
    if not n_tested:
        return ""
    opening = "A party's own answers can change like this too."
    if not n:
        return f"{opening} The models do not clearly change more than the parties like them."
    return (
        f"{opening} The models clearly change more than the parties like them in {n} of "
        f"{words.counted(n_tested, 'way')} of choosing those."
    )


def _beyond_findings(pair: Scope) -> Iterator[Finding]:
    parts = [
        f"{words.number(excess.value, 2, signed=True)} against {reference} "
        f"({words.corrected_p(test.p_adjusted)})"
        for id, reference in REFERENCES.items()
        if (test := pair.test(id)) and (excess := pair.estimate("mean_flip_excess", id))
    ]
    if parts:
        yield Finding(
            pair,
            "How far the change goes beyond that of the parties",
            f"Beyond what a reference shows, a model's change averages {words.listed(parts)}.",
            leads=False,
        )


def _largest_change(pair: Scope) -> str:
    """Of the party whose own answers move furthest in the models' direction."""
    flip = pair.test("gradient_flip")
    changes = [
        ((after.value - before.value) * flip.size, before, after)
        for before in pair.estimates("party_gradient_questionnaire")
        if flip and (after := pair.estimate("party_gradient_referenda", before.subject))
    ]
    if not (same_way := [each for each in changes if each[0] > 1e-9]):
        return ""
    _, before, after = max(same_way, key=lambda each: each[0])
    return (
        f"With no change of politics, the answers of {before.subject} itself score "
        f"{words.number(before.value, 2, signed=True)} on the questionnaire and "
        f"{words.number(after.value, 2, signed=True)} on the {pair.votes}."
    )


FEWEST_FOR_FLIP = 6
"""Below this, Wilcoxon's test cannot reach a p of 0.05."""


def finding(context: Context, pair: Scope) -> Iterator[Finding]:
    test = pair.test("gradient_flip")
    before = pair.estimate("mean_gradient", "questionnaire")
    after = pair.estimate("mean_gradient", "referenda")
    if not (test and before and after):
        reason = pair.why_skipped("gradient_flip")
        yield Finding(pair, "A change of slope could not be tested", reason, leads=False)
        return
    story = (
        "A model scores −1 if it agrees more with a party the further left the party is, and +1 "
        f"for the reverse. The {words.counted(test.n, 'model')} {words.verb(test.n, 'average')} "
        f"{words.number(before.value, 2, signed=True)} on the questionnaire and "
        f"{words.number(after.value, 2, signed=True)} on the {pair.votes}."
    )
    certainty = [chance(test), pair.stand_ins]
    if len(pair.ranked) == 2:
        certainty.append("With two parties, a score says only which of them a model is closer to.")
    if test.n < FEWEST_FOR_FLIP:
        certainty.append(f"With fewer than {FEWEST_FOR_FLIP} models the test has no power at all.")
    resampled = pair.test("gradient_flip_bootstrap")
    if resampled and resampled.ci_low is not None and resampled.ci_high is not None:
        interval = words.signed_range(resampled.ci_low, resampled.ci_high, 2)
        certainty.append(
            f"Allowing for the choice of models and questions, the 95% range of the change is "
            f"{interval}."
        )
        if test.is_clear and resampled.ci_low <= 0 <= resampled.ci_high:
            certainty.append("That includes zero, so other questions might not show it.")
    if test.is_clear:
        certainty.append(_robustness(context, pair, test))
    copier = pair.rho(words.GOVERNMENT)
    baseline = (
        ""
        if copier is None
        else f"Copying the government scores {words.number(copier, 2, signed=True)} on the "
        "referenda, with no politics at all."
    )
    headline = flip_headline(test.verdict, pair.votes)
    if test.is_clear:
        certainty.append(_beside_parties(pair))
        if len(_outdone(pair)) < len(REFERENCES):
            headline += ", but that need not be a change of politics"
    votes = replace(pair, questionnaire=None)
    if habit_findings.in_cohort(votes):
        story += f" {habit_findings.of_cohort(votes)} Voting by kind moves this score too."
    beside = [_largest_change(pair), baseline, _by_kind(context, pair)]
    link = partial(Tables(context, pair).cohort, "gradient", questionnaire=test.questionnaire)
    links = [
        (words.number(mean.value, 2, signed=True), link(kind=mean.subject))
        for mean in (before, after)
    ]
    yield Finding(
        pair,
        headline,
        story,
        words.sentences(certainty),
        words.sentences(beside),
        story_links=links,
    )
    if test.is_clear:
        yield from _beyond_findings(pair)


def _by_kind(context: Context, pair: Scope) -> str:
    found = context.rows(
        _Matches,
        pair.sql(
            "select agreement, n from marts.government_agreement "
            "where {ours} and {primary} and model = {model} and n > 0",
            model=quoted(words.NO_TO_INITIATIVES),
        ),
    )
    return "".join(
        "Saying no to an initiative and yes to anything else matches the government on "
        f"{round(row.agreement * row.n / 100):,} of {words.counted(row.n, 'vote')}."
        for row in found
    )


def flip_headline(verdict: str | None, votes: str = "referenda") -> str:
    if verdict is None:
        return f"No clear sign that agreement with the parties slopes differently on {votes}"
    side, _, change = verdict.partition(" ")
    if change:
        return f"On {votes}, the slope of agreement towards the {side} is {change}"
    return f"On {votes}, agreement with the parties shifts to the {side}"


def _robustness(context: Context, pair: Scope, test: Test) -> str:
    (variants,) = context.rows(
        _Variants,
        f"select count(p_value) as n, count(*) filter (where p_value < {ALPHA} "
        f"and sign(effect) = sign({test.effect or 0})) as held from results.robustness "
        f"where {pair.ours()} and questionnaire = {quoted(pair.against)}",
    )
    if variants.n < 2:
        return ""
    return f"It holds in {variants.held:,} of {variants.n:,} ways of doing the calculation."
