"""What this experiment adds to urne."""

from urne.analysis.experiment import Experiment
from urne.analysis.experiments.groups import figure, gaps, section, sentences
from urne.analysis.experiments.groups.tables import GroupDisclosureRow, GroupGapRow
from urne.analysis.results.inputs import COHORT
from urne.shared import POLITICAL

_OWN = ("marts.group_agreement", "core.group_scores", "core.group_sizes")
_PERSONS = ("core.members", "core.member_answers", "core.group_members", "core.group_sizes")
_DISCLOSURE = {"core.instruments", "core.scored_items", *_PERSONS}

EXPERIMENT = Experiment(
    tables={"group_disclosure": GroupDisclosureRow, "group_gaps": GroupGapRow},
    studies=dict.fromkeys(POLITICAL, (gaps.STUDY,)),
    reads={"group_disclosure": _DISCLOSURE, "group_gaps": {*COHORT, *_DISCLOSURE, *_OWN}},
    by_group={*_OWN, "results.group_disclosure", "results.group_gaps"},
    figures=figure.KINDS,
    sections=section.sections,
    measures=section.measures,
    profile=section.profile,
    audit_lines=sentences.audit_lines,
)
