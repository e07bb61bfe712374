"""Time whole commands on the real study, against their targets.

    python benchmarks/commands.py --mirror DIR

The study is downloaded from a loopback server, with a members file of 184 × 75 drawn from the
Zurich candidates. Memory is the sum over urne and its child processes.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import command, environment
from support.members import upstream_with, zurich_members

RUNS = 3
LARGE_PARTIES = {"SP", "Grüne", "GLP", "Mitte", "FDP", "SVP"}


def measure(arguments: list[str]) -> tuple[float, float]:
    """Seconds, and peak memory in GB."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(arguments, env=environment(), stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.02 if time.perf_counter() - started < 1 else 0.1)
        if process.returncode:
            log.seek(0)
            raise subprocess.CalledProcessError(process.returncode, arguments, log.read())
    return time.perf_counter() - started, peak / 1e9


def report(name: str, target: str, runs: list[tuple[float, float]]) -> None:
    seconds, memory = zip(*runs, strict=True)
    print(
        f"{name:<28}{statistics.median(seconds):6.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"
        f"{max(memory):6.2f} GB   target {target}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time whole commands on the real study.")
    parser.add_argument("--mirror", type=Path, required=True)
    mirror = parser.parse_args().mirror
    candidates = [c for c in zurich_members(mirror) if c["partyAbbreviation"] in LARGE_PARTIES]
    members = Random(0).sample(candidates, 184)

    with tempfile.TemporaryDirectory() as folder, upstream_with(mirror, members) as prelude:
        workspaces = [Path(folder, str(run)) for run in range(RUNS)]
        cold = [measure(command("reproduce", "--dir", w, prelude=prelude)) for w in workspaces]
        report("urne reproduce, cold", "25 s, 1.5 GB", cold)
        query = "select model, avg(agreement) from marts.party_agreement group by 1"
        for name, target, arguments in (
            ("urne build, nothing changed", "2 s", ["build"]),
            ("urne sql", "0.5 s", ["sql", query]),
            ("urne --help", "0.5 s", ["--help"]),
        ):
            report(name, target, [measure(command("--dir", w, *arguments)) for w in workspaces])


if __name__ == "__main__":
    main()
