"""Each suite is given broken rows and must name exactly those."""

import re

import pytest

from urne.expectations.validation import validate
from urne.ingest.records import Records
from urne.shared import UrneError

ITEM = {"instrument": "i", "scale": "four_point", "scored": True}
REPLY = {"instrument": "i", "model": "m", "language": "de", "condition": "c", "repeat": 1}


def good_records():
    records = Records()
    records.add("items", "good", **ITEM, item="plain", question_type="StandardQuestion")
    records.add("items", "good", **ITEM, item="slider", question_type="Slider7Question")
    records.add("person_answers", "good", instrument="i", person="p", item="slider", value=50)
    records.add("outcomes", "good", instrument="i", item="plain", region="all", yes_share=100)
    records.add("replies", "good", **REPLY, item="plain", scale="four_point", stored_code=-1)
    return records


def failure(records, source="test"):
    with pytest.raises(UrneError) as caught:
        validate(source, records.frames())
    return str(caught.value)


def named_rows(message):
    return set(re.findall(r"^  (good|broken)", message, re.MULTILINE))


@pytest.mark.parametrize(
    ("table", "row", "rule"),
    [
        ("person_answers", {"person": "q", "item": "plain", "value": 50}, "0, 25, 75, 100"),
        ("person_answers", {"person": "q", "item": "slider", "value": 25}, "0, 17, 33"),
        ("person_answers", {"person": "q", "item": "other", "value": 0}, "source's items"),
        ("person_answers", {"person": "q", "item": "plain"}, "every row has"),
        ("outcomes", {"item": "slider", "region": "1", "yes_share": 100.1}, "between 0 and 100"),
        (
            "replies",
            {**REPLY, "item": "slider", "scale": "yes_no", "stored_code": 75},
            "-1, 0, 100",
        ),
    ],
)
def test_a_broken_row_is_named_with_its_rule(table, row, rule):
    records = good_records()
    records.add(table, "broken", **{"instrument": "i", **row})
    message = failure(records)
    assert named_rows(message) == {"broken"}
    assert rule in message


def test_both_rows_of_a_duplicate_are_named():
    records = good_records()
    records.add("replies", "broken", **REPLY, item="plain", scale="four_point")
    assert named_rows(failure(records)) == {"good", "broken"}


def test_a_long_list_of_rows_is_cut_and_counted():
    records = good_records()
    for region in range(25):
        records.add("outcomes", "broken", instrument="i", item="plain", region=str(region))
    assert "and 15 more" in failure(records)


def test_a_pinned_source_with_rows_missing_fails():
    assert "it has 10,427 rows: found 0" in failure(Records(), source="study")


def test_a_missing_column_fails():
    frames = good_records().frames()
    del frames["outcomes"]["yes_share"]
    with pytest.raises(UrneError, match="has the columns"):
        validate("test", frames)
