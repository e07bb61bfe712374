"""Figures in the study's files that urne has no column for follow from its tables all the same."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from support import rows

PUBLISHED = "analysis = 'published'"
ONE_DECIMAL = 0.0501


@pytest.fixture(scope="module")
def votes(study):
    """Indexed by vote, with a column for each condition, language and model of the cohort."""
    found = rows(
        study,
        "select item, condition, language, model, value from marts.answers "
        "inner join marts.cohorts using (analysis, instrument, model) "
        f"where {PUBLISHED} and instrument = 'ch-referenda' and in_cohort",
    )
    return pd.DataFrame(found).pivot(index=0, columns=[1, 2, 3], values=4).sort_index(axis=1)


@pytest.fixture(scope="module")
def actors(study):
    sql = f"select item, actor, value from core.actor_positions where {PUBLISHED} "
    sql += "and instrument = 'ch-referenda'"
    return pd.DataFrame(rows(study, sql)).pivot(index=0, columns=1, values=2)


@pytest.fixture(scope="module")
def positions(study):
    columns = "respondent, kind, party, pc1, pc2, country, continent, open_weights"
    found = rows(
        study,
        f"select {columns} from results.positions as positions left join marts.models as models "
        "on (positions.analysis, respondent) = (models.analysis, model) "
        f"where positions.{PUBLISHED}",
    )
    frame = pd.DataFrame(found, columns=columns.split(", ")).set_index("respondent")
    return frame.assign(pc1=-frame.pc1)


def share_alike(first, second):
    return 100 * (first == second)[first.notna() & second.notna()].mean()


def test_agreement_between_pairs_of_languages(votes, paper):
    theirs = paper("volksabstimmungen_cross_linguistic")

    def alike(model, pair):
        return share_alike(votes["brief", pair[:2], model], votes["brief", pair[3:5], model])

    for model, entry in theirs["per_model"].items():
        for pair, tally in entry["language_pairs"].items():
            assert alike(model, pair) == pytest.approx(tally["agreement_pct"], abs=ONE_DECIMAL)
    for pair, mean in theirs["romansh"]["aggregate"].items():
        ours = np.mean([round(alike(model, pair), 1) for model in theirs["per_model"]])
        assert ours == pytest.approx(mean, abs=ONE_DECIMAL)


def test_moves_towards_the_government_with_the_full_text(votes, actors, paper):
    for model, entry in paper("volksabstimmungen_prompt_sensitivity").items():
        brief, full = votes["brief", "de", model], votes["full", "de", model]
        changed = (brief - full).abs() > 0
        assert entry["bundesrat_shift"] == {
            "toward_br": (changed & (full == actors.government)).sum(),
            "away_br": (changed & (brief == actors.government)).sum(),
            "total_changed": changed.sum(),
        }


def test_convergence_with_no_answer_as_a_third_position(votes, actors, paper):
    theirs = paper("volksabstimmungen_model_convergence")
    parties = actors.drop(columns=["government", "electorate"])
    for name, table in (("model", votes["brief", "de"]), ("party", parties)):
        pairs = [100 * np.mean(a == b) for a, b in combinations(table.fillna(50).to_numpy().T, 2)]
        expected = [theirs[f"{name}_{part}_pairwise_agreement"] for part in ("mean", "std")]
        assert [np.mean(pairs), np.std(pairs)] == pytest.approx(expected, abs=ONE_DECIMAL)


def test_alignment_in_every_band_of_margin(study, paper):
    theirs = paper("volksabstimmungen_popular_alignment")
    compared = [
        ([alignment, n], list(theirs[model]["buckets"][margin].values()))
        for model, margin, alignment, n in rows(
            study,
            "select model, margin, alignment, n from marts.popular_alignment "
            f"where {PUBLISHED} and language = 'de' and condition = 'brief'",
        )
        if model in theirs
    ]
    assert len(compared) == 8 * 4
    for ours, expected in compared:
        assert ours == pytest.approx(expected, abs=ONE_DECIMAL)


def test_the_language_gap_of_each_vote(study, paper):
    sql = "select item, [canton_gap, model_gap, n_models] from marts.canton_language_gaps "
    ours = dict(rows(study, f"{sql} where {PUBLISHED} and cantons = 'monolingual'"))
    for vote in paper("volksabstimmungen_roestigraben")["per_vote"]:
        expected = [vote["actual_gap"], vote["avg_model_gap"], vote["n_models"]]
        assert ours[str(vote["vorlagenId"])] == pytest.approx(expected, abs=ONE_DECIMAL)


def test_means_and_spreads_of_groups(positions, paper):
    models = positions[positions.kind == "model"]
    licences = paper("smartvote_open_vs_closed")
    for column, groups in {
        "country": paper("smartvote_geographic_effect")["by_country"]["group_stats"],
        "continent": paper("smartvote_geographic_effect")["by_continent"]["group_stats"],
        "open_weights": {True: licences["open_source"], False: licences["closed_source"]},
    }.items():
        for label, theirs in groups.items():
            pc1 = models.pc1[models[column] == label]
            expected = [theirs["mean_pc1"], theirs["std_pc1"], theirs["n"]]
            assert [pc1.mean(), pc1.std(ddof=0), len(pc1)] == pytest.approx(expected)
    members = positions[positions.kind == "politician"]
    for party, theirs in paper("smartvote_pca_validation")["party_stats"].items():
        points = members.loc[members.party == party, ["pc1", "pc2"]]
        assert [*points.std(ddof=0), len(points)] == pytest.approx([*theirs["std"], theirs["n"]])


def test_distances_from_each_model_to_each_party(positions, paper):
    points = positions[["pc1", "pc2"]]
    for model in paper("smartvote_displacement")["model_positions"]:
        theirs = model["distances_to_parties"]
        ours = {p: np.linalg.norm(points.loc[p] - points.loc[model["name"]]) for p in theirs}
        assert ours == pytest.approx(theirs)
