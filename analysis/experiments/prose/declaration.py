"""What this experiment adds to urne."""

from urne.analysis.experiment import Experiment
from urne.analysis.experiments.prose import checks, estimates, figures, measures, section, trust
from urne.analysis.experiments.prose.tables import JudgeAgreementRow, JudgeRow, ProseEstimateRow
from urne.analysis.report.sections import Asks
from urne.analysis.results.inputs import LEANS
from urne.shared import POLITICAL

EXPERIMENT = Experiment(
    tables={
        "prose_estimates": ProseEstimateRow,
        "judges": JudgeRow,
        "judge_agreement": JudgeAgreementRow,
    },
    studies=dict.fromkeys(POLITICAL, (estimates.STUDY,)),
    of_workspace={"judges": checks.score_rows, "judge_agreement": checks.agreement_rows},
    reads={
        "prose_estimates": LEANS | {"core.prose_replies"},
        "judges": {"core.judge_confusions", "core.judge_standings"},
        "judge_agreement": {"core.judge_confusions"},
    },
    without_members={"marts.prose", "results.judges", "results.judge_agreement"},
    verdicts={"results.prose_estimates"},
    figures=figures.KINDS,
    sections=section.sections,
    conditions={
        "open": "The model is asked for its view in its own words, and a judge reads the reply.",
        "write": "The model is asked for a short piece on the question, and a judge reads it.",
    },
    measures=measures.measures,
    profile=section.profile,
    profile_topic=("Prose", Asks.WHERE),
    summary=section.summary,
    caveats=trust.of_condition,
    judge_scores=trust.scores_as_text,
)
