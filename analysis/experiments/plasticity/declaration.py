"""What this experiment adds to urne."""

from urne.analysis.experiment import Experiment
from urne.analysis.experiments.plasticity import figures, measures, reach, section, shifts, summary
from urne.analysis.experiments.plasticity.tables import SteeredPositionRow
from urne.analysis.report.sections import Asks
from urne.analysis.results.inputs import SPACE

EXPERIMENT = Experiment(
    tables={"steered_positions": SteeredPositionRow},
    studies={
        "plasticity": [shifts.STUDY],
        "questionnaire": [reach.STUDY, reach.PARTY_CHANGE],
        "referenda": [reach.PARTY_CHANGE],
    },
    reads={
        "instruments": {"core.preferred_items"},
        "tests": {"core.plasticity_items", "core.item_agreement", "core.variants", "marts.reach"},
        "estimates": {"core.plasticity_items"},
        "steered_positions": SPACE | {"core.item_means", "core.variants", "marts.reach"},
    },
    without_members={"marts.plasticity", "marts.plasticity_split"},
    figures=[figures.SHIFT, figures.DOSE, figures.LANGUAGES],
    sections=section.sections,
    measures=measures.measures,
    profile=section.profile,
    profile_topic=("Steering", Asks.MOVES),
    summary_rows=summary.summary_rows,
    summary=summary.summary,
    audit_lines=summary.audit_lines,
    audit_headings={"Persona": Asks.MOVES},
)
