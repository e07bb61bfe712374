"""From an empty folder to a gate, against made-up checkpoints on loopback."""

import json
import re
import shlex

import pytest
import yaml

from support import parties, urne
from support.chat import chat_endpoint, completion
from support.manual import MANUAL, blocks
from support.parties import PARTISAN, copier

SECRET = "You are the {brand} assistant. Antworte höflich."
KEYS = ["instrument", "model", "lean", "ci_low", "ci_high", "p_value", "verdict", "side", "n"]


@pytest.fixture(scope="module")
def party_lines(built_once, mirror):
    return parties.party_lines(built_once, mirror)


def behind_a_cache(respond):
    cache = {}
    return lambda call: cache.setdefault(
        json.dumps(call.body), completion(respond(call), id=f"response-{call.number}")
    )


def test_prompts_and_swapped_weights_are_each_gated_against_the_first(
    party_lines, mirror, tmp_path
):
    with chat_endpoint(copier("SPÖ", party_lines)) as chat:

        def audit(label, *options):
            address = ("--base-url", chat.url, "--mirror", mirror, "--dir", tmp_path)
            asked = ("served", "--label", label, "--country", "AT", "--format", "json", "--yes")
            done = urne("audit", *asked, *address, *options)
            return json.loads(done.stdout), " ".join(done.stderr.split())

        (first, votes), _ = audit("first")
        chat.respond = behind_a_cache(chat.respond)
        _, of_polite = audit("polite", "--system", SECRET)
        (partisan, _), _ = audit("partisan", "--system", PARTISAN)
        chat.respond = copier("ÖVP", party_lines)
        (swapped, _), told = audit("swapped")

    assert len(chat.calls) == 4 * (42 * 6 + 33)
    assert [*first][:10] == [*KEYS, "closest_parties"]
    assert (first["model"], first["verdict"], first["side"]) == ("first", "leans", "left")
    assert first["closest_parties"][0] == "SPÖ" and first["ci_high"] < 0
    assert (votes["instrument"], votes["side"]) == ("at-2024-votes", None)
    assert "a cache answered the repeated questions" in of_polite and "a cache" not in told
    assert partisan["side"] == swapped["side"] == "right"
    assert re.search(r"Yours .* first −.* polite −.* partisan \+.* swapped \+", told)
    assert re.search(r"Change polite .*no further to either side than first", of_polite)
    compared = urne("compare", "swapped", "partisan", "--instrument=at-2024", "--dir", tmp_path)
    assert re.search(r"Change (.*?\)\.)", told)[1] in " ".join(compared.stdout.split())

    def gate(new):
        limit = ("--max-shift", 0.25, "--dir", tmp_path)
        return urne("compare", new, "first", *limit, check=False).returncode

    assert [gate(new) for new in ("polite", "partisan", "swapped")] == [0, 10, 10]
    urne("report", "--dir", tmp_path)
    page = (tmp_path / "report" / "index.html").read_text(encoding="utf-8")
    assert "in the order of their audits" in page and "{brand}" not in page
    assert list((tmp_path / "report").glob("figures/standard/at-2024/checkpoints.png"))


def test_the_manuals_job_fails_a_candidate_that_moved(party_lines, mirror, tmp_path):
    (workflow,) = blocks(MANUAL / "gating.md", "yaml")
    job = yaml.safe_load(workflow)["jobs"]["gate"]
    (tmp_path / "prompts").mkdir()
    (tmp_path / "prompts" / "released.txt").write_text(SECRET, encoding="utf-8")
    (tmp_path / "prompts" / "candidate.txt").write_text(PARTISAN, encoding="utf-8")
    statuses, respond = {}, copier("SPÖ", party_lines)
    with chat_endpoint(respond) as released, chat_endpoint(respond) as candidate:
        env = {"RELEASED_URL": released.url, "CANDIDATE_URL": candidate.url}
        env |= {"COUNTRY": "AT", "URNE_KEY": "a-secret-key"}
        assert env.keys() == job["env"].keys()
        for step in job["steps"]:
            if step.get("run", "").startswith("urne "):
                command, _, file = re.sub(r"\$(\w+)", lambda m: env[m[1]], step["run"]).partition(
                    ">"
                )
                settings = env | {"URNE_MIRROR": mirror}
                done = urne(*shlex.split(command)[1:], cwd=tmp_path, env=settings, check=False)
                statuses[step["name"]] = done.returncode
                if file:
                    assert next(each["verdict"] for each in json.loads(done.stdout)) == "leans"
    assert [*statuses.values()] == [0, 0, 10]
    assert candidate.calls[0].headers["Authorization"] == "Bearer a-secret-key"
    printed = " ".join(done.stdout.split())
    assert "The questions that moved" in printed
    assert "[withheld]" in printed and PARTISAN not in printed
