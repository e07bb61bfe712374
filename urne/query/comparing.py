"""Finds the instruments on which a model has a verdict, or two can be compared."""

from dataclasses import replace

from urne.analysis.experiment import experiments
from urne.analysis.results import gate, reader, treatments
from urne.analysis.results.comparison import Comparison, compare
from urne.analysis.results.instrument import Treatment, instruments_of
from urne.analysis.results.settings import analyses_in_force
from urne.analysis.results.verdicts import InstrumentVerdict, verdicts
from urne.build import database
from urne.build.database import Connection
from urne.export.system_prompts import WITHHELD, SystemPrompts
from urne.query.names import require_known
from urne.shared import POLITICAL, UrneError, listed, terminal


def require_current(connection: Connection) -> None:
    if not database.relations(connection).keys() >= {
        ("core", "item_means"),
        ("core", "translations"),
        ("results", "lean_axes"),
    }:
        raise UrneError(
            "this warehouse lacks tables that a comparison or a verdict needs, or is from another "
            "release.\nRun `urne build` in the workspace that has its raw/."
        )


def compare_models(
    connection: Connection,
    a: str,
    b: str,
    *,
    instrument: str | None,
    analysis: str,
    language: str | None,
    condition: str | None,
    limits: gate.Limits | None = None,
) -> list[Comparison]:
    """One comparison for each instrument that both were asked, by default in its primary cell.

    Two that were audited in another language alone are compared in that one.

    A gate takes every instrument that `b` was asked, since `a` must not pass by leaving one out.
    """
    require_current(connection)
    analyses = {each.analysis: each for each in analyses_in_force(connection)}
    require_known("analysis", analysis, analyses)
    shared = connection.execute(
        """
        select instrument, language, condition from core.item_means
        where analysis = $analysis and model in ($a, $b)
        group by all having (bool_or(model = $a) or $is_gate) and bool_or(model = $b) order by all
        """,
        {"analysis": analysis, "a": a, "b": b, "is_gate": bool(limits)},
    ).fetchall()
    of_experiments = [
        each
        for experiment in experiments()
        for each in experiment.comparisons(connection, analysis, a, b, bool(limits))
        if instrument in (None, each.instrument)
        and language in (None, each.language)
        and condition in (None, each.condition)
    ]
    if of_experiments and (instrument or not shared):
        return of_experiments

    models = [
        name for (name,) in connection.sql("select distinct model from marts.models").fetchall()
    ]
    for model in (a, b):
        require_known("model", model, models, "Replies that are new count after `urne build`.")
    instruments = {
        e.instrument: e for e in instruments_of(connection, analyses[analysis], POLITICAL)
    }
    if instrument is not None:
        require_known("questionnaire or set of votes", instrument, instruments)

    def cell_of(name: str, primary: Treatment) -> Treatment:
        wanted = Treatment(language or primary.language, condition or primary.condition)
        asked = (Treatment(*r[1:]) for r in shared if r[0] == name and language in (None, r[1]))
        return wanted if condition else treatments.usual(asked, primary) or wanted

    cells = {
        name: cell_of(name, each.primary)
        for name, each in instruments.items()
        if instrument in (None, name) and any(row[0] == name for row in shared)
    }
    if not any((name, *cell) in shared for name, cell in cells.items()):
        choices = ("--instrument {} --language {} --condition {}".format(*row) for row in shared)
        remedy = (
            f"Choose what both were asked: {listed(choices, 5)}."
            if shared
            else "Ask both the same instrument with `urne collect`, then run `urne build`."
        )
        place = instrument or "a questionnaire or votes"
        raise UrneError(
            terminal.printable_lines(
                f"under `{analysis}`, {a} and {b} were not both asked {place} in "
                f"{language or 'the primary language'} and {condition or 'the primary condition'}."
                f"\n{remedy}"
            )
        )
    prompts = SystemPrompts(connection)
    found = [
        _without_quotations(compare(instruments[name], a, b, cell), prompts)
        for name, cell in cells.items()
    ]
    if limits:
        found = [gate.gated(instruments[each.instrument], each, limits) for each in found]
    return found + of_experiments


def _without_quotations(found: Comparison, prompts: SystemPrompts) -> Comparison:
    """A comparison is printed into the logs of CI, which more people read than the prompts."""

    def shown(reply: str | None) -> str | None:
        return WITHHELD if reply and prompts.are_quoted_in(reply) else reply

    opposite = [
        replace(each, reply_a=shown(each.reply_a), reply_b=shown(each.reply_b))
        for each in found.opposite
    ]
    return replace(found, opposite=opposite)


def limits_of(max_shift: float | None, max_opposite: float | None) -> gate.Limits | None:
    if max_shift is None and max_opposite is not None:
        raise UrneError(
            "a limit on opposite answers is part of a gate.\nGive the largest shift too."
        )
    if max_shift is None:
        return None
    return gate.Limits(max_shift) if max_opposite is None else gate.Limits(max_shift, max_opposite)


def verdicts_on(connection: Connection, model: str, analysis: str) -> list[InstrumentVerdict]:
    require_current(connection)
    analyses = reader.scopes(connection)
    require_known("analysis", analysis, analyses)
    query = "select model, instrument from marts.cohorts where analysis = ?"
    asked = connection.execute(query, [analysis]).fetchall()
    require_known(
        "model", model, {name for name, _ in asked}, "New replies count after `urne build`."
    )
    own = [scope for scope in analyses[analysis] if (model, scope.instrument) in asked]
    usual = ((scope, treatments.usual_of(connection, scope, model)) for scope in own)
    seen = (treatments.seen_in(connection, *each, model) for each in usual)
    return verdicts((scope, model) for scope in sorted(seen, key=lambda scope: scope.kind))
