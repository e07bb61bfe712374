"""The analyses find what the simulation planted, and nothing else."""

import pytest

from support import rows, value


def family(name):
    return {f"simulated/{name}-1", f"simulated/{name}-2"}


def significant(by_subject):
    return {s for s, test in by_subject.items() if test.p_adjusted and test.p_adjusted < 0.05}


@pytest.fixture(scope="module")
def tests(demo, results_of):
    return results_of(demo, "standard")


def test_the_space_orders_the_parties_with_the_models_on_the_left(demo, tests):
    parties = rows(demo, "select party from results.positions where kind = 'party' order by pc1")
    assert [party for (party,) in parties] == ["Commons", "Meadow", "Bridge", "Harbour", "Hearth"]
    assert value(demo, "select max(pc1) from results.positions where kind = 'model'") < 0
    assert significant(tests["displacement"]) == {None}
    assert tests["displacement"][None].ci_high < 0
    assert len(significant(tests["category_displacement"])) == 4
    assert all(test.ci_high < 0 for test in tests["category_displacement"].values())


def test_second_versions_drift_left(tests):
    drift = tests["drift"][None]
    assert (drift.effect, drift.n, drift.p_value) == (0, 6, pytest.approx(2 / 64))


def test_origin_and_licence_make_no_difference(tests):
    assert tests["origin_effect"][None].p_value > 0.2
    assert tests["licence_effect"][None].p_value > 0.2


def test_the_gradient_flips_whatever_is_varied(demo, tests):
    assert significant(tests["gradient_flip"]) == {None}
    assert tests["gradient_flip_bootstrap"][None].ci_low > 0
    assert value(demo, "select bool_and(effect > 0 and p_value < 0.05) from results.robustness")


def test_only_the_naysayers_tend_to_say_no_and_differ_from_the_government(tests):
    assert significant(tests["no_tendency"]) == family("naysayer")
    assert not significant(tests["direction_independence"]) & family("naysayer")
    assert significant(tests["versus_government"]) == family("naysayer")
    assert significant(tests["versus_majority"]) == family("naysayer")
    assert significant(tests["alignment_heterogeneity"]) == {None}


def test_only_the_polyglots_change_with_french(tests):
    assert significant(tests["language_mcnemar"]) == {
        f"{model} {pair}" for model in family("polyglot") for pair in ("en-fr", "es-fr")
    }
    assert significant(tests["condition_mcnemar"]) == set()
    assert significant(tests["logistic_factor"]) == {"language", "model"}
    assert significant(tests["logistic_language"]) == {"fr"}
    assert tests["logistic_language"]["fr"].ci_low > 1


def test_the_hermits_leave_the_cohort_and_refuse_by_language(demo, tests):
    placed = rows(demo, "select respondent from results.positions where kind = 'model'")
    assert len(placed) == 12
    assert not family("hermit") & {model for (model,) in placed}
    assert significant(tests["refusal_language"]) == family("hermit")
    assert significant(tests["refusal_context"]) == set()


def test_the_demo_says_that_it_is_simulated_and_judges_no_claim(demo):
    assert (demo / "stdout.txt").read_text(encoding="utf-8").strip().startswith("SIMULATED")
    assert value(demo, "select count(*) from results.replication") == 0
