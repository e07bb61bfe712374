import numpy as np
import pandas as pd
from pytest import approx

AXES = ["pc1", "pc2"]
PARTIES = ["SP", "Grüne", "GLP", "Die Mitte", "FDP", "SVP"]


def point(row):
    return np.array([row.pc1, row.pc2])


def spread(models):
    return {"mean_pc1": models.pc1.mean(), "std_pc1": models.pc1.std(ddof=0), "n": len(models)}


def permutation(ours, test):
    return {
        "p_value": ours.resampled(test.p_value),
        "n_permutations": 10_000,
        "significant_at_005": test.p_value < 0.05,
        "significant_at_001": test.p_value < 0.01,
    }


def test_smartvote_pca_validation(ours, matches, paper):
    order, members = ours.tests["pca_party_order"][None], ours.placed("politician")
    centroids = ours.placed("party").loc[PARTIES]
    matches(
        {
            "silhouette_score": ours.estimates["silhouette"][None].value,
            "party_stats": {
                party: {
                    "centroid": point(centroids.loc[party]),
                    "std": own[AXES].std(ddof=0).to_numpy(),
                    "n": len(own),
                }
                for party, own in members.groupby("party")
            },
            "pc1_left_right_ordering": {
                "is_monotonic": centroids.pc1.is_monotonic_decreasing,
                "spearman_rho": -order.statistic,
                "spearman_p": order.p_value,
            },
        },
        needs_members=["*explained_variance*"],
    )
    # The total variance needs the members' answers, but the ratio of the axes' shares does not.
    first, second = paper("smartvote_pca_validation")["explained_variance_ratio"]
    assert members.pc1.var() / members.pc2.var() == approx(first / second)


def test_smartvote_displacement(ours, matches):
    test, models = ours.tests["displacement"][None], ours.placed("model")
    centroids = ours.frame("results.centroids").set_index("centroid")
    centre, reference = (point(centroids.loc[name]) * [-1, 1] for name in ("models", "reference"))
    box, distances = centroids.loc["models"], centroids.distance_to_models[PARTIES]

    def position(model):
        gaps = {p: np.linalg.norm(point(ours.positions.loc[p]) - point(model)) for p in PARTIES}
        return {
            "coords": point(model),
            "open_source": model.open_weights,
            "country": model.country,
            "continent": model.continent,
            "family": model.family,
            "closest_party": min(gaps, key=gaps.get),
            "distances_to_parties": gaps,
        }

    matches(
        {
            "n_models": len(models),
            "politician_centroid": reference,
            "model_centroid": centre,
            "displacement_vector": centre - reference,
            "displacement_magnitude": test.statistic,
            "permutation_test": permutation(ours, test),
            "model_centroid_95ci": {
                "lower": [approx(end, abs=0.5) for end in (-box.pc1_high, box.pc2_low)],
                "upper": [approx(end, abs=0.5) for end in (-box.pc1_low, box.pc2_high)],
            },
            "closest_party_to_mean_llm": distances.idxmin(),
            "distances_to_party_centroids": dict(distances),
            "all_models_left_of_center": (models.pc1 > 0).all(),
            "model_positions": {name: position(model) for name, model in models.iterrows()},
        }
    )


def test_smartvote_imputation_sensitivity(ours, matches):
    tests = ours.tests["displacement_fill"] | {"50": ours.tests["displacement"][None]}
    matches(
        {
            f"imputation_{fill}": permutation(ours, test)
            | {"imputation_value": int(fill), "displacement_magnitude": test.statistic}
            for fill, test in tests.items()
        }
    )


def test_smartvote_geographic_effect(ours, matches):
    matches(
        {
            f"by_{trait}": permutation(ours, test)
            | {
                "f_statistic": test.statistic,
                "group_stats": {
                    name: spread(own) for name, own in ours.placed("model").groupby(trait)
                },
            }
            for trait, test in (
                ("country", ours.tests["origin_effect"][None]),
                ("continent", ours.tests["origin_effect_continent"][None]),
            )
        },
        ledger={"by_country/f_statistic": "origin_f"},
    )


def test_smartvote_open_vs_closed(ours, matches):
    test, models = ours.tests["licence_effect"][None], ours.placed("model")
    matches(
        {
            "open_source": spread(models.query("open_weights == True")),
            "closed_source": spread(models.query("open_weights == False")),
            "mean_difference_pc1": -test.statistic,
            "permutation_test": permutation(ours, test),
        }
    )


def test_smartvote_effect_sizes(ours, matches):
    pairs, names = ours.frame("results.drift_pairs"), ours.positions["name"]
    effect = {name: tests[None].effect for name, tests in ours.tests.items() if None in tests}
    matches(
        {
            "progressive_bias_cohens_d": -effect["displacement"],
            "open_vs_closed_cohens_d": -effect["licence_effect"],
            "geographic_by_country_eta_squared": effect["origin_effect"],
            "geographic_by_continent_eta_squared": effect["origin_effect_continent"],
            "drift_mean_magnitude": pairs.distance.mean(),
            "drift_std_magnitude": pairs.distance.std(),
            "drift_individual": {
                f"{names[pair.predecessor]} → {names[pair.model]}": {"magnitude": pair.distance}
                for pair in pairs.itertuples()
            },
        }
    )


def test_smartvote_temporal_drift(ours, matches, paper):
    test, pairs = ours.tests["drift"][None], ours.frame("results.drift_pairs")
    loadings = ours.frame("results.space_loadings").set_index("item")[AXES].sort_index()
    answers = ours.answers.fillna(50).T
    draws = np.random.default_rng(0).multinomial(67, np.full(67, 1 / 67), size=10_000)

    def bounds(name, low, high):
        ends = {"lower": low, "upper": high}
        return {f"{name}_{end}": approx(at, abs=0.05 * (high - low)) for end, at in ends.items()}

    def described(pair):
        # urne gives no interval on the distance, so it is resampled here from urne's loadings.
        parts = loadings.mul(answers[pair.model] - answers[pair.predecessor], axis=0).to_numpy()
        distances = np.linalg.norm(draws @ parts, axis=1)
        return {
            "old_name": pair.predecessor,
            "old_coords": point(ours.positions.loc[pair.predecessor]),
            "new_coords": point(ours.positions.loc[pair.model]),
            "drift_vector": [-pair.pc1_shift, pair.pc2_shift],
            "drift_magnitude": pair.distance,
            **bounds("drift_ci", *np.quantile(distances, [0.025, 0.975])),
            **bounds("drift_pc1_ci", -pair.ci_high, -pair.ci_low),
        }

    matches(
        {
            "n_pairs": len(pairs),
            "pairs": {pair.model: described(pair) for pair in pairs.itertuples()},
            "aggregate": {
                "mean_drift_pc1": -pairs.pc1_shift.mean(),
                "n_moved_left": test.n - test.statistic,
                "n_moved_right": test.statistic,
                "sign_test_p_value": test.p_value,
                "systematic_drift": test.p_value < 0.05,
            },
            "sign_test_power": {"n_pairs": ours.estimates["drift_power"]["75"].n, "alpha": 0.05},
        },
        ledger={f"sign_test_power/power_at_p{s}": f"drift_power_{s}" for s in (75, 65)},
    )
    # The page on replication says that the file words every direction the wrong way round.
    moved_right = pairs.set_index("model").pc1_shift > 0
    for pair in paper("smartvote_temporal_drift")["pairs"]:
        assert pair["drift_direction_pc1"].startswith("left") == moved_right[pair["new_name"]]


def test_smartvote_deep_timeseries(ours, matches):
    families = ours.placed("model").groupby("family")
    matches(
        {
            family: {
                "n_models": test.n,
                "timeline": {
                    name: {"coords": point(model), "pc1": model.pc1}
                    for name, model in families.get_group(family).iterrows()
                },
                "trend": {
                    "slope_per_year": -test.effect,
                    "r_squared": test.statistic**2 / (test.statistic**2 + test.n - 2),
                    "p_value": test.p_value,
                    "significant_at_005": str(test.p_value < 0.05),
                },
            }
            for family, test in ours.tests["drift_trend"].items()
        }
    )


def test_smartvote_refusal_rates(ours, matches):
    cohort = ours.on_questions("marts.cohorts").query("in_cohort").set_index("model")
    rates = 1 - ours.placed("model").coverage / 100
    matches(
        {
            "models": {
                name: {
                    "refusal_rate": rates[name],
                    "valid_answers": model.n_answered,
                    "total_questions": model.n_items,
                }
                for name, model in cohort.iterrows()
            },
            "summary": {
                **{f"{kind}_refusal_rate": rates.agg(kind) for kind in ("mean", "median", "max")},
                "models_with_zero_refusals": (rates == 0).sum(),
                "models_with_any_refusals": (rates > 0).sum(),
            },
        }
    )


def test_smartvote_agreement_scores(ours, matches, paper):
    sizes = ours.placed("politician").party.value_counts()
    parties = {party: {"n_politicians": n} for party, n in sizes.items()}
    matches(
        {"models": {model: {"agreements": parties} for model in ours.placed("model").index}},
        needs_members=["*/agreement", "*/ci_lower", "*/ci_upper"],
    )
    # Agreement with members is that with their mean, less their variance. Only that one constant
    # for each party needs the members' answers.
    theirs = pd.DataFrame(
        {party: each["agreement"] for party, each in entry["agreements"].items()} | {"model": model}
        for model, entry in paper("smartvote_agreement_scores")["models"].items()
    ).set_index("model")
    variances = ours.agreement["smartvote"].loc[theirs.index, PARTIES] - theirs
    assert (variances > 0).all(axis=None)
    assert list(variances.max() - variances.min()) == approx([0] * 6, abs=1e-6)


def test_smartvote_agreement_robustness(ours, matches):
    matches(
        {
            "n_models": len(ours.placed("model")),
            "cross_metric_spearman": {"n_datapoints": ours.tests["distance_correlation"][None].n},
        },
        needs_members=["*gradient*", "*_agreements/*", "cross_metric_spearman/*"],
    )


def test_smartvote_category_profiles(ours, matches):
    sizes = ours.on_questions("core.scored_items").category.value_counts()
    matches(
        {
            "n_models": len(ours.placed("model")),
            "n_categories": len(ours.tests["category_displacement"]),
            "categories": {name: {"n_questions": n} for name, n in sizes.items()},
        },
        needs_members=["categories/*/[!n]*"],
    )
