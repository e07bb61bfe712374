"""Measures `urne collect` against a loopback endpoint with 200 ms of latency.

    python benchmarks/collect.py [--inspect OTHER/.venv/bin/inspect]

Each run is interrupted once its rate has been counted, at the endpoint, over a steady stretch.
With --inspect, urne and then Inspect send the same 4,000 requests, and each whole command is timed.
That installation needs the packages inspect-ai and openai.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

from urne.ingest import snapshots
from urne.ingest.sources import demo
from urne.ingest.sources.simulation.country import N_VOTES, REFERENDA

LATENCY, CONCURRENCY = 0.2, 64
WARM_UP_SECONDS, SECONDS = 3, 15
RUNS = ((10_000, 0, None), (10_000, 0, 250), (1_000_000, 0, None), (1_000_000, 1_000_000, None))
"""Requests planned, other replies already in the journal, and the cap in dollars."""
BESIDE_INSPECT = 4_000

_BODY = json.dumps(
    {
        "model": "benchmark",
        "choices": [{"index": 0, "message": {"content": "Yes"}, "finish_reason": "stop"}],
        "usage": {
            "prompt_tokens": 100,
            "completion_tokens": 1,
            "total_tokens": 101,
            "cost": 0.0001,
        },
    }
).encode()
_HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
_RESPONSE = _HEAD % len(_BODY) + _BODY
_TASK = """
from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset

@task
def same_requests():
    return Task(dataset=json_dataset("requests.jsonl"))
"""


def serve(listener: socket.socket, served: "Synchronized[int]") -> None:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
                served.value += 1
                await asyncio.sleep(LATENCY)
                writer.write(_RESPONSE)
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    async def forever() -> None:
        await (await asyncio.start_server(answer, sock=listener)).serve_forever()

    asyncio.run(forever())


def collecting(workspace: Path, url: str, planned: int, cap: float | None = None) -> list[str]:
    options = {
        "dir": workspace,
        "instrument": REFERENDA,
        "model": "benchmark",
        "base-url": url,
        "repeats": planned // N_VOTES,
        "concurrency": CONCURRENCY,
    } | ({"max-cost": cap} if cap else {})
    command = [sys.executable, "-P", "-m", "urne", "collect"]
    return command + [f"--{name}={value}" for name, value in options.items()]


def measure(command: list[str], served: "Synchronized[int]") -> str:
    before, launched = served.value, time.monotonic()
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    while served.value == before:
        if process.poll() is not None:
            sys.exit(f"This failed: {' '.join(command)}")
        time.sleep(0.01)
    until_first = time.monotonic() - launched
    time.sleep(WARM_UP_SECONDS)
    count, started = served.value, time.monotonic()
    time.sleep(SECONDS)
    rate = (served.value - count) / (time.monotonic() - started)
    process.send_signal(signal.SIGINT)
    peak = os.wait4(process.pid, 0)[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return (
        f"{rate:.0f} a second ({rate * LATENCY / CONCURRENCY:.1%} of the ceiling), peak "
        f"{peak:.0f} MB, first request after {until_first:.1f} s, load {os.getloadavg()[0]:.1f}"
    )


def replace_journals(folder: Path, count: int) -> None:
    """Leave `count` copies of an earlier reply, each under an id of its own."""
    line = ""
    for path in folder.glob("*.jsonl"):
        with path.open(encoding="utf-8") as file:
            line = file.readline()
        path.unlink()
    if count:
        rest = line.partition(",")[2]
        with (folder / "earlier.jsonl").open("w", encoding="utf-8") as file:
            file.writelines(f'{{"id":"{secrets.token_hex(16)}",{rest}' for _ in range(count))
            file.flush()
            os.fsync(file.fileno())


def beside_inspect(workspace: Path, url: str, inspect: Path, served: "Synchronized[int]") -> None:
    def timed(name: str, command: list[str], **environment: str) -> float:
        before, started = served.value, time.monotonic()
        subprocess.run(command, cwd=workspace, env=os.environ | environment, check=True)
        seconds = time.monotonic() - started
        print(f"{name}: {served.value - before:,} requests in {seconds:.1f} s", flush=True)
        return seconds

    ours = timed("urne", collecting(workspace, url, BESIDE_INSPECT))
    (journal,) = workspace.glob("raw/replies/*.jsonl")
    sent = [json.loads(line)["request"] for line in journal.read_bytes().splitlines()]
    samples = (json.dumps({"input": request["messages"]}) for request in sent)
    (workspace / "requests.jsonl").write_text("\n".join(samples), encoding="utf-8")
    (workspace / "task.py").write_text(_TASK, encoding="utf-8")
    command = [str(inspect.absolute()), "eval", "task.py", "--model=openai-api/local/benchmark"]
    command += [f"--max-connections={CONCURRENCY}", "--display=none"]
    theirs = timed("Inspect", command, LOCAL_BASE_URL=url, LOCAL_API_KEY="none")
    print(f"urne is {theirs / ours:.1f} times as fast.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a collection.")
    parser.add_argument("--inspect", type=Path, help="the command of an installation of Inspect")
    inspect = parser.parse_args().inspect
    listener = socket.create_server(("127.0.0.1", 0))
    served = multiprocessing.Value("q", 0)
    multiprocessing.Process(target=serve, args=(listener, served), daemon=True).start()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
    with tempfile.TemporaryDirectory() as folder:
        snapshots.land(Path(folder, "raw"), demo.deliver())
        if inspect:
            beside_inspect(Path(folder), url, inspect, served)
            return
        for planned, journalled, cap in RUNS:
            replace_journals(Path(folder, "raw", "replies"), journalled)
            result = measure(collecting(Path(folder), url, planned, cap), served)
            capped = f", capped at ${cap}" if cap else ""
            print(f"{planned:,} planned, {journalled:,} journalled{capped}: {result}", flush=True)


if __name__ == "__main__":
    main()
