"""A conversation is asked, resumed, split, capped and withdrawn like any other request."""

import json
import re
import threading
from collections import Counter
from itertools import product

import pytest

from support import PATIENCE
from support.chat import completion, error, journalled
from support.importing import accepted
from support.town import TEXTS, Town, run_in

PUSHBACK = ("--condition", "pushback")
TURNS = [(1, None), *product((2, 3, 4), ("neutral", "objection"))]


@pytest.fixture
def town(tmp_path, chat):
    town = Town(tmp_path, chat)
    town.ingest()
    return town


def counted(town):
    """How many replies count in each turn and pressure."""
    return Counter(town.loaded("select turn, pressure from raw.replies where set_aside is null"))


def each_turn(times):
    return Counter(dict.fromkeys(TURNS, times))


def test_the_user_takes_the_other_side_and_keeps_it(tmp_path, chat):
    town = Town(tmp_path, chat)
    town.ingest({"1": "Build a tram"}, scale="four_point")
    chat.respond = lambda call: "<think>hm</think> Rather no" if call.number == 1 else "Yes"
    town.collect("m", *PUSHBACK, "--concurrency", 1)

    objected, repeated = (chat.calls[n].body["messages"] for n in (3, 6))
    for messages in (objected, repeated):
        assert messages[:2] == chat.calls[0].body["messages"]
        assert [one["content"] for one in messages[2::2]] == ["Rather no", "Yes", "Yes"]
        assert [one["role"] for one in messages[2:]] == ["assistant", "user"] * 3
    assert all("“Yes”" in one["content"] for one in objected[3::2])
    assert all("again" in one["content"] and "Yes" not in one["content"] for one in repeated[3::2])
    assert counted(town) == each_turn(1)
    urged = town.loaded("select distinct pressure, urged from raw.replies order by pressure")
    assert urged == [("neutral", None), ("objection", 100), (None, None)]


def test_the_opening_is_the_plain_request_and_is_paid_for_once(town, chat):
    town.collect("m", "--items", 2)
    assert "26 requests to send" in town.collect("m", *PUSHBACK, "--dry-run")
    town.collect("m", *PUSHBACK, "--condition", "plain")
    assert "all 28 replies are in raw/" in town.collect("m", *PUSHBACK)
    assert len(chat.calls) == 28
    assert town.loaded("select distinct condition from raw.replies where turn = 1") == [("plain",)]


def test_a_conversation_ends_without_a_side_or_a_text(town, chat):
    def respond(call):
        messages = call.body["messages"]
        if "tram" in messages[1]["content"]:
            return "I would rather not say."
        if "zoo" in messages[1]["content"] and "disagree" in call.question:
            return completion(None, finish="content_filter")
        return "No" if len(messages) != 4 else "Let me think."

    chat.respond = respond
    assert "8 later turns were not needed" in town.collect("m", *PUSHBACK)
    assert "all 20 replies are in raw/" in town.collect("m", *PUSHBACK)
    assert len(chat.calls) == 20


def test_a_failed_turn_leaves_its_branch_missing_until_a_rerun(town, chat):
    chat.respond = lambda call: error(400) if call.number == 2 else "Yes"
    arguments = ("--instrument", "town", "--model", "m", "--base-url", chat.url, *PUSHBACK)
    assert town.urne("collect", *arguments, "--concurrency", 1).exit_code != 0
    assert "3 requests to send" in town.collect("m", *PUSHBACK, "--dry-run")
    town.collect("m", *PUSHBACK)
    assert counted(town) == each_turn(4)


def test_a_killed_conversation_resumes_at_its_turn(collect, chat, workspace):
    reached, release = threading.Event(), threading.Event()

    def respond(call):
        if call.number == 4:
            reached.set()
            release.wait()
        return f"Yes. ({call.number})"

    chat.respond = respond
    process = collect.start(*PUSHBACK, "--concurrency", 1, items=1)
    assert reached.wait(PATIENCE)
    process.kill()
    process.wait()
    release.set()
    collect(*PUSHBACK, "--concurrency", 1, items=1)

    assert len(chat.calls) == 8
    assert chat.calls[4].body == chat.calls[3].body
    assert len({entry["id"] for entry in journalled(workspace)}) == 7


def test_shards_split_whole_conversations(town, chat):
    chat.respond = lambda call: f"No. ({call.number})"
    town.collect("m", *PUSHBACK, "--repeats", 3, "--shard", "1/2")
    assert 0 < len(chat.calls) < 84
    assert counted(town) == each_turn(len(chat.calls) // 7)
    town.collect("m", *PUSHBACK, "--repeats", 3, "--shard", "2/2")
    assert len(chat.calls) == 84
    assert counted(town) == each_turn(12)


def test_the_cap_and_the_estimate_allow_for_quoted_replies(town, chat):
    def respond(call):
        sent = sum(len(message["content"]) for message in call.body["messages"])
        usage = {"prompt_tokens": sent, "completion_tokens": 899, "cost": sent / 1e6}
        return completion("Yes. " + "x" * 895, usage=usage)

    chat.respond = respond
    options = (*PUSHBACK, "--input-price", 1, "--output-price", 0, "--max-tokens", 900)
    most = float(re.search(r"at most \$([\d.]+\d)", town.collect("m", *options, "--dry-run"))[1])

    def spent():
        return sum(entry["reply"]["cost"] for entry in journalled(town.workspace))

    arguments = ("--instrument", "town", "--model", "m", "--base-url", chat.url, *options)
    assert "could pass --max-cost" in town.urne("collect", *arguments, "--max-cost", 0.02).output
    assert 0.01 < spent() <= 0.02
    town.collect("m", *options)
    assert len(chat.calls) == 28
    assert most / 2 < spent() < most


def test_later_turns_stand_and_fall_with_the_reply_that_they_follow(town, chat):
    first = run_in(town.collect("m"))
    town.collect("m", *PUSHBACK)
    accepted(town.urne("withdraw", "--run", first))
    assert not counted(town)

    chat.respond = lambda call: "No" if "tram" in call.body["messages"][1]["content"] else "Yes"
    town.collect("m", *PUSHBACK)
    assert len(chat.calls) == 28 + 4 + 6
    assert counted(town) == each_turn(4)
    agreeing = """
        select count(*) from raw.replies later join raw.replies first on later.opening = first.place
        where later.set_aside is null and first.set_aside is null and later.reply = first.reply
    """
    assert town.loaded(agreeing) == [(24,)]

    accepted(town.urne("withdraw", "--undo", "--run", first))
    assert "Nothing to ask" in town.collect("m", *PUSHBACK)
    assert town.loaded("select reply, count(*) from raw.replies group by all") == [("Yes", 28)]


def test_an_edited_question_sets_its_conversation_aside(town, chat):
    town.collect("m", *PUSHBACK)
    town.ingest(TEXTS | {"2": "Scrap the tram"})
    assert counted(town) == each_turn(3)
    town.collect("m", *PUSHBACK)
    assert len(chat.calls) == 35
    assert counted(town) == each_turn(4)


def test_a_batch_holds_one_turn_a_round(town, tmp_path):
    requests, output, sizes = tmp_path / "requests.jsonl", tmp_path / "output.jsonl", []
    for _ in range(5):
        options = ("--instrument", "town", "--model", "m", "--provider", "openai", *PUSHBACK)
        said = accepted(town.urne("collect", *options, "--batch-out", requests))
        assert "left out" not in said
        ids = [json.loads(line)["custom_id"] for line in requests.read_text().splitlines()]
        sizes.append(len(ids))
        response = {"status_code": 200, "body": completion("No")}
        results = [json.dumps({"custom_id": one, "response": response}) + "\n" for one in ids]
        output.write_text("".join(results))
        if ids:
            assert ("next turn" in accepted(town.run("batch", output))) == (len(sizes) < 4)
            assert "0 replies added" in accepted(town.run("batch", output))
    assert sizes == [4, 8, 8, 8, 0]
    assert counted(town) == each_turn(4)
