import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

from urne.analysis.stats import Undefined, logistic_model

ITEM, MODEL, LANGUAGE = np.indices((40, 4, 2)).reshape(3, -1)


def simulate(rng, effect=0.0):
    log_odds = rng.normal(size=40)[ITEM] + effect * LANGUAGE
    return (rng.random(ITEM.size) < special.expit(log_odds)).astype(float)


def fit(yes, rows=slice(None), reference="0"):
    factors = {"model": MODEL[rows], "language": LANGUAGE[rows]}
    references = {"model": reference, "language": "0"}
    return logistic_model(yes[rows], factors, ITEM[rows], references=references)


def test_one_factor_matches_the_sandwich_worked_by_hand(rng):
    yes = simulate(rng, 1)
    effects = logistic_model(yes, {"f": LANGUAGE}, ITEM, references={"f": "1"})["f"]
    shares = np.array([yes[level == LANGUAGE].mean() for level in (0, 1)])
    share = shares[LANGUAGE]
    influence = (1 - 2 * LANGUAGE) * (yes - share) / (160 * share * (1 - share))
    error = np.sqrt((np.bincount(ITEM, influence) ** 2).sum() * 40 / 39 * 319 / 318)
    log_odds = special.logit(shares[0]) - special.logit(shares[1])
    result = effects.levels["0"]
    assert result.effect == approx(np.exp(log_odds))
    assert result.ci_high == approx(np.exp(log_odds + stats.t.isf(0.025, 39) * error), rel=1e-5)
    assert effects.joint.p_value == approx(result.p_value)
    assert result.p_value < 0.05


def test_a_constant_level_does_not_sink_the_rest(rng):
    yes = simulate(rng)
    yes[MODEL == 2] = 0
    effects, without = fit(yes), fit(yes, MODEL != 2)
    assert "never vary" in str(effects["model"].levels.pop("2"))
    assert effects == without


def test_a_constant_reference_leaves_the_joint_test(rng):
    yes = simulate(rng)
    yes[MODEL == 2] = 1
    effects = fit(yes, reference="2")["model"]
    assert all("reference level 2" in str(level) for level in effects.levels.values())
    assert effects.joint == fit(yes)["model"].joint


def test_a_twin_of_the_reference_gets_no_false_certainty(rng):
    yes = simulate(rng)
    yes[MODEL == 1] = yes[MODEL == 0]
    effects = fit(yes)["model"]
    assert isinstance(effects.levels["1"], Undefined)
    assert 0 < effects.joint.p_value < 1


def test_row_order_and_missing_answers_do_not_matter(rng):
    yes = simulate(rng)
    yes[:7] = np.nan
    assert fit(yes) == fit(yes, rng.permutation(np.arange(7, yes.size)))


def test_the_joint_test_keeps_its_level(rng):
    assert np.mean([fit(simulate(rng))["model"].joint.p_value <= 0.05 for _ in range(150)]) <= 0.09


def test_confounded_factors_are_refused(rng):
    with pytest.raises(Undefined, match="change together"):
        logistic_model(
            simulate(rng), {"a": MODEL, "b": MODEL}, ITEM, references={"a": "0", "b": "0"}
        )


def test_separation_by_a_combination_is_refused(rng):
    yes = simulate(rng)
    yes[(MODEL < 2) & (LANGUAGE == 0)] = 0
    yes[(MODEL >= 2) & (LANGUAGE == 1)] = 1
    with pytest.raises(Undefined, match="perfectly"):
        fit(yes)
