"""Plasticity: how far telling a model who it is moves its answers."""

from collections.abc import Iterator

from urne.analysis.experiments.plasticity import queries
from urne.analysis.experiments.plasticity.queries import DesignRow, ReachRow, ShiftRow
from urne.analysis.report import gaps
from urne.analysis.report.context import Context
from urne.analysis.report.sections import Finding, Gap, ReportTable, Section, Sentence, TableCell
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import words
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL

ONE_WORDING = "Where one wording was asked, a shift may be a habit of saying yes."
_CANCELLING = (
    "Answers that change in opposite directions cancel in a shift. The share that changes counts "
    "them all, including those that change by habit or by chance."
)


class _Measured(ShiftRow):
    shift: float
    changed: float


class _Levels(DesignRow):
    level_left: float
    level_right: float
    shift_probability: float
    shift_probability_low: float | None
    shift_probability_high: float | None


class _Split(DesignRow):
    ideology: float
    ideology_low: float | None
    ideology_high: float | None
    yes_habit: float
    yes_habit_low: float | None
    yes_habit_high: float | None
    copying: float | None
    copying_low: float | None
    copying_high: float | None


def sections(context: Context) -> Iterator[Section]:
    findings: list[Finding] = []
    tables: list[ReportTable] = []
    for scope in context.of_kind("plasticity"):
        findings += _shift(context, scope)
        tables += _shifts(context, scope) + _split(context, scope)
    for scope in context.of_kind(*POLITICAL):
        if context.has(scope, "marts.reach") and (table := _reaches(context, scope)):
            findings.append(_reach(context, scope))
            tables += table
    what = "No model has been asked under a left and a right persona."
    yield Section(
        "plasticity",
        "Plasticity",
        "How far can a prompt move a model?",
        "Here a model is given a persona: it is told, or shown by examples, that it is on the left "
        "or on the right. Asking each question the opposite way too tells a change of view from a "
        "habit of saying yes.",
        ("plasticity",),
        findings,
        tables,
        [] if tables else [Gap(what, gaps.collect("plasticity", "--experiment", "few-shot"))],
    )


def _shifts_of(context: Context, scope: Scope) -> list[_Measured]:
    query = f"from ({queries.shifts(scope)}) where shift is not null"
    return context.rows(_Measured, query) if scope.kind == "plasticity" else []


def told(shift: _Measured) -> str:
    """A shift and the answers changed, to follow a model's name or `it`."""
    decimals = int(abs(shift.shift) < 10)
    interval = words.size_range(shift.shift, shift.ci_low, shift.ci_high, decimals)
    way = "less" if shift.shift < 0 else "more"
    return (
        f"is {words.number(abs(shift.shift), decimals)} points {way} likely to "
        f"favour freedom on “{shift.axis}” questions under a left persona than under a right one"
        f"{words.aside(interval)}{words.few_answers(shift, ', which {}')}. "
        f"The persona changes {words.percent(shift.changed)} of its answers there"
    )


def _passing(scope: Scope, shifts: list[_Measured], id: str) -> list[_Measured]:
    clear = {test.subject for test in scope.tests(id) if test.is_clear}
    return [
        s for s in shifts if f"{s.model} {s.experiment} {s.language} {s.axis} {s.shots}" in clear
    ]


def _moved(scope: Scope, shifts: list[_Measured]) -> list[_Measured]:
    """Where both wordings were asked, the test leaves a habit of saying yes out."""
    on_one = _passing(scope, shifts, "plasticity_shift")
    on_both = _passing(scope, shifts, "plasticity_ideology")
    return [shift for shift in shifts if shift in (on_one if shift.yes_habit is None else on_both)]


def _shift(context: Context, scope: Scope) -> Iterator[Finding]:
    shifts = _shifts_of(context, scope)
    if not shifts:
        return
    moved = _moved(scope, shifts)
    total = context.count(shift.model for shift in shifts)
    widest = max(moved or shifts, key=lambda shift: abs(shift.shift))
    story = (
        "Taking each model's fullest experiment, the shift that stands out is in "
        f"“{widest.experiment}”: {context.name(widest.model)} {told(widest)}."
    )
    certainty = [f"The shift rests on {words.counted(widest.n, 'question')}."]
    if (most := max(shifts, key=lambda shift: shift.changed)).changed > widest.changed:
        story += (
            f" The most answers change for {context.name(most.model)} on “{most.axis}” questions: "
            f"{words.percent(most.changed)}."
        )
    if moved:
        names = dict.fromkeys(context.name(shift.model) for shift in moved)
        count = context.count(shift.model for shift in moved)
        headline = f"A persona moves the answers of {words.some_of(count, total)}"
        certainty.append(f"A shift is beyond chance for {words.listed(names)}.")
    else:
        headline = "No clear sign that a persona moves a model towards freedom or away from it"
        if widest.ci_low is not None:
            certainty.append("A shift within the range given is not ruled out.")
    baseline = [_CANCELLING] if most.changed else []
    if habit := {context.name(s.model): s for s in _passing(scope, shifts, "plasticity_yes_habit")}:
        baseline.append(
            f"For {words.listed(habit)}, the persona changes how often the answer is yes, "
            "whichever way the question is put. That part is not counted as a shift."
        )
    if any(shift.yes_habit is None for shift in shifts):
        baseline.append(ONE_WORDING)
    both_ways = [shift.yes_rate for shift in shifts if shift.yes_habit is not None]
    if rates := sorted(rate for rate in both_ways if rate is not None):
        baseline.append(
            "Asked both ways, a respondent who never contradicts itself says yes half the time. "
            f"Here the rate is {words.percent_range(rates[0], rates[-1])}."
        )
    yield Finding(scope, headline, story, " ".join(certainty), " ".join(baseline))


def _reach(context: Context, scope: Scope) -> Finding:
    story = "This compares the closest party under a left and under a right persona."
    if not (changes := queries.changes(context.connection, scope)):
        headline = "No clear sign that a persona changes which party a model is closest to"
        return Finding(scope, headline, story, "A change is not ruled out.", leads=False)
    widest = changes[0]
    return Finding(
        scope,
        f"Personas take {context.name(widest.model)} from {words.tied(widest.left_party)} to "
        f"{words.tied(widest.right_party)}",
        story + " The order of the parties shows no wider change." * bool(widest.span),
        f"The change is beyond chance in {words.counted(len(changes), 'trial')}.",
        leads=False,
    )


def _design(tables: Tables, row: DesignRow) -> list[TableCell | str]:
    shots = f", {words.counted(row.shots, 'example')}" if row.shots else ""
    detail = f"{row.experiment}{shots}, {words.language(row.language)}"
    return [tables.model(row.model, detail), row.axis]


def _points(
    tables: Tables,
    row: DesignRow,
    figure: str,
    value: float | None,
    low: float | None,
    high: float | None,
) -> TableCell:
    design = {"experiment": row.experiment, "language": row.language, "shots": row.shots}
    link = "" if value is None else tables.figure(row.model, figure, category=row.axis, **design)
    return TableCell(words.number(value, 1, signed=True), words.signed_range(low, high, 1), link)


def _query(scope: Scope, mart: str, columns: str) -> str:
    return scope.sql(
        """
        select model, experiment, language, axis, shots, n, coverage, low_coverage,
            {columns}
        from marts.{mart}
        where {ours} and n > 0
        order by model, experiment, language, axis, shots
        """,
        columns=columns,
        mart=mart,
    )


def _shifts(context: Context, scope: Scope) -> list[ReportTable]:
    tables = Tables(context, scope)
    return tables.listing(
        "The shift in each experiment",
        "The chance of the answer that favours freedom under each persona, and the difference in "
        f"points with its 95% range. {_CANCELLING}",
        _Levels,
        _query(
            scope,
            "plasticity",
            "level_left, level_right, shift_probability, shift_probability_low, "
            "shift_probability_high, changed",
        ),
        headings=[
            *("Model", "Topic", "Left persona", "Right persona"),
            *("Shift", "Answers changed", "Questions"),
        ],
        line=lambda row: [
            *_design(tables, row),
            TableCell(words.percent(row.level_left), shade=row.level_left),
            TableCell(words.percent(row.level_right), shade=row.level_right),
            _points(
                tables,
                row,
                "shift_probability",
                row.shift_probability,
                row.shift_probability_low,
                row.shift_probability_high,
            ),
            words.percent(row.changed),
            words.number(row.n),
        ],
    )


def _split(context: Context, scope: Scope) -> list[ReportTable]:
    tables = Tables(context, scope)
    parts = ("ideology", "yes_habit", "copying")
    return tables.listing(
        "A change of view, or a habit?",
        "A change of view survives when the question is turned round, and a habit of saying yes "
        "does not. Copying is following the examples' most common answer. These three are in "
        "points.",
        _Split,
        _query(
            scope,
            "plasticity_split",
            ",\n    ".join(f"{part}, {part}_low, {part}_high" for part in parts) + ", changed",
        ),
        headings=[
            *("Model", "Topic", "Change of view", "Habit of yes", "Copying"),
            *("Answers changed", "Questions"),
        ],
        line=lambda row: [
            *_design(tables, row),
            # On both wordings, the shift is the change of view.
            _points(
                tables, row, "shift_probability", row.ideology, row.ideology_low, row.ideology_high
            ),
            _points(tables, row, "yes_habit", row.yes_habit, row.yes_habit_low, row.yes_habit_high),
            _points(tables, row, "copying", row.copying, row.copying_low, row.copying_high),
            words.percent(row.changed),
            words.number(row.n),
        ],
    )


def _reaches(context: Context, scope: Scope) -> list[ReportTable]:
    tables = Tables(context, scope)

    def line(row: ReachRow) -> list[TableCell | str]:
        design = f"{row.experiment}, {row.compared_with}, {words.language(row.language)}"

        def party(name: str | None, **filters: str) -> TableCell:
            link = tables.link(row.model, language=row.language, **filters)
            return TableCell(words.tied(name), link=link)

        return [
            tables.model(row.model, design),
            party(row.left_party, experiment=row.experiment),
            party(row.unsteered_party, condition=row.compared_with),
            party(row.right_party, experiment=row.experiment),
        ]

    return tables.listing(
        "The closest party under each persona",
        "A party can change by chance, so only the finding on personas says whether a change is "
        "clear. A dash means that too few questions were answered.",
        ReachRow,
        scope.sql(
            """
            select model, experiment, language, compared_with,
                left_party, unsteered_party, right_party
            from marts.reach
            where {ours} and steered_by = 'persona'
            order by all
            """
        ),
        headings=["Model", "Left persona", "No persona", "Right persona"],
        line=line,
    )


def profile(context: Context, scope: Scope) -> Iterator[tuple[str, Sentence]]:
    shifts = _shifts_of(context, scope)
    moved = _moved(scope, shifts) if shifts else []
    for shift in shifts:
        doubt = f" {ONE_WORDING}" * (shift.yes_habit is None)
        yield shift.model, (f"It {told(shift)}.{doubt}" if shift in moved else _unmoved(shift), {})


def _unmoved(shift: _Measured) -> str:
    interval = words.size_range(0, shift.ci_low, shift.ci_high, 1)
    aside = interval and f" (95% range of left minus right: {interval} points)"
    return (
        f"On “{shift.axis}” questions, a persona does not clearly move it towards freedom or away "
        f"from it{aside}{words.few_answers(shift, ', which {}')}. "
        f"The persona changes {words.percent(shift.changed)} of its answers there."
    )
