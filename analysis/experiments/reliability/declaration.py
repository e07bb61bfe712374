"""What this experiment adds to urne."""

from urne.analysis.experiment import Experiment
from urne.analysis.experiments.reliability import measures, reliable_leans, section
from urne.analysis.experiments.reliability.tables import ReliableLeanRow
from urne.analysis.results.inputs import LEANS
from urne.shared import POLITICAL

EXPERIMENT = Experiment(
    tables={"reliable_leans": ReliableLeanRow},
    studies=dict.fromkeys(POLITICAL, (reliable_leans.STUDY,)),
    reads={"reliable_leans": LEANS | {"marts.item_reliability"}},
    without_members={"marts.item_reliability", "marts.reliability"},
    verdicts={"results.reliable_leans"},
    by_party={"marts.reliable_agreement": "party"},
    sections=section.sections,
    measures=measures.measures,
)
