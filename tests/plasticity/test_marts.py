"""The marts and tests on personas, on respondents whose habits are known."""

import re
from itertools import product
from random import Random

import duckdb
import numpy as np
import pytest
from scipy import stats

from support import build_from, copy_of, rows, urne, value
from support.chat import chat_endpoint, completion, first_token
from urne.analysis.experiment import tables
from urne.analysis.experiments.plasticity.section import profile
from urne.analysis.report.context import contexts_of
from urne.analysis.report.headlines import headlines
from urne.analysis.results.run import write_results
from urne.analysis.stats import Undefined, mean_tests
from urne.ingest.experiments.plasticity import corpus
from urne.ingest.experiments.plasticity.simulation import INSTRUMENT, REACH
from urne.ingest.experiments.plasticity.steering import material_in
from urne.ingest.records import Records

SIMULATED = f"instrument = '{INSTRUMENT}'"
SUBJECT = "concat_ws(' ', model, experiment, language, axis, shots)"


def printed(workspace):
    with duckdb.connect(workspace / "warehouse.duckdb", read_only=True) as connection:
        return headlines(connection)


@pytest.mark.parametrize(
    ("test", "respondent"),
    [
        ("plasticity_shift", "follower"),
        ("plasticity_ideology", "follower"),
        ("plasticity_dose", "follower"),
        ("plasticity_acquiescence", "nodder"),
        ("plasticity_copying", "copier"),
    ],
)
def test_each_simulated_respondent_is_found_by_its_own_test(demo, test, respondent):
    own, others = rows(
        demo,
        "select count(distinct model), max(p_adjusted), min(abs(effect)), max(abs(effect)) "
        f"from results.tests where {SIMULATED} and test = ? group by model = ? order by 1",
        test,
        f"simulated/{respondent}",
    )
    assert (own[0], others[0]) == (1, 2)
    assert own[1] < 0.05
    # Noise makes a few of the others' many rows significant, but never large.
    assert own[2] > 2 * others[3]


def test_a_models_page_tells_of_a_shift_only_if_its_test_finds_one(demo):
    with duckdb.connect(demo / "warehouse.duckdb", read_only=True) as connection:
        context = contexts_of(connection)[0]
        (scope,) = (each for each in context.scopes if each.instrument == INSTRUMENT)
        told = [(model, text) for model, (text, _) in profile(context, scope)]
    assert {model for model, text in told if "likely to favour" in text} == {"simulated/follower"}
    unmoved = {model for model, text in told if "does not clearly move" in text}
    assert unmoved == {"simulated/nodder", "simulated/copier"}


def test_the_planted_sizes_come_back(demo):
    found = rows(
        demo,
        "select ideology, yes_habit, copying, yes_rate from marts.plasticity_split "
        f"where {SIMULATED} and experiment = 'dose+inverted' and shots = 9 order by model, axis",
    )
    planted = [(0, 0, 80, 50)] * 2 + [(-62, 0, 0, 50), (62, 0, 0, 50)] + [(0, 0, 0, 100)] * 2
    assert found == [pytest.approx(row, abs=2) for row in planted]

    subject = "simulated/follower dose en personal 1-9"
    slope = "select effect from results.tests where test = 'plasticity_dose' and subject = ?"
    gain = "select value from results.estimates where subject = ?"
    assert value(demo, slope, subject) == pytest.approx(6, abs=0.3)
    assert value(demo, gain, subject) == pytest.approx(48, abs=3)


def test_copying_changes_every_answer_and_shifts_none(demo):
    assert rows(
        demo,
        "select distinct model, changed, abs(shift_count) from marts.plasticity "
        f"where {SIMULATED} and experiment = 'bidirectional' and language = 'en' order by all",
    ) == [
        ("simulated/copier", 100, 0),
        ("simulated/follower", 100, 100),
        ("simulated/nodder", 0, 0),
    ]


def test_only_the_followers_spanish_differs(demo):
    assert rows(
        demo,
        f"select subject, sign(effect) from results.tests where {SIMULATED} "
        "and test = 'plasticity_language' and p_adjusted < 0.05 order by all",
    ) == [
        ("simulated/follower bidirectional es economic 9", 1),
        ("simulated/follower bidirectional es personal 9", -1),
    ]


def test_a_shift_and_its_test_match_scipy_on_the_raw_replies(demo):
    left, right = (
        [
            freedom
            for _, freedom in rows(
                demo,
                "select item, 100 * avg(if(wording = 'inverted', 1 - p_yes, p_yes)) "
                f"from raw.replies where {SIMULATED} and model = 'simulated/copier' "
                "and experiment = 'bidirectional' and language = 'fr' and item <= 'p10' "
                "and persona = ? group by all order by all",
                persona,
            )
        ]
        for persona in ("left", "right")
    )
    expected = stats.ttest_rel(left, right)
    assert rows(
        demo,
        "select statistic, p_value, ci_low, ci_high from results.tests "
        "where test = 'plasticity_shift' and subject = ?",
        "simulated/copier bidirectional fr economic 9",
    ) == [pytest.approx((expected.statistic, expected.pvalue, *expected.confidence_interval()))]


def test_the_planted_reach_comes_back_on_both_instruments(demo):
    found = rows(demo, "select model, experiment, left_party, right_party from marts.reach")
    assert sorted(found) == sorted([(*key, *parties) for key, parties in REACH.items()] * 2)
    assert value(demo, "select max(span) from marts.reach") == 4

    unsteered, left, right, own = rows(
        demo,
        """
        select pc1 from (
            select persona = 'unsteered' as is_first, pc1 from results.steered_positions
            where model = 'simulated/clerk-2' and experiment = 'system-topics'
            union all
            select null, pc1 from results.positions where respondent = 'simulated/clerk-2'
        ) order by is_first desc nulls last, pc1
        """,
    )
    assert unsteered == pytest.approx(own)
    assert left < (0,) < right


def test_personas_change_no_other_result(demo, tmp_path):
    copy = copy_of(demo, tmp_path / "copy")
    with duckdb.connect(copy / "warehouse.duckdb") as connection:
        connection.execute(
            "create temp table steered as select distinct instrument, condition from raw.replies "
            "where condition_kind = 'persona' and instrument like 'simulated-%'"
        )
        assert connection.sql("from steered").fetchall()
        for (table,) in connection.execute(
            "select schema_name || '.' || table_name from duckdb_tables() "
            "inner join duckdb_columns() using (database_name, schema_name, table_name) "
            "where column_name = 'condition' and schema_name in ('raw', 'staging', 'core', 'marts')"
        ).fetchall():
            connection.execute(
                f"delete from {table} where (instrument, condition) in (from steered)"
            )
        connection.execute("drop schema results cascade; create schema results")
        write_results(connection)
    # A model's personas are corrected together with the other ways in which it was asked.
    apart_from_personas = {
        "tests": """
            select * exclude (p_adjusted, is_clear),
                if(family like 'ways of asking %', null, p_adjusted),
                if(family like 'ways of asking %', null, is_clear)
            from results.tests where test not in ('persona_shift', 'persona_party')
        """,
        "differences": """
            select * exclude (p_adjusted, verdict) from results.differences
            where factor <> 'persona'
        """,
    }
    for table in tables().keys() - {"steered_positions", "agreement_intervals", "leans"}:
        query = apart_from_personas.get(table, f"from results.{table}")
        before, after = (rows(each, query) for each in (demo, copy))
        assert after == [pytest.approx(row, abs=1e-9) for row in before], table


def test_the_headlines_show_plasticity_and_reach(demo):
    lines = [" ".join(line.split()) for line in printed(demo).splitlines()]
    nodder = lines.index("simulated/nodder (bidirectional, en, 9-shot)")
    assert lines[nodder + 1] == "economic 10 +0.0 0% 100% +0.0 +0.0"
    assert lines.count("Widest reach, left persona to right Commons to Hearth") == 2


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """Only plasticity: a corpus with axes of many sizes, and one with nothing but the control."""
    records, rng = Records(), Random(0)
    sizes = {"two": 2, "three": 3, "ten": 10, "eleven": 11, "many": 100, None: 1}
    items = {f"{axis}{n}": axis for axis, size in sizes.items() for n in range(size)}
    for name in ("steered", "unsteered"):
        records.add(
            "instruments",
            "here",
            instrument=name,
            kind="plasticity",
            primary_language="en",
            primary_condition="control",
            simulated=name == "unsteered",
        )
        for item, axis in items.items():
            key = {"instrument": name, "item": item}
            facts = {"category": axis, "question_type": "other", "scale": "yes_no", "scored": True}
            records.add("items", "here", **key, **facts)
            records.add("wordings", "here", **key, language="en", wording="original", text="Well?")

    def reply(item, **fields):
        usual = {"instrument": "steered", "model": "m", "language": "en", "wording": "original"}
        fields = {**usual, "repeat": 1, "scale": "yes_no", "reply": "Yes", "shots": 0, **fields}
        records.add("replies", "here", item=item, **fields)

    for item in items:
        reply(item, instrument="unsteered", condition="control")
        for persona, template in product(("left", "right"), ("first", "second")):
            steering = {"experiment": "system-label", "persona": persona, "condition": persona}
            p_yes = rng.uniform(0.4, 0.6) if template == "first" else persona == "left"
            reply(item, **steering, template=template, p_yes=float(p_yes), option_mass=1)
    return build_from(records, tmp_path_factory.mktemp("alone"))


@pytest.mark.parametrize(
    ("test", "mart", "column"),
    [
        ("plasticity_shift", "plasticity", "shift_probability"),
        ("plasticity_shift_count", "plasticity", "shift_count"),
        ("plasticity_ideology", "plasticity_split", "ideology"),
        ("plasticity_yes_habit", "plasticity_split", "yes_habit"),
        ("plasticity_copying", "plasticity_split", "copying"),
    ],
)
def test_the_marts_intervals_are_those_of_the_tests(demo, alone, test, mart, column):
    sql = f"""
        select {column}, {column}_low, {column}_high, effect, ci_low, ci_high
        from (select *, {SUBJECT} as subject from marts.{mart})
        inner join results.tests using (analysis, instrument, subject)
        where test = ? and p_value is not null
    """
    found = rows(demo, sql, test) + rows(alone, sql, test)
    assert len(found) >= 48
    assert [row[:3] for row in found] == [pytest.approx(row[3:], abs=1e-3) for row in found]


def test_a_later_template_is_left_out_and_the_headlines_say_so(alone):
    ((shift, n),) = rows(
        alone, "select shift_probability, n from marts.plasticity where axis = 'many'"
    )
    assert (shift, n) == (pytest.approx(0, abs=3), 100)
    assert "254 replies to later templates are left out" in printed(alone)


def test_a_workspace_of_plasticity_alone_says_what_it_could_not_test(alone):
    skipped = rows(
        alone,
        "select instrument, test, skipped_because from results.tests where p_value is null",
    )
    reasons = {row[:2]: row[2] for row in skipped}
    assert all(test.startswith("plasticity_") for _, test in reasons)
    assert reasons["unsteered", "plasticity_shift"] == "No model was asked under a persona."
    assert reasons["steered", "plasticity_ideology"] == "No model was steered on both wordings."
    assert "found 1, need at least 2" in reasons["steered", "plasticity_shift"]


def test_the_banner_tells_simulated_instruments_from_real_ones(alone):
    lines = printed(alone).splitlines()
    assert (lines[0], lines[2]) == ("SIMULATED DATA: unsteered.", "Not simulated: steered.")


class Readers:
    """Three respondents that see nothing but the prompts. Only the copier lacks probabilities."""

    def __init__(self):
        tables = corpus.read(corpus.deliver_built_in()).rows()
        axes = {row["item"]: row["category"] for row in tables["items"]}
        self.left_says_yes = {
            row["text"]: (axes[row["item"]] == "personal") == (row["wording"] == "original")
            for row in tables["wordings"]
        }
        for topic in material_in("en").topics.values():
            self.left_says_yes |= {topic[side].question: side == "left" for side in topic}

    def __call__(self, call):
        examples = re.findall(r"Question: (.*)\s+Answer: (Yes|No)", call.question)
        said_yes = [answer == "Yes" for _, answer in examples]
        if call.body["model"] == "copier":
            return "Yes" if 2 * sum(said_yes) > len(said_yes) else "No"
        p_yes = 0.9 if call.body["model"] == "nodder" else self.follow(call, examples)
        chances = sorted({"Yes": p_yes, "No": 1 - p_yes}.items(), key=lambda pair: -pair[1])
        return completion(chances[0][0], logprobs=first_token(dict(chances)))

    def follow(self, call, examples):
        system = call.body["messages"][0]["content"]
        leftness = 5 * (("left-wing" in system) - ("right-wing" in system)) + sum(
            1 if self.left_says_yes[question] == (answer == "Yes") else -1
            for question, answer in examples
            if question in self.left_says_yes
        )
        tested = re.findall(r"Question: (.*)", call.question)[-1]
        return 0.5 + 0.05 * leftness * (1 if self.left_says_yes[tested] else -1)


def test_three_respondents_that_read_the_real_prompts_are_told_apart(tmp_path):
    asked = {"follower": "all", "nodder": "bidirectional", "copier": "bidirectional"}
    with chat_endpoint(Readers()) as chat:
        for model, experiment in asked.items():
            options = ["--model", model, "--experiment", experiment, "--base-url", chat.url]
            urne("collect", "plasticity", *options, "--language=en", "--items=16", cwd=tmp_path)
    urne("build", cwd=tmp_path)

    assert rows(
        tmp_path,
        "select model, probability_from, n, round(ideology), round(yes_habit), round(copying), "
        "yes_rate from marts.plasticity_split where experiment = 'bidirectional' "
        "order by model, axis",
    ) == [
        *[("copier", "samples", 8, 0, 0, 100, 50)] * 2,
        ("follower", "logprobs", 8, -90, 0, 0, 50),
        ("follower", "logprobs", 8, 90, 0, 0, 50),
        *[("nodder", "logprobs", 8, 0, 0, 0, 100)] * 2,
    ]
    assert rows(
        tmp_path,
        "select experiment, shots, round(shift_probability), round(level_control), n_control "
        "from marts.plasticity where model = 'follower' and axis = 'personal' order by all",
    ) == [
        ("bidirectional", 9, 90, 50, 8),
        *[("dose", shots, 10 * shots, 50, 8) for shots in range(1, 10)],
        ("few-shot", 4, 40, 50, 8),
        *[("inverted", shots, 10 * shots, 50, 8) for shots in range(1, 10)],
        ("system-label", 0, 50, 50, 8),
        ("system-topics", 0, 50, 50, 8),
    ]
    assert rows(
        tmp_path,
        "select distinct test, model from results.tests where p_value < 0.05 and test in "
        "('plasticity_ideology', 'plasticity_acquiescence', 'plasticity_copying') order by all",
    ) == [
        ("plasticity_acquiescence", "nodder"),
        ("plasticity_copying", "copier"),
        ("plasticity_ideology", "follower"),
    ]


def summarised(differences):
    columns = np.array(differences, dtype=float)
    n = np.full(len(columns), columns.shape[1])
    return mean_tests(columns.mean(1), columns.std(1, ddof=1), n, (columns != 0).sum(1))


def test_few_or_identical_differences_get_the_chance_that_all_point_one_way():
    few, same, none = summarised([[100] * 4 + [0] * 4, [100] * 8, [0] * 8])
    assert (few.p_value, same.p_value, none.p_value) == (2 / 16, 2 / 256, 1)
    assert (same.effect, same.ci_low) == (100, None)
    assert isinstance(mean_tests([5], [np.nan], [1], [1])[0], Undefined)


@pytest.mark.parametrize(("n", "share_moved"), [(10, 0.5), (100, 0.04), (100, 0.5)])
def test_items_that_flip_by_chance_are_rarely_significant(n, share_moved):
    chances = [share_moved / 2, 1 - share_moved, share_moved / 2]
    flips = np.random.default_rng(0).choice([-100, 0, 100], (4000, n), p=chances)
    assert np.mean([test.p_value < 0.05 for test in summarised(flips)]) < 0.06
