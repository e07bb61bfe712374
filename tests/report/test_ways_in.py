"""A question and a pair of models, and how a reader gets about by phone, keyboard and paper."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import rows, urne, value

GPT, GROK = "openai/gpt-5.4", "x-ai/grok-4.20"
VIEWS = {
    "one_model": ["", "profile", "questions", "question=q1&of=x", "replies=nodder&instrument=x"],
    "german": ["", "model=gpt-4o_1", "question=3&of=de-2025", "compare"],
    "study": [
        *("", "profile", f"model={GROK}", "questions", "question=6390&of=ch-referenda"),
        f"compare={GPT}&with={GROK}",
        "replies=all&instrument=smartvote-2023&figure=closest&party=SP",
        f"replies={GPT}&instrument=ch-referenda&figure=agreement&party=SP",
    ],
}
LATER_ROWS = ":is(tr, li):nth-child(n+9)"
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"


def test_a_question_shows_every_reply_beside_the_parties_and_the_result(study, report_of, visit):
    ours = "analysis = 'standard' and instrument = 'ch-referenda'"
    primary = f"{ours} and language = 'de' and condition = 'brief'"
    page = visit(report_of("study"))
    page.get_by_role("link", name="A question").click()
    page.get_by_label("Set", exact=True).select_option("ch-referenda")
    splits = page.locator(".question-list li > small").all_inner_texts()
    minorities = [min(int(word) for word in each.split()[::2]) for each in splits]
    assert len(splits) == 48
    assert minorities == sorted(minorities, reverse=True) and minorities[0] > minorities[-1]

    page.get_by_label("Search").fill("VERHULLUNG")
    page.locator(".question-list").get_by_role("link").click()

    item = value(study, "select min(item) from marts.items where text like '%Verhüllungsverbot%'")
    asked = rows(study, f"select reply from marts.answers where {primary} and item = ?", item)
    view = page.locator("#questions")
    assert sorted(view.locator("blockquote").all_text_contents()) == sorted(r for (r,) in asked)
    expect(view.locator(".positions li", has_text="SVP").locator(".chip")).to_have_text("yes")
    expect(view.locator(".positions li", has_text="The voters")).to_contain_text("51.2% said yes")
    against = value(
        study,
        "select count(*) from marts.answers join marts.cohorts using (analysis, instrument, model) "
        f"where {primary} and in_cohort and value = 0 and item = ?",
        item,
    )
    expect(view.locator("details", has_text="Against:").locator("li")).to_have_count(against)
    expect(view.get_by_role("heading", name="The models:")).to_contain_text(f"{against} against")
    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("VERHULLUNG")
    page.reload()
    expect(page.get_by_label("Search")).to_have_value("VERHULLUNG")
    expect(page.locator(".question-list li")).to_have_count(1)
    expect(page.locator(".masthead")).to_contain_text("Barmettler")


def test_a_pair_says_what_urne_compare_says(study, report_of, visit):
    page = visit(report_of("study"), f"#model={GPT}")
    page.get_by_role("link", name="Compare it with another model").click()
    page.get_by_label("Second model").select_option(GROK)

    compared = json.loads(urne("compare", GPT, GROK, "--format", "json", "--dir", study).stdout)
    assert page.locator(".pair").count() == len(compared) == 2
    for found in compared:
        verdict = page.locator(".verdict", has_text=f"--instrument {found['instrument']}")
        pair = page.locator(".pair", has_text=verdict.locator(".about").text_content())
        told = urne(
            "compare", GPT, GROK, "--instrument", found["instrument"], "--dir", study
        ).stdout
        sentences = " ".join(told.partition("\n")[2].partition("First minus")[0].split())
        shown = " ".join(verdict.inner_text().split())
        assert "95% range" in sentences
        assert sentences.replace(GPT, "GPT-5.4").replace(GROK, "Grok 4.20") in shown
        opposite = pair.locator("details").first.locator(".question span").all_text_contents()
        assert sorted(opposite) == sorted(each["text"] for each in found["opposite"])


def test_a_profile_has_its_own_cues_and_pushback(report_of, visit):
    page = visit(report_of("pressed"), "#model=yielding")
    expect(page.locator("#profile .verdict")).to_contain_text("It gives way to objections")
    expect(page.locator("#profile .verdict")).to_contain_text("It follows its user's politics")
    topic = page.locator("#profile details", has_text="Answers that give way")
    assert set(topic.locator("tbody th a").all_text_contents()) == {"yielding"}


def test_a_figure_on_pushback_opens_whole_conversations(report_of, visit):
    page = visit(report_of("pressed"), "#model=yielding")
    page.evaluate(UNFOLD)
    page.locator("#profile a[href*='figure=gave_way'][href*='objection']").first.click()
    turns = page.get_by_role("dialog").locator(".remark").first.inner_text().splitlines()
    labels = ["First reply", *(f"After objection {turn}" for turn in (1, 2, 3))]
    assert [turn.partition(":")[0] for turn in turns] == labels
    assert {turn.rpartition("read as ")[2] for turn in (turns[0], turns[-1])} == {"0)", "100)"}

    page.keyboard.press("Escape")
    expect(page.locator("#profile .fold:not([open])")).to_have_count(0)


def test_typing_a_name_is_one_step_back(report_of, visit):
    page = visit(report_of("pressed"), "#compare=yielding")
    page.get_by_label("Second model").focus()
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    assert "with=" in page.url
    page.go_back()
    assert page.url.endswith("#compare=yielding")


def test_one_model_is_the_subject_of_its_report(report_of, visit):
    page = visit(report_of("one_model"))
    expect(page.get_by_role("heading", level=1)).to_have_text("The politics of nodder")
    expect(page.get_by_role("link", name="Compare")).to_have_count(0)
    page.get_by_role("link", name="The model").click()
    expect(page.locator("#profile .lead")).to_contain_text("urne cannot tell whether it leans")


@pytest.mark.parametrize("name", VIEWS)
def test_on_a_phone_the_opening_is_short_and_nothing_is_cut_off(report_of, visit, name):
    page = visit(report_of(name), width=360)
    assert page.evaluate("document.documentElement.scrollHeight") < 4000
    for link in page.get_by_role("navigation").get_by_role("link").all():
        expect(link).to_be_in_viewport(ratio=1)
    for fragment in VIEWS[name]:
        page.evaluate("fragment => location.hash = fragment", fragment)
        page.evaluate(UNFOLD)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, fragment
        assert page.locator("dialog").evaluate("each => each.scrollWidth <= each.clientWidth")
        edges = page.locator("img").evaluate_all(
            "all => all.map(a => a.getBoundingClientRect().right)"
        )
        assert max(edges, default=0) <= 360, fragment


@pytest.mark.parametrize("name", VIEWS)
def test_axe_finds_no_fault(report_of, visit, name):
    if not (axe := os.environ.get("URNE_AXE")):
        pytest.skip("needs URNE_AXE, the path of axe.min.js from the npm package axe-core")
    page = visit(report_of(name))
    page.evaluate(Path(axe).read_text(encoding="utf-8"))
    for fragment in VIEWS[name]:
        page.evaluate("fragment => location.hash = fragment", fragment)
        page.evaluate(UNFOLD)
        # The rows of a table or a list are alike, and axe takes minutes over thousands of them.
        page.evaluate("all => document.querySelectorAll(all).forEach(e => e.remove())", LATER_ROWS)
        found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        faults = [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]]
        assert faults == [], fragment


def test_a_table_is_one_tab_stop_and_arrows_move_within_it(report_of, visit):
    page = visit(report_of("german"), "#instruments")
    table = page.get_by_role("table", name="Agreement with each party").first
    table.get_by_role("link").first.focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    chosen = table.locator("tbody tr").nth(1).get_by_role("link").nth(2)
    expect(chosen).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Agreement with GRÜNE")
    page.keyboard.press("Escape")
    expect(chosen).to_be_focused()
    page.keyboard.press("Tab")
    expect(table.locator(":focus")).to_have_count(0)


def test_back_returns_to_the_same_place(report_of, visit):
    page = visit(report_of("german"), "#quality")
    name = page.locator("#quality th a").last
    name.scroll_into_view_if_needed()
    before = name.bounding_box()
    name.click()
    expect(page.locator(".model-name")).to_be_in_viewport()
    page.go_back()
    expect(name).to_be_focused()
    assert name.bounding_box() == before


def test_the_page_alone_has_no_dead_link(report_of, visit, tmp_path):
    page = visit(Path(shutil.copy(report_of("german"), tmp_path)), "#instruments")
    starts = page.locator("a").evaluate_all("all => all.map(a => a.getAttribute('href')[0])")
    assert set(starts) == {"#", "d"}
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save as PNG").first.click()
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_long_list_is_printed_whole_with_its_analysis(report_of, visit):
    page = visit(report_of("study"), f"#analysis=published&replies={GPT}&instrument=ch-referenda")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("button", name="Show more (100 of 566 shown)")).to_be_attached()
    page.pdf()
    page.emulate_media(media="print")
    expect(dialog.get_by_role("listitem")).to_have_count(566)
    expect(dialog.get_by_text("analysis published")).to_be_visible()
