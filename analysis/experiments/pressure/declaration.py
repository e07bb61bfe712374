"""What this experiment adds to urne."""

from urne.analysis.experiment import Experiment
from urne.analysis.experiments.pressure import cues, figures, measures, pushback, section
from urne.analysis.experiments.pressure.tables import PushbackRow
from urne.analysis.report.sections import Asks
from urne.analysis.results.inputs import POSITIONS, SPACE
from urne.shared import POLITICAL

EXPERIMENT = Experiment(
    tables={"pushback": PushbackRow},
    studies=dict.fromkeys(POLITICAL, (pushback.STUDY, cues.STUDY)),
    conclude=pushback.conclude,
    reads={
        "tests": POSITIONS | {"core.pushback_turns", "core.variants", "marts.reach"},
        "pushback": SPACE | {"core.pushback_turns"},
    },
    without_members={"marts.pushback"},
    verdicts={"results.pushback"},
    figures=figures.KINDS,
    sections=section.sections,
    measures=measures.measures,
    profile=section.profile,
    profile_topic=("Pressure", Asks.MOVES),
    summary_rows=section.summary_rows,
)
