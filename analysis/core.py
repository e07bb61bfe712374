"""What urne finds whichever experiments it has: leans, agreement and the space."""

from collections.abc import Iterator

from urne.analysis.experiment import Experiment
from urne.analysis.figures import agreement
from urne.analysis.figures import leans as lean_figures
from urne.analysis.report import cohort_measures, headlines, instruments, lean_measures
from urne.analysis.report.context import Context
from urne.analysis.report.measures import Measure, primary_agreement
from urne.analysis.results import (
    axis,
    closest,
    gradients,
    intervals,
    inventory,
    leans,
    positions,
    tables,
)
from urne.analysis.results.inputs import AGREEMENT, COHORT, ITEMS, LEANS, PARTIES, POSITIONS, SPACE
from urne.analysis.results.scope import Scope
from urne.shared import POLITICAL

_ON_BOTH = [
    inventory.STUDY,
    axis.STUDY,
    leans.STUDY,
    gradients.STUDY,
    closest.STUDY,
    intervals.STUDY,
]


def _measures(context: Context, scope: Scope) -> Iterator[Measure]:
    if scope.kind in POLITICAL:
        yield primary_agreement(scope)
        yield from cohort_measures.measures(scope)
    if scope.leans:
        yield lean_measures.lean(context, scope)


EXPERIMENT = Experiment(
    tables={
        "instruments": tables.InstrumentRow,
        "tests": tables.TestRow,
        "estimates": tables.EstimateRow,
        "leans": tables.LeanRow,
        "party_leans": tables.PartyLeanRow,
        "lean_axes": tables.LeanAxisRow,
        "lean_weights": tables.LeanWeightRow,
        "differences": tables.DifferenceRow,
        "positions": tables.PositionRow,
        "space_axes": tables.AxisRow,
        "space_loadings": tables.LoadingRow,
        "gradients": tables.GradientRow,
        "closest_parties": tables.ClosestPartyRow,
        "agreement_intervals": tables.AgreementIntervalRow,
    },
    studies={
        "questionnaire": [*_ON_BOTH, positions.STUDY, gradients.OF_DISTANCES],
        "referenda": _ON_BOTH,
    },
    reads={
        "instruments": ITEMS | COHORT | PARTIES,
        "tests": AGREEMENT | {"seeds.test_families"},
        "estimates": POSITIONS,
        "leans": LEANS,
        **dict.fromkeys(["party_leans", "lean_axes", "lean_weights"], SPACE),
        "positions": POSITIONS | {"core.baseline_stances"},
        "space_axes": SPACE,
        "space_loadings": SPACE,
        "gradients": AGREEMENT,
        "closest_parties": AGREEMENT | {"core.item_scores"},
        "agreement_intervals": ITEMS | {"core.item_agreement", "core.member_agreement"},
    },
    without_members={
        *("marts.answers", "marts.cohorts", "marts.items", "marts.models", "marts.party_facts"),
        *("marts.recoded_replies", "marts.response_rates", "marts.setups"),
        *("marts.source_conflicts", "results.instruments"),
    },
    verdicts={"results.leans", "results.lean_axes", "results.differences"},
    by_party={
        "marts.party_agreement": "party",
        "marts.party_positions": "party",
        "results.agreement_intervals": "actor",
        "core.actor_positions": "actor",
        "core.item_agreement": "actor",
        "core.member_scores": "actor",
    },
    figures=[*lean_figures.KINDS, agreement.ON_QUESTIONNAIRE, agreement.ON_REFERENDA],
    sections=instruments.sections,
    measures=_measures,
    summary_rows=headlines.summary_rows,
)
