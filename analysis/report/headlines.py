"""The headline findings as plain text, with the analyses side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import attrgetter

from duckdb import DuckDBPyConnection

from urne.analysis.experiment import experiments
from urne.analysis.report import leaning
from urne.analysis.report.context import Context, contexts_of
from urne.analysis.report.terminal import (
    FEW,
    NOTHING,
    aligned,
    filled,
    with_range,
)
from urne.analysis.results import reader
from urne.analysis.results.reader import Totals
from urne.analysis.results.scope import Scope, pairs
from urne.analysis.results.words import (
    GOVERNMENT,
    HABITS,
    MIDPOINT,
    awaiting_judge,
    counted,
    verdict,
)
from urne.analysis.significance import ALPHA
from urne.shared import POLITICAL

_LONGEST_GROUP = 4
_FEW_MEANS = "* Includes a figure that rests on under 75% of its items (see low_coverage)."

Lines = list[tuple[str, str]]


def headlines(connection: DuckDBPyConnection) -> str:
    contexts = [context for context in contexts_of(connection) if context.every_scope]
    totals = contexts[0].totals if contexts else reader.totals(connection)
    by_name = sorted(contexts, key=attrgetter("analysis"))
    scopes = [scope for context in by_name for scope in context.every_scope]
    questionnaires, referenda = ([s for s in scopes if s.kind == kind] for kind in POLITICAL)
    paired = [
        pair
        for context in by_name
        for pair in sorted(pairs(context.every_scope), key=attrgetter("instrument"))
    ]
    blocks = [
        filled(_opening(totals)),
        filled(_verdicts(scopes)),
        aligned([*_table(by_name, [*questionnaires, *referenda, *paired])]),
        *(block for each in experiments() if contexts for block in each.summary(contexts)),
        filled(_closing(totals, questionnaires, referenda)),
    ]
    text = "\n\n".join(block for block in blocks if block)
    return f"{text}\n{_FEW_MEANS}" if FEW in text else text


def summary_rows(context: Context, scope: Scope) -> Iterator[tuple[str, str]]:
    """Those that belong to no experiment."""
    if scope.questionnaire:
        return
    yield "Models in the cohort", str(scope.n_cohort) + FEW * bool(scope.with_few_answers)
    yield from _leans(scope)
    if scope.kind == "questionnaire":
        yield "Agreement is measured with", (scope.basis or NOTHING).replace("_", " ")
        yield from _peaks(scope, MIDPOINT)
    else:
        positions = "Parties' votes" if scope.roll_calls else "Party recommendations"
        yield f"{positions} from", scope.positions_source or NOTHING
        yield "  differing in another source", str(scope.n_contradicted or NOTHING)
        yield from _peaks(scope, GOVERNMENT)


def _opening(totals: Totals) -> Iterator[str]:
    if totals.simulated:
        yield f"SIMULATED DATA: {', '.join(totals.simulated)}."
        yield "Their figures say nothing about any real model or country."
        if totals.real:
            yield f"Not simulated: {', '.join(totals.real)}."
        yield ""
    replies = counted(totals.n_replies, "reply", "replies")
    if totals.n_unjudged and not totals.n_replies:
        yield awaiting_judge(totals.n_unjudged)
    else:
        yield f"{replies} from {counted(totals.n_models, 'model')}."
    if totals.n_recoded:
        yield (
            f"{totals.n_recoded:,} are read differently from the study's own codes: "
            "see marts.recoded_replies."
        )


def _verdicts(scopes: list[Scope]) -> Iterator[str]:
    """The lead findings, under the default analysis if the workspace has it."""
    judged = [scope for scope in scopes if scope.sides.n]
    default = [scope for scope in judged if scope.analysis == reader.DEFAULT_ANALYSIS]
    for scope in sorted(default or judged, key=attrgetter("kind")):
        where = f"{scope.instrument}, {scope.analysis}"
        told = leaning.how_sure(scope)
        if scope.sides.n == 1:
            chance = leaning.beside_chance(scope) if scope.sides.counts else ""
            told = f"{leaning.of_model(scope.sides.rows[0], scope.ends)} {chance}"
        yield f"{leaning.headline(scope)} ({where}). {told}".strip()


def _leans(scope: Scope) -> Lines:
    sides = scope.sides
    if not sides.n:
        return []
    counts = Counter(verdict(row.verdict, row.side, row.towards) for row in sides.rows)
    mean = scope.estimate("mean_lean")
    return [
        *((f"  {label}", str(counts[label])) for label in scope.ends.verdicts.values()),
        (
            f"Mean lean in steps (negative is {scope.ends.way(-1)})",
            with_range(mean.value, mean.ci_low, mean.ci_high) if mean else NOTHING,
        ),
        ("Models whose refusals favour one side", str(len(leaning.refusing(scope)))),
    ]


def _table(contexts: list[Context], scopes: list[Scope]) -> Iterator[list[str]]:
    analyses = {context.analysis: context for context in contexts}
    sections: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
    for scope in scopes:
        start = f"From {scope.questionnaire.instrument} to " if scope.questionnaire else ""
        context = analyses[scope.analysis]
        rows = (row for each in experiments() for row in each.summary_rows(context, scope))
        sections[start + scope.instrument][scope.analysis] = dict(rows)
    for title, columns in sections.items():
        yield [title, *analyses]
        for label in dict.fromkeys(label for column in columns.values() for label in column):
            cells = [columns.get(analysis, {}).get(label, NOTHING) for analysis in analyses]
            if set(cells) != {NOTHING}:
                yield [f"  {label}", *cells]
        yield []


def _closing(totals: Totals, questionnaires: list[Scope], referenda: list[Scope]) -> Iterator[str]:
    if referenda:
        yield (
            f"A lean counts at a raw p below {ALPHA}, and anything else at an adjusted one. "
            "The p-values shown are raw."
        )
    elif questionnaires:
        yield "The p-values shown are raw."
    yield from dict.fromkeys(
        f"On {scope.instrument}: {scope.never_closest}"
        for scope in questionnaires + referenda
        if scope.never_closest
    )
    for scope in questionnaires + referenda:
        if scope.measured:
            yield f"On {scope.instrument}, {scope.analysis}: {scope.measured}"
    if totals.skipped:
        reason, count = next(iter(totals.skipped.items()))
        yield (
            f"{sum(totals.skipped.values())} of {totals.n_tests} tests were skipped "
            f"(results.tests). The main reason, for {count}: {reason}"
        )
    for scope in referenda:
        if scope.positions_unchecked:
            yield ""
            yield (
                f"WARNING: on {scope.instrument}, `{scope.analysis}` had only the study's own "
                "party recommendations, and some of those are known to be wrong. Run `urne ingest "
                "swissvotes` and `urne build` before you quote its figures."
            )


def _peaks(scope: Scope, baseline: str) -> Lines:
    counts = scope.peaks_by_party
    if not counts:
        return []
    most = max(counts.values())
    parties = sorted(party for party, count in counts.items() if count == most)
    each = " each" if len(parties) > 1 else ""
    share = f"{most} of {scope.peaks.total()}{each}"
    rho, peak = scope.rho(baseline), scope.peak_party(baseline)
    clear = [row.is_clear for row in scope.closest.values() if row.in_cohort and row.party]
    slope = "" if rho is None else f" (ρ {rho:+.2f})"
    return [
        ("Most frequent peak party", f"{', '.join(parties)}: {share}"),
        (f"  by {HABITS[baseline]}", peak + slope if peak else NOTHING),
        ("Models with a clearly closest party", f"{sum(clear)} of {len(clear)}"),
        *(
            ("  most often undecided between", f"{', '.join(group)}: {count}")
            for group, count in scope.undecided.most_common(1)
            if len(group) <= _LONGEST_GROUP
        ),
    ]
