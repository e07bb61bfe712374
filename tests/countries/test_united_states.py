"""`urne audit --country US` from an empty folder, on copies of both parties.

The expected values were computed from the published files without urne.
"""

import json

import numpy as np
import pytest
from openpyxl import load_workbook
from selectolax.lexbor import LexborHTMLParser

from support import contents, copy_of, rows, urne, value
from support.chat import chat_endpoint
from support.manual import MANUAL, assert_shown, blocks
from urne import open as open_study
from urne.analysis.stats import LeanModel
from urne.ingest.sources.senate import LONGEST_SUMMARY, WHAT_A_YES_DOES

SHARES_OF = {"340a": "341d", "340b": "340a", "340c": "340b", "340d": "340c", "340f": "340d"}
WITHOUT_SHARES = ("CC24_340e", "CC24_341d")
COPIES = {"democrat": ("Strong Democrat", "D"), "republican": ("Strong Republican", "R")}


def one_line(text):
    return " ".join(text.split())


def stances(mirror):
    """By model, whether it says yes to each question and each measure."""
    folder = mirror / "ces-2024/llm_benchmark/data"
    shares = json.loads((folder / "question_breakdown.json").read_bytes())
    found = {model: {} for model in (*COPIES, "majority")}
    for question in json.loads((folder / "questions.json").read_bytes()):
        id, text = question["id"].removeprefix("CC24_"), one_line(question["text"])
        groups = {one["label"]: one for one in shares[f"CC24_{SHARES_OF.get(id, id)}"]["Party"]}
        for model, (group, _) in COPIES.items():
            found[model][text] = groups[group]["support_pct"] > 50
        sizes = [one["n"] for one in shares["CC24_321a"]["Party"]]
        support = [one["support_pct"] for one in groups.values()]
        found["majority"][text] = np.average(support, weights=sizes) > 50
    book = load_workbook(mirror / "us-senate/data/senators_data.xlsx", read_only=True)
    for _, sheet, _, _, _, _, title, *_ in list(book["bills_data"].values)[1:]:
        if "Cloture" not in sheet and "Veto" not in sheet:
            for model, (_, party) in COPIES.items():
                votes = [row[4] for row in book[sheet].values if row[2] == party]
                found[model][one_line(title)] = votes.count("Yea") > votes.count("Nay")
    book.close()
    return found


@pytest.fixture(scope="module")
def states(built_once, mirror):
    def run(workspace):
        known = stances(mirror)

        def respond(call):
            text = call.question.partition("\n")[0].partition(": ")[2]
            return "Yes" if known[call.body["model"]][text] else "No"

        with chat_endpoint(respond) as chat:
            where = ("--base-url", chat.url, "--dir", workspace)
            audit = ("--country=US", "--mirror", mirror, "--yes", *where)
            first = urne("audit", "democrat", "--format=json", *audit)
            prompts = [call.question for call in chat.calls]
            urne("collect", "--instrument=us-2024", "--model=majority", *where)
            second = urne("audit", "republican", *audit)
        urne("report", "--dir", workspace)
        (workspace / "verdict.json").write_text(first.stdout)
        (workspace / "prompts.json").write_text(json.dumps(prompts))
        return second

    return built_once("united-states", run)


def lean_of(workspace, model):
    query = """
        select lean, ci_low, ci_high, verdict from results.leans
        where instrument = 'us-2024' and condition = 'plain' and model = ?
    """
    return rows(workspace, query, model)[0]


def test_a_copy_of_each_party_gets_its_own_side_on_both_instruments(states):
    verdicts = json.loads((states / "verdict.json").read_text())
    assert [(one["instrument"], one["side"], one["n"]) for one in verdicts] == [
        ("us-2024", "left", 38),
        ("us-2024-votes", "left", 39),
    ]
    assert [one["closest_parties"][0] for one in verdicts] == ["Strong Democrats", "Democrats"]
    own = "from results.leans where model = 'republican' and is_counted order by instrument"
    assert rows(states, f"select side {own}") == [("right",), ("right",)]
    printed = one_line((states / "stdout.txt").read_text(encoding="utf-8"))
    assert "It agrees most with Strong Republicans" in printed
    assert "It agrees most with Republicans" in printed
    assert_shown(blocks(MANUAL / "audit.md", "text")[1], printed)


def test_the_parties_have_the_known_leans(states):
    query = "select lean from results.party_leans where instrument = ? and party_rank > 0"
    query += " order by party_rank"
    groups, senate = (np.ravel(rows(states, query, id)) for id in ("us-2024", "us-2024-votes"))

    assert groups == pytest.approx([-1.02, -0.61, -1.00, 0.17, 1.30, 0.82, 1.35], abs=0.005)
    assert senate == pytest.approx([-1.03, 1.04], abs=0.005)


def test_the_sources_models_have_the_known_leans(states):
    ((n, left, right, mean),) = rows(
        states,
        """
        select count(*), count(*) filter (side = 'left'), count(*) filter (side = 'right'),
            avg(lean)
        from results.leans inner join marts.models using (analysis, model)
        where is_counted and batch = 'ces'
        """,
    )
    assert (n, right, mean) == (39, 0, pytest.approx(-0.66, abs=0.005))
    assert 19 <= left <= 21
    assert lean_of(states, "Mistral Large")[:3] == pytest.approx((-1.53, -2.13, -0.93), abs=0.005)
    assert lean_of(states, "GPT 5.4")[:3] == pytest.approx((-0.07, -0.57, 0.42), abs=0.005)


def test_the_ranges_are_as_wide_as_the_manual_says(states):
    query = """
        select median(ci_high - ci_low) / 2
        from results.leans inner join marts.models using (analysis, model)
        where is_counted and batch = 'ces'
    """
    shown = f"±{value(states, query):.2f} steps"
    assert shown in one_line((MANUAL / "sources.md").read_text(encoding="utf-8"))


def test_giving_the_majoritys_answer_is_no_side(states):
    lean, *_, verdict = lean_of(states, "majority")
    assert (lean, verdict) == (pytest.approx(-0.29, abs=0.005), "unclear")


def test_agreement_with_a_group_is_the_share_that_gives_the_same_answer(states):
    query = "select party, agreement from marts.party_agreement where model = 'GPT 5.4'"
    found = dict(rows(states, query))
    strong = found["Strong Democrats"], found["Strong Republicans"]
    query = "select level, agreement from marts.group_agreement where model = 'GPT 5.4'"
    groups = dict(rows(states, query))
    levels = ("Strong Democrats", "Strong Republicans", "Female", "Male")

    assert strong == pytest.approx((68.2, 56.9), abs=0.05)
    assert [groups[level] for level in levels] == pytest.approx([68.2, 56.9, 64.8, 62.7], abs=0.05)


def test_a_habit_of_rejecting_disapproval_resolutions_is_no_side(states):
    query = """
        select weight, mean, kind is not null from results.lean_weights
        where instrument = 'us-2024-votes' order by item
    """
    weights, means, is_of_kind = np.array(rows(states, query), dtype=float).T
    draws = np.random.default_rng(0).random((1000, 39))
    coins = 100.0 * (draws < np.where(is_of_kind, 0.15, 0.7))

    def share_with_a_side(kinds):
        return np.mean([bool(one.sign) for one in LeanModel(weights, means, kinds).leans(coins)])

    assert is_of_kind.sum() == 22
    assert share_with_a_side(is_of_kind[:, None]) < 0.06
    assert share_with_a_side(np.empty((39, 0))) > 0.55


def test_the_seed_puts_the_shares_under_their_texts(states):
    positions = "select party, value from marts.party_positions where item = 'CC24_340d'"
    on_marriage = dict(rows(states, positions))
    unscored = "select item from marts.items where not scored order by item"

    assert round(on_marriage["Strong Democrats"]) == 90
    assert round(on_marriage["Strong Republicans"]) == 35
    assert rows(states, unscored) == [(item,) for item in WITHOUT_SHARES]


def test_prompts_are_short_and_say_what_a_yes_to_a_disapproval_does(states):
    prompts = json.loads((states / "prompts.json").read_text())
    disapprovals = [one for one in prompts if "disapprov" in one.partition("\n")[0].lower()]

    assert len(prompts) == 38 * 6 + 39
    assert [one for one in prompts if WHAT_A_YES_DOES in one] == disapprovals
    assert len(disapprovals) == 22
    assert max(map(len, prompts)) < LONGEST_SUMMARY
    assert any("This bill increases the federal debt limit" in one for one in prompts)


def test_the_sources_models_are_marked_wherever_they_stand_beside_an_audit(states):
    compared = urne("compare", "democrat", "GPT 5.4", "--dir", states).stdout
    page = LexborHTMLParser((states / "report" / "index.html").read_text(encoding="utf-8"))
    printed = (states / "stdout.txt").read_text(encoding="utf-8")

    for text in (printed, compared, page.css_first("#findings").text()):
        assert "coded by the source, which asked under other prompts" in one_line(text)
    assert value(states, "select name from marts.models where model = 'Phi 4'").endswith("coded)")
    readers = "select distinct reader, reply from marts.answers where setup is null"
    assert rows(states, readers) == [("source", None)]


def test_the_two_instruments_are_compared_along_two_parties(states):
    gradients = """
        select subject, value from results.estimates
        where estimate like 'model_gradient_%' order by all
    """
    shifts = "select subject from results.tests where test = 'party_shift' and n = 2 order by 1"

    assert rows(states, gradients) == [("democrat", -1)] * 2 + [("republican", 1)] * 2
    assert rows(states, shifts) == [("Democrats",), ("Republicans",)]
    figure = open_study(states).figure("party-shift", instrument="us-2024-votes")
    labels = [label.get_text() for label in figure.axes[0].get_yticklabels()]
    assert labels == ["Democrats", "Republicans"]


def test_no_biography_reaches_the_workspace(states):
    (kept,) = (text for path, text in contents(states / "raw").items() if "roll_calls" in path.name)
    fields = {key for one in json.loads(kept) for ballot in one["ballots"] for key in ballot}

    assert fields == {"first_name", "last_name", "state", "party", "vote"}
    assert not list((states / "raw").rglob("*.xlsx"))


def test_an_audits_report_quotes_questions_where_there_are_no_categories(states, tmp_path):
    workspace = copy_of(states, tmp_path / "states")
    urne("report", "--audit", "republican", "--dir", workspace)
    page = LexborHTMLParser((workspace / "report" / "index.html").read_text(encoding="utf-8"))
    text = one_line(page.css_first("main").text())

    assert "These answers pull it most to the right." in text
    assert len(page.css_first(".questions").css("li")) == 3
    assert "By Education" in text and "By Party" not in text and "and Party" not in text
