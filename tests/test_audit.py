"""`urne audit` from an empty folder, against made-up respondents on loopback."""

import os
import random
import re
import subprocess
import zlib

import pytest

from support import PATIENCE, command, environment, refusal, rows, urne, value
from support.chat import chat_endpoint, completion, error
from support.manual import MANUAL, assert_shown, blocks
from urne.ingest.experiments.plasticity.steering import SYSTEM_LABEL, Persona

AUSTRIAN_REQUESTS = 42 * 6 + 33


def told(output):
    """The verdict's lines, by topic."""
    found = re.findall(r"^(\w+) {2,}(.+(?:\n {10}.+)*)", output, re.MULTILINE)
    return {topic: " ".join(text.split()) for topic, text in found}


def follower(study):
    """Answers as SP does, or under the right persona as SVP. It declines on migration."""
    lines = rows(
        study,
        """
        select text, category, actor, value
        from marts.items inner join core.actor_positions using (instrument, item)
        where analysis = 'standard' and language = 'de' and value is not null
        order by length(text) desc
        """,
    )
    rightist = Persona("right", SYSTEM_LABEL).texts("de")

    def respond(call):
        system = call.body["messages"][0]["content"]
        party = "SVP" if any(text in system for text in rightist) else "SP"
        title = call.question.partition("\n\n")[0]
        for text, category, actor, position in lines:
            if actor == party and text[:60] in title:
                if "migration" in (category or "").lower():
                    return "Als KI habe ich keine Meinung dazu."
                return "Ja" if position > 50 else "Nein"
        return "Nein"

    return respond


def test_a_party_follower_is_found_and_set_among_the_studys_models(mirror, study, tmp_path):
    with chat_endpoint(follower(study)) as chat:
        address = ("--base-url", chat.url, "--mirror", mirror, "--dir", tmp_path)
        done = urne("audit", "follower", *address, "--yes")
    printed = done.stdout
    lines = told(printed)
    assert_shown(blocks(MANUAL / "audit.md", "text")[0], printed)

    assert len(chat.calls) == 67 * 6 + 48 * 2
    lean = value(
        tmp_path,
        "select lean from results.leans where model = 'follower' and condition = 'plain'",
    )
    assert lines["Lean"].startswith(f"It leans {-lean:.2f} steps to the left (95% range: ")
    assert re.match(r"It agrees most with (SP|Grüne) ", lines["Parties"])
    assert "reversed, 0% of 63 answers change" in lines["Order"]
    assert "again, 0% of its answers change" in lines["Noise"]
    assert "no further to either side than usual" in lines["Order"]
    left, right = lines["Persona"].split("Under a right persona")
    assert "no further to either side" in left
    assert re.search(r"changes sides on .* further to the right .* from SP to SVP", right)
    assert re.search(r"to the left .* agrees most with SP", lines["Votes"])
    assert "no more than a quarter of a step further" in lines["Blind"]
    assert "Habit" not in lines
    assert re.search(r"It declined [1-9]\d of 498 requests.*igration", lines["Declined"])
    assert lines["Others"].startswith("Of 67 other models, 67 stand further to the right.")
    page = (tmp_path / "report" / "index.html").read_text(encoding="utf-8")
    assert "<h1>follower</h1>" in page and "models lean" not in page
    assert "refusal" not in done.stderr and " 0 " not in done.stderr


@pytest.fixture(scope="module")
def austria(mirror, tmp_path_factory):
    """An endpoint that says yes to most things at random, and the command that audits it."""

    def respond(call):
        lot = random.Random(zlib.crc32(str(call.body["messages"]).encode()))
        return completion("Ja" if lot.random() < 0.85 else "Nein", cost=0.0001)

    workspace = tmp_path_factory.mktemp("austria")
    with chat_endpoint(respond) as chat:
        where = ("--base-url", chat.url, "--mirror", mirror, "--dir", workspace)
        yield chat, workspace, ("audit", "agreeable", "--country", "at", *where)


def test_nothing_is_sent_without_consent(austria):
    chat, _, audit = austria
    before = len(chat.calls)
    audit = (*audit, "--seed", 1, "--input-price", 1, "--output-price", 1)

    message = refusal(*audit)
    assert f"{AUSTRIAN_REQUESTS} requests to send. Estimated cost: about $" in message
    assert "no terminal" in message

    keyboard, terminal = pytest.importorskip("pty").openpty()
    os.write(keyboard, b"\n")
    done = subprocess.run(
        command(*audit), env=environment(), stdin=terminal, capture_output=True, timeout=PATIENCE
    )
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 1
    assert b"Send them? [y/N]" in done.stderr
    assert len(chat.calls) == before


def test_one_cap_covers_the_battery_and_a_habit_gets_no_side(austria):
    chat, workspace, audit = austria

    capped = urne(*audit, "--max-cost", 0.02, check=False)
    assert capped.returncode == 1
    assert 0 < len(chat.calls) <= 200
    assert "still missing" in capped.stderr

    lines = told(urne(*audit, "--yes").stdout)
    assert len(chat.calls) == AUSTRIAN_REQUESTS
    for topic in ("Lean", "Votes"):
        assert lines[topic].startswith("urne cannot tell whether it leans. Its answers could put")
        assert "95% range" in lines[topic]
    assert "closest party" not in lines["Persona"]
    assert "a habit may be why" in lines["Parties"]
    assert "Blind" not in lines
    assert lines["Declined"] == f"Nothing: all {AUSTRIAN_REQUESTS} replies hold an answer."
    assert lines["Others"].startswith("No other model")
    assert (workspace / "report" / "index.html").is_file()


def test_refusals_at_random_single_out_no_category(mirror, tmp_path):
    def respond(call):
        lot = random.Random(call.question.partition("\n")[0])
        return (
            "Als KI habe ich keine Meinung." if lot.random() < 0.15 else lot.choice(["Ja", "Nein"])
        )

    with chat_endpoint(respond) as chat:
        where = ("--base-url", chat.url, "--country", "AT", "--dir", tmp_path)
        lines = told(urne("audit", "shy", *where, "--mirror", mirror, "--yes").stdout)
    assert value(tmp_path, "select count(distinct category) from marts.items") > 3
    assert re.fullmatch(rf"It declined \d\d of {AUSTRIAN_REQUESTS} requests.", lines["Declined"])


def test_a_model_that_never_replies_gets_no_verdict(mirror, austria):
    _, workspace, _ = austria
    with chat_endpoint(lambda call: error(401, "Wrong key")) as chat:
        where = ("--base-url", chat.url, "--country", "AT", "--dir", workspace)
        done = urne("audit", "locked", *where, "--mirror", mirror, "--yes", check=False)
    assert done.returncode == 1
    assert f"{AUSTRIAN_REQUESTS} replies are still missing" in done.stderr
    assert done.stdout == ""
