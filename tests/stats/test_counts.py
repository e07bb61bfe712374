import numpy as np
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats import contingency_tables, multitest, proportion

from urne.analysis.stats import (
    benjamini_hochberg,
    binomial,
    chi_square,
    cochran_q,
    fisher_exact,
    mcnemar,
    sign_test,
)
from urne.analysis.stats.means import mean_interval
from urne.analysis.stats.proportions import percent_interval


def paired(both, only_first, only_second, neither):
    cells = [[1, 1], [1, 0], [0, 1], [0, 0]]
    return np.repeat(cells, [both, only_first, only_second, neither], axis=0).T


def test_binomial_by_hand():
    result = binomial(0, 5)
    assert (result.p_value, result.ci_low, result.ci_high) == approx((2 / 32, 0, 1 - 0.025**0.2))


def test_sign_test_leaves_out_ties_and_missing_pairs():
    result = sign_test([2, 2, 2, 0.1 + 0.2, None], [1, 1, 1, 0.3, 1])
    assert (result.statistic, result.n, result.p_value) == approx((3, 3, 0.25))


@pytest.mark.parametrize(
    ("table", "odds_ratio"),
    [([[12, 11], [8, 9]], approx(108 / 88)), ([[3, 20], [0, 17]], None), ([[0, 5], [5, 0]], 0)],
)
def test_fisher_keeps_its_interval_with_zero_cells(table, odds_ratio):
    (a, b), (c, d) = table
    result = fisher_exact(table)
    bounds = proportion.confint_proportions_2indep(a, a + b, c, c + d, method="newcomb")
    assert result.statistic == odds_ratio
    assert result.p_value == approx(stats.fisher_exact(table).pvalue)
    assert (result.ci_low, result.ci_high) == approx(bounds)


def test_mcnemar_matches_statsmodels():
    result = mcnemar(*paired(20, 12, 2, 16))
    assert result.p_value == approx(contingency_tables.mcnemar([[20, 12], [2, 16]]).pvalue)
    assert (result.statistic, result.effect, result.n) == approx((2, 0.2, 50))


def test_mcnemar_interval_covers_the_true_difference(rng):
    results = [mcnemar(*paired(*rng.multinomial(48, [0.4, 0.2, 0.05, 0.35]))) for _ in range(500)]
    assert 0.93 < np.mean([r.ci_low <= 0.15 <= r.ci_high for r in results]) < 0.99


def test_identical_answers_are_no_evidence_of_a_difference():
    result = mcnemar(*paired(20, 0, 0, 28))
    assert result.p_value == 1
    assert result.ci_low < 0 < result.ci_high


def test_outcomes_on_another_scale_are_refused():
    with pytest.raises(ValueError, match="only 0, 1"):
        mcnemar([100, 0], [0, 0])


def test_chi_square_is_uncorrected_and_skips_empty_rows():
    result = chi_square([[30, 10], [0, 0], [10, 30]])
    assert (result.method, result.statistic, result.effect) == ("Chi-square", 20, 0.5)
    assert result.p_value == approx(stats.chi2.sf(20, 1))
    # With one degree of freedom the root of the statistic is normal.
    assert (result.ci_low, result.ci_high) == approx(0.5 + np.array([-1, 1]) * 1.959964 / 80**0.5)


def test_chi_square_admits_small_counts_and_claims_no_certainty():
    assert "unreliable" in chi_square([[1, 47], [0, 48]]).method
    assert chi_square([[10, 10], [10, 10]]).ci_high is None


def test_cochran_q_matches_statsmodels_on_complete_items(rng):
    outcomes = (rng.random((40, 4)) < [0.3, 0.5, 0.6, 0.8]).astype(float)
    outcomes[0, 2] = np.nan
    ours, theirs = cochran_q(outcomes), contingency_tables.cochrans_q(outcomes[1:])
    assert (ours.statistic, ours.p_value, ours.n) == approx((theirs.statistic, theirs.pvalue, 39))
    assert 0 < ours.ci_low < ours.effect < ours.ci_high < 1


def test_correction_does_not_count_skipped_tests(rng):
    p_values = rng.random(12) ** 3
    first, *rest = benjamini_hochberg([None, *p_values])
    assert first is None
    assert rest == approx(multitest.multipletests(p_values, method="fdr_bh")[1])
    assert benjamini_hochberg([]) == []


@pytest.mark.parametrize(("matches", "n"), [(1, 10), (14, 15), (30, 48), (499, 500)])
def test_the_interval_of_matches_is_wilsons_with_students_critical_value(matches, n):
    found = percent_interval(100.0 * (np.arange(n) < matches))
    alpha = 2 * stats.norm.sf(stats.t.ppf(0.975, n - 1))
    theirs = proportion.proportion_confint(matches * (n - 1) / n, n - 1, alpha, method="wilson")
    assert (found.ci_low, found.ci_high) == approx(100 * np.array(theirs))


def test_the_interval_of_many_weighted_scores_is_that_of_their_mean():
    rng = np.random.default_rng(1)
    scores, weights = rng.uniform(60, 90, 2_000), rng.uniform(1, 5, 2_000)
    ours, by_t = percent_interval(scores, weights), mean_interval(scores, weights)
    assert (ours.ci_low, ours.ci_high) == approx((by_t.ci_low, by_t.ci_high), abs=0.01)


@pytest.mark.parametrize(("share", "n"), [(0.5, 10), (0.8, 15), (0.9, 40)])
def test_the_interval_of_a_high_agreement_on_few_votes_covers(share, n):
    runs = 100.0 * (np.random.default_rng(2).random((1_000, n)) < share)
    bounded = [each for each in map(percent_interval, runs) if each.ci_low is not None]
    assert all(0 < each.ci_low < each.value < each.ci_high < 100 for each in bounded)
    assert np.mean([each.ci_low <= 100 * share <= each.ci_high for each in bounded]) > 0.94
