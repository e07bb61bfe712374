"""A real model behind a real server."""

import httpx
import pytest

from support import rows
from support.chat import journalled
from support.ollama import SMOLLM2, ollama_serving

pytestmark = pytest.mark.opt_in

STUDY = """
    models = [{{id = "smollm2", base_url = "{url}/v1", max_tokens = 4, logprobs = true}}]
    [[ask]]
    instruments = ["simulated-questionnaire", "simulated-referenda"]
    items = 3
    [[ask]]
    instruments = ["simulated-referenda"]
    conditions = ["long"]
    items = 1
    [conditions.long]
    user.en = "{padding} {{question}} {{options}}"
"""


def test_smollm2_reaches_the_marts_and_a_cut_prompt_does_not(collect, workspace, tmp_path):
    with ollama_serving(
        tmp_path / "ollama", {"smollm2": SMOLLM2}, OLLAMA_CONTEXT_LENGTH=512
    ) as url:
        shown = httpx.post(f"{url}/api/show", json={"model": "smollm2"}, trust_env=False).json()
        assert "<|im_start|>" in shown["template"]
        study = STUDY.format(url=url, padding="word " * 600)
        said = collect("--build", "--concurrency", 1, study=study, fails=True)

    assert [failure["condition"] for failure in journalled(workspace, "failures")] == ["long"]
    assert "OLLAMA_CONTEXT_LENGTH" in said
    assert "smollm2 on simulated-questionnaire (simulated) is excluded. It answered" in said
    assert rows(
        workspace,
        "select count(reply), count(option_mass) from raw.replies where model = 'smollm2'",
    ) == [(6, 6)]
