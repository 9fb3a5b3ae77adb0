"""What grading costs, against the floor and against other tools. See docs/performance.md."""

import itertools
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmark import Benchmark, Row, at_least, at_most, in_ms, interleave, ratio

LINE = "123456 7890 42 99999 1234567 3 31415926\n"  # as programs/print.c has it
BUBBLEWRAP = """bwrap --unshare-all --die-with-parent --proc /proc --dev /dev --tmpfs /tmp
    --ro-bind /usr /usr --ro-bind /lib /lib --ro-bind-try /lib64 /lib64"""
SHELL_LOOP = 'for i in "$1"/*.in; do "$0" <"$i" >out && cmp -s out "${i%in}ans" || exit; done'


def tiny(bench: Benchmark, count: int) -> str:
    return bench.problem(f"tiny-{count}", ((f"{n} 1\n", f"{n + 1}\n") for n in range(count)))


def peers(bench: Benchmark, binary: Path) -> dict[str, Callable[[], float]]:
    """Seconds for one tiny test, in each other tool that is here."""
    given = f"{tiny(bench, 1)}/0.in"
    bubblewrap = [*BUBBLEWRAP.split(), "--ro-bind", str(binary), "/program", "/program"]
    found: dict[str, Callable[[], float]] = {
        "shell": lambda: bench.time("sh", "-c", SHELL_LOOP, binary, tiny(bench, 200)) / 200,
        "bubblewrap": lambda: bench.time(*bubblewrap, count=30, given=given),
    }
    if shutil.which("oj"):
        oj = ["oj", "test", "-s", "-c", str(binary), "-d", "oj", "-f", "%s.%e"]
        Path("oj").mkdir()
        for path in Path(tiny(bench, 200)).iterdir():
            shutil.copy(path, Path("oj", path.name.replace(".ans", ".out")))
        found["oj"] = lambda: bench.time(*oj) / 200
    if shutil.which("isolate"):
        found["isolate"] = lambda: time_isolate(bench, binary, given)
    return found


def time_isolate(bench: Benchmark, binary: Path, given: str) -> float:
    isolate = ["isolate", "--box-id=97", "--silent"]
    shutil.copy(
        binary, Path(subprocess.check_output([*isolate, "--init"], text=True).strip(), "box")
    )
    try:
        return bench.time(*isolate, "--run", "./program", count=30, given=given)
    finally:
        subprocess.check_call([*isolate, "--cleanup"])


def one_more_test(bench: Benchmark) -> Iterator[Row]:
    source, checker = bench.source("add.c"), bench.source("check.c")
    one, many = tiny(bench, 1), tiny(bench, 1001)
    bench.judge(one, source)
    binary = bench.binary(source)
    others = peers(bench, binary)
    samples = interleave(
        15,
        floor=lambda: bench.time(binary, count=500, given=f"{one}/0.in"),
        whole=lambda: bench.judge(one, source, count=20),
        many=lambda: bench.judge(many, source, "--jobs", 1),
        whole_checked=lambda: bench.judge(one, source, "--checker", checker, count=5),
        many_checked=lambda: bench.judge(many, source, "--checker", checker, "--jobs", 1),
        **others,
    )
    for kind in ("", "_checked"):
        pairs = zip(samples[f"many{kind}"], samples[f"whole{kind}"], strict=True)
        samples[f"more{kind}"] = [(a - b) / 1000 for a, b in pairs]
    yield Row("the floor: vfork, exec, wait", in_ms(samples, "floor"))
    for name in others:
        yield Row(f"one test with {name}, to the floor", f"{ratio(samples, name, 'floor'):.2f} x")
    yield at_most(
        "one more tiny test, to the floor", ratio(samples, "more", "floor"), " x", 1.5, 1.2
    )
    yield at_most(
        "the same with a C checker", ratio(samples, "more_checked", "floor"), " x", 2.5, 2.1
    )
    yield at_least(
        "bubblewrap, to one more tiny test", ratio(samples, "bubblewrap", "more"), " x", 5, 8
    )
    yield at_most(
        "a whole judge of one test, to the floor", ratio(samples, "whole", "floor"), " x", 14, 10
    )


def two_jobs(bench: Benchmark) -> Iterator[Row]:
    def speed_up(problem: str, source: Path) -> float:
        samples = interleave(
            7,
            one=lambda: bench.judge(problem, source, "--jobs", 1),
            two=lambda: bench.judge(problem, source, "--jobs", 2),
        )
        return ratio(samples, "one", "two")

    found = speed_up(tiny(bench, 2000), bench.source("add.c"))
    yield at_least("two jobs against one, 2000 tiny tests", found, " x", 1.7, 1.9)
    found = speed_up(
        bench.problem("busy", [("60000000\n", "done\n")] * 20), bench.source("compute.c")
    )
    yield at_least("two jobs against one, CPU-bound tests", found, " x", 1.7, 1.9)


def edit_to_verdict(bench: Benchmark) -> Iterator[Row]:
    source = bench.source("contest.cpp")
    edits = itertools.count()

    def edit_and_judge() -> float:
        with source.open("a") as file:
            print(f"int edit_{next(edits)};", file=file)
        return bench.judge(tiny(bench, 10), source)

    flags = ["-std=gnu++20", "-O2", "-pipe", "-pthread", "-DONLINE_JUDGE", "-I.", "-o", "plain"]
    samples = interleave(7, ours=edit_and_judge, plain=lambda: bench.time("g++", *flags, source))
    yield at_most(
        "edit to verdict in C++, to g++ alone", ratio(samples, "ours", "plain"), " x", 0.5, 0.25
    )


def large_outputs(bench: Benchmark) -> Iterator[Row]:
    source = bench.source("print.c")

    def printing(name: str, megabytes: int, line: str) -> str:
        lines = megabytes * 10**6 // len(LINE)
        return bench.problem(name, [(f"{lines}\n", line * lines)])

    same = printing("same", 60, LINE)
    spaced = printing("spaced", 60, LINE.replace(" ", "\n").replace("\n", "\r\n"))
    bench.judge(same, source)
    binary = bench.binary(source)
    answers = [f"{same}/0.ans", f"{spaced}/0.ans"]
    samples = interleave(
        9,
        same=lambda: bench.judge(same, source),
        cmp=lambda: bench.time("sh", "-c", SHELL_LOOP + "; rm out", binary, same),
        spaced=lambda: bench.judge(spaced, source),
        wc=lambda: bench.time("env", "LC_ALL=C", "wc", "-w", *answers),
    )
    yield at_most(
        "a right 60 MB output, to a file and cmp", ratio(samples, "same", "cmp"), " x", 1.5, 1
    )
    yield at_most(
        "the same with other white space, to wc -w", ratio(samples, "spaced", "wc"), " x", 1, 0.3
    )

    huge = printing("huge", 500, LINE.replace(" ", "\t"))
    _, peak = bench.measure(
        [bench.grader, "judge", huge, source, "--time-limit", 20], 1, "/dev/null"
    )
    shutil.rmtree(huge)
    yield at_most("the grader's memory with a 500 MB output", peak / 1024, " MiB", 32)


def many_tests(bench: Benchmark) -> Iterator[Row]:
    source = bench.source("add.c")
    few, many = tiny(bench, 10_000), tiny(bench, 100_000)
    os.sync()  # or the new files would be written out during the longest run
    bench.judge(tiny(bench, 1), source)
    before, large, after = (bench.judge(problem, source) for problem in (few, many, few))
    yield at_most("100,000 tests, to 10,000", 2 * large / (before + after), " x", 11)


MEASURES = [one_more_test, two_jobs, edit_to_verdict, large_outputs, many_tests]
