"""What this experiment adds to urne."""

from urne.analysis.experiment import Experiment
from urne.analysis.experiments.votes import (
    alignment,
    baselines,
    flip,
    flip_beyond,
    flip_figures,
    habit_findings,
    measures,
    proposal_kinds,
    robustness,
    robustness_figure,
    section,
    summary,
    tendency,
    voter_figures,
)
from urne.analysis.experiments.votes.tables import RobustnessRow
from urne.analysis.report.sections import Asks
from urne.analysis.results.inputs import AGREEMENT, POSITIONS
from urne.analysis.results.statistic import Results

_READ = POSITIONS | AGREEMENT | {"marts.vote_direction", "core.party_counterparts"}


def _conclude(results: Results) -> None:
    tendency.conclude(results)
    flip.conclude(results)


EXPERIMENT = Experiment(
    tables={"robustness": RobustnessRow},
    studies={
        "referenda": [
            alignment.STUDY,
            alignment.CONSENSUS,
            tendency.STUDY,
            baselines.STUDY,
            proposal_kinds.STUDY,
        ]
    },
    across_instruments=[flip.STUDY, flip_beyond.STUDY, robustness.STUDY],
    conclude=_conclude,
    reads={
        "tests": _READ | {"core.coded_replies", "core.item_scores"},
        "estimates": _READ | {"core.item_scores", "marts.vote_consensus"},
        "robustness": AGREEMENT
        | {"core.counted_replies", "core.party_counterparts", "core.recommendations"},
    },
    without_members={
        *("marts.government_agreement", "marts.popular_alignment", "marts.vote_consensus"),
        *("marts.vote_direction", "marts.yearly_alignment", "marts.ambiguity_response"),
    },
    figures=[
        flip_figures.VALIDITY,
        flip_figures.SHIFT,
        voter_figures.WITH_VOTERS,
        voter_figures.NO_RATE,
        robustness_figure.CURVE,
    ],
    findings=section.findings,
    sections=section.sections,
    measures=measures.measures,
    profile=section.profile,
    summary_rows=summary.summary_rows,
    summary=summary.summary,
    audit_lines=habit_findings.audit_lines,
    audit_headings={"Habit": Asks.HOW_SURE},
)
