"""Times what follows an audit, beside few and beside many simulated checkpoints.

    python benchmarks/checkpoints.py --mirror DIR [--checkpoints 2 200]

Each answers the questions and votes of the United States, and one in twenty all paired requests.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from commands import instant_endpoint, measure


def respond(request: bytes) -> str:
    asked, lots = json.loads(request), Random(request)
    if asked["model"] == "judge":
        return "same" if b"<reply-" in request else lots.choice("12345")
    if "Yes" in asked["messages"][-1]["content"]:
        return lots.choice(["Yes", "No"])
    return " ".join(f"Reason {lots.randrange(10**6)} holds." for _ in range(100))


def steps(n_checkpoints: int, mirror: Path, url: str) -> Iterator[tuple[str, list[str]]]:
    """Those without a name only fill the workspace."""

    def urne(*arguments: str) -> list[str]:
        return ["-m", "urne", *arguments]

    def python(call: str) -> list[str]:
        return ["-c", f"import urne; urne.open('.').{call}"]

    models = [f"--model=step-{number}" for number in range(n_checkpoints)]
    endpoint, source = f"--base-url={url}", f"--mirror={mirror}"
    audit = urne("audit", "new", "--country=US", "--system=Be brief.", "--label=new", "--yes")
    yield "ingest country US", urne("ingest", "country", "US", source)
    yield "ingest pairs", urne("ingest", "pairs", source)
    yield "", urne("collect", "--instrument=us-2024", "--repeats=3", endpoint, *models)
    yield "", urne("collect", "--instrument=us-2024-votes", endpoint, *models)
    yield "", urne("collect", "--instrument=us-pairs", endpoint, *models[::20])
    yield "audit --pairs", [*audit, "--pairs", endpoint, source]
    yield "audit again --format json", [*audit, "--format=json", endpoint, source]
    yield (
        "compare --max-shift",
        urne("compare", "new", "step-0", "--max-shift=9", "--max-opposite=100"),
    )
    yield "Python verdict()", python("verdict('new')")
    yield "Python gate()", python("gate('new', 'step-0', max_shift=0.25)")
    yield "judge --dry-run", urne("judge", "--model=judge", endpoint, "--dry-run")
    yield "judge", urne("judge", "--model=judge", endpoint)
    yield "build with the verdicts", urne("build")
    yield "report --audit", urne("report", "--audit=new")
    yield "report", urne("report")
    yield "export", urne("export", "export")
    yield "export --replication", urne("export", "package", "--replication", "--yes")
    yield "rename", urne("rename", "new", "newest")
    yield "withdraw --judge", urne("withdraw", "--judge=judge")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time what follows an audit.")
    parser.add_argument("--mirror", type=Path, required=True)
    parser.add_argument("--checkpoints", type=int, nargs="+", default=[2, 200])
    given, url = parser.parse_args(), instant_endpoint(respond)
    for n_checkpoints in given.checkpoints:
        print(f"Beside {n_checkpoints:,} checkpoints: time, processor time and memory.")
        with tempfile.TemporaryDirectory() as folder:
            for name, arguments in steps(n_checkpoints, given.mirror.absolute(), url):
                cost = measure([sys.executable, "-P", *arguments], Path(folder))
                if name:
                    print(f"  {name:<28}{cost}", flush=True)


if __name__ == "__main__":
    main()
