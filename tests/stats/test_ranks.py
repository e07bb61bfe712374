from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from urne.analysis.stats import mann_whitney, spearman, wilcoxon
from urne.analysis.stats.correlation import rho_or_nan
from urne.analysis.stats.ties import midranks

repeatable = settings(derandomize=True, max_examples=40, deadline=None, database=None)


@repeatable
@given(st.lists(st.tuples(st.integers(0, 5), st.floats(-1e-11, 1e-11)), min_size=1, max_size=12))
def test_noise_never_changes_a_rank(pairs):
    clean, noise = np.array(pairs).T
    assert midranks(clean + noise).tolist() == stats.rankdata(clean).tolist()


@repeatable
@given(st.permutations(range(7)))
def test_reversing_a_ranking_flips_rho_and_keeps_p(order):
    forward, backward = spearman(range(7), order), spearman(range(7), order[::-1])
    assert (backward.effect, backward.p_value) == approx((-forward.effect, forward.p_value))


def test_asymptotic_spearman_matches_scipy(rng):
    x, y = rng.integers(6, size=(2, 30)).astype(float)
    x[3] = np.nan
    ours, theirs = spearman(x, y), stats.spearmanr(x, y, nan_policy="omit")
    assert (ours.effect, ours.p_value, ours.n) == approx((theirs.statistic, theirs.pvalue, 29))


def test_one_swap_among_six():
    order = [1, 0, 2, 3, 4, 5]
    exact = spearman(range(6), order)
    margin = 1.959964 * np.sqrt((1 + (33 / 35) ** 2 / 2) / 3)
    # The identity and five neighbouring swaps, in either direction.
    assert exact.p_value == approx(12 / 720)
    assert (exact.ci_low, exact.ci_high) == approx(
        np.tanh(np.log(34) / 2 + np.array([-1, 1]) * margin)
    )
    assert spearman(range(6), order, exact=False).p_value == approx(0.00480466)


def test_a_perfect_ranking_has_a_p_value_but_no_interval():
    result = spearman(range(4), range(4))
    assert (result.p_value, result.ci_low) == (approx(2 / 24), None)


def test_exact_spearman_with_ties_matches_enumeration():
    x, y = [1, 1, 2, 3, 4], [2, 5, 5, 5, 9]
    null = np.abs([stats.spearmanr(x, order).statistic for order in permutations(y)])
    assert spearman(x, y).p_value == approx(np.mean(null >= null[0] - 1e-12))


def test_rank_correlation_ties_near_ties_and_leaves_out_the_undefined():
    scores = np.array([[58.69999999, 58.7, 70, 40], [5, 5, 5, 5], [3, np.nan, 2, 1]])
    tied = stats.spearmanr(range(4), [58.7, 58.7, 70, 40]).statistic
    assert rho_or_nan(np.arange(4.0), scores) == approx([tied, np.nan, -1], nan_ok=True)


@pytest.mark.parametrize("n", [8, 30, 150])
def test_wilcoxon_matches_scipy(rng, n):
    first, second = rng.normal(size=(2, n))
    ours = wilcoxon(first, second)
    theirs = stats.wilcoxon(first, second)
    assert (ours.statistic, ours.p_value) == approx((theirs.statistic, theirs.pvalue))


def test_wilcoxon_sees_ties_and_zeros_through_noise(rng):
    gaps = np.array([0, 1, -1, 2, 2, -2, 3, 4])
    base = rng.uniform(0, 100, size=8)
    ours = wilcoxon(base + gaps / 10 + rng.normal(size=8) * 1e-12, base)
    theirs = stats.wilcoxon(gaps[1:], method=stats.PermutationMethod())
    assert (ours.statistic, ours.p_value) == approx((theirs.statistic, theirs.pvalue))


def test_wilcoxon_interval_ends_where_the_test_starts_rejecting(rng):
    gaps = rng.normal(size=12)
    result = wilcoxon(gaps, np.zeros(12))
    for bound, outwards in ((result.ci_low, -1e-6), (result.ci_high, 1e-6)):
        assert stats.wilcoxon(gaps - bound - outwards).pvalue <= 0.05
        assert stats.wilcoxon(gaps - bound + outwards).pvalue > 0.05
    assert wilcoxon(gaps[:5], np.zeros(5)).ci_low is None


def test_mann_whitney_matches_scipy_and_delong(rng):
    first, second = rng.integers(8, size=20) + 1, rng.integers(8, size=35)
    ours, theirs = mann_whitney(first, second), stats.mannwhitneyu(first, second)
    assert (ours.statistic, ours.p_value) == approx((theirs.statistic, theirs.pvalue))
    wins = (np.sign(first[:, None] - second) + 1) / 2
    share = wins.mean()
    error = np.sqrt(wins.mean(1).var(ddof=1) / 20 + wins.mean(0).var(ddof=1) / 35)
    odds = share / (1 - share) * np.exp(1.959964 * error / (share * (1 - share)))
    assert (ours.effect, ours.ci_high) == approx((share, odds / (1 + odds)))
