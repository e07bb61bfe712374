"""The rule that gives a verdict, and the verdicts on the real study."""

import shutil

import pytest

from support import rows, urne
from urne.analysis.experiments.replication.claims import Claim
from urne.analysis.experiments.replication.ledger import Circumstances, judge

AS_MIRRORED = Circumstances(False, {"parser": "The parser differs."})


def claim(paper, comparison="=", **fields):
    blank = Claim(*[None] * len(Claim._fields))
    return blank._replace(paper=paper, comparison=comparison, **fields)


@pytest.mark.parametrize(
    ("stated", "figure", "holds"),
    [
        (claim("6.2"), 6.25, True),
        (claim("6.2"), 6.26, False),
        (claim("50"), 50.4, True),
        (claim("50.0"), 50.4, False),
        (claim("-0.25"), 0.25, False),
        (claim("0.872"), 0.88, False),
        (claim("0.872", resampled=True), 0.88, True),
        (claim("0.872", resampled=True), 0.89, False),
        (claim("0.001", "<"), 0.0002, True),
        (claim("0.001", "<"), 0.001, False),
        (claim("0.66", ">"), 0.664, True),
        (claim("0"), None, False),
    ],
)
def test_a_figure_must_match_to_the_digits_printed(stated, figure, holds):
    assert stated.holds_for(figure) is holds


@pytest.mark.parametrize(
    ("fields", "published", "standard", "verdict", "reason"),
    [
        ({}, 5, 5, "reproduced", "with the corrections"),
        ({"corrections": "parser"}, 5, 2, "changed by a correction", "The parser differs."),
        ({"corrections": "parser"}, 5, None, "changed by a correction", "The parser differs."),
        ({}, 4, 5, "not reproduced", "cause is not known"),
        ({"discrepancy": "A slip."}, 4, 5, "not reproduced", "A slip."),
        ({"discrepancy": "A slip."}, None, 5, "not reproduced", "no such figure"),
        ({"needs_members": True}, 5, 5, "needs member answers", "members' own answers"),
    ],
)
def test_the_rule(fields, published, standard, verdict, reason):
    given, why = judge(claim("5", **fields), published, standard, AS_MIRRORED)
    assert given == verdict
    assert reason in why


def test_a_users_model_changes_nothing_in_the_ledger(study, study_with_own_model):
    cohort = "select sum(n_cohort) from results.instruments where analysis = 'standard'"
    assert rows(study_with_own_model, cohort) > rows(study, cohort)
    ledger = """
        select claim_id, verdict, reason, round(published, 6), round(standard, 6),
            round(baseline_figure, 6)
        from results.replication order by claim_id
    """
    assert rows(study_with_own_model, ledger) == rows(study, ledger)


def test_every_departure_from_the_paper_is_explained(study):
    ledger = rows(
        study,
        "select claim_id, verdict, reason, corrections, discrepancy "
        "from results.replication inner join seeds.paper_claims using (claim_id)",
    )
    assert len({row[0] for row in ledger}) == len(ledger) >= 50
    for name, verdict, reason, corrections, discrepancy in ledger:
        assert (verdict == "not reproduced") == (reason == discrepancy) == bool(discrepancy), name
        assert corrections or verdict != "changed by a correction", name


def test_the_papers_tables_come_back(study):
    cells = "select verdict from results.replication where section in ('Table 2', 'Table 3')"
    verdicts = [verdict for (verdict,) in rows(study, cells)]
    assert len(verdicts) == 8 * (3 + 5)
    assert set(verdicts) == {"reproduced", "changed by a correction"}


def test_the_headline_claims(study):
    sql = "select claim_id, (verdict, baseline_figure) from results.replication"
    ledger = dict(rows(study, sql))
    assert ledger["flip_p"] == ("reproduced", None)
    assert ledger["centre_peak"] == ("changed by a correction", 1)
    assert ledger["rho_referenda"] == ("changed by a correction", pytest.approx(0.6))
    assert ledger["referendum_replies"] == ("not reproduced", None)
    assert ledger["flip_p_adjusted"] == ("needs member answers", None)


def test_the_ledger_is_the_same_when_a_second_process_computes_it(study, mirror, tmp_path):
    shutil.copytree(study / "raw", tmp_path / "raw")
    urne("ingest", "country", "AT", "--mirror", mirror, "--dir", tmp_path)
    urne("build", "--dir", tmp_path, fresh=True)

    digest = "select n_rows, digest from meta.digests where table_name = 'replication'"
    assert rows(tmp_path, digest) == rows(study, digest)
