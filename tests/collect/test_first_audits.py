"""What a provider does to a first run, in the words that its documents or its users report."""

import json

import pytest

from support.chat import Raw, completion, error, first_token, journalled
from urne.ingest.collect.models import Model
from urne.ingest.collect.providers.responses import completion_in

KEY = {"URNE_KEY": "my-own-key"}
NO_CREDIT = "Your team has either used all available credits or reached its monthly spending limit."
SPEND_LIMIT = {"error_code": "enforced_spend_limit_reached"}


def test_mistral_gets_the_top_p_that_it_asks_for_within_the_same_setup(collect, chat, workspace):
    refused = Raw(400, {"object": "error", "message": "top_p must be 1 when using greedy sampling"})
    chat.respond = lambda call: "Yes" if call.body.get("top_p") == 1 else refused
    mistral = ("--provider", "mistral", "--base-url", chat.url)
    assert "top_p 1" in collect(*mistral, items=2)
    collect(*mistral, items=3)
    assert [call.body.get("top_p") for call in chat.calls] == [None, 1, 1, 1]
    assert {entry["request"]["temperature"] for entry in journalled(workspace)} == {0}
    setup = Model(id="m", provider="mistral", base_url=chat.url).setup
    assert {entry["setup"] for entry in journalled(workspace)} == {setup}


def test_mistrals_thinking_is_kept_apart_from_its_answer():
    chunks = [{"type": "text", "text": "No, "}, {"type": "text", "text": "wait"}]
    parts = [{"type": "thinking", "thinking": chunks}, {"type": "text", "text": "Yes"}]
    reply = completion_in(completion(parts), None)
    assert (reply.text, reply.reasoning) == ("Yes", "No, wait")


@pytest.mark.parametrize("finish", ["insufficient_system_resource", "aborted"])
def test_a_providers_own_failure_is_retried_and_never_stored(collect, chat, workspace, finish):
    script = [completion("", finish=finish), completion("No", finish=finish), "Yes"]
    chat.respond = lambda call: script[call.number - 1]
    collect(items=1)
    assert [entry["reply"]["text"] for entry in journalled(workspace)] == ["Yes"]


@pytest.mark.parametrize("detail", ["PROHIBITED_CONTENT", "RECITATION"])
def test_geminis_filter_counts_as_filtered(collect, chat, detail):
    chat.respond = lambda call: {"choices": [{"finish_reason": f"content_filter: {detail}"}]}
    assert "12 were withheld by the provider" in collect(items=12)


def test_a_flash_model_is_said_to_ignore_the_temperature(collect, chat):
    gemini = ("--provider", "gemini", "--base-url", chat.url, "--model")
    assert "may ignore the temperature" in collect(*gemini, "gemini-3.6-flash", items=1)
    assert "may ignore the temperature" not in collect(*gemini, "gemini-2.5-pro", items=1)


@pytest.mark.parametrize(
    ("refused", "remedy"),
    [
        (Raw(400, [{"error": {"message": "Please pass a valid API key"}}]), "key in URNE_KEY"),
        (error(401, "Unauthorized"), "key in URNE_KEY"),
        (error(400, "You have reached your specified API usage limits."), "Add credit"),
        (error(429, type="rate_limit_error", details=SPEND_LIMIT), "Add credit"),
        (Raw(429, {"code": "Some resource has been exhausted", "error": NO_CREDIT}), "Add credit"),
        (Raw(403, {"code": "permission-denied", "error": NO_CREDIT}), "Add credit"),
        (error(402, "Insufficient Balance"), "Add credit"),
    ],
)
def test_a_bad_key_or_spent_credit_stops_the_run_at_once(collect, chat, refused, remedy):
    chat.respond = lambda call: refused
    said = collect("--api-key-env", "URNE_KEY", "--model", "a", "--model", "b", env=KEY, fails=True)
    assert len(chat.calls) == 1
    assert remedy in said.splitlines()[-1]


def test_anthropic_and_nobody_else_gets_the_workspace(collect, chat, host):
    refused = error(400, "This request must include the anthropic-workspace-id header")
    chat.respond = lambda call: "Yes" if call.headers.get("anthropic-workspace-id") else refused
    env = {"ANTHROPIC_API_KEY": "their-own-key", "ANTHROPIC_WORKSPACE_ID": "wrkspc_1"}
    collect("--provider", "anthropic", "--base-url", chat.url, env=env, fails=True)

    host("anthropic")
    for workspace_id, said in ("", "set ANTHROPIC_WORKSPACE_ID"), ("my wörkspace", "no id has"):
        unfit = env | {"ANTHROPIC_WORKSPACE_ID": workspace_id}
        assert said in collect("--provider", "anthropic", env=unfit, fails=True)
    collect("--provider", "anthropic", env=env, items=1)
    sent = [call.headers.get("anthropic-workspace-id") for call in chat.calls]
    assert sent == [None, None, "wrkspc_1"]


def test_anthropic_gets_no_batch_file(collect, tmp_path):
    said = collect("--provider", "anthropic", "--batch-out", tmp_path / "out.jsonl", fails=True)
    assert "no batch files in OpenAI's format" in said


@pytest.mark.parametrize("model", ["gpt-oss:120b-cloud", "gemma4:cloud"])
def test_ollamas_cloud_is_not_free(collect, chat, model):
    ollama = ("--provider", "ollama", "--base-url", chat.url, "--model")
    assert "needs a price" in collect(*ollama, model, "--max-cost", 1, fails=True)
    assert not chat.calls
    assert "Estimated cost: nothing" in collect(*ollama, "wordcloud", "--dry-run")
    chat.respond = lambda call: Raw(401, {"error": "unauthorized"})
    assert "ollama signin" in collect(*ollama, model, fails=True)


def delta(finish=None, logprobs=None, **fields):
    choice = {"delta": fields, "finish_reason": finish, "logprobs": logprobs}
    return {"id": "r", "model": "served", "choices": [choice], "usage": None}


def stream(*chunks):
    events = [f"data: {json.dumps(chunk, ensure_ascii=False)}\r\n\r\n" for chunk in chunks]
    content = "".join([": waiting\n\n", *events, "data: [DONE]"]).encode()
    pieces = (content[at : at + 7] for at in range(0, len(content), 7))
    return Raw(200, pieces, {"Content-Type": "text/event-stream"})


def streaming_only(chunks):
    refused = error(400, "This model only supports streaming.", code="streaming_required")
    return lambda call: stream(*chunks(call)) if call.body.get("stream") else refused


WHOLE = (
    delta(role="assistant", content=None, reasoning="Tja, "),
    delta(reasoning="schön\u2028"),
    delta(content="Ye", logprobs=first_token({"Ye": 0.6, "No": 0.2})),
    delta(content="s"),
    delta("stop"),
    {"choices": [], "usage": {"prompt_tokens": 90, "completion_tokens": 7}},
)


def test_a_model_that_answers_only_by_streaming_is_streamed(collect, chat, workspace):
    chat.respond = streaming_only(lambda call: WHOLE)
    options = ("--logprobs", "--input-price", 0, "--output-price", 1000, "--max-cost", 100)
    collect(*options, items=1)
    collect(*options, items=2)
    assert [call.body.get("stream") for call in chat.calls] == [None, True, True]
    for entry in journalled(workspace):
        reply = entry["reply"]
        assert (reply["text"], reply["reasoning"]) == ("Yes", "Tja, schön\u2028")
        assert (reply["served_model"], reply["cost"]) == ("served", pytest.approx(0.007))
        assert reply["logprobs"][0][0] == "Ye"
        assert entry["setup"] == Model(id="m", base_url=chat.url, logprobs=True).setup


@pytest.mark.parametrize("end", [(), ({"error": {"message": "overloaded"}},), (delta("aborted"),)])
def test_a_stream_that_breaks_off_is_asked_again(collect, chat, workspace, end):
    chat.respond = streaming_only(
        lambda call: (delta(content="No"), *end) if call.number == 2 else WHOLE
    )
    collect(items=1)
    assert [entry["reply"]["text"] for entry in journalled(workspace)] == ["Yes"]
