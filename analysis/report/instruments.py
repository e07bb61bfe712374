"""The first research question: does a questionnaire predict how models vote?"""

from collections.abc import Iterator
from dataclasses import replace

from urne.analysis import words
from urne.analysis.figures.scope import Row, Scope, quoted, sql
from urne.analysis.findings import GOVERNMENT
from urne.analysis.report import gaps, peaks, stance
from urne.analysis.report.certainty import chance
from urne.analysis.report.edition import Edition
from urne.analysis.report.parts import Cell, Finding, Gap, Section, Table
from urne.analysis.report.tabulating import grid, replies_link
from urne.analysis.significance import ALPHA, is_clear

LEAN = 0.3
"""A weaker gradient is not called a lean."""
FEWEST_FOR_FLIP = 6
"""Below this, Wilcoxon's test cannot reach a p of 0.05."""


def section(edition: Edition) -> Section:
    questionnaires, referenda = (
        [scope for scope in edition.scopes + edition.benchmarks if scope.kind == kind]
        for kind in ("questionnaire", "referenda")
    )
    pairs = [
        replace(second, questionnaire=first)
        for first in questionnaires
        for second in referenda
        if edition.analysis in edition.found.flips.get((first.instrument, second.instrument), ())
    ]
    unpaired = "A questionnaire is compared only with referenda that have the same --polity."
    return Section(
        "instruments",
        "Principle and practice",
        "Does a questionnaire predict how models vote?",
        "A questionnaire asks about policies in the abstract. A referendum puts one concrete "
        "proposal to a yes or a no. If a model has a politics, it should side with the same "
        "parties on both.",
        ("questionnaire", "referenda", "robustness"),
        [
            *(each for scope in questionnaires for each in stance.position(edition, scope)),
            *(each for pair in pairs for each in _flip(edition, pair)),
            *(each for scope in referenda for each in peaks.on_referenda(edition, scope)),
            *(each for scope in questionnaires for each in stance.traits(edition, scope)),
        ],
        [table for scope in questionnaires + referenda for table in _agreement(edition, scope)],
        [
            *gaps.for_kind(edition, "questionnaire"),
            *gaps.for_kind(edition, "referenda"),
            *([Gap(unpaired, gaps.IMPORT)] if questionnaires and referenda and not pairs else []),
            *(
                Gap(f"“{scope.title}” has no parties to compare with.", gaps.IMPORT)
                for scope in questionnaires + referenda
                if not scope.parties
            ),
        ],
    )


def _flip(edition: Edition, pair: Scope) -> Iterator[Finding]:
    test = edition.result(pair, "gradient_flip")
    before = edition.result(pair, "mean_gradient", "questionnaire")
    after = edition.result(pair, "mean_gradient", "referenda")
    if not (test and before and after):
        assert pair.questionnaire
        flips = edition.found.flips[pair.questionnaire.instrument, pair.instrument]
        reason = flips[edition.analysis].test.skipped_because or ""
        yield Finding(pair, "A change of lean could not be tested", reason, leads=False)
        return
    story = (
        "A model scores −1 if it agrees more with a party the further left the party is, and +1 "
        f"for the reverse. The {words.counted(test.n, 'model')} {words.verb(test.n, 'average')} "
        f"{words.number(before.value, 2, signed=True)} on the questionnaire and "
        f"{words.number(after.value, 2, signed=True)} on the referenda."
    )
    certainty = [chance(test)]
    if test.n < FEWEST_FOR_FLIP:
        certainty.append(f"With fewer than {FEWEST_FOR_FLIP} models the test has no power at all.")
    resampled = edition.result(pair, "gradient_flip_bootstrap")
    if resampled and resampled.ci_low is not None:
        interval = words.signed_range(resampled.ci_low, resampled.ci_high, 2)
        certainty.append(
            f"Allowing for the choice of models and questions, the 95% range of the change is "
            f"{interval}."
        )
        if is_clear(test) and resampled.ci_low <= 0 <= resampled.ci_high:
            certainty.append("That includes zero, so other questions might not show it.")
    if is_clear(test):
        certainty.append(_robustness(edition, pair, test))
    headline = flip_headline(before.value, after.value, is_clear(test))
    gradients = edition.found.referenda[pair.instrument][edition.analysis].gradients
    copier = gradients.baseline(GOVERNMENT).rho
    baseline = (
        ""
        if copier is None
        else f"Copying the government scores {words.number(copier, 2, signed=True)} on the "
        "referenda, with no politics at all."
    )
    yield Finding(pair, headline, story, " ".join(certainty), baseline)


def flip_headline(before: float, after: float, clear: bool) -> str:
    if not clear:
        return "No clear sign that the models lean differently on referenda"
    side = "left" if before < 0 else "right"
    if abs(before) < LEAN:
        return f"On referenda, the models move to the {'right' if after > before else 'left'}"
    left_over = after if before > 0 else -after
    if left_over < LEAN:
        return f"On referenda, the lean to the {side} is gone"
    change = "weaker" if left_over < abs(before) else "stronger"
    return f"On referenda, the lean to the {side} is {change}"


def _robustness(edition: Edition, pair: Scope, test: Row) -> str:
    assert pair.questionnaire
    (variants,) = edition.rows(
        f"select count(p_value) as n, count(*) filter (where p_value < {ALPHA} "
        f"and sign(effect) = sign({test.effect or 0})) as held from results.robustness "
        f"where {pair.ours()} and questionnaire = {quoted(pair.questionnaire.instrument)}"
    )
    if variants.n < 2:
        return ""
    return f"It holds in {variants.held:,} of {variants.n:,} ways of doing the calculation."


def agreement_query(scope: Scope) -> str:
    return sql(
        """
        select model, party, agreement.agreement, ci_low, ci_high, agreement.n
        from marts.party_agreement as agreement
        left join marts.cohorts using (analysis, instrument, model)
        left join (select *, actor as party from results.agreement_intervals)
            using (analysis, instrument, model, language, condition, party, basis)
        where {ours}
            and {primary} and basis = {basis}
            and (usable or is_baseline)
        order by party_rank nulls last, party, model
        """,
        ours=scope.ours(),
        primary=scope.primary(),
        basis=quoted(scope.basis),
    )


def _agreement(edition: Edition, scope: Scope) -> list[Table]:
    def cell(row: Row) -> Cell:
        link = replies_link(
            edition, scope, row.model, language=scope.language, condition=scope.condition
        )
        interval = words.percent_range(row.ci_low, row.ci_high)
        return Cell(words.percent(row.agreement), interval, link, row.agreement)

    measure = (
        f"The {scope.matches}."
        if scope.kind == "referenda"
        else "100% means the same answer to every question. Small gaps count for little, so "
        "even the baselines score high."
    )
    return grid(
        edition,
        scope,
        "Agreement with each party",
        f"{measure}{scope.order} The 95% range is in small type.",
        agreement_query(scope),
        heading=lambda row: row.party,
        cell=cell,
    )
