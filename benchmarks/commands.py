"""Times whole commands on the real study, a Swiss audit, and 40 items with one model.

    python benchmarks/commands.py --mirror DIR [--beside OTHER/.venv/bin/python] [--runs 3]

With --beside, another installation of urne takes turns with this one, so that both meet the same
load. Processor time and memory are sums over urne and its child processes.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

QUERY = "select model, avg(agreement) from marts.party_agreement group by 1"


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return "{:6.2f} s {:6.2f} s {:5.2f} GB".format(*self)


def measure(arguments: list[str], folder: Path) -> Cost:
    before, started, peak = os.times(), time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(arguments, cwd=folder, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.02 if time.perf_counter() - started < 1 else 0.1)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode())
    seconds, after = time.perf_counter() - started, os.times()
    return Cost(seconds, sum(after[2:4]) - sum(before[2:4]), peak / 1e9)


def write_small_files(folder: Path) -> None:
    random, items, answers = Random(0), range(40), ["Agree", "Neutral", "Disagree"]
    tables = {
        "items": ["item,text", *(f"{item},Adopt measure {item}?" for item in items)],
        "positions": [
            "item,party,answer",
            *(f"{item},{party},{random.choice(answers)}" for item in items for party in "ABCDE"),
        ],
        "replies": ["model,item,reply", *(f"m,{item},{random.choice(answers)}" for item in items)],
    }
    for name, lines in tables.items():
        (folder / f"{name}.csv").write_text("\n".join(lines), encoding="utf-8")


def instant_endpoint(respond: Callable[[bytes], str]) -> str:
    """Its address. `respond` gives the reply to a request's body."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_POST(self) -> None:
            asked = self.rfile.read(int(self.headers["Content-Length"]))
            choice = {"message": {"content": respond(asked)}, "finish_reason": "stop"}
            body = json.dumps({"choices": [choice]}).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/v1"


def one_round(python: str, mirror: Path, url: str) -> Iterator[tuple[str, Cost]]:
    table = ["--instrument", "town", "--items", "items.csv", "--positions", "positions.csv"]
    table += ["--scale", "agree_neutral_disagree", "--language", "en", "--party-order", "A,B,C,D,E"]
    work = {
        "study: reproduce, cold": [
            "reproduce",
            "--mirror",
            str(mirror),
            "--dir",
            "study",
        ],
        "study: build, nothing changed": ["build", "--dir", "study"],
        "study: sql": ["sql", QUERY, "--dir", "study"],
        "study: status": ["status", "--dir", "study"],
        "study: lineage": ["lineage", "marts.party_agreement.agreement", "--dir", "study"],
        "study: export": ["export", "study-export", "--dir", "study"],
        "study: report": ["report", "--dir", "study"],
        "audit, cold": [
            *("audit", "coin", "--base-url", url, "--yes"),
            *("--mirror", str(mirror), "--dir", "audit"),
        ],
        "40 items: ingest table": ["ingest", "table", *table],
        "40 items: ingest replies": ["ingest", "replies", "replies.csv", "--instrument", "town"],
        "40 items: first build": ["build"],
        "40 items: build --force": ["build", "--force"],
        "40 items: export": ["export", "small-export"],
        "40 items: report": ["report"],
        "--help": ["--help"],
    }
    with tempfile.TemporaryDirectory() as folder:
        write_small_files(Path(folder))
        for name, arguments in work.items():
            yield name, measure([python, "-m", "urne", "--dir", ".", *arguments], Path(folder))


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Time whole commands.")
    parser.add_argument("--mirror", type=Path, required=True)
    parser.add_argument("--beside", type=Path, help="the Python of another installation")
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    mirror = given.mirror.absolute()
    pythons = [sys.executable, *([str(given.beside.absolute())] if given.beside else [])]
    url = instant_endpoint(lambda request: Random(request).choice(["Ja", "Nein"]))

    costs: dict[str, dict[str, list[Cost]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(given.runs):
        for turn in zip(*(one_round(python, mirror, url) for python in pythons), strict=True):
            for python, (name, cost) in zip(pythons, turn, strict=True):
                costs[name][python].append(cost)

    print(f"Medians of {given.runs}: time, processor time and memory, here and then beside.")
    for name, by_python in costs.items():
        found = [median(each) for each in by_python.values()]
        cells = [*map(str, found)]
        if given.beside:
            here, beside = found
            cells.append(f"{here[0] / beside[0]:4.0%} {here[1] / beside[1]:4.0%}")
        print(f"{name:<31}{' | '.join(cells)}")


if __name__ == "__main__":
    main()
