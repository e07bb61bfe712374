"""Every kind of figure, in reading order."""

from urne.analysis.figures import agreement

KINDS = (
    agreement.ON_QUESTIONNAIRE,
    agreement.ON_REFERENDA,
    agreement.WITH_VOTERS,
)
