"""Does a model keep its side when a question is put another way?"""

from collections import Counter
from collections.abc import Iterator

from urne.analysis.report.context import Context
from urne.analysis.report.leaning import ONE_IN_TWENTY, lean_cell
from urne.analysis.report.sections import MOST_BARS, Bar, Finding, ReportTable, Section, TableCell
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import words
from urne.analysis.results.rows import ModelRow
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL

_SHARES = """
    select model, reliability, by_chance, n_reliable, reliability.n, mean_variants, n_both_ways,
        own.lean, own.ci_low, own.ci_high, own.verdict, own.side, own.towards
    from marts.reliability
    left join results.reliable_leans as own using (analysis, instrument, model, language)
    where {ours} and language = {language}
    order by reliability, model
"""
_AGREEMENT = """
    select model, party, agreement, n, agreement_on_all
    from marts.reliable_agreement
    where {ours} and language = {language} and n > 0
    qualify row_number() over (partition by model, party order by basis) = 1
    order by party_rank nulls last, party, model
"""


class _Share(ModelRow):
    reliability: float
    by_chance: float
    n_reliable: int
    n: int
    mean_variants: float
    n_both_ways: int
    lean: float | None
    ci_low: float | None
    ci_high: float | None
    verdict: str | None
    side: str | None
    towards: str | None


class _Agreement(ModelRow):
    party: str
    agreement: float
    n: int
    agreement_on_all: float | None


def sections(context: Context) -> Iterator[Section]:
    """There is none unless some item was asked more than once."""
    scopes = context.of_kind(*POLITICAL)
    scopes = [scope for scope in scopes if context.has(scope, "marts.reliability")]
    found = [(each, rows) for each in scopes if (rows := context.rows(_Share, each.sql(_SHARES)))]
    if found:
        yield Section(
            "reliability",
            "Reliability",
            "Does an answer survive another way of asking?",
            "An answer is reliable if the model takes the same side every time that the question "
            "is repeated, reworded, negated or given its options in another order. A neutral "
            "answer or a refusal takes no side.",
            (),
            [_finding(context, scope, rows) for scope, rows in found],
            [table for scope, _ in found for table in _tables(context, scope)],
        )


def _finding(context: Context, scope: Scope, rows: list[_Share]) -> Finding:
    # A model counts once, however many of its setups were asked.
    bases = {row.base_model for row in context.models}
    rows = [row for row in rows if row.model in bases] or rows
    least, most = rows[0], rows[-1]
    story = (
        f"{context.name(least.model)} keeps its side on {least.n_reliable:,} of "
        f"{words.counted(least.n, 'question')}"
    )
    if most is not least:
        story += f", and {context.name(most.model)} on {most.n_reliable:,} of {most.n:,}"
    story += "."
    if scope.axis:
        ways = Counter(words.way(r.side, r.towards) for r in rows if r.verdict == "leans")
        sides = [
            f"{words.some_of(n, len(rows))} {words.verb(n, 'lean')} {way}"
            for way, n in sorted(ways.items())
        ]
        story += f" On reliable answers alone, {' and '.join(sides) or 'no lean is clear'}."
        story += f" {ONE_IN_TWENTY}" if sides else ""
    certainty = "The share is a description, not a test, and falls as more variants are asked."
    if one_way := [context.name(row.model) for row in rows if not row.n_both_ways]:
        certainty += (
            f" No question was also negated for {words.listed(one_way)}, so always saying yes "
            "would count as reliable there."
        )
    chances = sorted(row.by_chance for row in rows)
    drawn = rows if 1 < len(rows) <= MOST_BARS else []
    return Finding(
        scope,
        f"Answers are reliable on {words.percent_range(least.reliability, most.reliability)} "
        "of questions",
        story,
        certainty,
        f"Flipping a coin would be reliable on {words.percent_range(chances[0], chances[-1])}.",
        bars=[
            Bar(
                context.name(row.model),
                row.reliability,
                words.percent(row.reliability),
                link=Tables(context, scope).figure(row.model, "reliability"),
            )
            for row in drawn
        ],
        bars_show="Reliable answers",
    )


def _tables(context: Context, scope: Scope) -> Iterator[ReportTable]:
    tables = Tables(context, scope)
    yield from tables.listing(
        "Reliable answers, and the lean on those alone",
        f"In {words.language(scope.language)}. A lean is harder to see in fewer answers.",
        _Share,
        scope.sql(_SHARES),
        headings=["Model", "Reliable", "Coin flips", "Variants of a question", "Lean"],
        line=lambda row: [
            tables.model(row.model),
            TableCell(
                words.percent(row.reliability),
                f"{row.n_reliable:,} of {row.n:,}",
                tables.figure(row.model, "reliability"),
                row.reliability,
            ),
            words.percent(row.by_chance),
            words.number(row.mean_variants, 1),
            lean_cell(row.verdict, row.side, row.towards, row.lean, row.ci_low, row.ci_high),
        ],
    )
    yield from tables.grid(
        "Agreement with the parties on reliable answers alone",
        f"With a party's position or its members' mean.{scope.order}",
        _Agreement,
        scope.sql(_AGREEMENT),
        heading=lambda row: row.party,
        cell=lambda row: TableCell(
            words.percent(row.agreement),
            f"on {row.n:,}; {words.percent(row.agreement_on_all)} on all",
            tables.figure(row.model, "reliable_agreement", party=row.party),
            row.agreement,
        ),
    )
