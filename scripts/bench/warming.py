"""What warm starts save where the jury's programs are in Python. See docs/performance.md."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import speed
from benchmark import Benchmark, Row, at_most, interleave, ratio

GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
print(*(random.randint(1, 100) for _ in range(10)))
"""
FAST = "print(max(map(int, input().split())))\n"
SLOW = "print(sorted(map(int, input().split()))[-1])\n"
CHECKER = """import sys
found, wanted = (open(path).read().split() for path in sys.argv[2:4])
sys.exit(found != wanted)
"""
STRESS_LOOP = """for seed in $(seq "$1"); do
    "$0" gen.py "$seed" >in && "$0" slow.py <in >ans && "$0" fast.py <in >out && cmp -s out ans || exit
done"""
CHECKER_LOOP = """for i in "$2"/*.in; do
    "$1" <"$i" >out && "$0" check.py "$i" out "${i%in}ans" || exit
done"""


def interpreter() -> str:
    """The one that the grader runs. A version manager's shim would slow the shell's loop."""
    asking = ["python3", "-c", "import sys; print(sys.executable)"]
    return subprocess.check_output(asking, text=True).strip()


def python_stress(bench: Benchmark) -> Iterator[Row]:
    for name, code in {"gen.py": GENERATOR, "fast.py": FAST, "slow.py": SLOW}.items():
        Path(name).write_text(code)
    runs, python = 200, interpreter()
    programs = ["fast.py", "--generator", "gen.py", "--reference", "slow.py"]
    samples = interleave(
        3,
        ours=lambda: bench.time(bench.grader, "stress", *programs, "--runs", runs, "--jobs", 1),
        shell=lambda: bench.time("sh", "-c", STRESS_LOOP, python, runs),
    )
    found = ratio(samples, "ours", "shell")
    yield at_most("`stress` with three Python programs, to a shell loop", found, " x", 0.25, 0.12)


def python_checker(bench: Benchmark) -> Iterator[Row]:
    Path("check.py").write_text(CHECKER)
    source, tests, python = bench.source("add.c"), speed.tiny(bench, 300), interpreter()
    bench.judge(tests, source)
    binary = bench.binary(source)
    samples = interleave(
        3,
        ours=lambda: bench.judge(tests, source, "--checker", "check.py", "--jobs", 1),
        shell=lambda: bench.time("sh", "-c", CHECKER_LOOP, python, binary, tests),
    )
    found = ratio(samples, "ours", "shell")
    yield at_most("300 tests with a Python checker, to a shell loop", found, " x", 0.35, 0.2)


MEASURES = [python_stress, python_checker]
