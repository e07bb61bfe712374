"""The resampling functions against references and cases worked by hand."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from urne.analysis.stats import (
    agreement_matrix,
    bootstrap_centroid,
    bootstrap_means,
    convergence_by_pairs,
    convergence_by_respondents,
    displacement,
    gradient_difference,
    mean_difference,
    pair_agreements,
    permutation_f,
)
from urne.analysis.stats.resampling import permuted_gaps


@pytest.mark.parametrize("split", [2, 3])
def test_every_relabelling_is_equally_likely(rng, split):
    values = 2.0 ** np.arange(5)[:, None]
    gaps = permuted_gaps(values[:split], values[split:], rng, 20_000)
    _, counts = np.unique(gaps.round(6), return_counts=True)
    assert counts == approx([2_000] * 10, rel=0.08)


def test_mean_difference_by_hand(rng):
    result = mean_difference([0.4, 0.5, 0.6, None], [0.1, 0.2, 0.3], rng=rng)
    assert (result.statistic, result.effect, result.n) == approx((0.3, 3, 6))
    # Two of the twenty splits are as extreme.
    assert result.p_value == approx(0.1, abs=0.01)
    assert mean_difference([4, 5, 6], [1, 2, 3], rng=rng, ddof=0).effect == approx(3 * 1.5**0.5)


def test_permutation_f_matches_anova_without_groups_of_one(rng):
    groups = [rng.normal(mean, size=n) for mean, n in ((0, 20), (0.5, 12), (0.8, 15))]
    labels = np.repeat(list("bcda"), [20, 12, 15, 1])
    ours = permutation_f([*np.concatenate(groups), 99], labels, rng=rng)
    f, p_value = stats.f_oneway(*groups)
    assert (ours.statistic, ours.effect, ours.n) == approx((f, 2 * f / (2 * f + 44), 47))
    assert ours.p_value == approx(p_value, abs=0.02)
    assert stats.ncf.cdf(f, 2, 44, 47 * ours.ci_high / (1 - ours.ci_high)) == approx(0.025)


def test_displacement_by_hand(rng):
    result = displacement([[2, 4], [3, 4], [4, 4]], [[-6, 0], [0, 0], [6, 0]], rng=rng)
    assert result.test.effect == approx(5)
    assert (result.by_own_sd.value, result.by_reference_sd.value) == approx((3, 0.5))
    assert result.by_own_sd.ci_high is None


def test_displacement_on_one_axis_keeps_its_sign_and_never_gives_p_zero(rng):
    own, reference = rng.normal(-5, size=60), rng.normal(size=90)
    test = displacement(own, reference, rng=rng, n_resamples=1_999).test
    assert (test.p_value, test.effect) == approx((1 / 2_000, -test.statistic))
    welch = stats.ttest_ind(own, reference, equal_var=False).confidence_interval()
    assert (test.ci_low, test.ci_high) == approx(tuple(welch), abs=0.04)


def test_bootstrap_matches_scipy_across_batches(rng):
    values = rng.exponential(size=(60, 130))
    values[:10, -1] = np.nan
    estimates = bootstrap_means(values, rng=rng)
    for column in (0, -1):
        answers = values[~np.isnan(values[:, column]), column]
        theirs = stats.bootstrap((answers,), np.mean, method="percentile", rng=rng)
        ours = estimates[column]
        assert ours.value == approx(answers.mean())
        assert (ours.ci_low, ours.ci_high) == approx(tuple(theirs.confidence_interval), abs=0.02)


def test_bootstrap_of_empty_constant_and_sparse_columns(rng):
    values = [[None, 7, 0], [None, 7, 100], [None, 7, None]]
    empty, constant, sparse = bootstrap_means(values, rng=rng)
    assert empty is None
    assert (constant.value, constant.ci_low) == (7, None)
    assert (sparse.value, sparse.ci_low, sparse.ci_high) == (50, 0, 100)


def test_centroid_uses_complete_points(rng):
    axes = bootstrap_centroid([[0, 2], [2, 6], [50, None]], rng=rng)
    assert [(axis.ci_low, axis.value, axis.ci_high) for axis in axes] == [(0, 1, 2), (2, 4, 6)]


def test_agreement_uses_shared_items_only():
    answers = [[0, 100, None], [50, 100, 0], [None, None, 100]]
    expected = np.array([[100, 87.5, np.nan], [87.5, 100, 0], [np.nan, 0, 100]])
    assert agreement_matrix(answers) == approx(expected, nan_ok=True)
    assert pair_agreements(answers).tolist() == [0, 87.5]
    assert pair_agreements(answers, ["a", "a", "b"]).tolist() == [87.5]


def test_a_respondent_is_never_paired_with_its_own_copy(rng):
    # All pairs of models agree by 60 and nearly all pairs of members by 100. Copies would agree
    # by 100 and lift the interval.
    models, members = 100 * np.eye(5), rng.uniform(50, 51, size=(20, 5))
    result = convergence_by_respondents(models, members, ["a", "b"] * 10, rng=rng)
    assert (result.ci_low, result.effect, result.ci_high) == approx((-40, -40, -40), abs=0.01)


def test_both_convergence_tests_measure_the_same_gap(rng):
    data = rng.uniform(30, 70, (8, 20)), rng.uniform(0, 100, (12, 20)), ["a", "b"] * 6
    pairs = convergence_by_pairs(*data, rng=rng, n_resamples=999)
    respondents = convergence_by_respondents(*data, rng=rng)
    assert (pairs.n, respondents.n, pairs.p_value) == (28 + 30, 20, 0.001)
    assert 0 < respondents.ci_low < pairs.effect == respondents.effect < respondents.ci_high


def test_gradients_match_scipy_over_the_models_that_have_both(rng):
    first, second = rng.uniform(0, 100, (2, 4, 6, 15))
    first[1, 2, :5] = np.nan
    second[3] = np.nan
    result = gradient_difference(first, second, rng=rng, n_resamples=200)
    gradients = [
        [stats.spearmanr(range(6), row).statistic for row in np.nanmean(side[:3], axis=2)]
        for side in (first, second)
    ]
    assert (result.effect, result.n) == approx((np.mean(np.subtract(*gradients)), 3))
