import pytest

from support import contents
from support.importing import REPLIES, accepted, refused

EXPECTED = [("m1", "01", "Agree"), ("m1", "02", "I disagree."), ("m1", "03", "Neutral")]
CORRECTED = REPLIES.replace("Neutral", "Agree")


def held(desk):
    return desk.held("replies", "model", "item", "reply")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (REPLIES.replace("m1,02", " M1 ,02"), []),
        ("item,text,m1\n01,Taxes?,Agree\n02,Roads?,I disagree.\n03,Borders?,Neutral\n", []),
        ("model,01,02,03\nm1,Agree,I disagree.,Neutral\n", []),
        ("item,reply\n01,Agree\n02,I disagree.\n03,Neutral\n", ["--model", "m1"]),
        (REPLIES.replace("reply", "Output"), ["--column", "reply=output"]),
    ],
)
def test_every_form_gives_the_same_replies(asked, content, options):
    accepted(asked.replies(content, *options))
    assert held(asked) == EXPECTED
    assert asked.held("replies", "collected_at_utc") == [(None,)] * 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (REPLIES + "m1,04,Agree\n", "line 5: '04' is none of the items"),
        (REPLIES + "M1,01,Agree\n", "column repeat"),
        ("model,item,reply\nm,01,0\nm,02,2\n", "--labels"),
        ("item,m1,notes\n01,Agree,asked on Monday\n", "'notes'"),
        ("item,reply\n01,Agree\n", "--model"),
        ("model,item,answer\nm,01,Agree\n", "--column reply="),
        (REPLIES.replace("m1", "baseline/random"), "baselines"),
        ("model,item,reply,repeat\nm,01,Agree,1.5\n", "no repeat"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_nothing(asked, content, cause):
    before = contents(asked.workspace / "raw")
    assert cause in refused(asked.replies(content))
    assert contents(asked.workspace / "raw") == before


def test_codes_and_values_become_their_options(asked):
    accepted(asked.replies("item,a\n01,0\n02,2\n", "--labels", "0=agree,2=neutral"))
    accepted(asked.replies("item,b\n01,0\n02,50\n", name="b.csv"))
    assert [reply for *_, reply in held(asked)] == ["Agree", "Neutral", "Disagree", "Neutral"]


def test_a_repeat_may_be_written_as_a_spreadsheet_shows_it(asked):
    accepted(asked.replies("model,item,reply,repeat\nm,01,Agree,1.0\nm,01,Agree,2.00E+00\n"))
    assert asked.held("replies", "repeat") == [(1,), (2,)]


def test_an_inverted_wording_is_known_by_either_column(asked):
    header = "model,item,reply,condition,wording\n"
    accepted(asked.replies(header + "m,01,Agree,Inverted,\nm,02,Agree,,inverted\n"))
    assert asked.held("replies", "condition", "wording") == [("inverted", "inverted")] * 2


def test_the_same_name_supersedes_and_the_same_file_changes_nothing(asked):
    for content in (REPLIES, CORRECTED):
        accepted(asked.replies(content))
    assert "already in raw/" in accepted(asked.replies(CORRECTED))
    assert held(asked) == [*EXPECTED[:2], ("m1", "03", "Agree")]
    assert REPLIES.encode() in contents(asked.workspace / "raw").values()


@pytest.mark.parametrize("name", ["more.csv", "other/replies.csv"])
def test_another_file_adds_whatever_its_name(asked, name):
    accepted(asked.replies(REPLIES))
    accepted(asked.replies(CORRECTED.replace("m1", "m2"), name=name))
    assert len(held(asked)) == 6


def test_a_correction_under_a_new_name_must_say_what_it_replaces(asked):
    accepted(asked.replies(REPLIES))
    for content in (REPLIES, CORRECTED):
        assert "--replaces 'replies.csv'" in refused(asked.replies(content, name="new.csv"))
    assert "Its files are" in refused(asked.replies(CORRECTED, "--replaces", "typo.csv"))
    accepted(asked.replies(CORRECTED, "--replaces", "replies.csv", name="new.csv"))
    assert held(asked) == [*EXPECTED[:2], ("m1", "03", "Agree")]


def test_the_same_replies_do_not_return_under_other_names(asked):
    accepted(asked.replies(REPLIES))
    assert "--replaces" in refused(asked.replies(REPLIES.replace("m1", "renamed")))
    assert "--replaces" in refused(asked.replies(REPLIES, "--repeat", "2", name="copy.csv"))
    assert "is spelled 'm1'" in refused(asked.replies(CORRECTED.replace("m1", "M1"), name="b.csv"))
    assert held(asked) == EXPECTED


def test_a_namesake_does_not_silently_drop_a_model(asked):
    accepted(asked.replies(REPLIES + "m2,01,Agree\n"))
    assert "--replaces" in refused(asked.replies(REPLIES + "m3,01,Disagree\n"))


def test_a_corrected_instrument_may_not_make_replies_collide(asked):
    accepted(asked.replies(REPLIES))
    accepted(asked.replies(CORRECTED, "--language", "en", name="en.csv"))
    assert "would now be in en" in refused(asked.table("--language", "en"))


def test_a_borrower_takes_no_replies_of_its_own(asked):
    accepted(asked.table("--replies-of", "x", id="y"))
    assert "uses the replies of x" in refused(asked.replies(REPLIES, id="y"))
    assert "asked itself" in refused(asked.table("--replies-of", "x"))
