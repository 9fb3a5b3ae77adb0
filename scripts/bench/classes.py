"""Grading a whole class, against doing the same by hand on as many cores."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmark import Benchmark, Row, at_most

STUDENTS, TESTS = 100, 10
SOURCE = """import java.util.Scanner;

public class Sum {
    static final int STUDENT = %d;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong());
    }
}
"""
ONE_STUDENT = """mkdir -p "bin/$1" && javac -d "bin/$1" "java-class/$1/Sum.java" &&
for i in sum/*.in; do java -cp "bin/$1" Sum <"$i" | cmp -s - "${i%in}ans" || exit; done"""


def java_class(bench: Benchmark) -> Iterator[Row]:
    """Each student has a source of their own, and nothing is built or stored beforehand."""
    problem = bench.problem("sum", ((f"{n} 1\n", f"{n + 1}\n") for n in range(TESTS)))
    for student in range(STUDENTS):
        Path(f"java-class/s{student}").mkdir(parents=True)
        Path(f"java-class/s{student}/Sum.java").write_text(SOURCE % student)
    shutil.rmtree("grader", ignore_errors=True)
    cores = len(os.sched_getaffinity(0))
    ours = bench.time(bench.grader, "batch", problem, "java-class", "--out", "java-class.json")
    results = json.loads(Path("java-class.json").read_text())["results"]
    if [result["verdict"] for result in results] != ["AC"] * STUDENTS:
        raise SystemExit("java_class: not every submission was accepted")
    loop = 'ls java-class | xargs -n 1 -P "$0" sh -c "$1" sh'
    by_hand = bench.time("sh", "-c", loop, cores, ONE_STUDENT)
    yield at_most(
        "a class of 100 in Java, to javac and java in a loop", ours / by_hand, " x", 0.6, 0.3
    )


MEASURES = [java_class]
