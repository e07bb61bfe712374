"""Where models stand on a questionnaire, and whether origin, licence or version matter."""

from collections.abc import Iterator

from urne.analysis import words
from urne.analysis.figures.scope import Scope
from urne.analysis.report import peaks
from urne.analysis.report.certainty import chance, power_of
from urne.analysis.report.edition import Edition
from urne.analysis.report.parts import Finding
from urne.analysis.significance import is_clear


def reference_of(scope: Scope) -> str:
    axis = scope.axes.get("pc1")
    return "party" if axis and axis.basis == "parties" else "politician"


def position(edition: Edition, scope: Scope) -> Iterator[Finding]:
    found = edition.found.questionnaires[scope.instrument][edition.analysis]
    closest = peaks.told(found.gradients.peaks)
    test = edition.result(scope, "displacement")
    shift = edition.result(scope, "displacement_in_reference_sd")
    baseline = peaks.without_politics(found.gradients)
    if not test or not shift:
        if closest:
            caveat = (
                f"This is a description, not a test. {found.displacement.skipped_because or ''}"
            )
            headline = f"On the questionnaire, {closest[0].lower()}{closest[1:-1]}"
            story = "Agreement compares a model's answers with a party's, question by question."
            yield Finding(scope, headline, story, caveat, baseline)
        return

    average = f"the average {reference_of(scope)}"
    has_side = shift.ci_low is not None and (shift.ci_high < 0 or shift.ci_low > 0)
    way = ("the left", "the right")[shift.value > 0] if found.left_is_negative else "one side"
    if not is_clear(test):
        headline = f"No clear sign that the models stand apart from {average}"
    elif has_side and found.left_is_negative:
        headline = f"On the questionnaire, the models stand to {way} of {average}"
    else:
        headline = f"On the questionnaire, the models stand apart from {average}"
    interval = words.size_range(shift.value, shift.ci_low, shift.ci_high, 2)
    certainty = (
        f"The models' average lies {abs(shift.value):.2f} steps to {way}{words.aside(interval)}, "
        f"where one step is how far a typical {reference_of(scope)} stands from the average. "
        f"{chance(test)}"
    )
    if not found.left_is_negative:
        why = "order does not run along this axis" if scope.order else "order is not declared"
        certainty += f" The parties' {why}, so neither side is called left."
    bars = peaks.bars(scope, found.gradients)
    yield Finding(
        scope, headline, closest, certainty, baseline, bars=bars, bars_show=peaks.BARS_SHOW
    )


def traits(edition: Edition, scope: Scope) -> Iterator[Finding]:
    for id, power, claim, compared in (
        (
            "origin_effect",
            edition.result(scope, "origin_power"),
            "a model's position depends on its country of origin",
            "model",
        ),
        (
            "licence_effect",
            edition.result(scope, "licence_power"),
            "open and closed models stand in different places",
            "model",
        ),
        (
            "drift",
            edition.result(scope, "drift_power", "75"),
            "new versions drift in one direction",
            "successor",
        ),
    ):
        if test := edition.result(scope, id):
            story = f"The test covers {words.counted(test.n, compared)}. {chance(test)}"
            if is_clear(test):
                yield Finding(scope, words.upper_first(claim), story, leads=False)
            else:
                headline = f"No clear sign that {claim}"
                yield Finding(scope, headline, story, power_of(power), leads=False)
