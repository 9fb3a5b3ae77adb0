"""That what a page says first is true, and can be read. Each page is made once, by its command."""

import base64
import functools
import json

from page_case import PageCase, folder, grader, write

DOUBLE = "print(int(input()) * 2)\n"
NAMES = ["Łukasz Wałęsa", "Søren Đorđević", "Seán O’Brien"]


def doubling(problem: str, *tests: str) -> dict[str, str]:
    files = {f"{problem}/{test}.in": f"{n}\n" for n, test in enumerate(tests, 1)}
    return files | {f"{problem}/{test}.ans": f"{2 * n}\n" for n, test in enumerate(tests, 1)}


@functools.cache
def course() -> str:
    """A class on a problem whose subtasks require others. One submission crashes the checker."""
    subtasks = [
        {"name": "small", "points": 22},
        {"name": "medium", "points": 28},
        {"name": "large", "points": 25, "requires": ["medium"]},
        {"name": "huge", "points": 25, "requires": ["large"]},
    ]
    checker = 'case $(cat "$2") in crash) exit 3 ;; "$(cat "$3")") exit 0 ;; esac; exit 1\n'
    write(doubling("course/a", *(f"secret/{subtask['name']}/1" for subtask in subtasks)))
    write(doubling("course/b", "1"))
    write({"course/a/problem.json": json.dumps({"subtasks": subtasks})})
    write({"course/a/checker.sh": f"#!/bin/sh\n{checker}"})
    wrong = "n = int(input())\nprint({} if n == 2 else 2 * n)\n"
    work = dict.fromkeys(NAMES, wrong.format(5)) | {"dan": wrong.format(6), "eve": DOUBLE}
    work |= {"fay": "print('crash')\n", NAMES[1]: wrong.format("n + 3")}
    write({f"work/{name}/a.py": source for name, source in work.items()})
    write({"work/fay/b.py": DOUBLE})
    grader(3, "batch", "course", "work", "--out", "course.json", "--out", "course.html")
    return "course.html"


@functools.cache
def weighted(points: int) -> str:
    course()
    outputs = ["--out", f"at-{points}.html", "--feedback", f"at-{points}"]
    grader(3, "report", "course.json", "--weight", f"a={points}", *outputs)
    return f"at-{points}"


@functools.cache
def verified() -> str:
    write(doubling("setting", "sample/1", "secret/all-equal"))
    solutions = {"accepted/a.py": DOUBLE, "time_limit_exceeded/a-long-name.py": "while 1: 0\n"}
    write({f"setting/solutions/{name}": source for name, source in solutions.items()})
    write({"setting/problem.json": '{"time_limit": 0.5}'})
    grader(0, "verify", "setting", "--out", "verified.html")
    return "verified.html"


@functools.cache
def stressed(generator: str, submission: str, status: int) -> str:
    name = f"stress-{stressed.cache_info().misses}"
    reference = "for n in range(3000): print(n * n)\n"
    write({"gen.py": generator, "right.py": reference, "tried.py": submission or reference})
    programs = ["tried.py", "--generator", "gen.py", "--reference", "right.py"]
    grader(status, "stress", *programs, "--runs", "2", "--size", "1", "--out", f"{name}.html")
    return f"{name}.html"


def late_difference() -> str:
    generator = "import sys\nsys.stdout.write('a\\0b\\r\\n')\n"
    return stressed(generator, "for n in range(3000): print(n * n + (n == 2500))\n", 1)


@functools.cache
def hardened() -> str:
    solution = "n = int(input())\nprint('-\\n' * 3000 + ('big' if n > 5 else 'small'))\n"
    write({"weak/1.in": "1\n", "weak/1.ans": "-\n" * 3000 + "small\n"})
    write({"weak/solutions/accepted/a.py": solution})
    write({"weak/generator.py": "import sys\nprint(4 + int(sys.argv[1]) % 4)\n"})
    write({"weak/problem.json": "{}"})
    grader(1, "harden", "weak", "--runs", "4", "--out", "weak.html")
    return "weak.html"


@functools.cache
def broken_header() -> str:
    write(doubling("header/a", "1"))
    sources = {
        "a.c": '#include "outer.h"\nint main(void) { return one(); }\n',
        "outer.h": '#pragma once\n#include "inner.h"\n',
        "inner.h": f"int one(void)\n{{\n    return {'1 + ' * 20}missing;\n}}\n",
    }
    write({f"headers/ada/{name}": source for name, source in sources.items()})
    grader(0, "batch", "header", "headers", "--out", "header.html")
    return "header.html"


@functools.cache
def long_sample() -> str:
    write({"long/sample/1.in": "", "long/sample/1.ans": "".join(f"{n}\r\n" for n in range(900))})
    write({"long.py": "for n in range(900): print(n + (n == 700))\n"})
    grader(1, "judge", "long", "long.py", "--out", "long.html")
    return "long.html"


def result(contestant: str, problem: str = "a", **members: object) -> dict[str, object]:
    tests = [{"name": f"{n}", "verdict": "AC"} for n in range(60)]
    names = {"problem": problem, "contestant": contestant, "submission": f"{contestant}/{problem}"}
    return {**names, "verdict": "AC", "score": 100, "max_score": 100, "tests": tests, **members}


class AtAGlance(PageCase):
    def test_a_skipped_subtask_is_lost(self) -> None:
        self.open(course())
        rows = self.texts(".failures tbody tr")
        self.assertIn("secret/huge 4 of 5 SKIP 4", rows)
        self.assertIn("secret/medium 4 of 5 WA 4", rows)
        self.assertIn("secret/small 0 of 5", rows)

    def test_a_skipped_subtask_names_the_one_that_failed(self) -> None:
        self.open(course())
        self.click(".scoreboard .score", "WA")
        why = "requires secret/medium, which failed"
        self.assertEqual(
            self.texts(".subtasks li")[2:],
            [f"secret/{name} SKIP 0 / 25 {why}" for name in ("large", "huge")],
        )

    def test_a_judge_error_is_not_graded_and_in_no_total(self) -> None:
        self.open(course())
        self.assertIn("Not graded Severity File", self.page_text().replace("↕", ""))
        self.assertEqual(self.texts(".findings .name")[0], "fay/a.py")
        self.assertIn("1 not graded", self.texts("header p")[0])
        self.assertEqual(self.texts(".tile")[0], "a 1 of 5 solved it")
        self.assertIn("1 of 5 with the full score", self.page_text())
        self.assertIn("among the 5 graded submissions", self.page_text())
        self.assertNotIn("of 6", self.page_text())

    def test_a_new_weight_drops_the_note_on_the_old_marks(self) -> None:
        note = {"severity": "note", "kind": "gradebook", "message": "1 of 1 rows have their mark"}
        marked = {"contestants": [{"contestant": "ada", "mark": "7.50"}], "findings": [note]}
        self.open_document(0, command="batch", results=[result("ada")], **marked)
        self.assertEqual(self.texts("td.mark"), ["7.50"])
        self.assertIn("their mark", self.page_text())
        grader(0, "report", "made.json", "--weight", "a=5", "--out", "made.html")
        self.open("made.html")
        self.assertNotRegex(self.page_text(), "their mark|Gradebook|7.50")

    def test_a_weighted_score_is_shown_as_it_counts(self) -> None:
        self.open(f"{weighted(50)}/dan.html")
        self.assertEqual(self.texts(".tile")[0], "a 11 of 50 scaled from 22 / 100")
        self.open(f"{weighted(50)}.html")
        self.assertIn("a of 50", self.texts(".scoreboard th"))
        self.assertIn("dan 11 11 WA –", " ".join(self.texts(".scoreboard tr")))
        self.assertEqual(self.texts(".total")[0], "100+")

    def test_a_judge_error_that_counts_for_nothing_leaves_a_plain_total(self) -> None:
        self.open(f"{weighted(0)}.html")
        self.assertEqual(self.texts(".total")[0], "100")
        self.open(f"{weighted(0)}/fay.html")
        self.assertRegex(self.texts("header p")[0], "^100 of 100 points ·")

    def test_verify_counts_its_warnings(self) -> None:
        self.open(verified())
        warnings = self.texts(".findings .badge").count("warning")
        self.assertRegex(self.texts(".conclusion.partial")[0], f"^Verified, with {warnings} warn")

    def test_a_stopped_run_is_over_its_time_everywhere(self) -> None:
        self.open(verified())
        time = r"over [\d.]+ m?s"
        self.assertRegex(self.texts(".tile")[2], f"Fastest too slow {time}")
        self.assertRegex(self.texts(".submissions tbody tr")[1], time)
        self.assertRegex(self.script("document.querySelector('a.tick.slow').title"), time)
        self.click(".submissions a", "a-long-name")
        self.assertRegex(self.texts("article .tile")[2], f"Most time {time}")
        self.assertRegex(self.texts(".tests tbody tr")[0], time)

    def test_the_grid_names_its_tests_and_expectations_are_in_view(self) -> None:
        self.open(verified())
        self.script("document.querySelector('.grid').scrollIntoView()")
        self.assertEqual(self.texts(".test-name"), ["1", "all-equal"])
        left = "Math.round(arguments[0].getBoundingClientRect().left)"
        for name, cell in zip(self.shown(".test-name"), self.shown(".grid .tick")):
            self.assertEqual(self.script(left, name), self.script(left, cell))
        self.assertEqual(self.texts("td.expectation"), ["met", "met"])
        self.assertTrue(all(self.in_view(cell, ".card") for cell in self.shown("td.expectation")))

    def test_one_input_tried_again_and_again_is_not_green(self) -> None:
        self.open(stressed("print(1)\n", "", 0))
        self.assertRegex(self.texts(".conclusion.broken")[0], "^Only one input was tried")

    def test_the_counts_of_an_unfinished_hardening_add_up(self) -> None:
        counts = {"not_compiled": 2, "same_program": 1, "caught": 9, "slow": 3, "flaky": 1}
        self.open_document(
            0,
            command="harden",
            hardening={"problem": "a", "changes": 90, "graded": 17, "inputs": 4, **counts},
            survivors=[{"file": "a.c", "line": 3, "change": "- a\n+ b"}],
        )
        self.assertEqual(sum(map(int, self.texts(".fates b"))), 90)
        self.assertEqual(self.texts(".fates tr")[-1], "73 not graded: time ran out")
        self.assertRegex(self.texts(".conclusion.partial")[0], "time ran out.*same command again")

    def test_an_input_with_a_nul_is_saved_exactly(self) -> None:
        self.open(late_difference())
        self.assertEqual(self.texts(".copy"), ["Save"])
        address = self.script("document.querySelector('a.copy[download]').href")
        self.assertEqual(base64.b64decode(address.split(",")[1]), b"a\0b\r\n")

    def test_stress_and_harden_mark_a_late_difference(self) -> None:
        self.open(late_difference())
        self.assertEqual(self.texts(".evidence mark"), ["6250000", "6250001"])
        self.open(hardened())
        self.assertEqual(sorted(self.texts(".evidence mark")[:2]), ["big", "small"])
        self.assertTrue(all(self.in_view(mark, ".code") for mark in self.shown(".evidence mark")))

    def test_results_of_an_earlier_release_show_their_difference_too(self) -> None:
        start = "é\n" * 500
        outputs = {"expected": f"{start}1 2\n{start}", "found": f"{start}1 3\n{start}"}
        found = {"input": "1", "seed": 1, "verdict": "WA", **outputs}
        self.open_document(0, command="stress", stress_runs=7, counterexample=found)
        self.assertEqual(self.texts("[data-number='501'] mark"), ["2", "3"])
        self.assertTrue(all(self.in_view(mark, ".code") for mark in self.shown("mark")))

    def test_a_long_sample_opens_at_the_difference(self) -> None:
        self.open(long_sample())
        self.assertEqual(self.texts("mark"), ["700", "701"])
        self.assertEqual(self.texts("[data-number='900']"), ["899"])
        self.assertTrue(all(self.in_view(mark, ".code") for mark in self.shown("mark")))

    def test_an_error_in_a_header_is_painted_there(self) -> None:
        self.open(broken_header())
        self.click(".scoreboard .score")
        self.assertEqual(self.texts(".faulty"), [f"return {'1 + ' * 20}missing;"])

    def test_a_compilers_caret_stands_under_its_word(self) -> None:
        left_of = """(() => {
            const text = arguments[0].firstChild, range = document.createRange();
            const at = text.data.indexOf(arguments[1]);
            range.setStart(text, at);
            range.setEnd(text, at + 1);
            return range.getBoundingClientRect().left;
        })()"""

        def check(selector: str) -> None:
            message = self.shown(selector)[0]
            word, caret = (self.script(left_of, message, part) for part in ("missing;", "^"))
            self.assertAlmostEqual(word, caret, delta=1)

        self.open(broken_header())
        self.click(".scoreboard .score")
        check(".compiler")
        said = self.script("document.querySelector('.compiler').textContent")
        finding = {"severity": "error", "message": f"it does not compile:\n{said}"}
        self.open_document(1, command="verify", findings=[finding])
        check(".findings pre")

    def test_feedback_without_scripts_has_the_total(self) -> None:
        page = (folder() / weighted(50) / "dan.html").read_text()
        self.open(course())
        text = self.browser.execute_async_script(
            """const [page, done] = arguments, frame = document.createElement('iframe');
            frame.sandbox = 'allow-same-origin';
            frame.srcdoc = page;
            frame.onload = () => { done(frame.contentDocument.body.innerText); frame.remove(); };
            document.body.append(frame);""",
            page,
        )
        self.assertIn("Total: 11 of 150 points", text)
        self.browser.new_errors()  # that the frame's scripts were blocked

    def test_search_finds_names_as_they_are_typed(self) -> None:
        queries = ["lukasz walesa", "soren dordevic", "o'brien", "obrien", "ŁUK"]
        self.open(course())
        for query, name in zip(queries, [*NAMES, NAMES[2], NAMES[0]]):
            self.script("document.querySelector('input').value = ''")
            self.shown("input")[0].send_keys(query)
            self.assertEqual(self.texts(".scoreboard .name"), [name])

    def test_back_returns_to_the_link_that_led_away(self) -> None:
        results = [result(f"student {n}", problem) for problem in "abcdef" for n in range(30)]
        self.open_document(0, command="batch", results=results)
        place = "document.activeElement.getBoundingClientRect().toJSON()"
        for go_back in (self.browser.back, lambda: self.click(".back")):
            link = self.shown("a.tick[href='#125/50']")[0]
            self.script("arguments[0].scrollIntoView({block: 'center', inline: 'center'})", link)
            self.browser.execute_async_script(
                "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
            )
            self.script("arguments[0].focus()", link)
            before = self.script(place)
            link.click()
            self.shown(".chosen")
            go_back()
            self.shown(".scoreboard")
            self.assertEqual(self.browser.switch_to.active_element, link)
            for side in ("top", "left"):
                self.assertAlmostEqual(self.script(place)[side], before[side], delta=1)

    def test_the_mistakes_of_a_class_are_grouped(self) -> None:
        self.open(course())
        groups = self.texts(".mistakes summary")
        self.assertEqual([group[:6] for group in groups], ["3 of 5", "1 of 5"])
        self.assertIn("wrong answer; fails secret/medium/1", groups[0])
        self.assertIn('the output begins "6"', groups[1])
        self.click(".mistakes summary")
        self.assertEqual(sorted(self.texts(".members a")), sorted(NAMES))
        self.assertEqual(self.texts(".mistakes .evidence .code"), ["2", "4", "5"])
