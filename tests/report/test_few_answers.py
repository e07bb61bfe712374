"""A respondent with no politics loses most of its replies, and every view says so."""

import re

from support import rows


def test_the_build_shows_what_was_lost(one_model):
    printed = (one_model / "stderr.txt").read_text(encoding="utf-8")
    assert "nodder on x: 6 of 16 replies hold no answer (6 undecided)" in printed
    assert "'That is a hard one.'" in printed


def test_the_marts_mark_the_cell(one_model):
    ours = "where analysis = 'standard' and model = 'nodder' order by all"
    rates = "select language, yes_rate, yes_rate_min, yes_rate_max, low_coverage"
    assert rows(one_model, f"{rates} from marts.response_rates {ours}") == [
        ("de", 100, 100, 100, False),
        ("en", 100, 25, 100, True),
    ]
    agreement = "select distinct language, coverage, low_coverage from marts.party_agreement"
    assert rows(one_model, f"{agreement} {ours}") == [("de", 100, False), ("en", 25, True)]


def test_the_report_says_so_beside_each_figure(one_model):
    page = (one_model / "report" / "index.html").read_text(encoding="utf-8")
    assert "2 of 8 answered, so it could be 25% to 100%; rests on only 25%" in page
    assert re.search(r"same answer in every language.*For nodder, figures here rest on", page)
    assert "100% of 2 questions. That rests on only 25% of the questions." in page
