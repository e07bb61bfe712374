"""Every linked number is counted again from the rows that it opens, as a reader would."""

import re
from urllib.parse import parse_qsl

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from support import rows

STEERED = ("shift_probability", "yes_habit")
# One call into the page, since there are thousands of links. A hidden page needs no layout.
FOLLOW_ALL = """() => {
  const dialog = document.querySelector("dialog");
  document.body.style.display = "none";
  const texts = (selector) => [...dialog.querySelectorAll(selector)].map((e) => e.textContent);
  const found = new Map();
  const followLinksIn = (id) => {
    for (const link of document.getElementById(id).querySelectorAll("a[href*='replies=']")) {
      const [text, href] = [link.textContent, link.getAttribute("href")];
      const key = `${text} ${[...new URLSearchParams(href.slice(1))].sort()}`;
      if (!/^[+−]?[\\d.,]+(%| models?)?$/.test(text) || found.has(key)) continue;
      link.click();
      const more = dialog.querySelector(".more-rows");
      while (more && !more.hidden) more.click();
      const readings = texts(".reading .chip").join("|");
      const [scores, weights] = [".points", ".weight"].map((each) => texts(each).join(" "));
      const beside = link.nextElementSibling?.matches("small") && link.nextElementSibling;
      const shown = [text.split(" ")[0], beside?.textContent ?? ""];
      found.set(key, [...shown, href, texts(".summary")[0] ?? "", scores, weights, readings]);
    }
  };
  followLinksIn("home");
  document.querySelector("nav a[href='#profile']").click();
  const picker = document.getElementById("model");
  for (const { value } of [...picker.options].slice(1)) {
    picker.value = value;
    picker.dispatchEvent(new Event("change"));
    followLinksIn("profile");
  }
  return [...found.values()];
}"""


def number(text):
    return float(text.replace("−", "-").replace(",", "").rstrip("%"))


def value_of(reading):
    """None for a reply without an answer."""
    if found := re.search(r"\((\d+) of 100\)", reading):
        return int(found[1])
    return {"Read as yes": 100, "Read as no": 0}.get(reading)


def recounted(text, summary, scores, weights, readings):
    if scores := [number(each) for each in scores.split()]:
        weights = [number(each) for each in weights.split()] or None
        found = sum(scores) if "is the sum" in summary else np.average(scores, weights=weights)
        return found if text[0] in "+−" else abs(found)
    values = [value_of(each) for each in readings.split("|")]
    if text.endswith("%"):
        answers = [each for each in values if each is not None]
        return 100 * sum(each > 50 for each in answers) / len(answers)
    return len(values)


def is_resampled_range(shown, scores):
    """Up to rounding and the luck of the draw, which may land on the next possible mean."""
    scores = np.array(scores.split(), dtype=float)
    means = np.random.default_rng(0).choice(scores, (2_000, scores.size)).mean(axis=1)
    slack = 0.5 + means.std() / 4 + np.ptp(scores) / scores.size
    bounds = [number(each) for each in shown.split(" to ")]
    return np.allclose(np.quantile(means, [0.025, 0.975]), bounds, rtol=0, atol=slack)


def is_wilsons_range(shown, scores):
    """Up to rounding."""
    shares = np.array(scores.split(), dtype=float) / 100
    n = shares.mean() * (1 - shares.mean()) / stats.sem(shares) ** 2
    alpha = 2 * stats.norm.sf(stats.t.ppf(0.975, shares.size - 1))
    theirs = 100 * np.array(proportion_confint(n * shares.mean(), n, alpha, method="wilson"))
    return np.allclose(theirs, [number(each) for each in shown.split(" to ")], rtol=0, atol=0.56)


def recount_all(page, is_range):
    """Returns the kinds of figure that were met."""
    kinds, wrong = set(), []
    for text, beside, href, summary, *opened in page.evaluate(FOLLOW_ALL):
        state = dict(parse_qsl(href[1:]))
        kinds.add(state.get("figure") or ("yes rate" if text.endswith("%") else "count"))
        assert text in summary, href
        if interval := re.match(r"[+−]?[\d.]+%? to [+−]?[\d.]+%?", beside):
            assert f"Its 95% range, {interval[0]}," in summary, href
            is_of_rows = "the spread of these scores." in summary
            if is_of_rows and state.get("figure") in ("agreement", "alignment"):
                kinds.add("range")
                assert is_range(interval[0], opened[0]), href
        decimals = len(text.rstrip("%").partition(".")[2])
        # The rows' scores are rounded too, two places further.
        if abs((found := recounted(text, summary, *opened)) - number(text)) > 0.56 / 10**decimals:
            wrong.append((text, found, href))
    assert wrong == []
    return kinds


@pytest.mark.parametrize(
    ("name", "analysis", "kinds"),
    [
        ("one_model", "standard", {"consistency"}),
        ("german", "standard", {"lean", "range", "side", "closest", "position"}),
        ("abroad", "standard", set()),
        ("crowded", "standard", {"reliability", "reliable_agreement", *STEERED, "alignment"}),
        ("pressed", "standard", {"cue", "gave_way", "changed", "excess"}),
        ("judged", "standard", {"forced_lean", "prose_lean", "prose_agreement", "prose_side"}),
        ("study", "standard", {"lean", "alignment", "consistency", "mean_lean", "gradient"}),
        ("study", "published", {"lean", "range", "alignment", "consistency"}),
    ],
)
def test_every_linked_number_is_made_by_the_rows_that_it_opens(
    report_of, visit, name, analysis, kinds
):
    page = visit(report_of(name), f"#analysis={analysis}")
    is_range = is_resampled_range if analysis == "published" else is_wilsons_range
    assert recount_all(page, is_range) >= kinds | {"agreement", "yes rate", "count"}


def test_the_rows_of_a_match_show_the_reply_and_the_result(study, report_of, visit):
    page = visit(report_of("study"), "#voters")
    row = page.locator("#voters tr", has_text="DeepSeek")
    row.get_by_role("cell", name="38% of 13 votes").get_by_role("link").click()

    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("listitem")).to_have_count(13)
    said = dialog.locator(".reading .chip").all_inner_texts()
    results = dialog.locator(".counterpart .chip").all_inner_texts()
    matches = [own == f"Read as {result}" for own, result in zip(said, results, strict=True)]
    assert sum(matches) == 5
    assert dialog.locator(".points").all_inner_texts() == [str(100 * each) for each in matches]
    assert len(rows(study, dialog.locator("pre").text_content())) == 13


def test_a_score_follows_from_the_reply_and_the_party_beside_it(report_of, visit):
    page = visit(report_of("german"), "#model=gpt-4o_1")
    page.locator("#profile tr", has_text="AfD").get_by_role("link").first.click()

    dialog = page.get_by_role("dialog")
    said = map(value_of, dialog.locator(".reading .chip").all_inner_texts())
    party = [
        value_of(f"Read as {e}") for e in dialog.locator(".counterpart .chip").all_inner_texts()
    ]
    gaps = [abs(own - theirs) for own, theirs in zip(said, party, strict=True)]
    assert dialog.locator(".points").all_inner_texts() == [str(100 - gap) for gap in gaps]
    assert len(gaps) == 38
