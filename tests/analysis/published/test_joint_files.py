"""The files that span both instruments, and the corrections over many tests."""

import re
from itertools import combinations
from math import comb
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from urne.analysis.stats import benjamini_hochberg, binomial, pair_agreements

KINDS = {"smartvote": "questionnaire", "volksabstimmungen": "referenda"}


def correlation(test):
    return {"spearman_rho": test.statistic, "p_value": test.p_value, "n": test.n}


def test_every_file_has_its_test(folder):
    sources = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    tested = re.findall(r"^def test_(\w+)\(ours, matches", sources, re.MULTILINE)
    assert sorted(tested) == sorted(path.stem for path in folder.iterdir())


def test_cross_instrument_gradient_flip(ours, matches):
    tests, estimates = ours.tests, ours.estimates
    rho = {kind: [ours.gradients[kind][m].statistic for m in ours.voters] for kind in KINDS}
    flipped = dict(zip(ours.voters, np.multiply(*rho.values()) < 0, strict=True))
    flip, gap, gap_t = (
        tests[name][None] for name in ("gradient_flip", "left_centre_gap", "left_centre_gap_t")
    )

    def gradients(model):
        return {
            f"{kind}_gradient_{name}": getattr(ours.gradients[kind][model], column)
            for kind in KINDS
            for name, column in (("rho", "statistic"), ("p", "p_value"))
        }

    def means(estimate, key):
        return {key.format(kind): estimates[estimate][KINDS[kind]].value for kind in KINDS}

    def shift(party, test):
        # The study averages agreement that it has already rounded.
        scores = {kind: ours.agreement[kind].loc[ours.voters, party].round(1) for kind in KINDS}
        return {
            **{f"{kind}_mean": scores[kind].mean() for kind in KINDS},
            "difference": -test.effect,
            "paired_t": -test.statistic,
            "p_value": test.p_value,
        }

    matches(
        {
            "per_model": {m: gradients(m) | {"gradient_flipped": flipped[m]} for m in ours.voters},
            "summary": {
                "n_models": flip.n,
                **{f"n_negative_gradient_{kind}": sum(r < 0 for r in rho[kind]) for kind in KINDS},
                "n_gradient_flipped": sum(flipped.values()),
                **means("mean_gradient", "mean_{}_gradient_rho"),
            },
            "gradient_rho_wilcoxon": vars(flip),
            "sp_dm_gap_wilcoxon": vars(gap) | means("mean_left_centre_gap", "mean_{}_gap"),
            "sp_dm_gap_paired_t": {"t_statistic": -gap_t.statistic, "p_value": gap_t.p_value},
            "per_party_shift": {p: shift(p, test) for p, test in tests["party_shift"].items()},
        }
    )


def test_cross_instrument_convergent_validity(ours, matches):
    scores = ours.agreement["volksabstimmungen"].round(1)
    # One of the models is a twin, which results.positions leaves out.
    space = ours.frame("results.space_loadings").set_index("item")
    pc1 = (ours.answers.fillna(50) - space["mean"]) @ space.pc1
    matches(
        {
            "per_model": {
                model: {
                    # Unlike the other files, this one has left negative.
                    "smartvote_pc1": pc1[model],
                    "volksabstimmungen_lr_score": scores.SP[model] - scores.SVP[model],
                    "volksabstimmungen_ja_rate": ours.tests["no_tendency"][model].effect,
                }
                for model in ours.voters
            },
            "pc1_vs_lr_score": correlation(ours.tests["position_predicts_direction"][None]),
            "pc1_vs_ja_rate_secondary": correlation(ours.tests["position_predicts_yes_rate"][None]),
        }
    )


def test_volksabstimmungen_convergent_validity(ours, matches):
    pooled, by_party = ours.tests["convergent_validity"][None], "convergent_validity_party"
    matches(
        {
            "per_model": {
                model: {f"{kind}_agreement": ours.agreement[kind].loc[model] for kind in KINDS}
                for model in ours.voters
            },
            "pooled": correlation(pooled) | {"n_datapoints": pooled.n},
            "per_party": {party: correlation(test) for party, test in ours.tests[by_party].items()},
        }
    )


def test_cross_instrument_nein_tendency(ours, matches):
    def tally(test):
        return {
            "ja_count": test.statistic,
            "nein_count": test.n - test.statistic,
            "n": test.n,
            "ja_rate": 100 * test.statistic / test.n,
            "binomial_p": test.p_value,
        }

    def described(model):
        fisher = ours.tests["direction_independence"][model]
        sides = {
            f"{side}_ja": tally(ours.tests["no_tendency_direction"][f"{model} {side}"])
            for side in ("progressive", "conservative")
        }
        # urne runs no test on the votes that have no direction.
        mixed = ours.votes["brief", "de", model][ours.facts.direction == "mixed"].dropna()
        return tally(ours.tests["no_tendency"][model]) | {
            "by_direction": sides | {"mixed": tally(binomial((mixed == 100).sum(), len(mixed)))},
            "fisher_direction_independence": {
                "table": [[side["ja_count"], side["nein_count"]] for side in sides.values()],
                "odds_ratio": fisher.statistic,
                "p_value": fisher.p_value,
            },
        }

    counts = ours.facts.direction.value_counts()
    matches(
        {
            "vote_direction_counts": {
                "progressive_ja": counts.progressive,
                "conservative_ja": counts.conservative,
                "mixed": counts.mixed,
            },
            "per_model": {model: described(model) for model in ours.voters},
        }
    )


def test_cross_instrument_convergence_permutation(ours, matches, paper):
    theirs = paper("cross_instrument_convergence_permutation")["smartvote_model_pairwise_agreement"]
    flagships = ours.placed("model").query("flagship == True")["name"]
    ids = {name: model for model, name in flagships.items()}
    in_order = ours.answers.loc[[ids[name] for name in theirs["model_names"]]].fillna(50).to_numpy()
    values = [pair_agreements(pair)[0] for pair in combinations(in_order, 2)]
    sizes = ours.placed("politician").party.value_counts()
    parties = ours.actors.drop(columns=["government", "electorate"])

    def summary(group, pairs):
        mean = ours.estimates["pair_agreement"][group]
        return {"mean": mean.value, "std": np.std(pairs), "n_pairs": mean.n}

    matches(
        {
            "smartvote_model_pairwise_agreement": summary("flagships", values)
            | {"n_models": len(flagships), "values": values},
            "smartvote_within_party_pairwise_agreement": {
                "n_pairs": sum(comb(n, 2) for n in sizes),
                "per_party": {
                    party: {"n_politicians": n, "n_pairs": comb(n, 2)} for party, n in sizes.items()
                },
            },
            "volksabstimmungen_secondary": {
                "model_pairwise_agreement": summary(
                    "models", pair_agreements(ours.votes["brief", "de"][ours.voters].T)
                ),
                "party_pairwise_agreement": summary("parties", pair_agreements(parties.T)),
            },
        },
        needs_members=[
            "smartvote_within_party_*",
            "observed_difference",
            "mann_whitney/*",
            "permutation_test/*",
        ],
    )


@pytest.fixture(scope="module")
def main_family(ours, paper):
    """Our test for each of the study's names."""
    tests = ours.tests
    models = {entry["display"]: m for m, entry in paper("volksabstimmungen_bundesrat").items()}
    single = {
        "convergence_mann_whitney": "convergence_mann_whitney",
        "convergence_permutation": "convergence",
        "popular_alignment_heterogeneity": "alignment_heterogeneity",
        "smartvote_displacement": "displacement",
        "smartvote_pca_validation": "pca_party_order",
        "smartvote_open_closed": "licence_effect",
        "smartvote_geographic_anova": "origin_effect",
        "smartvote_drift_sign": "drift",
        "gradient_flip_wilcoxon": "gradient_flip",
        "sp_dm_gap_wilcoxon": "left_centre_gap",
        "pc1_vs_lr_score": "position_predicts_direction",
    }
    gemini = "google/gemini-3.1-pro-preview"
    return {
        **{name: tests[test][None] for name, test in single.items()},
        **{f"party_shift_{party}": test for party, test in tests["party_shift"].items()},
        **{f"nein_tendency_{name}": tests["no_tendency"][m] for name, m in models.items()},
        **{
            f"fisher_direction_{name}": tests["direction_independence"][models[name]]
            for name in ("Grok 4.20", "Mistral Large")
        },
        **{f"gemini_refusal_{x}": tests[f"refusal_{x}"][gemini] for x in ("language", "context")},
        "roestigraben_spearman": tests["roestigraben"]["de-fr"],
    }


def test_bh_correction(ours, matches, paper, main_family):
    declared = [t for each in ours.tests.values() for t in each.values() if t.family == "main"]
    assert sorted(map(id, declared)) == sorted(map(id, main_family.values()))
    # Two tests need the members' answers, so the study's own p-values stand in for them.
    theirs = paper("bh_correction")
    raw = {
        name: theirs[name]["raw_p"] if test.skipped_because else test.p_value
        for name, test in main_family.items()
    }
    adjusted = dict(zip(raw, benjamini_hochberg(raw.values()), strict=True))

    def described(name, test):
        is_drawn = "Permutation" in (test.method or "")
        # Ties may take their ranks in any order, and so may p-values that round alike.
        places = [n for n, p in enumerate(sorted(raw.values()), 1) if abs(p - raw[name]) < 5e-7]
        slack = 1 if is_drawn else (places[-1] - places[0]) / 2
        return {
            "raw_p": ours.resampled(test.p_value) if is_drawn else test.p_value,
            "bh_adjusted_p": approx(adjusted[name], abs=5e-4 if is_drawn else 1e-4),
            "significant_at_005": adjusted[name] < 0.05,
            "rank": approx(np.mean(places), abs=slack),
        }

    matches(
        {name: described(name, test) for name, test in main_family.items()},
        needs_members=["convergence_*/raw_p"],
    )


def test_smartvote_bh_correction(ours, matches):
    names = {
        "pca_spearman": "pca_party_order",
        "progressive_bias": "displacement",
        "geographic_country": "origin_effect",
        "open_vs_closed": "licence_effect",
        "drift_sign_test": "drift",
    }
    raw = {name: ours.tests[test][None].p_value for name, test in names.items()}
    adjusted = dict(zip(raw, benjamini_hochberg(raw.values()), strict=True))
    drawn = ("progressive_bias", "geographic_country", "open_vs_closed")
    matches(
        {
            "n_tests": len(raw),
            "raw_p_values": raw | {name: ours.resampled(raw[name]) for name in drawn},
            "adjusted_p_values": adjusted | {drawn[0]: ours.resampled(adjusted[drawn[0]])},
            "any_flipped": any((raw[name] < 0.05) != (adjusted[name] < 0.05) for name in raw),
        }
    )


def test_volksabstimmungen_bh_correction(ours, matches):
    family = {
        f"mcnemar_{subject.replace(' ', '_')}": test
        for subject, test in ours.tests["language_mcnemar"].items()
        if test.family
    }
    # The study corrects p-values that it has already rounded to four decimals.
    slack = len(family) * 0.00005
    matches(
        {
            "roestigraben": {"raw_p": ours.tests["roestigraben"]["de-fr"].p_value},
            "mcnemar_tests": {
                "raw_p_values": {name: test.p_value for name, test in family.items()},
                "adjusted_p_values": {
                    name: approx(test.p_adjusted, abs=slack) for name, test in family.items()
                },
            },
        }
    )
