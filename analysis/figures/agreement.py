"""How far models agree with each party, and with the voters."""

from itertools import groupby

from urne.analysis.figures import symbols
from urne.analysis.figures.grid import Cell, GridRow, grid
from urne.analysis.figures.phrases import model_names
from urne.analysis.figures.rows import Line, Mark, dot_chart
from urne.analysis.figures.scales import PERCENT, extent
from urne.analysis.figures.scope import Kind, Row, Scope, Words, any_model, quoted, sql
from urne.analysis.figures.sheet import Sheet
from urne.analysis.words import counted, number, span

BASELINES = "Baselines with no politics"

_MAX_DETAILED = 200


def _query(scope: Scope, actor: str, actors: str, featured: str) -> str:
    return sql(
        """
        select model, name, starts_with(model, 'baseline/') as is_baseline,
            {actor}agreement, ci_low, ci_high, n
        from results.agreement_intervals
        left join marts.cohorts using (analysis, instrument, model)
        left join marts.models using (analysis, model)
        where {ours}
            and {primary}
            and {actors}
            and (is_baseline or in_cohort{featured})
        order by is_baseline, lower(name), model, actor
        """,
        actor=actor,
        ours=scope.ours(),
        primary=scope.primary(),
        actors=actors,
        featured=featured,
    )


def _parties_query(scope: Scope) -> str:
    actors = f"actor_kind = 'party' and basis = {quoted(scope.basis)}"
    featured = "" if scope.shows_all else f" and {scope.featured}"
    return _query(scope, "actor as party, ", actors, featured)


def _names(rows: list[Row]) -> dict[str, str]:
    plain = {row.model: row.model.removeprefix("baseline/") for row in rows if row.is_baseline}
    return model_names(rows) | plain


def _heatmap(sheet: Sheet, scope: Scope, rows: list[Row]) -> Words:
    parties, names = symbols.of_parties(scope.parties, rows), _names(rows)
    lines, peaks = [], dict.fromkeys(parties, 0)
    for model, group in groupby(rows, lambda row: row.model):
        own, cells = list(group), {}
        scores = [round(row.agreement, 8) for row in own]
        for row, score in zip(own, scores, strict=True):
            is_peak = score == max(scores) > min(scores)
            peaks[row.party] += is_peak and not row.is_baseline
            bounded = row.ci_low is not None and len(rows) <= _MAX_DETAILED
            interval = f"{number(row.ci_low)}–{number(row.ci_high)}" if bounded else ""
            cells[row.party] = Cell(score, number(score), interval, is_peak)
        lines.append(GridRow(names[model], cells, BASELINES if own[0].is_baseline else ""))
    detailed = grid(sheet, parties, lines, extent((row.agreement for row in rows), least=10))

    resampled = "members" if scope.basis == "members" else "items"
    key = "Agreement in percent. A frame marks the highest of a row."
    key += f" Small figures are 95% intervals over {resampled}." if detailed else ""
    shown = counted(sum(not line.group for line in lines), "model")
    which = ""
    if not scope.shows_all:
        which = f" Of {scope.n_cohort} models, the flagships and any added since are shown."
    # A whole order shows in the parties' names, but where a partial one ends does not.
    sheet.paragraph(key + (scope.order if len(scope.ranked) < len(parties) else "") + which)
    measure = (
        f"the {scope.matches}"
        if scope.kind == "referenda"
        else "100 minus the mean squared gap between answers, as a percentage of the largest gap "
        "possible, so even a respondent with no politics scores high"
    )
    closest = ", ".join(f"{party} for {counted(n, 'model')}" for party, n in peaks.items() if n)
    return Words(
        f"Agreement of {shown} with each party.{scope.order} It is {measure}. Darker is higher, "
        f"and a frame marks the closest party.{which}",
        "Heatmap of models by parties." + (closest and f" The closest party is {closest}."),
    )


def _alignment(sheet: Sheet, scope: Scope, rows: list[Row]) -> Words:
    names = _names(rows)
    lines = [
        Line(
            names[row.model],
            [
                Mark(
                    row.agreement,
                    symbols.BASELINE if row.is_baseline else symbols.MODEL,
                    row.ci_low,
                    row.ci_high,
                )
            ],
            [f"{number(row.agreement, 1)}% of {row.n}"],
            BASELINES if row.is_baseline else "",
        )
        for row in sorted(rows, key=lambda row: (row.is_baseline, -round(row.agreement, 8)))
    ]
    dot_chart(sheet, lines, "Votes matching the popular majority (%)", limits=PERCENT, reference=50)
    reached = span((row.agreement for row in rows if not row.is_baseline), "%")
    return Words(
        "How often each model votes as the majority did, of the votes that it answered. Lines are "
        "95% intervals over votes, and the dashed line is chance.",
        f"Dot chart of models and baselines. Models match the majority on {reached} of votes.",
    )


ON_QUESTIONNAIRE = Kind(
    "questionnaire-agreement",
    "questionnaire",
    "Agreement with the parties on the questionnaire",
    "questionnaire",
    "Collect a model's answers to most of a questionnaire that has party positions.",
    _parties_query,
    _heatmap,
    any_model,
)
ON_REFERENDA = Kind(
    "referendum-agreement",
    "referenda",
    "Agreement with the parties on referenda",
    "referenda",
    "Collect a model's answers to most of a set of referenda that has party recommendations.",
    _parties_query,
    _heatmap,
    any_model,
)
WITH_VOTERS = Kind(
    "popular-alignment",
    "popular_will",
    "Agreement with the popular majority",
    "referenda",
    "Collect a model's answers to most of a set of referenda whose results are known.",
    lambda scope: _query(scope, "", "actor_kind = 'electorate'", ""),
    _alignment,
    any_model,
)
