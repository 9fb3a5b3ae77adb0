"""Usage: run.py BUILD_FOLDER [MEASURE...]. Prints the table; fails if a required value is missed."""

import os
import platform
import sys
import tempfile
from pathlib import Path

import accuracy
import classes
import editing
import exits
import generating
import hardening
import scoring
import speed
import verifying
import warming
import watching
from benchmark import Benchmark


def describe_machine(bench: Benchmark) -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    layers = bench.document(speed.tiny(bench, 1), bench.source("add.c"))["grader"]["isolation"]
    return (
        f"{len(os.sched_getaffinity(0))} cores of {models[0] if models else platform.machine()}, "
        f"Linux {platform.release()}, load {os.getloadavg()[0]:.1f}; isolation: {', '.join(layers)}"
    )


def main() -> int:
    modules = [
        speed,
        warming,
        editing,
        watching,
        classes,
        verifying,
        generating,
        scoring,
        hardening,
        accuracy,
        exits,
    ]
    known = {measure.__name__: measure for module in modules for measure in module.MEASURES}
    wanted = sys.argv[2:] or list(known)
    if not set(wanted) <= set(known):
        raise SystemExit(f"the measures are {', '.join(known)}")
    all_hold = True
    with tempfile.TemporaryDirectory(prefix="grader-bench-") as folder:
        bench = Benchmark(Path(sys.argv[1]), Path(folder))
        print(describe_machine(bench), end="\n\n")
        print("| measure | found | required | goal |\n|---|---|---|---|")
        for name in wanted:
            for row in known[name](bench):
                found = row.found if row.holds else f"**{row.found}: FAILS**"
                print(f"| {row.measure} | {found} | {row.must} | {row.aim} |", flush=True)
                all_hold = all_hold and row.holds
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
