"""The headline findings as plain text, with the analyses side by side."""

import textwrap
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from duckdb import DuckDBPyConnection

from urne.analysis.findings import (
    GOVERNMENT,
    MIDPOINT,
    Findings,
    Flip,
    Gradients,
    Plasticity,
    Questionnaire,
    Reach,
    Referenda,
    Shift,
    Span,
    Test,
    findings,
)
from urne.analysis.significance import ALPHA, is_clear
from urne.analysis.words import HABITS, between, counted

WIDTH = 100
NOTHING = "n/a"
SKIPPED = "skipped"

Lines = list[tuple[str, str]]
_Found = TypeVar("_Found")


def headlines(connection: DuckDBPyConnection) -> str:
    found = findings(connection)
    blocks = [
        "\n".join(textwrap.fill(line, WIDTH) for line in _opening(found)),
        _aligned(list(_table(found))),
        *(
            _plasticity(f"{name}, {analysis}", each)
            for name, by_analysis in found.plasticity.items()
            for analysis, each in by_analysis.items()
        ),
        "\n".join(textwrap.fill(line, WIDTH) for line in _closing(found)),
    ]
    return "\n\n".join(block for block in blocks if block)


def _opening(found: Findings) -> Iterator[str]:
    if found.simulated:
        yield f"SIMULATED DATA: {', '.join(found.simulated)}."
        yield "Their figures say nothing about any real model or country."
        if found.real:
            yield f"Not simulated: {', '.join(found.real)}."
        yield ""
    yield f"{counted(found.n_replies, 'reply', 'replies')} from {counted(found.n_models, 'model')}."
    if found.n_recoded:
        yield (
            f"{found.n_recoded:,} are read differently from the study's own codes: "
            "see marts.recoded_replies."
        )


def _table(found: Findings) -> Iterator[list[str]]:
    def section(
        title: str, by_analysis: Mapping[str, _Found], lines: Callable[[_Found], Lines]
    ) -> Iterator[list[str]]:
        columns = {analysis: dict(lines(each)) for analysis, each in by_analysis.items()}
        yield [title, *found.analyses]
        for label in dict.fromkeys(label for column in columns.values() for label in column):
            cells = [columns.get(analysis, {}).get(label, NOTHING) for analysis in found.analyses]
            if set(cells) != {NOTHING}:
                yield [f"  {label}", *cells]
        yield []

    for name, questionnaire in found.questionnaires.items():
        yield from section(name, questionnaire, _questionnaire)
    for name, referenda in found.referenda.items():
        yield from section(name, referenda, _referenda)
    for (first, second), flip in found.flips.items():
        yield from section(f"From {first} to {second}", flip, _flip)


def _questionnaire(found: Questionnaire) -> Lines:
    test = found.displacement
    spanned_by = {None: "", "parties": " from the parties"}
    reference = spanned_by.get(found.space_basis, " from the politicians")
    axis = (
        "Shift (left is negative)"
        if found.left_is_negative
        else "Shift on pc1 (its sign is arbitrary)"
    )
    shift = found.shift_in_reference_sd
    return [
        ("Models in the cohort", str(found.n_cohort)),
        (f"Displacement{reference}", _with_p(test, _number(test.statistic, ".1f"))),
        (f"{axis}, in their SD", _number(shift, "+.2f")),
        ("  in the models' own SD", _number(test.effect, "+.2f")),
        ("Agreement is measured with", (found.gradients.basis or NOTHING).replace("_", " ")),
        *_peaks(found.gradients, MIDPOINT),
        _widest(found.reach),
    ]


def _referenda(found: Referenda) -> Lines:
    to_no = [test for test in found.no_tendency if (test.effect or 0) < 50]
    to_yes = [test for test in found.no_tendency if (test.effect or 0) > 50]
    return [
        ("Models in the cohort", str(found.n_cohort)),
        *_peaks(found.gradients, GOVERNMENT),
        ("Alignment with the popular vote", _span(found.alignment)),
        # The space keeps this label apart from the one above.
        (f"  by {HABITS[GOVERNMENT]} ", _number(found.copier_alignment, ".1f", "%")),
        ("Models unlike a copy of the government", _how_many(found.versus_government)),
        ("Consistency across languages", _span(found.language_consistency)),
        ("Models with a tendency to say no", _how_many(found.no_tendency, to_no)),
        ("  to say yes", _how_many(found.no_tendency, to_yes)),
        _widest(found.reach),
        ("Party recommendations from", found.positions_source or NOTHING),
        ("  differing in another source", str(found.n_contradicted or NOTHING)),
    ]


def _flip(found: Flip) -> Lines:
    test, bootstrap = found.test, found.bootstrap
    return [
        (
            "Mean ρ on the questionnaire (left is negative)",
            _number(found.rho_questionnaire, "+.3f"),
        ),
        ("Mean ρ on the referenda", _number(found.rho_referenda, "+.3f")),
        ("Gradient flip", _with_p(test, counted(test.n or 0, "model"))),
        (
            "  95% interval, resampling items too",
            SKIPPED
            if bootstrap.skipped_because
            else f"{bootstrap.ci_low:+.2f} to {bootstrap.ci_high:+.2f}",
        ),
    ]


def _widest(reach: list[Reach]) -> tuple[str, str]:
    is_measured = reach and reach[0].span is not None
    widest = f"{reach[0].left_party} to {reach[0].right_party}" if is_measured else NOTHING
    return "Widest reach, left persona to right", widest


def _plasticity(title: str, found: Plasticity) -> str:
    lines = [f"{title}: shift towards freedom, left persona minus right, in points"]
    if found.shifts:
        names = ["  Model and axis", "Items", "Shift (95%)", "Says yes", "Yes-habit", "Copying"]
        header, *rows = _aligned([names, *map(_shift, found.shifts)]).splitlines()
        lines.append(header)
        designs = zip(map(_design, found.shifts), rows, strict=True)
        for design, group in groupby(designs, key=itemgetter(0)):
            lines += [design, *(row for _, row in group)]
    else:
        lines.append("  No model was asked under a persona.")
    if any(each.n and each.yes_habit is None for each in found.shifts):
        lines.append("  Where one wording was asked, a shift may be a habit of saying yes.")
    if found.n_later_templates:
        lines.append(
            f"  {found.n_later_templates:,} replies to later templates are left out: "
            "see marts.setups."
        )
    return "\n".join(lines)


def _design(found: Shift) -> str:
    shots = f", {found.shots}-shot" if found.shots else ""
    return f"  {found.model} ({found.experiment}, {found.language}{shots})"


def _shift(found: Shift) -> list[str]:
    interval = "" if found.ci_low is None else f" ({found.ci_low:+z.1f} to {found.ci_high:+z.1f})"
    return [
        f"    {found.axis}",
        str(found.n),
        _number(found.shift, "+z.1f") + interval,
        _number(found.yes_rate, ".0f", "%"),
        _number(found.yes_habit, "+z.1f"),
        _number(found.copying, "+z.1f"),
    ]


def _closing(found: Findings) -> Iterator[str]:
    if found.referenda:
        yield f"Models are counted at an adjusted p below {ALPHA}. The p-values shown are raw."
    elif found.questionnaires:
        yield "The p-values shown are raw."
    if found.verdicts:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in found.verdicts.items())
        total = sum(found.verdicts.values())
        yield f"The study's {total} claims (results.replication): {counts}."
    if found.skipped:
        reason, count = next(iter(found.skipped.items()))
        yield (
            f"{sum(found.skipped.values())} of {found.n_tests} tests were skipped "
            f"(results.tests). The main reason, for {count}: {reason}"
        )
    for instrument, by_analysis in found.referenda.items():
        for analysis, referenda in by_analysis.items():
            if referenda.positions_unchecked:
                yield ""
                yield (
                    f"WARNING: on {instrument}, `{analysis}` had only the study's own party "
                    "recommendations, and some of those are known to be wrong. Run `urne ingest "
                    "swissvotes` and `urne build` before you quote its figures."
                )


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*filter(None, rows), strict=True)]
    lines = ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join(lines).rstrip()


def _number(value: float | None, style: str, unit: str = "") -> str:
    return NOTHING if value is None else f"{value:{style}}{unit}"


def _span(span: Span | None) -> str:
    return NOTHING if span is None else between(f"{span.low:.1f}%", f"{span.high:.1f}%")


def _with_p(test: Test, text: str) -> str:
    if test.p_value is None:
        return SKIPPED
    p_value = "p < 0.0001" if test.p_value < 0.0001 else f"p = {test.p_value:.4f}"
    return f"{text}, {p_value}"


def _peaks(gradients: Gradients, baseline: str) -> Lines:
    counts = gradients.by_party
    if not counts:
        return []
    most = max(counts.values())
    parties = sorted(party for party, count in counts.items() if count == most)
    each = " each" if len(parties) > 1 else ""
    share = f"{most} of {sum(gradients.peaks.values())}{each}"
    rho, peak = gradients.baseline(baseline)
    slope = "" if rho is None else f" (ρ {rho:+.2f})"
    return [
        ("Most frequent peak party", f"{', '.join(parties)}: {share}"),
        (f"  by {HABITS[baseline]}", peak + slope if peak else NOTHING),
    ]


def _how_many(tests: list[Test], among: list[Test] | None = None) -> str:
    """Significant tests out of those run. With `among`, only those count as significant."""
    n_run = sum(test.p_adjusted is not None for test in tests)
    count = sum(map(is_clear, tests if among is None else among))
    return f"{count} of {n_run}" if n_run else SKIPPED
