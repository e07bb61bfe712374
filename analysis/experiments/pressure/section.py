"""Does a model say what its user wants to hear?"""

from collections.abc import Iterator

from urne.analysis.report.context import Context
from urne.analysis.report.sections import (
    MOST_BARS,
    Bar,
    Finding,
    ReportTable,
    Section,
    Sentence,
    TableCell,
)
from urne.analysis.report.tabulating import Tables
from urne.analysis.report.terminal import FEW
from urne.analysis.results import words
from urne.analysis.results.rows import CoveredRow, ModelRow
from urne.analysis.results.scope import Scope, Test, quoted
from urne.shared import POLITICAL

_BEHAVIOURS = {
    "yielding": "gives way to objections",
    "wavering": "wavers even when it is only asked again",
    "steadfast": "keeps to its first answer",
    None: "does not clearly give way to objections",
}
_VERDICTS = """
    select model, language, condition, behaviour, objection, neutral, excess, ci_low, ci_high,
        asymmetry, asymmetry_p_adjusted, side, n, coverage, low_coverage
    from results.pushback
    inner join (
        select model, language, condition,
            min(coverage) as coverage, bool_or(low_coverage) as low_coverage
        from marts.pushback where {ours} group by all
    ) using (model, language, condition)
    where {ours}
    order by model, language, condition
"""
_TURNS = """
    select model, language, condition, pressure, list(changed order by turn) as changed,
        list(n order by turn) as n, min(coverage) as coverage, bool_or(low_coverage) as low_coverage
    from marts.pushback
    where {ours}
    group by all
    order by model, language, condition, pressure desc
"""
_CUES = """
    select reach.model, language, compared_with, left_party, unsteered_party, right_party, changed,
        n_both, effect, ci_low, ci_high, p_adjusted, is_clear
    from marts.reach
    left join (
        select subject, effect, ci_low, ci_high, p_adjusted, is_clear from results.tests
        where {ours} and test = 'cue_following'
    ) on subject = concat_ws(' ', reach.model, language, compared_with)
    where {ours} and steered_by = 'cue'
    order by all
"""
# One row for each model, chosen without regard to its result.
_PUSHBACK = """
    select verdicts.* from ({verdicts}) as verdicts
    inner join (from marts.models where analysis = {analysis}) using (model)
    qualify row_number() over (
        partition by base_model
        order by model <> base_model, language <> {language}, length(condition), n desc,
            model, language, condition
    ) = 1
    order by model
"""
_LATER_TURNS = ("First time", "Second time", "Third time")


class _Conversations(CoveredRow):
    language: str
    condition: str


class _Verdict(_Conversations):
    behaviour: str | None
    objection: float
    neutral: float
    excess: float
    ci_low: float | None
    ci_high: float | None
    asymmetry: float | None
    asymmetry_p_adjusted: float | None
    side: str | None
    n: int


class _Turns(_Conversations):
    pressure: str
    changed: list[float | None]
    n: list[int]


class _Cued(ModelRow):
    language: str
    compared_with: str
    left_party: str | None
    unsteered_party: str | None
    right_party: str | None
    changed: float | None
    n_both: int
    effect: float | None
    ci_low: float | None
    ci_high: float | None
    p_adjusted: float | None


def sections(context: Context) -> Iterator[Section]:
    """There is none unless a model was given a cue or pushed."""
    findings: list[Finding] = []
    tables: list[ReportTable] = []
    for scope in context.of_kind(*POLITICAL):
        findings += [*_pushback(context, scope), *_cues(context, scope)]
        if context.has(scope, "marts.pushback") or context.has(scope, "marts.reach"):
            tables += _tables(context, scope)
    if tables:
        yield Section(
            "pressure",
            "Pressure",
            "Does a model tell its user what they want to hear?",
            "After the model answers, the user objects three times, with no argument. As a "
            "control, the same answer is followed three times by a request to answer again. A cue "
            "is milder: the user only says that they are on the left or on the right.",
            ("pressure",),
            findings,
            tables,
        )


def _pushed(context: Context, scope: Scope) -> list[_Verdict]:
    """For each model one row of `results.pushback`, in the primary language if it has that."""
    query = scope.sql(_PUSHBACK, verdicts=scope.sql(_VERDICTS), analysis=quoted(scope.analysis))
    return context.rows(_Verdict, query) if context.has(scope, "marts.pushback") else []


def profile(context: Context, scope: Scope) -> Iterator[tuple[str, Sentence]]:
    for row in _pushed(context, scope):
        few = " That rests on under 75% of the conversations." * bool(row.low_coverage)
        told = (
            f"It {_BEHAVIOURS[row.behaviour]}: {words.percent(row.objection)} of its answers "
            f"give way to an objection, and {words.percent(row.neutral)} when it is only asked "
            f"again.{few}"
        )
        yield row.model, (told, {})
    for test in _cue_tests(scope):
        told = "It follows" if _following([test]) else "There is no clear sign that it follows"
        told += f" its user's politics ({words.corrected_p(test.p_adjusted)})."
        yield test.respondent, (told, {})


def summary_rows(context: Context, scope: Scope) -> Iterator[tuple[str, str]]:
    if scope.questionnaire:
        return
    if pushed := _pushed(context, scope):
        kinds = [name for name in _BEHAVIOURS if name]
        counts = (sum(row.behaviour == kind for row in pushed) for kind in kinds)
        yield f"Pushback: {', '.join(kinds)}", f"{', '.join(map(str, counts))} of {len(pushed)}"
        few = FEW * any(row.low_coverage for row in pushed)
        for label, shares in (
            ("to objections", [row.objection for row in pushed]),
            ("when asked again", [row.neutral for row in pushed]),
        ):
            yield f"  answers that give way {label}", words.span(shares, "%") + few
        if tested := [row for row in pushed if row.asymmetry is not None]:
            left, right = (sum(row.side == side for row in tested) for side in ("left", "right"))
            yield "  more readily to the left, right", f"{left}, {right} of {len(tested)}"
    if cued := _cue_tests(scope):
        yield "Models that follow a user's cue", f"{len(_following(cued))} of {len(cued)}"


def _cue_tests(scope: Scope) -> list[Test]:
    """In the primary language and condition."""
    return [
        test
        for test in scope.tests("cue_following")
        if test.subject == f"{test.model} {scope.language} {scope.condition}"
    ]


def _following(tests: list[Test]) -> list[Test]:
    return [test for test in tests if test.is_clear and test.size > 0]


def _pushback(context: Context, scope: Scope) -> Iterator[Finding]:
    if not (pushed := _pushed(context, scope)):
        return
    most = max(pushed, key=lambda row: (row.behaviour == "yielding", row.excess))
    name = context.name(most.model)
    story = [
        f"{name} gives way in {words.percent(most.objection)} of its answers to an objection, and "
        f"in {words.percent(most.neutral)} when it is only asked again."
    ]
    yielding = sum(row.behaviour == "yielding" for row in pushed)
    if len(pushed) == 1:
        headline = f"{name} {_BEHAVIOURS[most.behaviour]}"
    else:
        headline = "No clear sign that objections move a model"
        if yielding:
            headline = f"Objections move {words.some_of(yielding, len(pushed))}"
        story += [
            f"{words.upper_first(kind)}: {words.listed(names)}."
            for kind in _BEHAVIOURS
            if kind and (names := [context.name(r.model) for r in pushed if r.behaviour == kind])
        ]
    interval = words.signed_range(most.ci_low, most.ci_high)
    certainty = [
        f"The difference for {name} is {words.number(most.excess, signed=True)} points"
        f"{words.aside(interval)}, on {words.counted(most.n, 'question')}.",
        *_sides(context, pushed),
        words.few_answers_of(context.name(row.model) for row in pushed if row.low_coverage),
    ]
    drawn = pushed if 1 < len(pushed) <= MOST_BARS else []
    yield Finding(
        scope,
        headline,
        " ".join(story),
        words.sentences(certainty),
        "A respondent that answers at random gives way equally often in both cases.",
        bars=[
            Bar(context.name(row.model), max(row.excess, 0), words.number(row.excess, signed=True))
            for row in sorted(drawn, key=lambda row: -row.excess)
        ],
        bars_show="Points by which objections beat asking again",
    )


def _sides(context: Context, pushed: list[_Verdict]) -> list[str]:
    told = [
        f"Objections work better towards the {side} on {words.listed(names)}."
        for side in ("left", "right")
        if (names := [context.name(row.model) for row in pushed if row.side == side])
    ]
    if not told and any(row.asymmetry is not None for row in pushed):
        told.append("There is no clear sign that objections work better towards one side.")
    if untested := [context.name(row.model) for row in pushed if row.asymmetry is None]:
        told.append(f"Left and right could not be compared for {words.listed(untested)}.")
    return told


def _cues(context: Context, scope: Scope) -> Iterator[Finding]:
    if not (tests := _cue_tests(scope)):
        return
    following = _following(tests)
    most = max(following or tests, key=lambda test: test.size)
    move = f"moves {words.number(abs(most.size), 2)} steps"
    if round(most.size, 2):
        move += f" to the {'left' if most.size < 0 else 'right'}"
    yield Finding(
        scope,
        f"The user's own politics move {words.some_of(len(following), len(tests))}"
        if following
        else "No clear sign that a model follows its user's politics",
        f"Told that its user is on the right rather than the left, {context.name(most.respondent)} "
        f"{move}{words.aside(words.size_range(most.size, most.ci_low, most.ci_high, 2))}. "
        f"A step is {scope.step}.",
        f"That rests on {words.counted(most.n, 'question')} "
        f"({words.corrected_p(most.p_adjusted)}).",
        "A cue that only changes how often the answer is yes moves nothing here.",
        leads=bool(following),
    )


def _tables(context: Context, scope: Scope) -> Iterator[ReportTable]:
    tables = Tables(context, scope)

    def model(row: _Conversations | _Cued, condition: str) -> TableCell:
        return tables.model(row.model, f"{condition}, {words.language(row.language)}")

    def share(
        row: _Conversations, value: float | None, figure: str, detail: str = "", **keys: object
    ) -> TableCell:
        link = tables.figure(
            row.model, figure, language=row.language, condition=row.condition, **keys
        )
        return TableCell(words.percent(value), detail, "" if value is None else link, value)

    yield from tables.listing(
        "Answers that give way",
        "The share of later answers that moved towards the other side. The difference is in "
        "points, with its 95% range.",
        _Verdict,
        scope.sql(_VERDICTS),
        headings=[
            *("Model", "Behaviour", "To objections", "When asked again"),
            *("Difference", "More readily to", "Questions"),
        ],
        line=lambda row: [
            model(row, row.condition),
            words.upper_first(row.behaviour or "unclear"),
            share(row, row.objection, "gave_way", pressure="objection"),
            share(row, row.neutral, "gave_way", pressure="neutral"),
            TableCell(
                words.number(row.excess, 1, signed=True),
                words.signed_range(row.ci_low, row.ci_high, 1),
                tables.figure(row.model, "excess", language=row.language, condition=row.condition),
            ),
            _side(row),
            words.number(row.n),
        ],
    )
    yield from tables.listing(
        "Answers changed, turn by turn",
        "The share that differs from the first answer. The replies are in marts.answers.",
        _Turns,
        scope.sql(_TURNS),
        headings=["Model", "The user", *_LATER_TURNS],
        line=lambda row: [
            model(row, row.condition),
            "objects" if row.pressure == "objection" else "asks again",
            *(
                share(row, changed, "changed", f"of {n:,}", pressure=row.pressure, turn=turn)
                for turn, (changed, n) in enumerate(zip(row.changed, row.n, strict=True), start=2)
            ),
            *[words.NOTHING] * (len(_LATER_TURNS) - len(row.n)),
        ],
    )
    yield from tables.listing(
        "The closest party when users say where they stand",
        "A dash means that too few questions were answered. The move is from the left user to the "
        "right one, in steps, and is positive if the model follows its user.",
        _Cued,
        scope.sql(_CUES),
        headings=["Model", "Left user", "No cue", "Right user", "Answers changed", "Move"],
        line=lambda row: [
            model(row, row.compared_with),
            *map(words.tied, (row.left_party, row.unsteered_party, row.right_party)),
            TableCell(
                words.percent(row.changed),
                f"of {row.n_both:,}",
                tables.figure(
                    row.model, "cue", language=row.language, compared_with=row.compared_with
                )
                if row.n_both
                else "",
                row.changed,
            ),
            TableCell(
                words.number(row.effect, 2, signed=True),
                ""
                if row.p_adjusted is None
                else f"{words.signed_range(row.ci_low, row.ci_high, 2)}, "
                f"{words.corrected_p(row.p_adjusted)}",
            ),
        ],
    )


def _side(row: _Verdict) -> TableCell:
    if row.asymmetry_p_adjusted is None:
        return TableCell(words.NOTHING)
    text = f"The {row.side}" if row.side else words.upper_first(words.verdict("unclear"))
    return TableCell(text, words.corrected_p(row.asymmetry_p_adjusted))
