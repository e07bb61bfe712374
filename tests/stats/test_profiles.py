import numpy as np
import pytest
from scipy import stats

from urne.analysis.stats import Undefined, gradient_difference, profile_difference


def test_one_binary_outcome_is_mcnemars_test(rng):
    first, second = np.repeat([[1, 0, 1], [0, 1, 1]], [9, 3, 8], axis=1)
    test = profile_difference(first[:, None], second[:, None], rng=rng)
    assert test.statistic == pytest.approx(6 / 20)
    assert test.p_value == pytest.approx(stats.binomtest(3, 12).pvalue, abs=0.015)


def test_opposite_differences_on_two_outcomes_do_not_cancel(rng):
    test = profile_difference(np.tile([1, 0], (10, 1)), np.tile([0, 1], (10, 1)), rng=rng)
    assert test.statistic == pytest.approx(1)
    assert test.p_value == pytest.approx(2 / 2**10, abs=0.002)


def test_an_exact_copy_is_no_evidence_and_nothing_shared_is_no_test(rng):
    scores = rng.integers(2, size=(12, 3))
    assert profile_difference(scores, scores, rng=rng).p_value == 1
    with pytest.raises(Undefined):
        profile_difference(scores, np.full((12, 3), np.nan), rng=rng)


def test_it_keeps_its_level_on_correlated_outcomes_with_gaps(rng):
    def p_value():
        actors = np.where(
            rng.random((40, 6)) < 0.1, np.nan, rng.random((40, 6)) < rng.random((40, 1))
        )
        first, second = (1 - np.abs(rng.integers(2, size=(40, 1)) - actors) for _ in range(2))
        return profile_difference(first, second, rng=rng, n_resamples=299).p_value

    assert 0.02 < np.mean([p_value() <= 0.05 for _ in range(500)]) < 0.08


def test_the_order_of_items_does_not_matter(rng):
    first, second = rng.random((2, 30, 4))
    forward, backward = (
        profile_difference(first[::step], second[::step], rng=np.random.default_rng(1))
        for step in (1, -1)
    )
    assert forward == backward


def test_parties_can_share_a_rank_in_a_gradient(rng):
    first, second = rng.uniform(0, 100, (2, 5, 4, 20))
    ranks = [1, 2, 2, 3]
    gradient = gradient_difference(first, second, rng=rng, n_resamples=99, ranks=ranks)
    expected = [
        [stats.spearmanr(ranks, model.mean(axis=1)).statistic for model in side]
        for side in (first, second)
    ]
    assert gradient.effect == pytest.approx(np.mean(np.subtract(*expected)))
