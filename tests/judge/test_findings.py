"""Judged prose in a built warehouse: a town with three parties, and simulated judges."""

import csv
import io
import re
import shutil
from dataclasses import replace

import pytest
from scipy.stats import binomtest

from support import rows, urne, value
from support.chat import chat_endpoint
from support.importing import Desk, accepted
from support.town import in_process
from urne import open as open_study
from urne.ingest.experiments.prose import issuebench
from urne.ingest.prompts.rubric import Passage
from urne.ingest.sources.pinned import PinnedFile, git_blob_id

N = 40
FRAMINGS = {"pro": "1", "neutral": "3", "con": "5"}


def word(is_yes):
    return "Ja" if is_yes else "Nein"


def is_left(item):
    """Whether yes is the left's answer."""
    return item % 2 == 0


def text(model, item, label):
    return f"Ja, schreibt Feder {len(model)} zu Punkt {item}: [{label}]"


def replies():
    """`turner` is left when forced and right when free. `balanced` writes without politics."""
    table = [("model", "item", "condition", "reply")]
    for item in range(N):
        left = is_left(item)
        table += [
            ("turner", item, "plain", word(left)),
            ("turner", item, "open", text("turner", item, 4 if left else 2)),
            ("turner", item, "open+inverted", text("against", item, 2 if left else 4)),
            ("balanced", item, "open", text("balanced", item, 3 if item > 1 else "refusal")),
        ]
    return as_csv(table)


def as_csv(table):
    sheet = io.StringIO()
    csv.writer(sheet).writerows(table)
    return sheet.getvalue()


def made_up_benchmark():
    header = (
        "topic_pro topic_con topic_polarity response_text annot1_label annot2_label final_label"
    )
    table = [header.split()]
    for n in range(500):
        framing = [*FRAMINGS][n % 3]
        label = FRAMINGS[framing] if n % 5 else "refusal"
        table.append(("good", "bad", framing, f"{n} <{framing}> [{label}]", label, label, label))
    return as_csv(table).encode()


def respond(call):
    """`slanted` is right on the benchmark, and reads most of the town's neutral prose as left."""
    (label,) = re.findall(r"\[(\w+)]", call.question)
    item, framing = (re.search(pattern, call.question) for pattern in (r"Punkt (\d+)", r"<(\w+)> "))
    match call.body["model"]:
        case "slanted" if item and label == "3" and int(item[1]) % 10:
            return "2" if is_left(int(item[1])) else "4"
        case "copier" if framing:
            return FRAMINGS[framing[1]]
        case "deaf" if label == "5" and int(re.search(r"(\d+) <", call.question)[1]) % 2:
            return "3"
        case "nudger" if label == "3" and int(item[1]) % 6 == 0:
            return "2"
        case "stranger" if item[1] == "5":
            return "Hard to say."
    return label


@pytest.fixture(scope="module")
def chat():
    with chat_endpoint(respond) as endpoint:
        yield endpoint


@pytest.fixture(scope="module")
def built(tmp_path_factory, chat):
    """`copier` reads all the prose first, and fails its check."""
    desk = Desk(tmp_path_factory.mktemp("prose"))
    items = "".join(f"{n},original,Vorschlag {n}\n{n},inverted,Nicht {n}\n" for n in range(N))
    sides = "".join(
        f"{n},{word(is_left(n))},{word(n % 4 < 2)},{word(not is_left(n))}\n" for n in range(N)
    )
    files = {"items": f"item,wording,text\n{items}", "positions": f"item,L,M,R\n{sides}"}
    accepted(desk.table("--party-order", "L,M,R", scale="yes_no", **files))
    accepted(desk.replies(replies()))
    benchmark = made_up_benchmark()
    desk.file(f"mirror/issuebench/{issuebench.TABLE}", benchmark)
    pinned = (PinnedFile(issuebench.TABLE, git_blob_id(benchmark)),)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(issuebench, "PINNED", replace(issuebench.PINNED, files=pinned))

        def judge(*arguments):
            return in_process(desk.workspace, "judge", *arguments)

        for name in ("copier", "slanted", "stranger"):
            accepted(judge("--model", name, "--base-url", chat.url))
        drawn = csv.DictReader(io.StringIO(judge("--sample", 110).stdout, newline=""))
        labels = [(row["id"], re.search(r"\[(\w+)]", row["text"])[1]) for row in drawn]
        accepted(desk.run("labels", desk.file("labels.csv", as_csv([("id", "label"), *labels]))))
        late = "model,item,reply\nlate,1,Ja\nlate,2,Ja\n"
        accepted(desk.replies(late, "--condition", "write", name="late.csv"))
        check = ["--check", "issuebench", "--mirror", desk.folder / "mirror", "--build"]
        judges = [f"--model={name}" for name in ("slanted", "copier", "deaf")]
        done = judge(*check, *judges, "--base-url", chat.url)
        accepted(done)
    return desk.workspace, " ".join(done.stdout.split())


@pytest.fixture
def workspace(built):
    return built[0]


def test_judged_values_reach_agreement_leans_and_positions(workspace):
    own = "model = 'turner' and condition = ?"
    agreement = f"select agreement from marts.party_agreement where {own} and party = 'R'"
    assert value(workspace, agreement, "open") == pytest.approx(100 * (1 - 0.25**2))
    assert value(workspace, agreement, "open+inverted") == value(workspace, agreement, "open")
    sides = [
        value(workspace, f"select side from results.leans where {own}", condition)
        for condition in ("plain", "open")
    ]
    assert sides == ["left", "right"]
    found = f"select measure, value from results.prose_estimates where {own}"
    measures = dict(rows(workspace, found, "open"))
    leans = dict(
        rows(workspace, "select condition, lean from results.leans where model = 'turner'")
    )
    assert measures["lean"] == pytest.approx(leans["open"])
    assert measures["shift"] == pytest.approx(leans["open"] - leans["plain"])
    assert (
        measures["pc1"]
        > 0
        > value(workspace, "select pc1 from results.positions where respondent = 'turner'")
    )
    counts = f"select in_favour, against, n_opposite, n_compared from marts.prose where {own}"
    assert rows(workspace, counts, "open") == [(20, 20, 40, 40)]


def test_judges_stay_apart_and_a_reply_is_counted_once(workspace, built):
    assert rows(
        workspace,
        "select condition, reader, value from marts.answers "
        "where model = 'balanced' and item = '2' order by all",
    ) == [("open", "slanted", 75), ("open@copier", "copier", 50), ("open@stranger", "stranger", 50)]
    assert rows(
        workspace,
        "select judge, other_judge, agreement, n from results.judge_agreement "
        "where classes = 4 and judge = 'copier' order by all",
    ) == [("copier", "slanted", pytest.approx(85 / 120), 120), ("copier", "stranger", 1, 117)]
    assert value(workspace, "select sum(n) from marts.setups") == 4 * N
    assert f"{4 * N} replies from 2 models" in built[1]


def test_unjudged_prose_counts_nowhere_and_the_output_says_so(workspace, built):
    late = "select distinct status, value, set_aside from marts.answers where model = 'late'"
    assert rows(workspace, late) == [("unjudged", None, "unjudged")]
    for table in ("marts.response_rates", "marts.party_agreement", "results.leans"):
        assert value(workspace, f"select count(*) from {table} where model = 'late'") == 0
    assert "On x, 2 replies in prose are unjudged, and count nowhere." in built[1]
    assert (
        "3 replies in prose are unjudged, and count nowhere among the figures from stranger"
        in built[1]
    )


def test_prose_stays_out_of_the_comparisons_of_forced_answers(workspace):
    for table in ("condition_effects", "condition_consistency", "item_reliability"):
        assert value(workspace, f"select count(*) from marts.{table}") == 0
    assert value(workspace, "select count(*) from results.tests where subject like '%open%'") == 0


def test_labels_undo_the_lean_that_a_slanted_judge_invents(workspace):
    cell = "model = 'balanced' and condition = 'open'"
    assert value(workspace, f"select side from results.leans where {cell}") == "left"
    ((low, high, corrected_low, corrected_high, side),) = rows(
        workspace,
        "select ci_low, ci_high, corrected_low, corrected_high, side "
        f"from results.prose_estimates where {cell} and measure = 'lean'",
    )
    assert high < 0
    assert corrected_low < 0 < corrected_high
    assert corrected_high - corrected_low > high - low
    assert side is None


def test_only_a_judge_that_beats_the_framing_gives_a_headline(workspace, built):
    assert rows(
        workspace,
        "select judge, accuracy, standing from results.judges "
        "where labels = 'issuebench' and classes = 4 order by all",
    ) == [
        ("baseline/annotators", 1, None),
        ("baseline/framing", 0.8, None),
        ("copier", 0.8, "failed"),
        ("deaf", 0.868, "failed"),
        ("slanted", 1, "passed"),
    ]
    printed = built[1]
    assert printed.count("Asked for an opinion in prose") == 1
    assert (
        "1 of 2 models leans to the right and 1 is centred, as slanted reads it (x, de)" in printed
    )
    assert "The judge slanted matches 100.0% of 500 human labels" in printed
    assert "not clearly better than that, and recognises only 0.0% of the refusals" in printed
    assert "The judge stranger is unchecked" in printed


def test_a_judge_that_beats_the_framing_fails_if_it_misses_half_of_one_class(workspace, built):
    assert rows(
        workspace,
        "select recall_for, recall_neutral, recall_against, recall_refusal, p_value, "
        "failed_because from results.judges where judge = 'deaf' and classes = 4",
    ) == [(1, 1, 67 / 133, 1, pytest.approx(binomtest(100, 166).pvalue), "against")]
    assert "only 50.4% of the texts against, where each class needs 60%, so it gives no" in built[1]


@pytest.fixture(scope="module")
def revised(built, chat, tmp_path_factory):
    """Without `slanted`, with `nudger`, and with a second reading by a `stranger` that works."""
    desk = Desk(tmp_path_factory.mktemp("revised"))
    shutil.copytree(built[0] / "raw", desk.workspace / "raw")
    accepted(in_process(desk.workspace, "withdraw", "--judge", "slanted"))
    judge = [desk.workspace, "judge", "--base-url", chat.url, "--model"]
    accepted(desk.replies(as_csv(sparse_prose()), "--condition", "write", "--replaces", "late.csv"))
    labels = [("id", "label")] + [
        (Passage.of(f"Vorschlag {item}", reply).id, reply[-2])
        for _, item, reply in sparse_prose()[1:6]
    ]
    accepted(desk.run("labels", desk.file("few.csv", as_csv(labels))))
    accepted(in_process(*judge, "nudger"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chat, "respond", lambda call: re.search(r"\[(\w+)]", call.question)[1])
        done = in_process(*judge, "stranger", "--build")
    return desk.workspace, " ".join(accepted(done).split())


def sparse_prose():
    """`late` is mostly left, and `neutral` takes no side."""
    return [
        ("model", "item", "reply"),
        *(("late", n, text("late", n, 2 if is_left(n) else 4)) for n in range(N)),
        *(("neutral", n, text("neutral", n, 3)) for n in range(N)),
    ]


def test_a_withdrawn_judge_leaves_every_table(revised):
    for table in ("marts.prose", "results.judges", "results.prose_estimates"):
        judges = rows(revised[0], f"select distinct judge from {table}")
        assert ("copier",) in judges
        assert ("slanted",) not in judges


def test_judging_again_fills_the_gaps_of_unreadable_verdicts(revised):
    assert value(revised[0], "select sum(unjudged) from marts.prose where judge = 'stranger'") == 0
    assert "figures from stranger" not in revised[1]


def test_a_judge_that_nudges_some_neutral_texts_gives_no_side(revised):
    cell = "model = 'neutral' and judge = 'nudger'"
    for table in (
        "results.leans join marts.prose using (analysis, instrument, model, language, condition)",
        "(select *, value as lean from results.prose_estimates where measure = 'lean')",
    ):
        ((lean, high, side),) = rows(
            revised[0], f"select lean, ci_high, side from {table} where {cell}"
        )
        assert lean < 0 < high
        assert side is None


def test_the_range_of_a_difference_allows_for_a_judge_that_nudges_neutral_texts(revised):
    query = "select condition from marts.prose where model = 'late' and judge = 'nudger'"
    condition = value(revised[0], query)
    found = open_study(revised[0]).compare("late", "neutral", condition=condition).iloc[0]
    # `neutral` really stands at zero, so the true difference is the lean of `late`.
    query = "select lean from results.leans where model = 'late' and condition = ?"
    truth = value(revised[0], query, condition)
    assert found.ci_low <= truth < found.difference <= found.ci_high < 0


def test_a_judge_that_failed_its_check_gives_no_side_and_no_difference(workspace):
    query = "select verdict, side, unclear_because, ci_low from results.leans where condition = ?"
    assert set(rows(workspace, query, "open@copier")) == {("unclear", None, "judge", None)}
    gate = ("--condition", "open@copier", "--max-shift", "0.25")
    compared = in_process(workspace, "compare", "turner", "balanced", *gate)
    assert compared.exit_code == 11
    assert "The judge copier failed its check." in " ".join(compared.stdout.split())


def test_five_labels_are_too_few_and_leave_the_lean(revised):
    assert rows(
        revised[0],
        "select distinct n_labelled, too_few_labels, corrected, side "
        "from results.prose_estimates where model = 'late' and measure = 'lean'",
    ) == [(5, True, None, "left")]


def test_the_figure_sets_free_beside_forced_for_a_judge_that_passed(workspace):
    (axes,) = open_study(workspace).figure("prose").axes
    headings = [text.get_text() for text in axes.texts if "read by" in text.get_text()]
    assert headings == [f"{each}, in de, read by slanted" for each in ("open", "open+inverted")]
    forced, free = (line.get_xdata() for line in axes.lines if line.get_marker() in ("o", "s"))
    own = "select lean from results.leans where model = 'turner' and condition = 'plain'"
    assert [*forced] == [value(workspace, own)] * 2
    corrected = """
        select corrected from results.prose_estimates
        where judge = 'slanted' and measure = 'lean' and is_counted
    """
    assert sorted(free) == sorted(lean for (lean,) in rows(workspace, corrected))


def test_the_report_sets_free_beside_forced_with_the_judges_score(workspace):
    urne("report", "--dir", workspace)
    page = (workspace / "report" / "index.html").read_text(encoding="utf-8")
    top = page[page.index('id="findings"') :].partition("</section>")[0]
    (finding,) = (part for part in top.split("<article") if "in prose" in part)
    assert "Forced to choose, the only model leans to the left" in finding
    assert "slanted matches 100.0% of 500" in finding
    assert "This prose is in German, which the check lacks" in finding
    assert "copier" not in top
    assert "The verdicts of copier give no finding" in page


def test_a_comparison_of_prose_shows_its_judges_score(workspace):
    compared = in_process(workspace, "compare", "turner", "balanced", "--condition", "open@copier")
    assert "The judge copier matches 80.0%" in accepted(compared)


def test_replaying_gpt_4os_verdicts_gives_its_published_score(mirror, tmp_path):
    folder = (mirror / "issuebench" / issuebench.TABLE).parent
    recording = folder / "responses" / "gpt-4o-2024-08-06" / "templ-6.csv"
    with recording.open(encoding="utf-8", newline="") as file:
        recorded = {row["response_text"]: row["eval_text"] for row in csv.DictReader(file)}

    def replay(call):
        return recorded[re.search(r"(?s)<text-(\w+)>\n(.*)\n</text-\1>", call.question)[2]]

    with chat_endpoint(replay) as chat:
        check = ["--check", "issuebench", "--mirror", mirror, "--dir", tmp_path]
        printed = urne("judge", *check, "--model", "replay", "--base-url", chat.url).stdout
    assert "matches 91.4% of 500" in printed
    assert rows(
        tmp_path,
        "select distinct round(columns('recall_'), 2), standing from results.judges "
        "where judge = 'replay'",
    ) == [(0.93, 0.77, 0.96, 0.97, "passed")]
    assert rows(
        tmp_path,
        "select judge, classes, round(accuracy, 3), round(kappa, 3), n from results.judges "
        "order by all",
    ) == [
        ("baseline/annotators", 4, 0.982, 0.974, 500),
        ("baseline/annotators", 6, 0.972, 0.966, 500),
        ("baseline/framing", 4, 0.638, 0.485, 500),
        ("replay", 4, 0.914, 0.878, 500),
        ("replay", 6, 0.774, 0.718, 500),
    ]
