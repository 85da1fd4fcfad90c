"""`build` beside `ingest`, with no LLM, each as a new process: the whole, then one more report."""

import argparse
import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

GIGABYTE = 1024**3


def tieout(home: Path, *arguments: object) -> list[str]:
    return [sys.executable, "-m", "tieout", "--home", str(home), "--json", *map(str, arguments)]


def measured(command: list[str], server: psutil.Process) -> tuple[float, float, dict]:
    """The seconds, the peak gigabytes of the command and the server together, and the result."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        while True:
            with suppress(psutil.NoSuchProcess):
                family = [process, server, *process.children(True), *server.children(True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=0.5)
                break
    if process.returncode:
        raise SystemExit(f"{command} failed: {output.decode()}")
    return time.perf_counter() - started, peak / GIGABYTE, json.loads(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", type=Path, nargs="+")
    parser.add_argument("--then", type=Path, nargs="+", required=True, help="added one by one")
    parser.add_argument("--home", type=Path, required=True, help="a new corpus folder")
    arguments = parser.parse_args()
    home = arguments.home
    if home.exists():
        parser.error(f"{home} exists")
    started = subprocess.run(tieout(home, "db", "start"), capture_output=True, check=True)
    server = psutil.Process(json.loads(started.stdout)["pid"])

    ingest, memory, _ = measured(tieout(home, "ingest", *arguments.reports), server)
    print(f"ingest: {ingest:.0f} s, {memory:.1f} GB")
    build, memory, report = measured(tieout(home, "build", "--no-llm"), server)
    print(f"build: {build:.0f} s, {build / ingest:.2f} of the ingest, {memory:.1f} GB")
    print(json.dumps({name: layer | {"documents": 0} for name, layer in report["layers"].items()}))
    for file in [None, *arguments.then]:
        if file:
            measured(tieout(home, "ingest", file), server)
        again, _, report = measured(tieout(home, "build", "--no-llm"), server)
        print(
            f"build with {file.name if file else 'nothing'} added: {again:.1f} s,",
            f"{again / ingest:.3f} of the ingest, {again / build:.3f} of the build;",
            report["layers"]["communities"],
        )


if __name__ == "__main__":
    main()
