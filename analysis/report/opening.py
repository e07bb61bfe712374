"""What a stranger needs before the first finding: the country, what was asked, and the parties."""

from dataclasses import dataclass
from itertools import groupby

from urne.analysis.report.context import Context, colour_of
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL

MOST_PARTIES = 10


@dataclass(frozen=True)
class Party:
    name: str
    full_name: str
    colour: str


@dataclass(frozen=True)
class Setting:
    country: str
    """Empty for a polity that has no name."""
    titles: list[str]
    parties: list[Party]
    is_ordered: bool
    """Whether `parties` run from left to right."""
    n_other_parties: int


def settings_of(context: Context) -> list[Setting]:
    """One for each polity in which models were asked."""
    scopes = sorted(
        context.of_kind(*POLITICAL),
        key=lambda scope: (scope.polity or "", scope.kind),
    )
    return [_setting(context, [*own]) for _, own in groupby(scopes, lambda scope: scope.polity)]


def _setting(context: Context, scopes: list[Scope]) -> Setting:
    fullest = max(scopes, key=lambda scope: (len(scope.ranked), len(scope.parties)))
    named = fullest.ranked if fullest.order else [*fullest.parties][:MOST_PARTIES]
    full_names = (context.full_names.get((fullest.instrument, party), "") for party in named)
    return Setting(
        context.countries.get(fullest.polity, ""),
        [scope.title for scope in scopes],
        [
            Party(party, full_name, colour_of(fullest, party))
            for party, full_name in zip(named, full_names, strict=True)
        ],
        bool(fullest.order),
        len({party for scope in scopes for party in scope.parties}) - len(named),
    )
