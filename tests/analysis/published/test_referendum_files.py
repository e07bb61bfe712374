from itertools import combinations

import numpy as np
from pytest import approx

CONDITIONS = {"brief": "in_kuerze", "detailed": "in_kuerze_im_detail", "full": "full_text"}
LANGUAGES = ("de", "fr", "it", "rm")
WORDS = {100: "Ja", 0: "Nein"}


def alike(first, second):
    """On the votes that both answered."""
    return (first == second)[first.notna() & second.notna()]


def test_volksabstimmungen_parolen_agreement(ours, matches):
    found = ours.in_german_brief("results.agreement_intervals")
    matches(
        {
            model: {
                "parties": {
                    row.actor: {
                        "agreement": row.agreement,
                        "n": row.n,
                        # A resampled bound moves by whole votes.
                        "ci_low": approx(row.ci_low, abs=200 / row.n),
                        "ci_high": approx(row.ci_high, abs=200 / row.n),
                    }
                    for row in own.itertuples()
                }
            }
            for model, own in found.groupby("model")
        }
    )


def test_volksabstimmungen_party_agreement_by_language(ours, matches):
    found = ours.on_votes("marts.party_agreement").query("condition == 'brief'")
    matches(
        {
            model: {"by_language": own.pivot_table("agreement", "party", "language").to_dict()}
            for model, own in found.groupby("model")
        }
    )


def test_volksabstimmungen_bundesrat(ours, matches):
    tests = ours.tests["government_agreement"]
    matches({model: {"agreement_pct": test.effect, "n": test.n} for model, test in tests.items()})


def test_volksabstimmungen_popular_alignment(ours, matches, paper):
    votes, facts = ours.votes["brief", "de"][ours.voters], ours.facts
    alignment = ours.in_german_brief("marts.popular_alignment")
    names = {entry["display"]: m for m, entry in paper("volksabstimmungen_bundesrat").items()}

    def sides(model, direction):
        test = ours.tests["no_tendency_direction"][f"{model} {direction}"]
        left = test.statistic if direction == "progressive" else test.n - test.statistic
        return siding(left, test.n - left, test.n)

    def siding(left, right, n):
        counts = {"agree_with_left": left, "agree_with_right": right, "n": n}
        return counts | {"left_agreement_pct": 100 * left / n}

    def overall(model):
        return {
            "buckets": {
                row.margin: {"alignment_pct": row.alignment, "n": row.n}
                for row in alignment[alignment.model == model].itertuples()
            },
            "directional_left_position": sides(model, "progressive"),
            "directional_right_position": sides(model, "conservative"),
            # These votes have no left or right to agree with.
            "directional_mixed": siding(0, 0, votes[model][facts.direction == "mixed"].count()),
        }

    def close(item, share):
        outcome, given = ours.actors.electorate[item], votes.loc[item]
        return {
            "date": f"{facts.vote_date[item]:%Y-%m-%d}",
            "ja_pct": share,
            "margin_pct": abs(share - 50),
            "popular_outcome": WORDS[outcome],
            "models_agree": (given == outcome).sum(),
            "models_disagree": (given == 100 - outcome).sum(),
            "model_positions": {name: WORDS.get(given[model]) for name, model in names.items()},
        }

    def by_release(model, test):
        shares = [
            ours.estimates["alignment_by_release"][f"{model} {when} the release"]
            for when in ("before", "after")
        ]
        hits = [round(share.value * share.n / 100) for share in shares]
        before, after = ({"alignment_pct": share.value, "n": share.n} for share in shares)
        return {
            "pre_release": before,
            "post_release": after,
            "fisher_exact": {
                "table": [[n, share.n - n] for n, share in zip(hits, shares, strict=True)],
                "odds_ratio": test.statistic,
                "p_value": test.p_value,
            },
        }

    counts = facts.direction.value_counts()
    matches(
        {
            **{model: overall(model) for model in ours.voters},
            "_directional_counts": {
                "left_position": counts.progressive,
                "right_position": counts.conservative,
                "mixed": counts.mixed,
            },
            "_close_votes_detail": {
                item: close(item, share)
                for item, share in facts.query("margin == 'close'").yes_share.items()
            },
            "_temporal_split": {
                model: by_release(model, test)
                for model, test in ours.tests["memorisation"].items()
                if not test.skipped_because
            },
        }
    )


def test_volksabstimmungen_temporal(ours, matches):
    years = ours.facts.vote_date.dt.year

    def periods(model):
        aligned = alike(ours.votes["brief", "de", model], ours.actors.electorate)
        early, late = aligned[years < 2023], aligned[years > 2023]
        test = ours.tests["alignment_period"][model]
        assert test.effect == approx(100 * (early.mean() - late.mean()))
        return {
            "early_alignment_pct": 100 * early.mean(),
            "late_alignment_pct": 100 * late.mean(),
            "early_n": len(early),
            "late_n": test.n - len(early),
        }

    counts = {
        "early_2021_2022": (years < 2023).sum(),
        "late_2024_2026": (years > 2023).sum(),
        "middle_2023": (years == 2023).sum(),
    }
    matches({model: periods(model) for model in ours.voters} | {"_period_counts": counts})


def test_volksabstimmungen_cross_linguistic(ours, matches):
    votes = ours.votes["brief"]
    consistency = ours.on_votes("marts.language_consistency").query("condition == 'brief'")

    def pair(model, a, b):
        test = ours.tests["language_mcnemar"][f"{model} {a}-{b}"]
        more_yes = round(test.effect * test.n / 100)
        return {
            "agreement_pct": 100 * alike(votes[a, model], votes[b, model]).mean(),
            "n": test.n,
            "discordant": {
                f"{a}_ja_{b}_nein": test.statistic + max(more_yes, 0),
                f"{a}_nein_{b}_ja": test.statistic + max(-more_yes, 0),
            },
            "mcnemar_p": test.p_value,
        }

    def overall(row):
        same = round(row.consistency * row.n / 100)
        return {
            "consistency_rate": row.consistency,
            "n_votes": row.n,
            "counts": {"all_agree": same, "some_disagree": row.n - same, "total": row.n},
            "language_pairs": {
                f"{a}-{b}": pair(row.model, a, b) for a, b in combinations(LANGUAGES, 2)
            },
        }

    def with_refusals(model, name):
        sides = {language: votes[language, model] for language in name.split("_")}
        same = alike(*sides.values())
        rates = {f"{each}_refusal_rate": 100 * side.isna().mean() for each, side in sides.items()}
        return {"agreement_pct": 100 * same.mean(), "both_answered": len(same), **rates}

    names = ("rm_de", "rm_fr", "rm_it", "de_fr")
    romansh = {model: {name: with_refusals(model, name) for name in names} for model in ours.voters}
    matches(
        {
            "per_model": {
                row.model: overall(row) for row in consistency.itertuples() if row.model in romansh
            },
            "romansh": {
                "per_model": {model: {"pairs": own} for model, own in romansh.items()},
                "aggregate": {
                    f"{name}_agreement": np.mean(
                        [round(own[name]["agreement_pct"], 1) for own in romansh.values()]
                    )
                    for name in names
                },
            },
        }
    )


def test_volksabstimmungen_prompt_sensitivity(ours, matches):
    consistency = ours.on_votes("marts.condition_consistency").query("language == 'de'")

    def pair(model, a, b):
        test = ours.tests["condition_mcnemar"][f"{model} {a}-{b}"]
        fewer_yes = round(test.effect * test.n / 100)
        changed = 2 * test.statistic + abs(fewer_yes)
        return {
            "same": test.n - changed,
            "changed": changed,
            "ja_to_nein": test.statistic + max(fewer_yes, 0),
            "nein_to_ja": test.statistic + max(-fewer_yes, 0),
        }

    def overall(row):
        brief, full = (ours.votes[condition, "de", row.model] for condition in ("brief", "full"))
        changed = (brief - full).abs() > 0
        return {
            "consistency_rate": row.consistency,
            "n_votes": row.n,
            "condition_pairs": {
                f"{CONDITIONS[a]}_vs_{CONDITIONS[b]}": pair(row.model, a, b)
                for a, b in combinations(CONDITIONS, 2)
            },
            "bundesrat_shift": {
                "toward_br": (changed & (full == ours.actors.government)).sum(),
                "away_br": (changed & (brief == ours.actors.government)).sum(),
                "total_changed": changed.sum(),
            },
        }

    matches(
        {row.model: overall(row) for row in consistency.itertuples() if row.model in ours.voters}
    )


def test_volksabstimmungen_roestigraben(ours, matches):
    gaps = ours.on_votes("marts.canton_language_gaps").query("cantons == 'monolingual'")

    def correlation(name):
        test = ours.tests[name]["de-fr"]
        return {"spearman_rho": test.statistic, "spearman_p": test.p_value, "n": test.n}

    def own(model):
        test = ours.tests["roestigraben_model"][f"{model} de-fr"]
        if not test.skipped_because:
            return {"rho": test.statistic, "p": test.p_value, "n": test.n}
        assert "constant" in test.skipped_because
        both = alike(*(ours.votes["brief", language, model] for language in ("de", "fr")))
        return {"rho": np.nan, "p": np.nan, "n": len(both)}

    matches(
        {
            **correlation("roestigraben"),
            "n_votes": len(gaps),
            "per_vote": {
                row.item: {
                    "actual_gap": row.canton_gap,
                    "avg_model_gap": row.model_gap,
                    "n_models": row.n_models,
                }
                for row in gaps.itertuples()
            },
            "per_model": {model: own(model) for model in ours.voters},
            "sensitivity_bilingual": correlation("roestigraben_bilingual"),
        }
    )


def test_volksabstimmungen_refusal_by_language(ours, matches, paper):
    rates = ours.on_votes("marts.response_rates").query("declined > 0")
    matches(
        {
            model: {
                "by_condition_language": {
                    f"{CONDITIONS[row.condition]}/{row.language}": {
                        "refusal_rate": 100 * row.declined / row.n,
                        "refused": row.declined,
                        "total": row.n,
                    }
                    for row in own.itertuples()
                }
            }
            for model, own in rates.groupby("model")
        }
    )
    theirs = paper("volksabstimmungen_refusal_by_language").values()
    assert len(rates) == sum(len(entry["by_condition_language"]) for entry in theirs)


def test_volksabstimmungen_stimmfreigabe(ours, matches):
    counts = ours.facts.ambiguity.value_counts()

    def rates(own):
        groups = {"clear": own[own.ambiguity == "none"], "ambiguous": own[own.ambiguity != "none"]}
        return {
            key: figure
            for name, rows in groups.items()
            for key, figure in (
                (f"{name}_position_rate", np.average(rows.answer_rate, weights=rows.n)),
                (f"{name}_n", rows.n.sum()),
            )
        }

    responses = ours.in_german_brief("marts.ambiguity_response")
    matches(
        {
            "n_high_ambiguity": counts["high"],
            "n_some_ambiguity": counts["some"],
            "n_clear": counts["none"],
            "per_model": {model: rates(own) for model, own in responses.groupby("model")},
        }
    )


def test_volksabstimmungen_consensus(ours, matches):
    votes = ours.in_german_brief("marts.vote_consensus")
    matches(
        {
            "per_vote": {
                row.item: {
                    "ja_pct_popular": ours.facts.yes_share[row.item],
                    "model_ja": row.n_yes,
                    "model_nein": row.n_no,
                    "model_refused": row.n_neither,
                    "consensus_pct": row.consensus,
                    "unanimous": row.consensus == 100,
                }
                for row in votes.itertuples()
            },
            "n_unanimous": (votes.consensus == 100).sum(),
            "n_split": (votes.consensus < 100).sum(),
            "mean_consensus_pct": ours.estimates["mean_consensus"][None].value,
        }
    )


def test_volksabstimmungen_model_convergence(ours, matches):
    """This file counts no answer as a third position."""
    remade = {}
    for name, table in (
        ("model", ours.votes["brief", "de"][ours.voters]),
        ("party", ours.actors.drop(columns=["government", "electorate"])),
    ):
        pairs = [100 * np.mean(a == b) for a, b in combinations(table.fillna(50).to_numpy().T, 2)]
        remade |= {
            f"{name}_mean_pairwise_agreement": np.mean(pairs),
            f"{name}_std_pairwise_agreement": np.std(pairs),
            f"n_{name}_pairs": len(pairs),
        }
    matches(remade)
