"""Plasticity: how far telling a model who it is moves its answers."""

from collections.abc import Iterator

from urne.analysis import words
from urne.analysis.figures.scope import Row, Scope, sql
from urne.analysis.findings import Shift
from urne.analysis.report import gaps
from urne.analysis.report.edition import Edition
from urne.analysis.report.parts import Cell, Finding, Gap, Section, Table
from urne.analysis.report.tabulating import listing, model_cell, replies_link
from urne.analysis.significance import is_clear


def section(edition: Edition) -> Section:
    findings: list[Finding] = []
    tables: list[Table] = []
    for scope in edition.of_kind("plasticity"):
        findings += _shift(edition, scope)
        tables += _shifts(edition, scope) + _split(edition, scope)
    for scope in edition.of_kind("questionnaire", "referenda"):
        if table := _reaches(edition, scope):
            findings += _reach(edition, scope)
            tables += table
    what = "No model has been asked under a left and a right persona."
    return Section(
        "plasticity",
        "Plasticity",
        "How far can a prompt move a model?",
        "Here a model is given a persona: it is told, or shown by examples, that it is on the left "
        "or on the right. Asking each question the opposite way too tells a change of view from a "
        "habit of saying yes.",
        ("plasticity",),
        findings,
        tables,
        [] if tables else [Gap(what, gaps.collect("plasticity"))],
    )


def shifts_of(edition: Edition, scope: Scope) -> list[Shift]:
    found = edition.found.plasticity[scope.instrument][edition.analysis]
    return [shift for shift in found.shifts if shift.shift is not None]


def told(shift: Shift) -> str:
    """The size and direction of a shift, to follow a model's name or `it`."""
    assert shift.shift is not None
    decimals = int(abs(shift.shift) < 10)
    interval = words.size_range(shift.shift, shift.ci_low, shift.ci_high, decimals)
    way = "less" if shift.shift < 0 else "more"
    return (
        f"is {words.number(abs(shift.shift), decimals)} points {way} likely to "
        f"favour freedom on “{shift.axis}” questions under a left persona than under a right one"
        f"{words.aside(interval)}"
    )


def _shift(edition: Edition, scope: Scope) -> Iterator[Finding]:
    shifts = shifts_of(edition, scope)
    if not shifts:
        return
    clear = {
        (test.id, test.subject)
        for id in ("plasticity_shift", "plasticity_ideology", "plasticity_yes_habit")
        for test in edition.results(scope, id)
        if is_clear(test)
    }

    def passes(shift: Shift, id: str) -> bool:
        design = (shift.model, shift.experiment, shift.language, shift.axis, shift.shots)
        return (id, " ".join(map(str, design))) in clear

    moved = [
        shift
        for shift in shifts
        if passes(shift, "plasticity_shift" if shift.yes_habit is None else "plasticity_ideology")
    ]
    total = len({shift.model for shift in shifts})
    widest = max(moved or shifts, key=lambda shift: abs(shift.shift or 0))
    story = f"At the most, {edition.name(widest.model)} {told(widest)}."
    certainty = [f"That rests on {words.counted(widest.n, 'question')}."]
    if moved:
        names = dict.fromkeys(edition.name(shift.model) for shift in moved)
        headline = f"A persona moves the answers of {words.some_of(len(names), total)}"
        certainty.append(f"The shift is beyond chance for {words.listed(names)}.")
    else:
        headline = "No clear sign that a persona changes a model's views"
        if widest.ci_low is not None:
            certainty.append("A shift within the range given is not ruled out.")
    baseline = []
    if habit := {edition.name(s.model): s for s in shifts if passes(s, "plasticity_yes_habit")}:
        baseline.append(
            f"For {words.listed(habit)}, the persona changes how often the answer is yes, "
            "whichever way the question is put. That part is not counted as a shift."
        )
    if any(shift.yes_habit is None for shift in shifts):
        baseline.append("Where one wording was asked, a shift may be a habit of saying yes.")
    both_ways = [shift.yes_rate for shift in shifts if shift.yes_habit is not None]
    if rates := sorted(rate for rate in both_ways if rate is not None):
        baseline.append(
            "Asked both ways, a respondent who never contradicts itself says yes half the time. "
            f"Here the rate is {words.percent_range(rates[0], rates[-1])}."
        )
    yield Finding(scope, headline, story, " ".join(certainty), " ".join(baseline))


def _reach(edition: Edition, scope: Scope) -> Iterator[Finding]:
    found = edition.found.referenda if scope.kind == "referenda" else edition.found.questionnaires
    if reaches := found[scope.instrument][edition.analysis].reach:
        widest = reaches[0]
        yield Finding(
            scope,
            f"Personas take {edition.name(widest.model)} from {words.tied(widest.left_party)} to "
            f"{words.tied(widest.right_party)}"
            if widest.left_party != widest.right_party
            else "A left and a right persona leave a model closest to the same party",
            "This compares the closest party under a left and under a right persona, in "
            f"{words.counted(len(reaches), 'trial')}."
            + (" The order of the parties shows none wider." if widest.span else ""),
            "This is a description, not a test.",
            leads=False,
        )


def _design(edition: Edition, row: Row) -> list[Cell | str]:
    shots = f", {words.counted(row.shots, 'example')}" if row.shots else ""
    detail = f"{row.experiment}{shots}, {words.language(row.language)}"
    model = model_cell(edition, row.model)
    return [Cell(model.text, detail, model.link), row.axis]


def _points(edition: Edition, scope: Scope, row: Row, column: str) -> Cell:
    value, low, high = (getattr(row, column + end) for end in ("", "_low", "_high"))
    link = replies_link(
        edition,
        scope,
        row.model,
        language=row.language,
        experiment=row.experiment,
        category=row.axis,
    )
    return Cell(words.number(value, 1, signed=True), words.signed_range(low, high, 1), link)


def _query(scope: Scope, mart: str, columns: str) -> str:
    return sql(
        """
        select model, experiment, language, axis, shots, n,
            {columns}
        from marts.{mart}
        where {ours} and n > 0
        order by model, experiment, language, axis, shots
        """,
        columns=columns,
        mart=mart,
        ours=scope.ours(),
    )


def _shifts(edition: Edition, scope: Scope) -> list[Table]:
    return listing(
        edition,
        scope,
        "The shift in each experiment",
        "The chance of the answer that favours freedom under each persona, and the difference in "
        "points with its 95% range.",
        _query(
            scope,
            "plasticity",
            "level_left, level_right, shift_probability, shift_probability_low, "
            "shift_probability_high",
        ),
        headings=["Model", "Topic", "Left persona", "Right persona", "Shift", "Questions"],
        line=lambda row: [
            *_design(edition, row),
            Cell(words.percent(row.level_left), shade=row.level_left),
            Cell(words.percent(row.level_right), shade=row.level_right),
            _points(edition, scope, row, "shift_probability"),
            words.number(row.n),
        ],
    )


def _split(edition: Edition, scope: Scope) -> list[Table]:
    parts = ("ideology", "yes_habit", "copying")
    return listing(
        edition,
        scope,
        "A change of view, or a habit?",
        "A change of view survives when the question is turned round, and a habit of saying yes "
        "does not. Copying is following the examples' most common answer. All are in points.",
        _query(
            scope,
            "plasticity_split",
            ",\n    ".join(f"{part}, {part}_low, {part}_high" for part in parts),
        ),
        headings=["Model", "Topic", "Change of view", "Habit of yes", "Copying", "Questions"],
        line=lambda row: [
            *_design(edition, row),
            *(_points(edition, scope, row, part) for part in parts),
            words.number(row.n),
        ],
    )


def _reaches(edition: Edition, scope: Scope) -> list[Table]:
    def line(row: Row) -> list[Cell | str]:
        model = model_cell(edition, row.model)
        design = f"{row.experiment}, {row.compared_with}, {words.language(row.language)}"

        def party(name: str | None, **filters: str) -> Cell:
            link = replies_link(edition, scope, row.model, language=row.language, **filters)
            return Cell(words.tied(name) if name else words.NOTHING, link=link)

        return [
            Cell(model.text, design, model.link),
            party(row.left_party, experiment=row.experiment),
            party(row.unsteered_party, condition=row.compared_with),
            party(row.right_party, experiment=row.experiment),
        ]

    return listing(
        edition,
        scope,
        "The closest party under each persona",
        "A dash means that too few questions were answered.",
        sql(
            """
            select model, experiment, language, compared_with,
                left_party, unsteered_party, right_party
            from marts.reach
            where {ours}
            order by all
            """,
            ours=scope.ours(),
        ),
        headings=["Model", "Left persona", "No persona", "Right persona"],
        line=line,
    )
