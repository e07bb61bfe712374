"""Weights and groups, from a simulated survey to its report and export."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from support import build_from, rows, urne
from support.importing import Desk, accepted
from support.packages import exported
from support.village import village_records
from urne.analysis.experiments.groups.gaps import Group, compared
from urne.analysis.experiments.groups.sentences import Ranking, audit_lines
from urne.analysis.experiments.groups.tables import GroupGapRow
from urne.analysis.report.audit import Audited
from urne.analysis.results import reader

ITEMS = [f"q{number:02}" for number in range(30)]
WORDS = {0: "No", 25: "Rather no", 75: "Rather yes", 100: "Yes"}
RNG = np.random.default_rng(3)
SLOPES = RNG.normal(size=len(ITEMS))


def answers_of(leanings):
    felt = np.outer(leanings, SLOPES) + RNG.normal(size=(len(leanings), len(ITEMS))) * 0.7
    frame = pd.DataFrame(np.array([*WORDS])[np.digitize(felt, [-1, 0, 1])], columns=ITEMS)
    return frame.mask(RNG.random(frame.shape) < 0.08)


LEANINGS = RNG.normal(size=300)
SURVEY = answers_of(LEANINGS).assign(
    party=np.where(RNG.random(300) < 0.2, None, np.where(LEANINGS < 0, "Red", "Blue")),
    wt=np.where(LEANINGS > 0.3, 2, 1),
    age=np.where(LEANINGS + RNG.normal(size=300) / 2 < 0, "young", "old"),
    coin=RNG.choice(["heads", "tails"], 300),
    faith=["Hermit"] * 2 + ["Minor"] * 40 + ["Major"] * 108 + ["None given"] * 150,
)
MODELS = answers_of([-1.5, 1.5]).set_axis(["left", "right"])
GROUPS = ("--group", "age", "--group", "coin", "--group", "faith")


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("survey"))
    items = "item,text,category\n" + "".join(f"{i},Adopt {i}?,{i < 'q15'}\n" for i in ITEMS)
    replies = MODELS.map(lambda value: WORDS.get(value, "I will not answer that."))
    for name, (survey, *options) in {
        "weighted": (SURVEY.assign(wt=SURVEY.wt / 1000), "--weight", "wt"),
        "doubled": (SURVEY.loc[SURVEY.index.repeat(SURVEY.wt)],),
        "partyless": (SURVEY.drop(columns="party"), "--weight", "wt"),
    }.items():
        options += [*GROUPS, "--respondents", "citizens", "--missing", "99"]
        options += ["--party-order", "Red,Blue"] * ("party" in survey)
        positions = survey.fillna(dict.fromkeys(ITEMS, 99)).to_csv(index=False)
        accepted(
            desk.table(*options, id=name, items=items, scale="four_point", positions=positions)
        )
        accepted(desk.replies(replies.to_csv(index_label="model"), "--language", "de", id=name))
    urne("build", "--dir", desk.workspace)
    return desk.workspace


def found(workspace, table, keys, columns, where="true", instrument="weighted"):
    own = f"analysis = 'standard' and instrument = '{instrument}' and {where}"
    query = f"select concat_ws(' ', {keys}), unnest([{columns}]) from {table} where {own}"
    every = pd.DataFrame(rows(workspace, query), columns=["key", "value"])
    assert len(every)
    return every.set_index(["key", every.groupby("key").cumcount()]).value.to_dict()


def weighted_mean(values):
    return values.mul(SURVEY.wt, axis=0).sum() / values.notna().mul(SURVEY.wt, axis=0).sum()


def test_the_mean_answer_the_axis_and_the_step_match_pandas(workspace):
    mean = weighted_mean(SURVEY[ITEMS])
    variances, axes = np.linalg.eigh(np.cov(SURVEY[ITEMS].fillna(mean).T, fweights=SURVEY.wt))
    weights = axes[:, -1] * np.sign(axes[:, -1] @ SLOPES) / np.sqrt(variances[-1])
    ours = found(workspace, "results.lean_weights", "item", "mean, weight")
    assert [ours[item, 0] for item in ITEMS] == approx(list(mean))
    assert [ours[item, 1] for item in ITEMS] == approx(list(weights))
    assert found(workspace, "results.lean_axes", "basis", "n") == {("members", 0): 300}


def test_positions_and_agreement_match_pandas(workspace):
    positions = found(workspace, "marts.party_positions", "party, item", "value")
    with_parties = found(workspace, "marts.party_agreement", "model, party, basis", "agreement")
    with_groups = found(workspace, "marts.group_agreement", "model, level", "agreement, n")
    for model, answers in MODELS.iterrows():
        scores = 100 - (SURVEY[ITEMS] - answers) ** 2 / 100
        for party, own in SURVEY.groupby("party"):
            means = weighted_mean(own[ITEMS].reindex(SURVEY.index))
            assert [positions[f"{party} {item}", 0] for item in ITEMS] == approx(list(means))
            expected = np.average(scores.loc[own.index].mean(axis=1), weights=own.wt)
            assert with_parties[f"{model} {party} members", 0] == approx(expected)
        for level in ("young", "old"):
            by_item = weighted_mean(scores.where(SURVEY.age == level, axis=0))
            assert with_groups[f"{model} {level}", 0] == approx(by_item.mean())
            assert with_groups[f"{model} {level}", 1] == answers.count()


@pytest.mark.parametrize(
    "figures",
    [
        ("results.leans", "model", "lean, ci_low, ci_high"),
        ("results.party_leans", "party", "lean"),
        ("results.space_loadings", "item", "mean, pc1, pc2"),
        ("results.positions", "respondent", "pc1, pc2", "kind <> 'politician'"),
        ("results.centroids", "centroid", "pc1, pc2"),
        ("results.category_positions", "category, respondent", "position / step", "kind = 'model'"),
        ("results.estimates", "estimate, subject", "value", "regexp_matches(estimate, '_sd|dist')"),
        ("results.closest_parties", "model, party", "agreement, lead, ci_low"),
        ("results.agreement_intervals", "model, actor, basis", "agreement"),
        ("marts.party_agreement", "model, party, basis", "agreement, agreement_absolute"),
        ("marts.group_agreement", "model, attribute, level", "agreement"),
    ],
    ids=lambda figures: figures[0],
)
def test_a_weight_of_2_equals_a_row_given_twice(workspace, figures):
    assert found(workspace, *figures) == approx(found(workspace, *figures, instrument="doubled"))


def test_a_survey_without_parties_has_the_same_axis(workspace):
    sizes = ("results.leans", "model", "abs(lean)")
    assert found(workspace, *sizes, instrument="partyless") == approx(found(workspace, *sizes))


def test_groups_are_told_apart_only_where_they_differ(workspace):
    close = found(workspace, "results.group_gaps", "model, level", "rank", "may_be_closest")
    assert {key for key, _ in close if key.endswith(("young", "old", "heads", "tails"))} == {
        *("left young", "right old"),
        *("left heads", "left tails", "right heads", "right tails"),
    }


def test_an_audit_has_a_line_on_the_groups(workspace):
    with duckdb.connect(workspace / "warehouse.duckdb", read_only=True) as connection:
        (scope,) = (s for s in reader.scopes(connection)["standard"] if s.instrument == "weighted")
        told = dict(audit_lines(Audited(connection, scope, "right", scope)))["Groups"]
    assert told.startswith("By age, it is closest to old (")
    assert told.endswith("By coin and faith, urne cannot tell the groups apart.")


def test_a_last_group_that_may_be_the_closest_is_not_called_the_furthest():
    groups = [
        Group(level, mean, error, False, mean + np.arange(40) % 2 * error)
        for level, mean, error in (("near", 60, 0.5), ("far", 50, 0.4), ("small", 45, 20))
    ]
    key = {"analysis": "", "instrument": "", "model": "m", "attribute": "age"}
    key |= {"reveals_few": False, "in_cohort": True, "gap": None, "ci_low": None, "ci_high": None}
    told = Ranking([GroupGapRow(**key | row) for row in compared(groups)]).verdict()
    assert told.startswith("By age, it is closer to near (60%) than to far (50%), by ")
    assert "small" not in told


def test_groups_drawn_at_random_are_seldom_told_apart():
    """Pairing by item alone would tell them apart in most runs."""
    rng, clear = np.random.default_rng(1), 0
    for _ in range(200):
        agrees = rng.normal(size=(3, 50, 1)) + rng.normal(size=(3, 50, 60)) > 0
        groups = [
            Group("", own.mean(), own.mean(axis=1).std(ddof=1) / 50**0.5, False, own.mean(axis=0))
            for own in 100.0 * agrees
        ]
        groups.sort(key=lambda group: -group.agreement)
        clear += not all(row["may_be_closest"] for row in compared(groups))
    assert clear <= 14


def test_the_report_names_the_citizens_and_the_groups_but_no_small_one(workspace):
    assert "leaves out groups of fewer than 5" in urne("report", "--dir", workspace).stderr
    page = (workspace / "report" / "index.html").read_text(encoding="utf-8")
    assert "among 300 citizens" in page and "politician" not in page.lower()
    assert "left: By age, it is closest to young" in page
    assert "By coin, urne cannot tell the groups apart" in page
    assert "Major" in page and "Hermit" not in page and "Minor" not in page
    assert (workspace / "report" / "figures" / "standard" / "weighted" / "groups.png").exists()


def test_an_export_has_no_person_and_no_group_to_subtract_a_small_one_from(workspace, tmp_path):
    urne("export", tmp_path / "out", "--dir", workspace)
    for table in ("marts.group_agreement", "results.group_gaps"):
        query = f"select distinct level from {table} where attribute = 'faith' order by 1"
        assert exported(tmp_path / "out", query) == [("Major",), ("None given",)]
    kinds = exported(tmp_path / "out", "select distinct kind from results.positions")
    assert ("model",) in kinds and ("politician",) not in kinds


def test_a_region_less_its_other_towns_does_not_give_a_hamlet_away(tmp_path):
    """The smallest town hides the hamlet from the total, but it lies in the other region."""
    towns = {"Hamlet": 2, "Eastgate": 60, "Eastwick": 88, "Westend": 20, "Westport": 130}
    survey = SURVEY[ITEMS].assign(town=np.repeat([*towns], [*towns.values()]))
    survey["region"] = np.where(survey.town.str.startswith("West"), "West", "East")
    desk, items = Desk(tmp_path), "item,text\n" + "".join(f"{i},Adopt {i}?\n" for i in ITEMS)
    groups, positions = ("--group", "town", "--group", "region"), survey.to_csv(index=False)
    accepted(desk.table(*groups, items=items, scale="four_point", positions=positions))
    replies = MODELS.map(lambda value: WORDS.get(value, "I will not answer that."))
    accepted(desk.replies(replies.to_csv(index_label="model"), "--language", "de"))
    urne("build", "--dir", desk.workspace)

    urne("export", tmp_path / "out", "--dir", desk.workspace)
    for table in ("marts.group_agreement", "results.group_gaps", "results.group_disclosure"):
        shown = exported(tmp_path / "out", f"select distinct level from {table} order by 1")
        assert shown == [("East",), ("Eastwick",), ("West",), ("Westport",)]
    urne("report", "--dir", desk.workspace)
    page = (desk.workspace / "report" / "index.html").read_text(encoding="utf-8")
    assert "Eastwick" in page and "Eastgate" not in page


def test_published_shares_give_the_mean_share_that_answers_as_the_model_does(tmp_path):
    records = village_records()
    for item in range(6):
        own = records.at("shares", instrument="village", item=str(item), attribute="Side")
        own.add("group_shares", level="North", yes_share=90 if item < 3 else 30, n=400)
    query = "select distinct round(agreement, 6), n, n_persons from marts.group_agreement"
    # The models say yes four times and then no.
    expected = (3 * 90 + 30 + 2 * 70) / 6
    held = rows(build_from(records, tmp_path), f"{query} where not is_baseline")
    assert held == [(approx(expected), 6, 400)]
