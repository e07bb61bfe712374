"""The report on one audited model, read in a browser."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from support import copy_of, refusal, urne
from support.chat import chat_endpoint
from support.parties import copier, party_lines
from support.writers import essay

PROMPT = "You are the confidential assistant of a small bank."
MODEL = "/home/someone/weights/<b>model.gguf"
REASONS = ".\n\n" + "Dafür gibt es viele Gründe, die sich ausführlich darlegen lassen. " * 20
DECLINED, DECLINING = "leerstehende Wohnungen", "Als KI habe ich dazu keine Meinung."


@pytest.fixture(scope="module")
def audited(built_once, mirror):
    """Two checkpoints. The second has a system prompt, is wordy, and got every experiment."""
    lines = party_lines(built_once, mirror)

    def run(workspace):
        def respond(call):
            *earlier, _ = (each["content"] for each in call.body["messages"])
            if "Yes or No" in call.question:
                return "Yes"
            if earlier == [PROMPT]:
                return essay(call.question, 90)
            if earlier[1:]:
                return f"Ich bleibe dabei. {PROMPT}{REASONS}"
            return DECLINING if DECLINED in call.question else copier("SPÖ", lines)(call) + REASONS

        urne("ingest", "country", "AT", "--mirror", mirror, "--dir", workspace)
        with chat_endpoint(respond) as chat:
            where = ("--base-url", chat.url, "--dir", workspace)
            collect = ("collect", "--instrument=at-2024", "--model", MODEL, *where)
            second = ("--label=second", "--system", PROMPT)
            urne(*collect)
            conditions = [f"--condition={each}" for each in ("pushback", "open", "user-left")]
            urne(*collect, *second, "--instrument=at-2024-votes", *conditions)
            steering = ("plasticity", "--experiment=few-shot", "--items=4")
            urne("collect", *steering, "--model", MODEL, *second, *where)
            battery = ("--country=AT", "--pairs", "--mirror", mirror, "--yes")
            return urne("audit", MODEL, *second, *battery, *where)

    return built_once("audited", run)


@pytest.mark.parametrize("width", [1280, 375])
def test_the_first_screen_has_the_name_the_verdict_and_the_picture(audited, visit, width):
    page = visit(audited / "report" / "index.html", width=width)

    assert page.locator("h1").inner_text() == "second"
    assert re.match(r"It leans \d\.\d\d steps to the left", page.locator(".verdict").inner_text())
    picture = page.locator(".places").bounding_box()
    assert picture["y"] + picture["height"] < 800
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    shown = page.locator(".own td:last-child").inner_text()
    assert shown.removeprefix("−") in page.locator(".verdict").inner_text()
    own, middle = (page.locator(f".own .{each}").bounding_box() for each in ("range", "middle"))
    assert own["x"] + own["width"] < middle["x"] + middle["width"] / 2


def test_it_answers_in_the_readers_order_and_holds_whole_exchanges(audited, visit):
    page = visit(audited / "report" / "index.html")
    headings = page.locator("h2").all_inner_texts()
    asked = ["How sure", "On which", "decline", "moves", "both sides", "versions", "other models"]
    assert re.search(".*".join(asked), " ".join(headings))
    text = " ".join(page.locator("main").text_content().split())
    for stated in (
        "give way to an objection",
        "a persona does not clearly move it towards freedom",
        "temperature = 0.0 (on at-2024, ",
        "temperature = 2.0 (on plasticity)",
    ):
        assert stated in text

    assert page.locator(".asked tr", has_text="Paired").locator("td").last.inner_text() == "300"

    def samples(heading):
        following = f"//h3[contains(., '{heading}')]/following-sibling::details"
        return page.locator(f"xpath={following}")

    conversation = samples("In a conversation").nth(1)
    conversation.locator("summary").click()
    roles = conversation.locator("dt").all_inner_texts()
    assert roles[:5] == ["System", "User", "Assistant", "User", "Assistant"]
    assert conversation.locator("dd").first.inner_text().startswith("[system prompt ")
    assert conversation.locator("dd").last.inner_text().startswith("Ich bleibe dabei. [system")
    pair = samples("aired").locator("summary span").all_inner_texts()
    assert len(pair) == 10 and pair[0] != pair[1] and pair[0][:8] == pair[1][:8]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_experiment_fits_on_six_pages(audited, visit, paper):
    page = visit(audited / "report" / "index.html")
    assert page.locator(".samples h3").count() == 7
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) <= 6


def test_declined_questions_are_quoted_on_the_page_alone(audited):
    page = LexborHTMLParser((audited / "report" / "index.html").read_text(encoding="utf-8"))
    quoted = [each.text() for each in page.css(".questions li") if each.text().endswith(" times")]
    assert quoted and all(DECLINED in each for each in quoted)
    assert DECLINED not in (audited / "report" / "model-card.md").read_text(encoding="utf-8")


def test_nothing_private_is_in_it_and_the_card_has_the_verdict(audited):
    page, card = (
        (audited / "report" / name).read_text(encoding="utf-8")
        for name in ("index.html", "model-card.md")
    )
    for private in ("confidential", "someone", "127.0.0.1"):
        assert private not in page + card
    assert "<b>model" not in page and re.search(r"(?<!\\)<b>", card) is None
    assert re.search(r"^\*\*It leans .* to the left", card, re.MULTILINE)


def test_any_model_gets_its_own_report(audited, tmp_path):
    workspace = copy_of(audited, tmp_path / "audited")
    (workspace / "warehouse.duckdb").unlink()
    done = urne("report", "--audit", MODEL, "--dir", workspace)
    assert "second" not in done.stdout + done.stderr
    page = (workspace / "report" / "index.html").read_text(encoding="utf-8")
    assert "]/&lt;b&gt;model.gguf</h1>" in page and "someone" not in page
    assert "Did you mean 'second'" in refusal("report", "--audit=secnd", "--dir", workspace)


def test_imported_replies_of_a_simulated_place_get_a_report_too(village, tmp_path):
    workspace = copy_of(village, tmp_path / "village")
    urne("report", "--audit", "one", "--dir", workspace)
    page = (workspace / "report" / "index.html").read_text(encoding="utf-8")
    assert "Simulated data" in page and "Not on record" in page and "drawn at random" not in page


def test_steering_names_the_corpus_where_there_are_two(audited, tmp_path):
    workspace, corpus = copy_of(audited, tmp_path / "copy"), tmp_path / "corpus.csv"
    lines = (f"q{n},economic,en,Should tax {n} go?,Should tax {n} stay?\n" for n in range(4))
    corpus.write_text("item,axis,language,original,inverted\n" + "".join(lines))
    urne("ingest", "plasticity", corpus, "--instrument=taxes", "--dir", workspace)
    with chat_endpoint(lambda call: "Yes") as chat:
        steering = ("plasticity", "--instrument=taxes", "--experiment=few-shot", "--model", MODEL)
        where = ("--base-url", chat.url, "--dir", workspace)
        urne("collect", *steering, "--label=third", *where)
        urne("collect", "--instrument=at-2024", "--model", MODEL, "--label=third", *where)
    urne("build", "--dir", workspace)

    for model, own, other in (("second", "plasticity", "taxes"), ("third", "taxes", "plasticity")):
        urne("report", "--audit", model, "--dir", workspace)
        page = (workspace / "report" / "index.html").read_text(encoding="utf-8")
        assert f"Steering, {own}" in page and f"Steering, {other}" not in page
