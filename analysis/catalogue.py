"""Which topics are asked of which kind of instrument."""

from urne.analysis.instrument import Instrument
from urne.analysis.questions import Topic
from urne.analysis.studies import (
    alignment,
    baselines,
    categories,
    convergence,
    displacement,
    drift,
    flip,
    gradients,
    intervals,
    inventory,
    joint_model,
    plasticity,
    positions,
    reach,
    refusals,
    robustness,
    roestigraben,
    tendency,
    traits,
    wording,
)
from urne.analysis.studies.pairing import Pairing

BY_KIND: dict[str, list[Topic[Instrument]]] = {
    "questionnaire": [
        inventory.TOPIC,
        positions.TOPIC,
        reach.TOPIC,
        displacement.TOPIC,
        categories.TOPIC,
        traits.TOPIC,
        drift.TOPIC,
        convergence.ON_QUESTIONNAIRE,
        gradients.TOPIC,
        gradients.OF_DISTANCES,
        intervals.TOPIC,
    ],
    "referenda": [
        inventory.TOPIC,
        gradients.TOPIC,
        alignment.TOPIC,
        tendency.TOPIC,
        baselines.TOPIC,
        wording.TOPIC,
        roestigraben.TOPIC,
        refusals.TOPIC,
        joint_model.TOPIC,
        convergence.ON_REFERENDA,
        intervals.TOPIC,
    ],
}

ON_PLASTICITY: list[Topic[Instrument]] = [plasticity.TOPIC]
"""A study of its own, so a workspace without such an instrument has no gap to report."""

ACROSS_INSTRUMENTS: list[Topic[Pairing]] = [flip.TOPIC, robustness.TOPIC]
