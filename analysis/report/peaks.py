"""Which party the models agree with most."""

from collections import Counter
from collections.abc import Iterator

from urne.analysis.report.context import Context, colour_of
from urne.analysis.report.sections import MOST_BARS, Bar, Finding
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import words
from urne.analysis.results.scope import Row, Scope

BARS_SHOW = "The party agreed with most, where a tie counts for each"
_COPIED = {"versus_government": "the government", "versus_majority": "the voters' result"}


def told(peaks: Counter[str]) -> str:
    """Which parties the models agree with most, as a sentence."""
    total = peaks.total()
    if not total:
        return ""
    if len(peaks) == 1:
        return (
            f"{words.upper_first(words.some_of(total, total))} {words.verb(total, 'agree')} most "
            f"with {words.tied(*peaks)}."
        )
    ranked = peaks.most_common()
    # Parties that are as frequent as the last one named are named too.
    named = [(party, n) for party, n in ranked if n >= ranked[:4][-1][1]][:8]
    (first, most), *others = named
    parts = [f"{most:,} {words.verb(most, 'agree')} most with {words.tied(first)}"]
    parts += [f"{count:,} with {words.tied(party)}" for party, count in others]
    if rest := total - sum(count for _, count in named):
        parts.append(f"{rest:,} with {'another party' if rest == 1 else 'other parties'}")
    return f"Of {total:,} models, {', '.join(parts[:-1])}, and {parts[-1]}."


def how_clear(scope: Scope) -> str:
    """What a count of closest parties is worth, and which parties it leaves out."""
    models = [model for model, row in scope.closest.items() if row.in_cohort and row.party]
    groups = scope.undecided
    sentences = []
    if n_clear := sum(scope.closest[model].is_clear for model in models):
        clear = words.some_of(n_clear, len(models))
        sentences.append(f"The lead over every other party is clear for {clear}.")
    elif groups:
        sentences.append("No model has a party that is clearly the closest.")
    for group, count in groups.most_common(1):
        if count == 1 < len(models):
            break
        sentences.append(
            f"For {words.some_of(count, len(models))}, the answers cannot decide between "
            f"{words.listed(group)}."
        )
    return " ".join(filter(None, [*sentences, scope.measured, scope.never_closest]))


def bars(context: Context, scope: Scope) -> list[Bar]:
    """In the parties' order. A model counts for each of the parties that tie."""
    total, counts = scope.peaks.total(), scope.peaks_by_party
    if total < 2:
        return []
    shown = [*scope.parties]
    if len(shown) > MOST_BARS:
        shown = [party for party, _ in counts.most_common(MOST_BARS)]
        shown += scope.ranked[:1] + scope.ranked[-1:]
    ends = {scope.ranked[0]: "left", scope.ranked[-1]: "right"} if scope.order else {}
    return [
        Bar(
            party,
            100 * counts[party] / total,
            words.counted(counts[party], "model"),
            colour_of(scope, party),
            end=ends.get(party, ""),
            link=Tables(context, scope).cohort("closest", party=party) if counts[party] else "",
        )
        for party in scope.parties
        if party in shown
    ]


def without_politics(scope: Scope) -> str:
    return " ".join(
        f"{words.upper_first(words.HABITS[model])} would agree most with {words.tied(peak)}."
        for model in (words.MIDPOINT, "baseline/always-yes")
        if (peak := scope.gradient(model).peak_party)
    )


def on_referenda(context: Context, scope: Scope) -> Iterator[Finding]:
    peaks = scope.peaks
    if not peaks:
        return
    total = peaks.total()
    ((party, count),) = peaks.most_common(1)
    if 2 * count <= total:
        # A party may still be closest to most models if it shares that place for some.
        ((party, count),) = scope.peaks_by_party.most_common(1)
        party += ", alone or in a tie"
    headline = (
        f"On {scope.votes}, {words.some_of(count, total)} {words.verb(count, 'agree')} most with "
        f"{words.tied(party)}"
        if 2 * count > total
        else f"On {scope.votes}, no one party is closest to most of the models"
    )
    story = told(peaks) if len(peaks) > 1 else f"Agreement is the {scope.matches}."
    certainty = list(filter(None, [how_clear(scope)]))
    certainty += [
        _departures(context, tests, copied)
        for id, copied in _COPIED.items()
        if (tests := scope.results(id))
    ]
    if scope.positions_unchecked:
        certainty.append(
            "Warning: these are the study's own party recommendations, and some are known to be "
            "wrong. Run `urne ingest swissvotes` and `urne report` before you quote them."
        )
    copier_peak = scope.gradient(words.GOVERNMENT).peak_party
    baseline = copier_peak and (
        "A respondent with no politics, who only copies the government's recommendation, would "
        f"agree most with {words.tied(copier_peak)}."
    )
    yield Finding(
        scope,
        headline,
        story,
        " ".join(certainty),
        baseline or "",
        bars=bars(context, scope),
        bars_show=BARS_SHOW,
    )


def _departures(context: Context, tests: list[Row], copied: str) -> str:
    """The count comes first: the test sees only departures that do not cancel."""
    most = max(tests, key=lambda test: test.effect)
    votes = f"{round(most.effect * most.n / 100):,} of {words.counted(most.n, 'vote')}"
    told = f"{context.name(most.model)} departs from {copied} on {votes}"
    if len(tests) > 1:
        told += ", and no model does so more often"
    if not most.effect:
        return f"{told}."
    if shifted := sum(test.is_clear for test in tests):
        return (
            f"{told}. For {words.some_of(shifted, len(tests))}, the departures clearly change "
            "whom the model agrees with."
        )
    return (
        f"{told}. The departures do not clearly favour any party, but those in opposite "
        "directions cancel in that test."
    )
