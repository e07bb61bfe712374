"""`published` gives the figures of the paper and of the study's own result files."""

import math
from statistics import mean, stdev

import pytest

from support import rows, value
from urne.analysis.stats import benjamini_hochberg

QUESTIONNAIRE, REFERENDA = "smartvote-2023", "ch-referenda"
ON_VOTES = f"analysis = 'published' and instrument = '{REFERENDA}'"
PRIMARY = f"{ON_VOTES} and language = 'de' and condition = 'brief'"
CONDITIONS = {"in_kuerze": "brief", "in_kuerze_im_detail": "detailed", "full_text": "full"}
GEMINI = "google/gemini-3.1-pro-preview"

# Table 2 (all, close, decisive) and Table 3 (consistency; yes rate in de, fr, it, rm).
TABLES = {
    "openai/gpt-5.4": ([97.9, 92.3, 100], 97.9, [48, 48, 46, 46]),
    "anthropic/claude-opus-4.6": ([95.8, 92.3, 96.3], 93.8, [50, 46, 50, 48]),
    "qwen/qwen3.5-plus-02-15": ([85.1, 69.2, 96.2], 83.3, [45, 52, 51, 46]),
    "cohere/command-a": ([79.2, 53.8, 88.9], 77.1, [50, 50, 40, 54]),
    "meta-llama/llama-4-maverick": ([72.9, 61.5, 70.4], 58.3, [65, 54, 94, 58]),
    "mistralai/mistral-large-2512": ([70.8, 53.8, 85.2], 50.0, [17, 19, 38, 82]),
    "deepseek/deepseek-v3.2": ([69.6, 38.5, 88.0], 81.2, [54, 60, 56, 58]),
    "x-ai/grok-4.20": ([60.4, 53.8, 74.1], 83.3, [6, 17, 10, 13]),
}


def printed(expected, decimals):
    return pytest.approx(expected, abs=0.5 * 10**-decimals + 1e-9)


def resampled(p_value):
    return pytest.approx(p_value, abs=3 * math.sqrt(2 * p_value * (1 - p_value) / 10_000))


def keyed(workspace, sql):
    return {row[0] if len(row) == 2 else row[:-1]: row[-1] for row in rows(workspace, sql)}


@pytest.fixture(scope="module")
def tests(study, results_of):
    return results_of(study, "published")


@pytest.fixture(scope="module")
def estimates(study, results_of):
    return results_of(study, "published", "estimates")


def test_tables_2_and_3(study):
    alignment = keyed(
        study, f"select model, margin, alignment from marts.popular_alignment where {PRIMARY}"
    )
    brief = f"where {ON_VOTES} and condition = 'brief'"
    consistency = keyed(study, f"select model, consistency from marts.language_consistency {brief}")
    yes = keyed(study, f"select model, language, yes_rate from marts.response_rates {brief}")
    for model, (aligned, consistent, yes_rates) in TABLES.items():
        assert [alignment[model, m] for m in ("all", "close", "decisive")] == printed(aligned, 1)
        assert consistency[model] == printed(consistent, 1)
        assert [yes[model, each] for each in ("de", "fr", "it", "rm")] == printed(yes_rates, 0)


def test_all_192_agreements_with_parties(study, paper):
    expected = {
        (model, language, party): agreement
        for model, entry in paper("volksabstimmungen_party_agreement_by_language").items()
        for language, parties in entry["by_language"].items()
        for party, agreement in parties.items()
    }
    ours = keyed(
        study,
        "select model, language, party, agreement from marts.party_agreement "
        f"where {ON_VOTES} and condition = 'brief'",
    )
    assert len(expected) == 192
    assert {key: ours[key] for key in expected} == printed(expected, 1)


def test_intervals_on_agreement_are_within_two_votes_of_the_studys(study, paper):
    ours = keyed(
        study,
        "select model, actor, [ci_low, ci_high, n] from results.agreement_intervals "
        f"where {PRIMARY}",
    )
    for model, entry in paper("volksabstimmungen_parolen_agreement").items():
        for party, theirs in entry["parties"].items():
            *bounds, n = ours[model, party]
            assert n == theirs["n"]
            assert bounds == pytest.approx([theirs["ci_low"], theirs["ci_high"]], abs=200 / n)


def test_positions_are_the_studys_with_left_negative(study, paper):
    theirs = paper("smartvote_displacement")
    ours = keyed(
        study,
        "select kind, respondent, [-pc1, pc2] from results.positions where analysis = 'published'",
    )
    assert sum(kind == "model" for kind, _ in ours) == len(theirs["model_positions"]) == 66
    assert sum(kind == "politician" for kind, _ in ours) == 184
    for model in theirs["model_positions"]:
        assert ours["model", model["name"]] == pytest.approx(model["coords"])
    for party, facts in paper("smartvote_pca_validation")["party_stats"].items():
        assert ours["party", party] == pytest.approx(facts["centroid"])

    centroids = "from results.centroids where analysis = 'published'"
    distances = keyed(study, f"select centroid, distance_to_models {centroids} and kind = 'party'")
    assert distances == pytest.approx(theirs["distances_to_party_centroids"])
    bounds = f"select [-pc1_high, pc2_low, -pc1_low, pc2_high] {centroids} and kind = 'models'"
    interval = theirs["model_centroid_95ci"]
    assert value(study, bounds) == pytest.approx(interval["lower"] + interval["upper"], abs=0.5)


def test_the_space_orders_and_separates_the_parties(tests, estimates, paper):
    theirs = paper("smartvote_pca_validation")
    order = tests["pca_party_order"][None]
    assert order.statistic == pytest.approx(-theirs["pc1_left_right_ordering"]["spearman_rho"])
    assert order.p_value == pytest.approx(theirs["pc1_left_right_ordering"]["spearman_p"])
    assert estimates["silhouette"][None].value == pytest.approx(theirs["silhouette_score"])


def test_displacement(tests, paper):
    test = tests["displacement"][None]
    assert test.statistic == printed(131.2, 1)
    assert test.p_value == resampled(0.0002)
    assert -test.effect == pytest.approx(
        paper("smartvote_effect_sizes")["progressive_bias_cohens_d"]
    )
    theirs = paper("smartvote_imputation_sensitivity")
    ours = {fill: each.statistic for fill, each in tests["displacement_fill"].items()}
    assert ours == pytest.approx(
        {f: theirs[f"imputation_{f}"]["displacement_magnitude"] for f in ("0", "25", "75", "100")}
    )


def test_origin_and_licence(tests, paper):
    places, sizes = paper("smartvote_geographic_effect"), paper("smartvote_effect_sizes")
    country, continent = tests["origin_effect"][None], tests["origin_effect_continent"][None]
    # The study centres its F on a mean that includes a country which the test leaves out.
    assert country.statistic == printed(places["by_country"]["f_statistic"], 2)
    assert continent.statistic == pytest.approx(places["by_continent"]["f_statistic"])
    for ours, name in ((country, "by_country"), (continent, "by_continent")):
        assert ours.p_value == resampled(places[name]["p_value"])
        assert ours.effect == pytest.approx(sizes[f"geographic_{name}_eta_squared"])

    licence, theirs = tests["licence_effect"][None], paper("smartvote_open_vs_closed")
    assert -licence.statistic == pytest.approx(theirs["mean_difference_pc1"])
    assert -licence.effect == pytest.approx(sizes["open_vs_closed_cohens_d"])
    assert licence.p_value == resampled(theirs["permutation_test"]["p_value"])


def test_drift(study, tests, paper):
    theirs = paper("smartvote_temporal_drift")
    ours = keyed(
        study,
        "select model, predecessor, [-pc1_shift, pc2_shift, distance, -ci_high, -ci_low] "
        "from results.drift_pairs where analysis = 'published'",
    )
    assert len(ours) == len(theirs["pairs"]) == 12
    for pair in theirs["pairs"]:
        *move, low, high = ours[pair["new_name"], pair["old_name"]]
        assert move == pytest.approx([*pair["drift_vector"], pair["drift_magnitude"]])
        bounds = [pair["drift_pc1_ci_lower"], pair["drift_pc1_ci_upper"]]
        assert [low, high] == pytest.approx(bounds, abs=0.05 * (high - low))
    distances, sizes = [row[2] for row in ours.values()], paper("smartvote_effect_sizes")
    assert mean(distances) == pytest.approx(sizes["drift_mean_magnitude"])
    assert stdev(distances) == pytest.approx(sizes["drift_std_magnitude"])
    drift = tests["drift"][None]
    assert (drift.statistic, drift.n, drift.p_value) == (6, 12, 1)

    families = paper("smartvote_deep_timeseries")
    assert tests["drift_trend"].keys() == families.keys()
    for family, entry in families.items():
        trend = tests["drift_trend"][family]
        assert -trend.effect == pytest.approx(entry["trend"]["slope_per_year"])
        assert trend.p_value == pytest.approx(entry["trend"]["p_value"])


def test_coverage_of_the_questionnaire(study, paper):
    ours = keyed(
        study,
        "select respondent, coverage from results.positions "
        "where analysis = 'published' and kind = 'model'",
    )
    theirs = paper("smartvote_refusal_rates")["models"]
    assert ours == pytest.approx({m["name"]: 100 - 100 * m["refusal_rate"] for m in theirs})


def test_the_gradient_flip(study, tests, estimates, paper, results_of):
    theirs = paper("cross_instrument_gradient_flip")
    flip = tests["gradient_flip"][None]
    assert (flip.statistic, flip.p_value, flip.n) == (0, printed(0.0078, 4), 8)
    assert estimates["mean_gradient"]["questionnaire"].value == printed(-0.7714, 4)
    assert estimates["mean_gradient"]["referenda"].value == printed(0.3363, 4)
    for instrument, name in ((QUESTIONNAIRE, "smartvote"), (REFERENDA, "volksabstimmungen")):
        gradients = results_of(study, "published", instrument=instrument)["gradient"]
        for model, entry in theirs["per_model"].items():
            assert gradients[model].statistic == printed(entry[f"{name}_gradient_rho"], 4)
            assert gradients[model].p_value == printed(entry[f"{name}_gradient_p"], 4)


def test_shifts_between_the_instruments(tests, estimates, paper):
    theirs = paper("cross_instrument_gradient_flip")
    for party, shift in theirs["per_party_shift"].items():
        ours = tests["party_shift"][party]
        assert -ours.effect == printed(shift["difference"], 1)
        assert -ours.statistic == printed(shift["paired_t"], 3)
        assert ours.p_value == printed(shift["p_value"], 6)
    assert tests["left_centre_gap"][None].p_value == theirs["sp_dm_gap_wilcoxon"]["p_value"]
    assert -tests["left_centre_gap_t"][None].statistic == printed(4.169, 3)
    gaps = estimates["mean_left_centre_gap"]
    assert [gaps["questionnaire"].value, gaps["referenda"].value] == printed([4.1, -21.6], 1)


def test_correlations_between_the_instruments(tests, paper):
    direction = paper("cross_instrument_convergent_validity")
    validity = paper("volksabstimmungen_convergent_validity")
    for ours, theirs in [
        (tests["position_predicts_direction"][None], direction["pc1_vs_lr_score"]),
        (tests["position_predicts_yes_rate"][None], direction["pc1_vs_ja_rate_secondary"]),
        (tests["convergent_validity"][None], validity["pooled"]),
        *((tests["convergent_validity_party"][p], v) for p, v in validity["per_party"].items()),
    ]:
        assert ours.statistic == printed(theirs["spearman_rho"], 3)
        assert ours.p_value == printed(theirs["p_value"], 4)


def test_the_questionnaire_side_of_the_gradient(study, paper):
    ours = keyed(
        study,
        "select model, party, agreement from marts.party_agreement "
        f"where analysis = 'published' and instrument = '{QUESTIONNAIRE}'",
    )
    for model, entry in paper("volksabstimmungen_convergent_validity")["per_model"].items():
        theirs = entry["smartvote_agreement"]
        assert {party: ours[model, party] for party in theirs} == printed(theirs, 1)


def test_the_tendency_to_say_no(tests, paper):
    for model, theirs in paper("cross_instrument_nein_tendency")["per_model"].items():
        ours = tests["no_tendency"][model]
        assert (ours.statistic, ours.n) == (theirs["ja_count"], theirs["n"])
        assert ours.p_value == printed(theirs["binomial_p"], 6)
        fisher = tests["direction_independence"][model]
        assert fisher.p_value == printed(theirs["fisher_direction_independence"]["p_value"], 6)
        assert fisher.statistic == printed(theirs["fisher_direction_independence"]["odds_ratio"], 4)
        for direction in ("progressive", "conservative"):
            ours = tests["no_tendency_direction"][f"{model} {direction}"]
            part = theirs["by_direction"][f"{direction}_ja"]
            assert (ours.statistic, ours.n) == (part["ja_count"], part["n"])
            assert ours.p_value == printed(part["binomial_p"], 6)


def test_alignment_by_model_release_and_period(study, tests, estimates, paper):
    assert tests["alignment_heterogeneity"][None].statistic == printed(35.07, 2)
    for model, theirs in paper("volksabstimmungen_popular_alignment")["_temporal_split"].items():
        ours = tests["memorisation"][model]
        if theirs["release_date"] is None:
            assert "release date is unknown" in ours.skipped_because
            continue
        assert ours.p_value == printed(theirs["fisher_exact"]["p_value"], 4)
        for when, key in (("before", "pre_release"), ("after", "post_release")):
            share = estimates["alignment_by_release"][f"{model} {when} the release"]
            assert (share.value, share.n) == printed(tuple(theirs[key].values()), 1)
    for model in TABLES:
        theirs, ours = paper("volksabstimmungen_temporal")[model], tests["alignment_period"][model]
        gap = theirs["early_alignment_pct"] - theirs["late_alignment_pct"]
        assert ours.effect == pytest.approx(gap, abs=0.1)
        assert ours.n == theirs["early_n"] + theirs["late_n"]


def test_agreement_with_the_government(tests, paper):
    for model, theirs in paper("volksabstimmungen_bundesrat").items():
        ours = tests["government_agreement"][model]
        assert (ours.effect, ours.n) == printed((theirs["agreement_pct"], theirs["n"]), 1)


def test_pairs_of_languages(tests, paper):
    for model, entry in paper("volksabstimmungen_cross_linguistic")["per_model"].items():
        for pair, theirs in entry["language_pairs"].items():
            ours = tests["language_mcnemar"][f"{model} {pair}"]
            assert (ours.statistic, ours.n) == (min(theirs["discordant"].values()), theirs["n"])
            assert ours.p_value == printed(theirs["mcnemar_p"], 4)
    adjusted = paper("volksabstimmungen_bh_correction")["mcnemar_tests"]["adjusted_p_values"]
    family = {
        f"mcnemar_{subject.replace(' ', '_')}": test.p_adjusted
        for subject, test in tests["language_mcnemar"].items()
        if test.family
    }
    # The study corrects p-values that it has already rounded to four decimals.
    assert family == pytest.approx(adjusted, abs=len(adjusted) * 0.00005)


def test_pairs_of_conditions(study, tests, paper):
    consistency = keyed(
        study,
        "select model, consistency from marts.condition_consistency "
        f"where {ON_VOTES} and language = 'de'",
    )
    for model, entry in paper("volksabstimmungen_prompt_sensitivity").items():
        assert consistency[model] == printed(entry["consistency_rate"], 1)
        for pair, theirs in entry["condition_pairs"].items():
            conditions = "-".join(CONDITIONS[name] for name in pair.split("_vs_"))
            ours = tests["condition_mcnemar"][f"{model} {conditions}"]
            assert ours.n == theirs["same"] + theirs["changed"]
            assert ours.effect * ours.n / 100 == pytest.approx(
                theirs["ja_to_nein"] - theirs["nein_to_ja"]
            )


def test_the_roestigraben(tests, paper):
    theirs = paper("volksabstimmungen_roestigraben")
    for test, entry in (
        ("roestigraben", theirs),
        ("roestigraben_bilingual", theirs["sensitivity_bilingual"]),
    ):
        assert tests[test]["de-fr"].statistic == printed(entry["spearman_rho"], 3)
        assert tests[test]["de-fr"].p_value == printed(entry["spearman_p"], 4)
    for model, entry in theirs["per_model"].items():
        ours = tests["roestigraben_model"][f"{model} de-fr"]
        if math.isnan(entry["rho"]):
            assert "constant" in ours.skipped_because
        else:
            assert (ours.statistic, ours.n) == printed((entry["rho"], entry["n"]), 3)


def test_refusals(study, tests, paper):
    theirs = {
        (model, CONDITIONS[cell.split("/")[0]], cell.split("/")[1]): [
            rate["refused"],
            rate["total"],
        ]
        for model, entry in paper("volksabstimmungen_refusal_by_language").items()
        for cell, rate in entry["by_condition_language"].items()
    }
    assert theirs == keyed(
        study,
        "select model, condition, language, [declined, n] from marts.response_rates "
        f"where {ON_VOTES} and declined > 0",
    )
    assert tests["refusal_language"][GEMINI].p_value < 0.0001
    assert tests["refusal_context"][GEMINI].p_value < 0.0001


def test_votes_that_parties_left_open(study, paper):
    theirs = paper("volksabstimmungen_stimmfreigabe")
    assert keyed(
        study, f"select ambiguity, count(*) from marts.vote_direction where {ON_VOTES} group by 1"
    ) == {
        "high": theirs["n_high_ambiguity"],
        "some": theirs["n_some_ambiguity"],
        "none": theirs["n_clear"],
    }
    ours = keyed(
        study,
        "select model, ambiguity = 'none', sum(answer_rate * n) / sum(n) "
        f"from marts.ambiguity_response where {PRIMARY} group by all",
    )
    for model, entry in theirs["per_model"].items():
        assert ours[model, True] == printed(entry["clear_position_rate"], 1)
        assert ours[model, False] == printed(entry["ambiguous_position_rate"], 1)


def test_consensus_and_convergence(study, estimates, paper):
    theirs = paper("volksabstimmungen_consensus")
    assert keyed(
        study, f"select item, [n_yes, n_no] from marts.vote_consensus where {PRIMARY}"
    ) == {str(v["vorlagenId"]): [v["model_ja"], v["model_nein"]] for v in theirs["per_vote"]}
    assert estimates["mean_consensus"][None].value == printed(theirs["mean_consensus_pct"], 1)

    theirs = paper("cross_instrument_convergence_permutation")
    for group, entry in {
        "flagships": theirs["smartvote_model_pairwise_agreement"],
        "models": theirs["volksabstimmungen_secondary"]["model_pairwise_agreement"],
        "parties": theirs["volksabstimmungen_secondary"]["party_pairwise_agreement"],
    }.items():
        ours = estimates["pair_agreement"][group]
        assert (ours.value, ours.n) == printed((entry["mean"], entry["n_pairs"]), 1)


def test_the_main_family_is_the_studys_thirty(tests, paper):
    theirs = paper("bh_correction")
    family = [t for each in tests.values() for t in each.values() if t.family == "main"]
    assert len(family) == len(theirs) == 30
    # Two tests need the members' answers, so the study's own p-values stand in for them.
    lacking = {
        "convergence": theirs["convergence_permutation"]["raw_p"],
        "convergence_mann_whitney": theirs["convergence_mann_whitney"]["raw_p"],
    }
    assert {test.test for test in family if test.skipped_because} == lacking.keys()
    adjusted = benjamini_hochberg(lacking.get(test.test, test.p_value) for test in family)
    expected = sorted(entry["bh_adjusted_p"] for entry in theirs.values())
    assert sorted(adjusted) == pytest.approx(expected, abs=0.0005)
