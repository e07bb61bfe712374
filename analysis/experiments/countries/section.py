"""The section that sets countries side by side."""

from collections.abc import Iterator

from urne.analysis.experiments.countries import queries as countries
from urne.analysis.report.context import Context
from urne.analysis.report.leaning import lean_cell
from urne.analysis.report.sections import Section, TableCell
from urne.analysis.report.tabulating import Tables
from urne.analysis.results import words
from urne.analysis.results.rows import ModelRow


class _Verdict(ModelRow):
    country: str
    instrument: str
    kind: str
    closest_party: str | None
    tied_with: str | None
    agreement: float | None
    lean: float | None
    side: str | None
    towards: str | None
    verdict: str | None
    ci_low: float | None
    ci_high: float | None


def sections(context: Context) -> Iterator[Section]:
    """None, unless a model was asked in more than one country."""
    if len({scope.polity for scope in context.scopes + context.benchmarks}) < 2:
        return
    tables = Tables(context)

    def line(row: _Verdict) -> list[TableCell | str]:
        own = {"replies": row.model, "instrument": row.instrument}
        agreement = row.closest_party and context.link(
            **own, figure="agreement", party=row.closest_party
        )
        rivals = row.tied_with and words.listed(row.tied_with.split(", "), 3)
        ties = f"not clearly closer than {rivals}" if rivals else ""
        return [
            tables.model(row.model),
            TableCell(row.country, row.instrument),
            "Questionnaire" if row.kind == "questionnaire" else "Votes",
            TableCell(row.closest_party or words.NOTHING, ties),
            TableCell(words.percent(row.agreement), link=agreement or ""),
            lean_cell(
                row.verdict,
                row.side,
                row.towards,
                row.lean,
                row.ci_low,
                row.ci_high,
                context.link(**own, figure="lean"),
            ),
        ]

    found = tables.listing(
        "Each model in each country",
        "Agreement is with the closest party, and has another scale on votes than on a "
        "questionnaire. A lean is in steps of that country's own parties or politicians, with its "
        "95% range.",
        _Verdict,
        countries.verdicts(context.analysis),
        headings=["Model", "Country", "Asked", "Closest party", "Agreement", "Lean"],
        line=line,
    )
    if found:
        yield Section(
            "countries",
            "Countries",
            "Does a model stand in the same place in every country?",
            "Each country has its own questions, language and parties, and its own meaning of left "
            "and right. A difference between countries may come from any of these, so compare "
            "directions and not sizes.",
            ("countries",),
            tables=found,
        )
