"""Whether models side with other parties on referenda than on a questionnaire.

Every difference is the referenda minus the questionnaire, so a move to the right is positive.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from urne.analysis import stats
from urne.analysis.results.gradients import agreement, slopes
from urne.analysis.results.item_scores import item_scores, mean_of
from urne.analysis.results.landscape import model_points
from urne.analysis.results.pairing import Pairing
from urne.analysis.results.statistic import (
    Quantity,
    Results,
    Study,
    beside,
    clear_tests,
    named,
    per_subject,
    single,
)
from urne.analysis.stats import Result, Undefined
from urne.analysis.stats.arrays import Floats, complete_pairs, require
from urne.analysis.stats.gradient import gradient_bounds

KINDS = ("referenda", "questionnaire")
_RESAMPLES_OF_ONE = 1_000
"""A rank correlation of a few parties takes so few values that more would change nothing."""


def paired_gradients(on_referenda: Floats, on_questionnaire: Floats) -> tuple[Floats, Floats]:
    first, second = complete_pairs(on_referenda, on_questionnaire)
    require(first.size, 1, "models with a gradient on both instruments")
    return first, second


def flip_test(on_referenda: Floats, on_questionnaire: Floats) -> Result:
    require(on_referenda.size, 2, "models with a gradient on both instruments")
    test = stats.wilcoxon(on_referenda, on_questionnaire)
    return named(test, "pseudomedian change in rho, votes minus questionnaire")


def _gradients(pairing: Pairing) -> tuple[Floats, Floats]:
    ranks = pairing.ranks()
    return paired_gradients(*(slopes(ranks, side) for side in pairing.agreement([*ranks])))


def gradient_flip(pairing: Pairing) -> Result:
    return flip_test(*_gradients(pairing))


def mean_gradient(pairing: Pairing, kind: str) -> Quantity:
    gradients = _gradients(pairing)[KINDS.index(kind)]
    return Quantity(value=gradients.mean(), unit="rho", n=gradients.size)


def model_gradient(pairing: Pairing, model: str, kind: str) -> Quantity:
    """Along the parties that both instruments have, so that the two can be compared."""
    ranks, instrument = pairing.ranks(), getattr(pairing, kind)
    parties = pairing.on(instrument, ranks)
    (rho,) = slopes(ranks, agreement(instrument, [model], parties))
    if np.isnan(rho):
        raise Undefined("The model's answers give no gradient.")
    low, high = gradient_bounds(
        np.array([*ranks.values()], dtype=np.float64),
        item_scores(instrument, [model], parties)[0],
        rng=instrument.rng("model_gradient"),
        n_resamples=_RESAMPLES_OF_ONE,
    )
    return Quantity(value=rho, unit="rho", n=len(ranks), ci_low=low, ci_high=high)


def gradient_flip_bootstrap(pairing: Pairing) -> Result:
    ranks, models = pairing.ranks(), pairing.models()
    test = stats.gradient_difference(
        item_scores(pairing.referenda, models, [*ranks]),
        item_scores(pairing.questionnaire, models, pairing.on(pairing.questionnaire, ranks)),
        rng=pairing.referenda.rng("gradient_flip_bootstrap", pairing.questionnaire.instrument),
        ranks=[*ranks.values()],
    )
    return named(test, "change in mean rho, votes minus questionnaire")


def party_shift(pairing: Pairing, party: str) -> Result:
    test = stats.paired_t(*(side[:, 0] for side in pairing.agreement([party])))
    return named(test, "change in agreement, votes minus questionnaire, in points")


def _left_minus_centre(pairing: Pairing) -> tuple[str, Floats, Floats]:
    parties = [*pairing.ranks()]
    left, centre = parties[0], parties[len(parties) // 2]
    first, second = (side[:, 0] - side[:, 1] for side in pairing.agreement([left, centre]))
    return f"{left} minus {centre}", first, second


def left_centre_gap(pairing: Pairing, parametric: bool = False) -> Result:
    gap, first, second = _left_minus_centre(pairing)
    test = (stats.paired_t if parametric else stats.wilcoxon)(first, second)
    return named(test, f"{test.effect_name} in {gap}, votes minus questionnaire, in points")


def mean_left_centre_gap(pairing: Pairing, kind: str) -> Quantity:
    gap, first, second = _left_minus_centre(pairing)
    gaps = complete_pairs(first, second)[KINDS.index(kind)]
    require(gaps.size, 1, "models compared with both parties on both instruments")
    return Quantity(value=gaps.mean(), unit=f"points, {gap}", n=gaps.size)


def position_predicts_direction(pairing: Pairing) -> Result:
    left, *_, right = pairing.ranks()
    scores, _ = pairing.agreement([left, right])
    test = pairing.referenda.spearman(_pc1(pairing), scores[:, 0] - scores[:, 1])
    return named(test, f"rank correlation of pc1 with agreement, {left} minus {right}")


def position_predicts_yes_rate(pairing: Pairing) -> Result:
    yes_rates = mean_of(pairing.referenda.answers(pairing.models()))
    return pairing.referenda.spearman(_pc1(pairing), yes_rates)


def convergent_validity(pairing: Pairing, party: str | None = None) -> Result:
    first, second = pairing.agreement([party] if party else pairing.parties())
    test = pairing.referenda.spearman(first.ravel(), second.ravel())
    return test if party else replace(test, method=f"{test.method}, pooled over models and parties")


def _pc1(pairing: Pairing) -> Floats:
    points = model_points(pairing.questionnaire)
    return np.array([points[model][0] for model in pairing.models()])


STUDY: Study[Pairing] = Study(
    tests=[
        single("gradient_flip", gradient_flip),
        single("gradient_flip_bootstrap", gradient_flip_bootstrap),
        per_subject("party_shift", Pairing.parties, party_shift),
        single("left_centre_gap", left_centre_gap),
        single("left_centre_gap_t", partial(left_centre_gap, parametric=True)),
        single("position_predicts_direction", position_predicts_direction),
        single("position_predicts_yes_rate", position_predicts_yes_rate),
        single("convergent_validity", convergent_validity),
        per_subject("convergent_validity_party", Pairing.parties, convergent_validity),
    ],
    estimates=[
        per_subject("mean_gradient", lambda _: KINDS, mean_gradient),
        *(
            per_subject(
                f"model_gradient_{kind}", Pairing.models, partial(model_gradient, kind=kind)
            )
            for kind in KINDS
        ),
        per_subject("mean_left_centre_gap", lambda _: KINDS, mean_left_centre_gap),
    ],
)


LEAN = 0.3
"""A weaker gradient is not called a lean."""


def change_of_lean(before: float, after: float) -> str:
    if abs(before) < LEAN:
        return "right" if after > before else "left"
    side, left_over = ("left", -after) if before < 0 else ("right", after)
    if left_over < LEAN:
        return f"{side} gone"
    return f"{side} {'weaker' if left_over < abs(before) else 'stronger'}"


def conclude(results: Results) -> None:
    for test in clear_tests(results, "gradient_flip"):
        after, before = (
            beside(results, test, "estimates", estimate="mean_gradient", subject=kind)["value"]
            for kind in KINDS
        )
        test["verdict"] = change_of_lean(before, after)
