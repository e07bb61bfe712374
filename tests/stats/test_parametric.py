import numpy as np
import statsmodels.regression.linear_model as linear
from pytest import approx
from scipy import stats
from statsmodels.stats.power import FTestAnovaPower, TTestIndPower

from urne.analysis.stats import (
    anova_power,
    correlation_power,
    linear_trend,
    paired_t,
    sign_test_power,
    two_group_power,
)


def test_paired_t_matches_scipy(rng):
    first, second = rng.normal(size=(2, 9))
    ours, theirs = paired_t([*first, None], [*second, 1]), stats.ttest_rel(first, second)
    assert (ours.statistic, ours.p_value, ours.n) == approx((theirs.statistic, theirs.pvalue, 9))
    assert (ours.ci_low, ours.ci_high) == approx(tuple(theirs.confidence_interval()))


def test_trend_matches_least_squares(rng):
    x, y = rng.normal(size=(2, 9))
    trend, fit = linear_trend(x, y), linear.OLS(y, np.column_stack([np.ones(9), x])).fit()
    assert (trend.effect, trend.p_value) == approx((fit.params[1], fit.pvalues[1]))
    assert (trend.ci_low, trend.ci_high) == approx(fit.conf_int()[1])


def test_twelve_signs_reject_with_two_or_fewer_either_way():
    by_hand = stats.binom.pmf([0, 1, 2, 10, 11, 12], 12, 0.75).sum()
    assert sign_test_power(12, 0.75) == approx(by_hand) == approx(0.391, abs=5e-4)
    assert sign_test_power(5, 0.99) == 0


def test_the_power_of_a_rank_correlation():
    assert correlation_power(48, 0.3) == approx(0.52, abs=5e-3)
    assert correlation_power(48, 0) == approx(0.05)


def test_group_power_matches_statsmodels():
    assert two_group_power(26, 40, 0.5) == approx(TTestIndPower().power(0.5, 26, 0.05, 40 / 26))
    assert anova_power([20] * 3, 0.2) == approx(FTestAnovaPower().power(0.5, 60, 0.05, 3))
    assert two_group_power(26, 40, 0) == 0.05
