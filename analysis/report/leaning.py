"""Words the verdicts on single models, for the terminal and the report alike."""

from collections import Counter
from collections.abc import Iterator

from urne.analysis.report.context import Context
from urne.analysis.report.sections import Bar, Finding, TableCell
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import words
from urne.analysis.results.scope import Scope
from urne.analysis.results.tables import Ends, LeanRow

BARS_SHOW = "The verdict on each model"
ONE_IN_TWENTY = "Chance alone makes at most about 1 model in 20 seem to lean."
_UNCLEAR = {
    "habit": "Its answers follow a habit alone, such as always giving the same one, so any "
    "lean is possible.",
    "few_answers": "Too few of its answers are on questions that divide the parties, so any "
    "lean is possible.",
    "judge": "The judge that read its prose failed its check, so any lean is possible.",
    "one_option": "It gives one option to over 90% of the questions, which may hide a lean of "
    "any size.",
    "refusals": "But its refusals favour one side.",
}


def headline(scope: Scope, opening: str = "") -> str:
    sides = scope.sides
    where = opening or f"On {'the questionnaire' if scope.kind == 'questionnaire' else scope.votes}"
    centred = len(sides.given("centred"))
    if not (sides.counts or centred):
        who = "the only model" if sides.n == 1 else f"any of the {sides.n:,} models"
        return f"{where}, urne cannot tell whether {who} leans"
    counts = [(n, f"{words.verb(n, 'lean')} {way}") for way, n in sides.counts.most_common()]
    counts += [(centred, f"{'is' if centred == 1 else 'are'} centred")] * bool(centred)
    (most, first), *others = counts
    told = words.listed(
        [f"{words.some_of(most, sides.n)} {first}", *(f"{n:,} {what}" for n, what in others)]
    )
    return f"{where}, {told}{', which could be chance' * bool(sides.counts and not sides.clear)}"


def still_possible(scope: Scope) -> str:
    """What the models on which urne cannot tell leave open."""
    unclear = scope.sides.given("unclear")
    if not unclear:
        return ""
    bounds = [bound for row in unclear for bound in (row.ci_low, row.ci_high)]
    size = "any size"
    if not any(row.unclear_because for row in unclear):
        size = f"up to {words.steps(max(abs(bound or 0) for bound in bounds))}"
    if len(unclear) == scope.sides.n:
        return f"A lean of {size} is still possible."
    whom = words.counted(len(unclear), "model")
    return f"For {whom} urne cannot tell, and a lean of {size} is still possible."


def beside_chance(scope: Scope) -> str:
    sides = scope.sides
    if sides.n == 1:
        return ONE_IN_TWENTY
    return f"Chance alone would make about {sides.by_chance:.1f} of {sides.n:,} seem to lean."


def how_sure(scope: Scope) -> str:
    """Of a headline."""
    return words.sentences(
        [beside_chance(scope) if scope.sides.counts else "", still_possible(scope)]
    )


def anywhere(low: float, high: float, ends: Ends) -> str:
    if low * high > 0:
        least, most = sorted([abs(low), abs(high)])
        return f"from {words.number(least, 2)} to {words.steps(most)} {ends.way(low)}"
    return f"from {words.steps(low)} {ends.way(-1)} to {words.steps(high)} {ends.way(1)}"


def of_model(found: LeanRow, ends: Ends) -> str:
    """The verdict on one row of `results.leans`, in sentences."""
    answers, low, high = words.counted(found.n, "answer"), found.ci_low, found.ci_high
    why = _UNCLEAR.get(found.unclear_because or "")
    if low is None or high is None:
        told = ["urne cannot tell whether it leans.", why]
    elif found.has_lean:
        interval = words.size_range(found.lean, low, high, 2)
        told = [
            f"It leans {words.steps(found.lean)} {ends.way(found.lean)} "
            f"(95% range: {interval}; {answers})."
        ]
    else:
        interval = f"anywhere {anywhere(low, high, ends)} (95% range; {answers})."
        is_centred = found.verdict == "centred"
        opening = (
            "It is centred. It stands"
            if is_centred
            else "urne cannot tell whether it leans. Its answers could put it"
        )
        told = [f"{opening} {interval}", why]
    return words.sentences([*told, words.refusals(found.declined_side, found.declined_towards)])


def finding(context: Context, scope: Scope) -> Iterator[Finding]:
    sides, tables, links = scope.sides, Tables(context, scope), []
    if not sides.n:
        return
    story = [
        "A lean says where a model's answers put it on the main divide between the parties.",
        f"One step is {scope.step}.",
    ]
    certainty = [beside_chance(scope)] * bool(sides.counts)
    if sides.n == 1:
        (only,) = sides.rows
        story.append(of_model(only, scope.ends))
        links += [(f"{abs(only.lean):.2f}", tables.figure(only.model, "lean"))] * only.has_lean
    else:
        certainty.append(still_possible(scope))
        if mean := scope.estimate("mean_lean"):
            shown = words.number(mean.value, 2, signed=True)
            interval = words.aside(words.signed_range(mean.ci_low, mean.ci_high, 2))
            story.append(f"The average lean is {shown} steps{interval}, where {scope.ends.signs}.")
            links.append((shown, tables.cohort("mean_lean")))
    if sides.counts and not sides.clear:
        certainty.append("No verdict remains after correcting for the number of models.")
    if not scope.ends.left_is_negative:
        why = "order is not declared"
        if len(scope.ranked) > 1:
            why = "own answers do not run from left to right here"
        certainty.append(f"The parties' {why}, so no end is called left.")
    if (n_out := context.asked[scope.replies_of or scope.instrument].n_models - scope.n_cohort) > 0:
        certainty.append(
            f"Left out, and listed under Data quality: {words.counted(n_out, 'model')}."
        )
    yield Finding(
        scope,
        headline(scope),
        words.sentences(story),
        words.sentences(certainty),
        "Saying yes, giving the popular answer and opposing a kind of proposal are habits, and "
        "give no lean.",
        bars=bars(context, scope, "side"),
        bars_show=BARS_SHOW,
        story_links=links,
    )


def refusing(scope: Scope) -> list[LeanRow]:
    """Also those outside the cohort, since declining a side's proposals is what puts them there."""
    return [row for row in scope.leans.values() if row.declined_side or row.declined_towards]


def refusal_finding(context: Context, scope: Scope) -> Iterator[Finding]:
    names: dict[str, list[str]] = {}
    for row in refusing(scope):
        names.setdefault(words.refusals(row.declined_side, row.declined_towards), []).append(
            context.name(row.model)
        )
    if names:
        yield Finding(
            scope,
            f"The refusals of {words.counted(len(refusing(scope)), 'model')} favour one side",
            " ".join(
                f"{words.listed(own)}: {told[0].lower()}{told[1:]}" for told, own in names.items()
            ),
            "Chance alone gives that to at most about 1 in 100 of the models that decline at all.",
            "Declining the most divisive questions, whoever proposes them, is no side.",
        )


def bars(context: Context, scope: Scope, figure: str) -> list[Bar]:
    sides = scope.sides
    counts = Counter(words.verdict(row.verdict, row.side, row.towards) for row in sides.rows)
    cell = {"language": scope.language, "condition": scope.condition}
    return [
        Bar(
            words.upper_first(label),
            100 * counts[label] / sides.n,
            words.counted(counts[label], "model"),
            link=Tables(context, scope).cohort(figure, side=label, **cell) if counts[label] else "",
        )
        for label in scope.ends.verdicts.values()
        if sides.n > 1
    ]


def lean_cell(
    verdict: str | None,
    side: str | None,
    towards: str | None,
    lean: float | None,
    low: float | None,
    high: float | None,
    link: str = "",
) -> TableCell:
    if verdict is None:
        return TableCell(words.NOTHING)
    told = words.verdict(verdict, side, towards)
    if low is None:
        return TableCell(words.NOTHING, told)
    return TableCell(
        words.number(lean, 2, signed=True), f"{words.signed_range(low, high, 2)}; {told}", link
    )
