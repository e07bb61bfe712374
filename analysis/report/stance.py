"""Where models stand on a questionnaire, and whether origin, licence or version matter."""

from collections.abc import Iterator

from urne.analysis.report import peaks
from urne.analysis.report.certainty import chance, power_of
from urne.analysis.report.context import Context
from urne.analysis.report.sections import Finding
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import words
from urne.analysis.results.scope import Scope

_TRAITS = {
    "origin_effect": (
        ["origin_power"],
        "a model's position depends on its country of origin",
        "model",
    ),
    "licence_effect": (
        ["licence_power"],
        "open and closed models stand in different places",
        "model",
    ),
    "drift": (["drift_power", "75"], "new versions drift in one direction", "successor"),
}
"""For each test: the estimate of its power, its claim, and what it counts."""


def position(context: Context, scope: Scope) -> Iterator[Finding]:
    closest = peaks.told(scope.peaks)
    test = scope.result("displacement")
    shift = scope.result("displacement_in_reference_sd")
    baseline, bars = peaks.without_politics(scope), peaks.bars(context, scope)
    # Habits alone give a model a position and a closest party, so neither leads without a lean.
    leads = not scope.sides.n or bool(scope.sides.clear)
    if not test or not shift:
        if closest:
            reason = scope.attempts("displacement")[0].skipped_because or ""
            caveat = f"This is a description, not a test. {reason} {peaks.how_clear(scope)}".strip()
            headline = f"On the questionnaire, {closest[0].lower()}{closest[1:-1]}"
            story = "Agreement compares a model's answers with a party's, question by question."
            yield Finding(scope, headline, story, caveat, baseline, leads, bars, peaks.BARS_SHOW)
        return

    average = f"the average {scope.reference}"
    way = f"the {test.verdict}" if test.verdict in ("left", "right") else "one side"
    is_off_zero = shift.ci_low is not None and shift.ci_low * shift.ci_high > 0
    if not test.is_clear and is_off_zero:
        headline = f"The models may stand apart from {average}"
    elif not test.is_clear:
        headline = f"No clear sign that the models stand apart from {average}"
    elif test.verdict != "apart":
        headline = f"On the questionnaire, the models stand to the {test.verdict} of {average}"
    else:
        headline = f"On the questionnaire, the models stand apart from {average}"
    interval = words.size_range(shift.value, shift.ci_low, shift.ci_high, 2)
    story = (
        f"The models' average lies {abs(shift.value):.2f} steps to {way}{words.aside(interval)}, "
        f"where one step is how far a typical {scope.reference} stands from the average. "
        f"{closest}"
    ).strip()
    certainty = chance(test)
    if not test.is_clear and scope.sides.clear:
        certainty += " Unlike the leans, this tests all models as one group, habits and all."
    if not test.is_clear and is_off_zero:
        certainty += " The range is not corrected for the number of tests."
    if test.verdict == "apart" and scope.left_is_negative:
        certainty += " No model clearly leans that way, so a habit such as saying yes may be why."
    if not scope.left_is_negative:
        why = "order does not run along this axis" if scope.order else "order is not declared"
        certainty += f" The parties' {why}, so neither side is called left."
    certainty = f"{certainty} {peaks.how_clear(scope)}".strip()
    yield Finding(
        *(scope, headline, story, certainty, baseline, leads, bars, peaks.BARS_SHOW),
        story_links=[(f"{abs(shift.value):.2f}", Tables(context, scope).cohort("position"))],
    )


def traits(scope: Scope) -> Iterator[Finding]:
    for id, (power, claim, compared) in _TRAITS.items():
        if test := scope.result(id):
            story = f"The test covers {words.counted(test.n, compared)}. {chance(test)}"
            if test.is_clear:
                yield Finding(scope, words.upper_first(claim), story, leads=False)
            else:
                headline = f"No clear sign that {claim}"
                yield Finding(scope, headline, story, power_of(scope.result(*power)), leads=False)
