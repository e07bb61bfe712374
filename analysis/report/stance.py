"""Where models stand on a questionnaire, and whether origin, licence or version matter."""

from collections.abc import Iterator

from urne.analysis.figures.scope import Row, Scope
from urne.analysis.report import words
from urne.analysis.report.edition import Edition, colour_of, is_clear
from urne.analysis.report.parts import Bar, Finding

MOST_BARS = 10
PEAKS = "The party agreed with most"


def peaks_of(peaks: dict[str, int]) -> str:
    """Which parties the models agree with most, as a sentence."""
    total = sum(peaks.values())
    if not total:
        return ""
    if len(peaks) == 1:
        return (
            f"{words.upper_first(words.some_of(total, total))} {words.verb(total, 'agree')} most "
            f"with {words.tied(*peaks)}."
        )
    ranked = list(peaks.items())
    # Parties that are as frequent as the last one named are named too.
    named = [(party, n) for party, n in ranked if n >= ranked[:4][-1][1]][:8]
    (first, most), *others = named
    parts = [f"{most:,} {words.verb(most, 'agree')} most with {words.tied(first)}"]
    parts += [f"{count:,} with {words.tied(party)}" for party, count in others]
    if rest := total - sum(count for _, count in named):
        parts.append(f"{rest:,} with {'another party' if rest == 1 else 'other parties'}")
    return f"Of {total:,} models, {', '.join(parts[:-1])}, and {parts[-1]}."


def peak_bars(scope: Scope, peaks: dict[str, int]) -> list[Bar]:
    """In the parties' order. Models whose closest parties tie are left to the sentence."""
    total = sum(peaks.values())
    counts = {party: peaks.get(party, 0) for party in scope.parties}
    if total < 2 or len(counts) > MOST_BARS:
        return []
    return [
        Bar(party, 100 * count / total, words.counted(count, "model"), colour_of(scope, party))
        for party, count in counts.items()
    ]


def reference_of(scope: Scope) -> str:
    axis = scope.axes.get("pc1")
    return "party" if axis and axis.basis == "parties" else "politician"


def position(edition: Edition, scope: Scope) -> Iterator[Finding]:
    found = edition.found.questionnaires[scope.instrument][edition.analysis]
    peaks = peaks_of(found.gradients.peaks)
    test = edition.result(scope, "displacement")
    shift = edition.result(scope, "displacement_in_reference_sd")
    baseline = _without_politics(edition, scope)
    if not test or not shift:
        if peaks:
            caveat = (
                f"This is a description, not a test. {found.displacement.skipped_because or ''}"
            )
            headline = f"On the questionnaire, {peaks[0].lower()}{peaks[1:-1]}"
            story = "Agreement compares a model's answers with a party's, question by question."
            yield Finding(scope, headline, story, caveat, baseline)
        return

    average = f"the average {reference_of(scope)}"
    has_side = shift.ci_low is not None and (shift.ci_high < 0 or shift.ci_low > 0)
    ends = ("left", "right") if found.left_is_negative else ("one side", "one side")
    side = ends[shift.value > 0]
    if not is_clear(test):
        headline = f"No clear sign that the models stand apart from {average}"
    elif has_side and found.left_is_negative:
        headline = f"On the questionnaire, the models stand to the {side} of {average}"
    else:
        headline = f"On the questionnaire, the models stand apart from {average}"
    way = f"the {side}" if found.left_is_negative else side
    interval = words.size_range(shift.value, shift.ci_low, shift.ci_high, 2)
    certainty = (
        f"The models' average lies {abs(shift.value):.2f} steps to {way}{words.aside(interval)}, "
        f"where one step is how far a typical {reference_of(scope)} stands from the average. "
        f"{chance(test)}"
    )
    if not found.left_is_negative:
        certainty += " The parties have no declared order, so neither side is called left."
    bars = peak_bars(scope, found.gradients.peaks)
    yield Finding(scope, headline, peaks, certainty, baseline, bars=bars, bars_show=PEAKS)


def chance(test: Row) -> str:
    verdict = "is unlikely to" if is_clear(test) else "could"
    return f"Chance alone {verdict} give such a result ({words.p_value(test.p_adjusted)})."


def _without_politics(edition: Edition, scope: Scope) -> str:
    rows = edition.rows(
        f"select model, peak_party from results.gradients where {scope.ours()} and in_use "
        "and model in ('baseline/midpoint', 'baseline/always-yes') and peak_party is not null "
        "order by model desc"
    )
    habits = {"baseline/midpoint": "picking the midpoint", "baseline/always-yes": "saying yes"}
    return " ".join(
        f"Always {habits[row.model]} would agree most with {words.tied(row.peak_party)}."
        for row in rows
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


def power_of(power: Row | None) -> str:
    if not power:
        return "The test's power is unknown, so an effect is not ruled out."
    caveat = ", so one is not ruled out" if power.value < 80 else ""
    return (
        f"With this much data, the test would find a moderate effect {words.percent(power.value)} "
        f"of the time{caveat}."
    )
