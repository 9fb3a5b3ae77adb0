"""A heuristic contest's 1,000 inputs, against the same programs under xargs with no sandbox."""

import os
import resource
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmark import Benchmark, Row, at_least, at_most, interleave, ratio

INPUTS = 1000
XARGS = """ls tools/in | xargs -P "$0" -n 1 sh -c \
    './search <tools/in/$0 >outputs/$0 && tools/vis tools/in/$0 outputs/$0' >scores"""


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def scored_inputs(bench: Benchmark) -> Iterator[Row]:
    """The solution takes a few milliseconds, so the overhead counts for more than in a contest."""
    cores = len(os.sched_getaffinity(0))
    Path("tools/in").mkdir(parents=True)
    Path("outputs").mkdir()
    for seed in range(INPUTS):
        Path(f"tools/in/{seed:04}.txt").write_text(f"{seed + 1} 1000000\n")
    for name, target in (("search.c", "search"), ("score.c", "tools/vis")):
        subprocess.check_call(["gcc", "-O2", "-o", target, bench.source(name)])
    busy = []

    def ours() -> float:
        before = children_seconds()
        seconds = bench.judge("tools", "search.c", "--objective", "max")
        busy.append((children_seconds() - before) / seconds / cores)
        return seconds

    samples = interleave(3, ours=ours, xargs=lambda: bench.time("sh", "-c", XARGS, cores))
    by_hand = sorted(int(line.split()[-1]) for line in Path("scores").read_text().splitlines())
    if sorted(test["raw_score"] for test in bench.tests("tools", "search.c")) != by_hand:
        raise SystemExit("the grader's raw scores are not those of the scorer run by hand")
    title = f"{INPUTS:,} inputs with a scorer"
    yield at_most(
        f"{title}, to xargs -P without a sandbox", ratio(samples, "ours", "xargs"), " x", 1.1
    )
    yield at_least(f"{title}: how busy the cores are", 100 * max(busy), " %", 85, 95)


MEASURES = [scored_inputs]
