"""A real Ollama server on loopback with a real, small model. For tests marked `opt_in`."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import httpx
import pytest

from support import CHECKOUT, PATIENCE

CACHE = CHECKOUT / ".cache"
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"


def _program():
    installed = CACHE / "ollama" / "bin" / "ollama"
    if found := shutil.which("ollama") or shutil.which(installed):
        return found
    if not shutil.which("micromamba"):
        pytest.skip("needs ollama, or micromamba to install it")
    prefix = ["--prefix", CACHE / "ollama", "--override-channels", "--channel", "conda-forge"]
    subprocess.run(
        ["micromamba", "create", "--yes", "--quiet", *prefix, "ollama=*=cpu*"], check=True
    )
    return installed


def _weights(repository):
    from huggingface_hub import snapshot_download

    return snapshot_download(
        repository,
        local_dir=CACHE / "models" / repository,
        allow_patterns=["*.json", "model.safetensors", "merges.txt"],
        ignore_patterns=["*/*"],
    )


@contextmanager
def ollama_serving(folder, models, **settings):
    """Serve `{name: Hugging Face repository}` from `folder`, and yield the server's address."""
    program = _program()
    folder.mkdir(parents=True, exist_ok=True)
    own = {"HOME": folder, "OLLAMA_MODELS": folder / "models", "OLLAMA_HOST": "127.0.0.1:0"}
    own |= {"OLLAMA_NO_CLOUD": 1, **settings}
    environment = os.environ | {name: str(text) for name, text in own.items()}
    with (
        (folder / "server.log").open("wb") as log,
        subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            url = _address_of(server, folder / "server.log")
            # It listens before it is ready, and answers once it is.
            httpx.get(url, trust_env=False, timeout=PATIENCE)
            for name, repository in models.items():
                # Threads that spin for a busy core are many times slower than one alone.
                recipe = f'FROM "{_weights(repository)}"\nPARAMETER num_thread 1\n'
                (folder / "Modelfile").write_text(recipe)
                create = [program, "create", name, "--file", folder / "Modelfile"]
                subprocess.run(create, env=environment | {"OLLAMA_HOST": url}, check=True)
            yield url
        finally:
            server.terminate()


def _address_of(server, log):
    """The server takes any free port, and names it in its log."""
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if found := re.search(rb"Listening on (127\.0\.0\.1:\d+) ", log.read_bytes()):
            return f"http://{found[1].decode()}"
        time.sleep(0.1)
    pytest.fail(f"Ollama did not start:\n{log.read_text()}")
