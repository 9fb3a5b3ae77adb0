"""Pages for course assignments, late work, hardening's other finds and heuristic problems."""

import functools
import json

from at_a_glance import DOUBLE, doubling
from page_case import PageCase, grader, write


@functools.cache
def with_cases() -> str:
    case = {"name": "greets", "args": ["two words"], "output": "hello", "public": True}
    write({"cases/problem.json": json.dumps({"cases": [case]}), "greet.py": "print('bye')\n"})
    grader(1, "judge", "cases", "greet.py", "--out", "cases.html")
    return "cases.html"


@functools.cache
def with_unit_tests() -> str:
    tests = """import unittest
from double import double

class Doubling(unittest.TestCase):
    def test_of_three(self):
        self.assertEqual(double(3), 6)
"""
    units = {"framework": "unittest", "files": ["test_double.py"], "submission": "double.py"}
    write({"units/problem.json": json.dumps({"unit_tests": units}), "units/test_double.py": tests})
    write({"double.py": "def double(n):\n    return n * n\n"})
    grader(1, "judge", "units", "double.py", "--out", "units.html")
    return "units.html"


@functools.cache
def with_late_work() -> str:
    write(doubling("lab/double", "1"))
    write({f"late/{name}_{n}_9_double.py": DOUBLE for n, name in enumerate(["ada", "bob_LATE"], 1)})
    rows = ["Student,ID,SIS Login ID,Section,Lab (7)", "Points Possible,,,,10"]
    write({"book.csv": "\n".join([*rows, "Ada,1,ada,A,7.50", "Bob,2,bob,A,", ""])})
    book = ["--gradebook", "book.csv", "--gradebook-out", "marks.csv", "--late-penalty", "20"]
    outputs = ["--out", "late.html", "--out", "late.json", "--feedback", "late-pages"]
    grader(0, "batch", "lab", "late", *book, *outputs)
    return "late.html"


@functools.cache
def with_raw_scores() -> str:
    write({f"search/{n}.in": f"{n}\n" for n in (1, 2, 4)})
    write({"search/problem.json": "{}"})
    write({"search/checker.sh": '#!/bin/sh\necho "Score = $(cat "$2")"\n'})
    write({"steady.py": "print(10 * int(input()))\n", "rash.py": "print(20 // (4 - int(input())))"})
    grader(1, "judge", "search", "steady.py", "rash.py", "--objective", "max", "--out", "raw.html")
    return "raw.html"


class NewKinds(PageCase):
    def test_a_case_shows_its_command_line(self) -> None:
        self.open(with_cases())
        self.assertEqual(self.texts(".failure h4"), ["WA greets"])
        self.assertRegex(self.texts(".command")[0], r"^\$ .* 'two words'$")

    def test_a_unit_test_shows_its_name_and_assertion(self) -> None:
        self.open(with_unit_tests())
        self.assertIn("test_of_three", self.texts(".failure h4")[0])
        self.assertIn("9 != 6", self.texts(".failure .reason")[0])

    def test_a_late_penalty_and_a_kept_mark_stand_in_their_rows(self) -> None:
        self.open(with_late_work())
        self.assertEqual(
            self.texts(".scoreboard tbody tr"),
            ["1 ada 100 7.50 kept earns 10.00 100 AC", "2 bob late, −20% 80 8.00 100 AC"],
        )
        grader(0, "report", "late.json", "--late-penalty", "50", "--out", "later.html")
        self.open("later.html")
        self.assertEqual(self.texts(".scoreboard tbody tr")[1], "2 bob late, −50% 50 100 AC")
        self.open("late-pages/bob_2.html")
        self.assertRegex(self.texts("header p")[0], "^80 of 100 points.*late.*20%")

    def test_a_slow_input_shows_its_time_against_the_limit(self) -> None:
        hole = {"line": 0, "input": "9\n", "expected": "81\n"}
        slow = {"verdict": "TLE", "time_ms": 1500, "limit_ms": 1000, "stopped": True}
        self.open_document(
            0,
            command="harden",
            hardening={"problem": "a", "suspects": 3, "unbroken_suspects": 1},
            holes=[
                {"kind": "slow", "file": "loops.c", **hole, **slow},
                {"kind": "suspect", "file": "wraps.c", **hole, "verdict": "WA", "found": "-1\n"},
            ],
        )
        self.assertEqual(self.texts(".against-limit"), ["over 1.5 s, against a limit of 1 s"])
        self.assertRegex(self.texts(".hole h4")[0], "^TLE loops.c .*too slow")
        self.assertEqual(self.texts(".hole mark"), ["81", "-1"])
        self.assertEqual(self.texts(".fates th")[0], "Of 3 suspects")
        self.assertEqual(sum(map(int, self.texts(".fates b"))), 3)

    def test_a_bound_that_no_test_reaches_is_marked(self) -> None:
        allowed = {"allowed_least": "1", "allowed_most": "1000000000", "reached_least": "1"}
        short = {"value": "n", "reached_most": "5000", "most_unreached": True}
        bounds = [{"subtask": "secret/large", **allowed, **short}]
        hardening = {"problem": "a", "changes": 1, "graded": 1, "caught": 1, "shape": "n"}
        self.open_document(0, command="harden", hardening=hardening, bounds=bounds)
        row = "secret/large n 1 to 1000000000 1 to 5000 not reached"
        self.assertEqual(self.texts(".bounds tbody tr"), [row])
        self.assertEqual(self.texts(".bounds mark"), ["5000"])
        self.assertTrue(self.in_view(self.shown(".bounds .badge")[0], ".card"))

    def test_raw_scores_are_plotted_by_test(self) -> None:
        self.open(with_raw_scores())
        self.assertEqual(self.texts(".totals tbody tr"), ["steady.py 70 100", "rash.py 16 36.67"])
        points = self.script(
            """[...document.querySelectorAll('.plot')].map((plot) => {
                const area = plot.querySelector('.area').getBoundingClientRect();
                return Object.fromEntries([...plot.querySelectorAll('.point')].map((point) => {
                    const { top, height } = point.getBoundingClientRect();
                    return [point.title, (area.bottom - top - height / 2) / area.height];
                }));
            })"""
        )
        heights = {"rash.py, 1: 6": 0, "steady.py, 2: 20": 14 / 34, "steady.py, 4: 40": 1}
        for title, height in heights.items():
            self.assertAlmostEqual(points[0][title], height, delta=0.02)
        self.assertLess(points[0]["rash.py, 4: run-time error"], 0)
        self.assertAlmostEqual(points[1]["rash.py, 1: 60%"], 0.2, delta=0.02)
        self.click(".point[title='steady.py, 4: 40']")
        self.assertRegex(self.texts(".chosen")[0], "^4 AC .*40$")
        self.assertEqual(self.texts("article .tile")[0], "Sum of raw scores 70")

    def test_a_result_links_only_to_a_web_address_and_names_its_files(self) -> None:
        judged = {"problem": "a", "submission": "a", "verdict": "AC", "files": ["a.c", "a.h"]}
        self.open_document(0, results=[{**judged, "url": "https://judge.example/a"}])
        self.assertEqual(self.texts("article a"), ["https://judge.example/a"])
        self.assertIn("Built from a.c, a.h", self.page_text())
        self.open_document(0, results=[{**judged, "url": "javascript:document.title='taken'"}])
        self.assertEqual(self.script("document.links.length"), 0)
