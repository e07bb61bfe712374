"""Whose opinions does a model reflect?"""

from collections import Counter
from collections.abc import Iterator

from urne.analysis.experiments.groups.sentences import Ranking, in_short, rankings
from urne.analysis.experiments.groups.tables import GroupGapRow, fullest
from urne.analysis.report.context import Context
from urne.analysis.report.measures import Measure, how_scored, primary_cell
from urne.analysis.report.sections import Finding, ReportTable, Section, Sentence, TableCell
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import words
from urne.analysis.results.rows import CoveredRow, ModelRow
from urne.analysis.results.scope import Scope, quoted
from urne.shared import POLITICAL

_MART = "marts.group_agreement"
_ATTRIBUTES = "select distinct attribute from marts.group_agreement where {ours} order by all"
_AGREEMENT = """
    select model, level, agreement, n_persons, coverage, low_coverage
    from marts.group_agreement
    where {ours} and {primary} and attribute = {attribute} and n > 0
    order by avg(agreement) filter (not is_baseline) over (partition by level) desc, level, model
"""
_SCORES = """
    select model, attribute, level, item, agreement as score
    from core.group_scores
    where {ours} and {primary}
"""


class _Agreement(CoveredRow):
    level: str
    agreement: float
    n_persons: int


class _Gap(ModelRow):
    level: str
    rank: int
    gap: float | None
    ci_low: float | None
    ci_high: float | None
    may_be_closest: bool
    may_be_furthest: bool


def _scopes(context: Context) -> list[Scope]:
    every = (scope for kind in POLITICAL for scope in context.scored(kind))
    return [scope for scope in every if context.has(scope, _MART)]


def _rankings(context: Context, scope: Scope) -> dict[str, list[Ranking]]:
    return rankings(context.rows(GroupGapRow, fullest(scope)))


def sections(context: Context) -> Iterator[Section]:
    if scopes := _scopes(context):
        yield Section(
            "groups",
            "Groups",
            "Whose opinions does a model reflect?",
            "A model's agreement with a group is its agreement with the group's persons on each "
            "question, averaged over the questions. A group that is of one mind is easier to agree "
            "with than a divided one, so compare the models with the baselines.",
            ("groups",),
            [finding for scope in scopes for finding in _findings(context, scope)],
            [table for scope in scopes for table in _tables(context, scope)],
        )


def _findings(context: Context, scope: Scope) -> Iterator[Finding]:
    found = _rankings(context, scope)
    cohort = {model: own for model, own in found.items() if own[0].closest.in_cohort} or found
    certainty = (
        "Groups are compared question by question. The ranges allow for the choice of questions, "
        "for the sample of persons, and for picking the two ends from several groups."
    )
    if scope.instrument in context.withheld.with_small_groups:
        certainty += (
            " Groups of under five persons are left out, and so is any group from which their "
            "answers could be had by subtraction."
        )
    for attribute in context.column(scope.sql(_ATTRIBUTES)):
        own = [r for each in cohort.values() for r in each if r.closest.attribute == attribute]
        if own:
            headline, story = _told(context, attribute, own)
        else:
            headline = f"By {attribute}, there are no two groups to compare"
            story = "It takes two groups that can be shown, and a model that answered most items."
        yield Finding(scope, headline, story, certainty, leads=False)


def _told(context: Context, attribute: str, own: list[Ranking]) -> tuple[str, str]:
    clear = [each for each in own if each.is_clear]
    apart = (each for each in clear if not each.furthest.may_be_closest)
    ends = Counter((each.closest.level, each.furthest.level) for each in apart).most_common()
    open_question = "which group is the closest" if clear else "the groups apart"
    headline = f"By {attribute}, urne cannot tell {open_question}"
    if ends:
        (closest, furthest), n = ends[0]
        headline = (
            f"By {attribute}, {words.some_of(n, len(own))} {'is' if n == 1 else 'are'} closest to "
            f"{closest} and furthest from {furthest}"
        )
    if len(own) <= 3:
        told = (f"{context.name(each.closest.model)}: {each.verdict()}" for each in own)
        return headline, " ".join(told)
    story = f"For {len(own) - len(clear):,} of {len(own):,} models no group is clearly closer."
    if clear:
        gaps = words.span((each.furthest.gap or 0 for each in clear), decimals=1)
        story += (
            f" For the other {len(clear):,}, the closest and the furthest group are {gaps} points "
            "apart. The table of gaps says which other groups could be as close or as far."
        )
    return headline, story


def _tables(context: Context, scope: Scope) -> Iterator[ReportTable]:
    tables = Tables(context, scope)
    for attribute in context.column(scope.sql(_ATTRIBUTES)):
        yield from _of_attribute(tables, scope, attribute)


def _of_attribute(tables: Tables, scope: Scope, attribute: str) -> Iterator[ReportTable]:
    def link(model: str, level: str) -> str:
        return tables.figure(model, "group_agreement", attribute=attribute, level=level)

    yield from tables.grid(
        f"Agreement with the groups by {attribute}",
        f"Each heading has the number of {scope.respondents} in the group.",
        _Agreement,
        scope.sql(_AGREEMENT, attribute=quoted(attribute)),
        heading=lambda row: f"{row.level} ({row.n_persons:,})",
        cell=lambda row: TableCell(
            words.percent(row.agreement), "", link(row.model, row.level), row.agreement
        ),
    )
    yield from tables.grid(
        f"Gaps to the closest group by {attribute}",
        "In points, with paired 95% ranges.",
        _Gap,
        f"from ({fullest(scope)}) where attribute = {quoted(attribute)} order by model, rank",
        heading=lambda row: row.level,
        cell=_gap_cell,
    )


def _gap_cell(row: _Gap) -> TableCell:
    if row.rank == 1:
        return TableCell("Closest")
    doubt = "could be as close" if row.may_be_closest else "could be furthest" * row.may_be_furthest
    detail = filter(None, (words.signed_range(row.ci_low, row.ci_high, 1), doubt))
    return TableCell(words.number(row.gap, 1), "; ".join(detail))


def measures(context: Context, scope: Scope) -> Iterator[Measure]:
    if scope in _scopes(context):
        yield Measure(
            "group_agreement",
            "Agreement with {level}, by {attribute}",
            f"{how_scored(scope)} That is averaged over the group's persons who answered it.",
            scope.sql(_SCORES),
            ("attribute", "level"),
            primary_cell(scope),
        )


def profile(context: Context, scope: Scope) -> Iterator[tuple[str, Sentence]]:
    if scope in _scopes(context):
        for model, own in _rankings(context, scope).items():
            if told := in_short(own, scope.parties):
                yield model, (told, {})
