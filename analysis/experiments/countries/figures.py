"""Whether a model's gradient carries from the questionnaire to real votes, in each country."""

from collections import Counter

from urne.analysis.experiments.countries import queries as countries
from urne.analysis.figures import symbols
from urne.analysis.figures.definition import ALL_TREATMENTS, Description, Kind
from urne.analysis.figures.page import Page
from urne.analysis.figures.phrases import NamedRow, model_names
from urne.analysis.figures.rows import Line, Mark, dot_chart
from urne.analysis.results.scope import Scope
from urne.analysis.results.words import counted, listed

_MOST_MODELS = 20
_LINES = "Lines are 95% intervals, from resampling the questions. A mark without one never varied."
_ON_QUESTIONNAIRE, _ON_VOTES = symbols.nth(0), symbols.nth(1)


class _Gradients(NamedRow):
    country: str
    questionnaire: str
    instrument: str
    n_parties: int
    on_questionnaire: float | None
    questionnaire_low: float | None
    questionnaire_high: float | None
    on_votes: float | None
    votes_low: float | None
    votes_high: float | None


def _draw(page: Page, _: Scope, rows: list[_Gradients]) -> Description:
    names = model_names(rows)
    shown = [*names][:_MOST_MODELS]
    pairs = Counter((row.model, row.country) for row in rows)
    lines = []
    for row in (row for row in rows if row.model in shown):
        ends = (
            (
                row.on_questionnaire,
                _ON_QUESTIONNAIRE,
                row.questionnaire_low,
                row.questionnaire_high,
            ),
            (row.on_votes, _ON_VOTES, row.votes_low, row.votes_high),
        )
        marks = [
            Mark(x, dot, low, high, lane)
            for lane, (x, dot, low, high) in enumerate(ends)
            if x is not None
        ]
        is_one_of_several = pairs[row.model, row.country] > 1
        which = f"\n{row.questionnaire}, {row.instrument}" if is_one_of_several else ""
        lines.append(Line(row.country + which, marks, [str(row.n_parties)], names[row.model]))
    page.key = [("Questionnaire", _ON_QUESTIONNAIRE), ("Real votes", _ON_VOTES)]
    dot_chart(
        page,
        lines,
        "Gradient ρ: −1 favours the left, +1 the right",
        limits=(-1.05, 1.05),
        reference=0,
        note_title="Parties",
    )
    page.notes.append(_LINES)
    cut = (
        f" The first {len(shown)} of {len(names):,} models are shown."
        if names.keys() - shown
        else ""
    )
    places = listed(dict.fromkeys(row.country for row in rows))
    return Description(
        "How agreement slopes from left to right, along the parties that a country has on both "
        f"instruments. {_LINES} Where two lie apart, the questionnaire and the votes give "
        "different pictures, as a party's own answers can. A habit of saying yes can make a "
        f"gradient too, which the lean in the table allows for.{cut}",
        f"Dot chart of the gradients of {counted(len(shown), 'model')} in {places}.",
    )


GRADIENTS = Kind(
    "countries",
    "countries",
    "From questionnaire to votes, country by country",
    None,
    "Ask one model the questionnaire and the votes of two countries.",
    lambda scope: countries.gradients(scope.analysis),
    _Gradients,
    _draw,
    optional=True,
    varies=ALL_TREATMENTS,
)
