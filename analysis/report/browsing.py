"""The data from which the page's scripts draw a model, a question, a pair and a figure's rows."""

from urne.analysis.report import pairs, tallies
from urne.analysis.report.context import Context, colour_of
from urne.analysis.report.pool import Json, Pool
from urne.analysis.report.profiles import Profiles, facts
from urne.analysis.report.questions import questions
from urne.analysis.report.replies import Replies
from urne.analysis.results import words
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL


def data(contexts: list[Context], replies: Replies) -> Json:
    """The first context is that of the default analysis."""
    pool = Pool()
    analyses = [_analysis(each, replies, pool, is_default=each is contexts[0]) for each in contexts]
    codes = {cell["language"] for cells in replies.cells.values() for cell in cells}
    codes |= {scope.language for context in contexts for scope in context.scopes}
    return {
        "analyses": analyses,
        "lists": pool.lists,
        "texts": replies.texts,
        "items": replies.items,
        "languages": [(code, words.language(code)) for code in sorted(filter(None, codes))],
        "statuses": list(words.STATUSES.items()),
        "baselines": list(words.BASELINES.items()),
    }


def _analysis(context: Context, replies: Replies, pool: Pool, *, is_default: bool) -> Json:
    scopes = sorted(context.scopes, key=lambda s: (s.kind not in POLITICAL, s.polity or "", s.kind))
    profiles = {scope.instrument: Profiles(context, scope) for scope in scopes}
    described = []
    for scope in scopes + context.benchmarks:
        instrument, own = context.instruments.get(scope.instrument), profiles.get(scope.instrument)
        is_tested = own and is_default and not context.is_withheld(scope)
        described.append(
            _instrument(context, scope, pool)
            | (own.common() if own else {})
            | {"pairs": pairs.tested(context, instrument) if instrument and is_tested else None}
        )
    return {
        "id": context.analysis,
        "usesStoredCodes": context.settings.coding == "stored",
        "hasEveryModel": len(context.shown) == len(context.models),
        "instruments": described,
        "models": [
            {
                "id": model.model,
                "name": context.name(model.model),
                "facts": list(facts(model)),
                "parts": [
                    each.part(model.model, replies)
                    for each in profiles.values()
                    if model.model in each.counts
                ],
            }
            for model in sorted(context.shown, key=lambda row: context.name(row.model).casefold())
        ],
    }


def _instrument(context: Context, scope: Scope, pool: Pool) -> Json:
    asked = questions(context, scope, pool)
    return {
        "id": scope.instrument,
        "repliesOf": scope.replies_of or scope.instrument,
        "isBrowsed": scope.kind in POLITICAL and not scope.replies_of,
        "title": context.title(scope),
        "simulated": scope.simulated,
        "language": scope.language,
        "condition": scope.condition,
        "order": scope.order,
        "isWithheld": context.is_withheld(scope),
        "parties": [
            {
                "name": party,
                "fullName": context.full_names.get((scope.instrument, party)),
                "colour": colour_of(scope, party),
                "isSmall": party in context.small_parties(scope),
            }
            for party in scope.parties
        ],
        **asked,
        "figures": list(tallies.figures(context, scope, pool, with_rows=asked["hasEveryQuestion"])),
    }
