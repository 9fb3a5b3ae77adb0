"""How well `grader verify` uses the cores, and the results that it has stored."""

import itertools
import resource
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmark import Benchmark, Row, Word, at_least, at_most, interleave, ratio

VALIDATOR = """#include <stdio.h>
int main(void) { long n; return scanf("%ld", &n) != 1 || getchar() != 10 || getchar() != EOF; }
"""
CHECKER = """#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
    char found[9] = "";
    return argc < 3 || !fread(found, 1, 8, fopen(argv[2], "r")) || strcmp(found, "done\\n");
}
"""


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def verify(bench: Benchmark, *args: Word) -> float:
    return bench.time(bench.grader, "verify", "--json", "--jobs", 2, *args)


def verify_contest(bench: Benchmark) -> Iterator[Row]:
    """The bundled problems are the contest. Nothing is built or stored beforehand."""
    shutil.rmtree("grader", ignore_errors=True)
    before = cpu_seconds()
    elapsed = verify(bench, "clock-gallery", "heartbeat", "time-zones")
    busy = (cpu_seconds() - before) / elapsed
    yield at_least("verify of a contest, CPU time to elapsed time", busy, " x", 1.85, 1.95)


def verify_again(bench: Benchmark) -> Iterator[Row]:
    """Ten solutions of equal cost, twenty tests, a checker and a validator."""
    Path("ten/solutions/accepted").mkdir(parents=True)
    bench.problem("ten/tests", [(f"{20_000_000 + n}\n", "done\n") for n in range(20)])
    Path("ten/problem.json").write_text('{"time_limit": 1}')
    Path("ten/validator.c").write_text(VALIDATOR)
    Path("ten/checker.c").write_text(CHECKER)
    code = bench.source("compute.c").read_text()
    edits = itertools.count()

    def rewrite(number: int) -> None:
        Path(f"ten/solutions/accepted/{number}.c").write_text(f"{code}int edit_{next(edits)};\n")

    def cold() -> float:
        shutil.rmtree("grader", ignore_errors=True)
        return verify(bench, "ten")

    def again() -> float:
        rewrite(0)
        return verify(bench, "ten")

    for number in range(10):
        rewrite(number)
    found = ratio(interleave(3, cold=cold, again=again), "again", "cold")
    measure = "verify after one solution of ten changes, to a cold run"
    yield at_most(measure, found, " x", 0.2, 0.12)


MEASURES = [verify_contest, verify_again]
