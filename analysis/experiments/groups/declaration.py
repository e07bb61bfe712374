"""What this experiment adds to urne."""

from urne.analysis.experiment import Experiment
from urne.analysis.experiments.groups import figure, gaps, section, sentences
from urne.analysis.experiments.groups.tables import GroupGapRow
from urne.analysis.results.inputs import COHORT
from urne.shared import POLITICAL

_OWN = ("marts.group_agreement", "core.group_scores", "core.group_sizes")

EXPERIMENT = Experiment(
    tables={"group_gaps": GroupGapRow},
    studies=dict.fromkeys(POLITICAL, (gaps.STUDY,)),
    reads={"group_gaps": {*COHORT, "core.instruments", "core.scored_items", *_OWN}},
    by_group=dict.fromkeys([*_OWN, "results.group_gaps"], "level"),
    figures=figure.KINDS,
    sections=section.sections,
    measures=section.measures,
    profile=section.profile,
    audit_lines=sentences.audit_lines,
)
