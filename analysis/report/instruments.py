"""The first section: how models lean, and which parties they agree with."""

from collections.abc import Iterator

from urne.analysis.experiment import experiments
from urne.analysis.report import gaps, leaning
from urne.analysis.report.context import Context
from urne.analysis.report.sections import Finding, Gap, ReportTable, Section, TableCell
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import queries, words
from urne.analysis.results.rows import Row
from urne.analysis.results.scope import Scope, pairs
from urne.shared import POLITICAL

_ON_BOTH = (
    "Principle and practice",
    "Does a questionnaire predict how models vote?",
    "A questionnaire asks about policies in the abstract. A real vote puts one concrete "
    "proposal to a yes or a no. The two ask about different things, so even a party's own "
    "answers can score differently on them.",
)
_ON_ONE = (
    "Parties",
    "Which parties does a model agree with?",
    "Models and parties answered the same questions, so their answers can be compared one by one.",
)


class _Party(Row):
    party: str
    full_name: str | None
    party_rank: int | None
    order_source: str | None
    n_members: int | None
    n_coded: int


def sections(context: Context) -> Iterator[Section]:
    questionnaires, referenda = map(context.scored, POLITICAL)
    paired = pairs(questionnaires + referenda)
    unpaired = "A questionnaire is compared only with votes that have the same --polity."
    yield Section(
        "instruments",
        *(_ON_BOTH if paired else _ON_ONE),
        (*POLITICAL, "across_instruments"),
        [
            *(
                each
                for scope in questionnaires + referenda
                for tell in (leaning.finding, leaning.refusal_finding)
                for each in tell(context, scope)
            ),
            *(each for scope in questionnaires + referenda for each in _withheld(context, scope)),
            *(each for scope in questionnaires + referenda for each in _coded(scope)),
            *(found for each in experiments() for found in each.findings(context)),
        ],
        [
            table
            for scope in questionnaires + referenda
            for table in (*_agreement(context, scope), *_parties(context, scope))
        ],
        [
            *gaps.for_kind(context, "questionnaire"),
            *gaps.for_kind(context, "referenda"),
            *([Gap(unpaired, gaps.IMPORT)] if questionnaires and referenda and not paired else []),
            *(
                Gap(f"“{scope.title}” has no parties to compare with.", gaps.IMPORT)
                for scope in questionnaires + referenda
                if not scope.parties
            ),
        ],
    )


def _coded(scope: Scope) -> Iterator[Finding]:
    if n := len(scope.coded_by_source):
        yield Finding(
            scope,
            f"The answers of {words.counted(n, 'model')} are a source's own codes",
            f"They were {words.CODED_BY_SOURCE}. So urne could not check them, and a difference "
            "from a model that urne asked may come from the prompt or the coding.",
        )


def _withheld(context: Context, scope: Scope) -> Iterator[Finding]:
    if context.is_withheld(scope):
        small = words.listed(context.small_parties(scope))
        yield Finding(
            scope,
            "Some figures are withheld, to protect the answers of a few persons",
            "In some party, fewer than five persons answered a question. Their answers could be "
            "worked out from the models' positions and tests"
            f"{small and f', and from agreement with {small}'}. If those answers are public, "
            "`urne report --with-small-parties` shows everything.",
        )


def _agreement(context: Context, scope: Scope) -> list[ReportTable]:
    tables = Tables(context, scope)

    def cell(row: queries.AgreementRow) -> TableCell:
        link = tables.figure(row.model, "agreement", party=row.party) if row.n else ""
        interval = words.percent_range(row.ci_low, row.ci_high)
        return TableCell(words.percent(row.agreement), interval, link, row.agreement)

    measure = (
        f"The {scope.matches}."
        if scope.kind == "referenda"
        else "100% means the same answer to every question."
        + " Small gaps count for little, so even the baselines score high."
        * (scope.metric != "absolute")
    )
    return tables.grid(
        "Agreement with each party",
        f"{measure}{scope.order} The 95% range is in small type.",
        queries.AgreementRow,
        queries.agreement(scope),
        heading=lambda row: row.party,
        cell=cell,
    )


def _parties(context: Context, scope: Scope) -> list[ReportTable]:
    """Only where there is more to say of a party than its name and its rank."""
    query = scope.sql(
        """
        select party, full_name, party_rank, order_source, n_members, n_coded
        from marts.party_facts where {ours}
        qualify bool_or(full_name is not null or n_coded > 0) over ()
        order by party_rank nulls last, party
        """
    )
    return Tables(context, scope).listing(
        "The parties",
        "Rank 1 is the leftmost party of the country. A party without a rank can be the closest, "
        "but has no part in tests of left and right. The built-in full names are model-written.",
        _Party,
        query,
        headings=["Party", "Full name", "Rank", "Its positions"],
        line=lambda row: [
            row.party,
            row.full_name or words.NOTHING,
            TableCell(words.number(row.party_rank), row.order_source or ""),
            _origin(row),
        ],
        is_prose=True,
    )


def _origin(row: _Party) -> str:
    if row.n_members:
        return f"From {words.counted(row.n_members, 'member')}"
    if row.n_coded:
        return f"{row.n_coded:,} coded by the makers of the instrument"
    return "As the source gives them"
