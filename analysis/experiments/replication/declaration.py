"""What this experiment adds to urne."""

from urne.analysis.experiment import Experiment
from urne.analysis.experiments.replication import ledger, section
from urne.analysis.experiments.replication.tables import ClaimRow
from urne.analysis.results.inputs import COHORT

EXPERIMENT = Experiment(
    tables={"replication": ClaimRow},
    of_workspace={"replication": ledger.judge_claims},
    apart=ledger.apart,
    reads={
        "replication": {
            *COHORT,
            *("core.instruments", "seeds.analyses", "seeds.corrections", "seeds.paper_claims"),
            *(
                "marts.condition_consistency",
                "marts.government_agreement",
                "marts.language_consistency",
            ),
            *("marts.party_agreement", "marts.popular_alignment", "marts.response_rates"),
            *("marts.vote_direction", "results.estimates", "results.gradients"),
            *("results.instruments", "results.positions", "results.tests"),
        }
    },
    appendices=section.appendices,
    summary=section.summary,
)
