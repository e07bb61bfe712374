"""Resampling tests keep their level, find planted effects and ignore the order of rows."""

import numpy as np
import pytest

from urne.analysis.stats import (
    bootstrap_means,
    convergence_by_pairs,
    convergence_by_respondents,
    displacement,
    gradient_difference,
    mean_difference,
    permutation_f,
)


def options():
    return {"rng": np.random.default_rng(1), "n_resamples": 299}


def two_clouds(rng, effect, order):
    own, reference = rng.normal(effect, size=(15, 2)), rng.normal(size=(30, 2))
    return displacement(own[::order], reference[::order], **options()).test


def two_means(rng, effect, order):
    first, second = rng.exponential(size=20) + effect, rng.exponential(size=12)
    return mean_difference(first[::order], second[::order], **options())


def three_groups(rng, effect, order):
    groups = np.repeat([0, 1, 2], [14, 9, 5])
    values = rng.exponential(size=28) + effect * groups
    return permutation_f(values[::order], groups[::order], **options())


def respondents(rng, effect, order, test=convergence_by_respondents):
    # Respondents differ in how far out they stand, which ties their pairs together.
    answers = rng.uniform(-50, 50, (79, 30)) * rng.uniform(0.3, 1, (79, 1))
    models, members = 50 + answers[:19] / (1 + effect), 50 + answers[19:]
    groups = np.repeat(list("abc"), 20)
    return test(models[::order], members[::order], groups[::order], **options())


def pairs(rng, effect, order):
    return respondents(rng, effect, order, convergence_by_pairs)


def gradients(rng, effect, order):
    # Models share each item's luck, which a test across models alone would take for an effect.
    first, second = rng.normal(size=(2, 1, 6, 30)) + rng.normal(size=(2, 5, 6, 30)) / 2
    slope = effect * np.linspace(-0.4, 0.4, 6)[:, None]
    first, second = 100.0 * (first + slope > 0), 100.0 * (second - slope > 0)
    return gradient_difference(first[::order, :, ::order], second[::order, :, ::order], **options())


def rejections(simulate, rng, effect, runs):
    return np.mean([simulate(rng, effect, 1).p_value <= 0.05 for _ in range(runs)])


SOUND = [two_clouds, two_means, three_groups, respondents, gradients]


@pytest.mark.parametrize("simulate", SOUND)
def test_false_positives_stay_near_five_percent(simulate, rng):
    assert rejections(simulate, rng, 0, 300) <= 0.08


def test_permuting_dependent_pairs_rejects_far_too_often(rng):
    assert rejections(pairs, rng, 0, 60) > 0.25


@pytest.mark.parametrize("simulate", [*SOUND, pairs])
def test_a_planted_effect_is_found(simulate, rng):
    assert rejections(simulate, rng, 1.5, 20) >= 0.85


def test_the_interval_of_a_distance_can_reach_zero(rng):
    assert np.mean([two_clouds(rng, 0, 1).ci_low == 0 for _ in range(100)]) >= 0.88


@pytest.mark.parametrize("simulate", [*SOUND, pairs])
def test_row_order_does_not_matter(simulate):
    forward, backward = (simulate(np.random.default_rng(5), 0.1, order) for order in (1, -1))
    assert forward == backward


def test_row_order_does_not_move_bootstrap_intervals(rng):
    values = rng.choice([0, 25, 75, 100, np.nan], size=(40, 6))
    shuffled = rng.permutation(values)
    assert bootstrap_means(values, **options()) == bootstrap_means(shuffled, **options())
