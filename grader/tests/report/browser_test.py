"""
The HTML reports in headless Chromium and Firefox. `make test-browser` runs all; for some, give
unittest's arguments, such as `-k FirefoxPhone` or `-k search`.
"""

import functools
import json
import os
import unittest
from pathlib import Path

import browsers
from at_a_glance import AtAGlance
from new_kinds import NewKinds
from page_case import PageCase, folder, grader
from selenium.webdriver.common.keys import Keys

HOSTILE_NAME = "<img src=x onerror=document.title='taken'> & \"Zoë\""
HOSTILE_OUTPUT = "</script><script>document.title='taken'</script><!--"
AWKWARD_INPUT = "2\r\n\n\n\té \\x41\x1b\n" + "".join(f"{n}\n" for n in range(400)) + "last "


def write_class(root: Path) -> None:
    files = {
        "problems/double/sample/1.in": "2\n",
        "problems/double/sample/1.ans": "4\n",
        "problems/double/secret/1.in": "31337\n",
        "problems/double/secret/1.ans": "62674\n",
        "class/ada/double.py": "print(int(input()) * 2)\n",
        "class/bob/double.c": "int main(void) { <b>bold</b> }\n",
        "class/bob/double.c.bak": "",
        f"class/{HOSTILE_NAME}/double.py": f"print({HOSTILE_OUTPUT!r} + '\\x1b[2J')\n",
    }
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content, encoding="utf-8")


def write_second_class(root: Path) -> None:
    """One problem that is mostly solved, one whose work is ambiguous, and one that no one tried."""
    files = {"ada/double.py": "n = int(input())\n\nprint(n * 2 + 0 // (n - 2))\n"}
    files |= {"ada/half.py": "", "ada/half.c": "", "bob/double.py": "print(int(input()) * 2)\n"}
    for problem in ("double", "half", "third"):
        files |= {f"../set/{problem}/{n}.in": f"{n}\n" for n in (3, 4)}
        files |= {f"../set/{problem}/{n}.ans": f"{2 * n}\n" for n in (3, 4)}
    files |= {"../set/double/sample/1.in": AWKWARD_INPUT, "../set/double/sample/1.ans": "4\n"}
    for name, content in files.items():
        path = Path(os.path.normpath(root / "second" / name))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())


def write_large_results(path: Path, submissions: int, problems: int) -> None:
    """Each submission has 50 tests, and every other one fails three of them with excerpts."""
    excerpt = {"text": "1 2 3 4 5 6 7 8 9\n" * 10, "mark_start": 4, "mark_length": 1}
    evidence = dict.fromkeys(("input", "expected", "found"), excerpt)
    results = []
    for number in range(submissions):
        tests = [
            {"name": f"secret/{t // 10}/{t}", "verdict": "AC", "time_ms": t} for t in range(50)
        ]
        for test in tests[-3:] if number % 2 else []:
            test.update(verdict="WA", message="line 1: expected 3, found 4", evidence=evidence)
        results.append(
            {
                "problem": f"problem {number % problems}",
                "contestant": f"student {number // problems}",
                "submission": f"{number}.c",
                "verdict": tests[-1]["verdict"],
                "score": 0 if number % 2 else 100,
                "max_score": 100,
                "tests": tests,
            }
        )
    path.write_text(json.dumps({"schema": 1, "command": "batch", "results": results}))


@functools.cache
def make_pages() -> None:
    write_class(folder())
    grader(0, "batch", "problems", "class", "--out", "class.html", "--feedback", "pages")
    write_second_class(folder())
    grader(1, "batch", "set", "second", "--out", "second.html", "--feedback", "own")
    write_large_results(folder() / "wide.json", 40 * 12, 12)
    grader(0, "report", "wide.json", "--out", "wide.html")


@functools.cache
def large_page(problems: int) -> str:
    write_large_results(folder() / "large.json", 2000, problems)
    grader(0, "report", "large.json", "--out", f"large-{problems}.html")
    return f"large-{problems}.html"


class Everyday(PageCase):
    def setUp(self) -> None:
        super().setUp()
        make_pages()

    def cost(self) -> str:
        """Words on the work that the open page took, where the browser tells that."""
        return ""

    def test_copy_gives_the_exact_input(self) -> None:
        self.open("second.html")
        self.click(".scoreboard .score", "RTE")
        self.assertEqual(self.clipboard(), AWKWARD_INPUT)
        huge = "1 2 3\n" * 100_000
        found = {"input": huge, "seed": 1, "size": 9, "verdict": "WA"}
        self.open_document(0, command="stress", stress_runs=7, counterexample=found)
        self.assertLess(len(self.script("document.body.innerText")), 5000)
        self.assertEqual(self.clipboard(), huge)

    def test_a_selection_keeps_blank_lines_and_the_last(self) -> None:
        found = {"input": "1\n\n\n2\n", "seed": 1, "size": 9, "verdict": "WA"}
        self.open_document(0, command="stress", stress_runs=7, counterexample=found)
        self.script("getSelection().selectAllChildren(document.querySelector('.code'))")
        self.assertEqual(self.script("getSelection().toString()").rstrip("\n"), "1\n\n\n2")

    def test_a_headline_says_what_was_concluded(self) -> None:
        self.open_document(0, command="stress", stress_runs=0)
        self.assertEqual(self.texts(".conclusion"), ["Nothing was run"])
        error = {"severity": "error", "kind": "invalid-input", "message": "too long"}
        self.open_document(1, command="verify", findings=[error])
        self.assertEqual(self.texts(".conclusion.bad"), ["Not verified"])

    def test_a_teacher_sees_what_failed_and_what_is_missing(self) -> None:
        self.open("second.html")
        self.assertEqual(self.texts(".scoreboard .ungraded"), ["not graded"])
        self.assertEqual(len(self.shown(".scoreboard .absent")), 3)
        self.assertEqual(
            self.texts(".failures tbody tr")[0].split()[:4], ["sample/1", "1", "of", "2"]
        )
        self.click(".scoreboard .score", "RTE")
        self.assertEqual(self.texts(".faulty"), ["print(n * 2 + 0 // (n - 2))"])
        self.open("class.html")
        self.click(".scoreboard .score", "CE")
        self.assertIn("int main", self.texts(".faulty")[0])

    def test_feedback_explains_its_score(self) -> None:
        self.open("own/ada.html")
        page = self.printed()
        for part in (
            "0 of 300 points",
            "not submitted",
            "not graded",
            "2 of 3 tests passed, but this problem gives its points only when every test passes",
            "399",
            "Reason",
        ):
            self.assertIn(part, page)
        self.open(next(path for path in folder().glob("pages/*") if "Zoë" in path.name))
        self.assertIn("withheld", self.script("document.body.innerText"))

    def test_the_keyboard_walks_the_grid_and_keeps_its_place(self) -> None:
        self.open("wide.html")
        self.script("document.querySelector('.grid .name').focus()")
        self.press(Keys.TAB, Keys.DOWN, Keys.END, Keys.LEFT)
        cell = self.browser.switch_to.active_element
        self.assertEqual(self.script("arguments[0].hash", cell), "#12/48")
        place = self.script("scrollY")
        self.press(Keys.ENTER)
        self.assertEqual(self.shown(".chosen"), [self.browser.switch_to.active_element])
        self.browser.back()
        self.shown(".grid")
        self.assertEqual(self.browser.switch_to.active_element, cell)
        self.assertAlmostEqual(self.script("scrollY"), place, delta=1)

    def test_a_reload_keeps_the_order_and_the_place(self) -> None:
        self.open("wide.html")
        self.click(".scoreboard button", "Contestant")
        self.click(".scoreboard button", "Contestant")
        self.script("scrollTo(0, 900)")
        self.browser.refresh()
        self.assertEqual(self.script("scrollY"), 900)
        self.assertEqual(self.script("document.querySelector('td .name').innerText"), "student 39")

    def test_search_trims_and_says_when_nothing_matches(self) -> None:
        self.open("class.html")
        self.shown("input")[0].send_keys("  ada ")
        self.assertEqual(self.texts(".scoreboard .name"), ["ada"])
        self.shown("input")[0].send_keys("x")
        self.assertEqual(self.texts(".search-status"), ["No contestant matches “ada x”."])

    def test_names_stay_in_view_on_a_phone(self) -> None:
        self.open("wide.html", width=390)
        self.script("document.querySelector('.scroll').scrollTo(9999, 0)")
        name = self.script("document.querySelector('td .name').getBoundingClientRect()")
        self.assertTrue(0 < name["left"] < 40 and name["height"] < 25, name)

    def test_the_scoreboard_sorts_and_filters(self) -> None:
        self.open("class.html")
        self.assertEqual(self.texts(".scoreboard .name"), ["ada", HOSTILE_NAME, "bob"])
        self.click(".scoreboard button", "Contestant")
        self.assertEqual(self.texts(".scoreboard .name"), [HOSTILE_NAME, "ada", "bob"])
        self.click(".scoreboard button", "Contestant")
        self.assertEqual(self.texts(".scoreboard .name"), ["bob", "ada", HOSTILE_NAME])
        self.click(".scoreboard button", "double")
        self.assertEqual(self.texts(".scoreboard .name")[0], "ada")
        self.shown("input")[0].send_keys("zoe")
        self.assertEqual(self.texts(".scoreboard .name"), [HOSTILE_NAME])
        self.assertEqual(self.texts(".findings .name"), ["bob/double.c.bak"])

    def test_a_failure_shows_its_output_as_text(self) -> None:
        self.open("class.html")
        self.click(".scoreboard .score", "WA")
        self.assertEqual(self.texts("article h2"), [f"{HOSTILE_NAME}/double.py"])
        sample = self.texts(".failure[data-test='0'] .code")
        self.assertEqual(sample, ["2", "4", HOSTILE_OUTPUT + "\\x1b[2J"])
        self.assertEqual(self.texts("mark")[0], "4")
        self.browser.back()
        self.click(".scoreboard .score", "CE")
        self.assertIn("<b>bold</b>", self.texts(".compiler")[0])

    def test_a_cell_of_the_grid_leads_to_its_test(self) -> None:
        self.open("class.html")
        self.shown(".grid .tick.bad")[1].click()
        self.assertIn("62674", self.texts(".chosen")[0])

    def test_feedback_shows_samples_alone(self) -> None:
        page = next(path for path in folder().glob("pages/*") if "Zoë" in path.name)
        self.open(page)
        self.assertEqual(self.texts("h1"), [f"Feedback for {HOSTILE_NAME}"])
        self.assertIn(HOSTILE_OUTPUT, self.texts(".failure")[0])
        for private in ("31337", "62674", "ada/", "bob/"):
            self.assertNotIn(private, page.read_text(encoding="utf-8"))

    def test_two_thousand_submissions_open(self) -> None:
        for problems in (1, 4):
            self.open(large_page(problems))
            painted_ms = self.browser.execute_async_script(
                "requestAnimationFrame(() => setTimeout(() => arguments[0](performance.now())))"
            )
            where = f"{problems} problem(s) in {self.kind.__name__}"
            print(f"\n2000 submissions to {where}: drawn in {painted_ms:.0f} ms{self.cost()}")
            self.assertIn("2000 submissions", self.texts("header p")[0])
            rows = "document.querySelectorAll('.scoreboard tbody tr').length"
            self.assertLess(self.script(rows), 2000 // problems)
            self.script("dispatchEvent(new Event('beforeprint'))")
            self.assertEqual(self.script(rows), 2000 // problems)


class ChromiumDesktop(Everyday, AtAGlance, NewKinds, unittest.TestCase):
    kind, width = browsers.Chromium, 1200

    def setUp(self) -> None:
        super().setUp()
        self.browser.execute_cdp_cmd("Performance.disable", {})
        self.browser.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})

    def cost(self) -> str:
        metrics = self.browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
        cpu_ms = 1000 * next(m["value"] for m in metrics if m["name"] == "TaskDuration")
        return f", with {cpu_ms:.0f} ms of CPU on the page's main thread"

    def test_print_loses_nothing(self) -> None:
        self.open("wide.html")
        self.shown("input")[0].send_keys("student 7")
        page = self.printed()
        scoreboard = page[page.index("Scoreboard") : page.index("with the full score")]
        self.assertEqual(scoreboard.count("AC") + scoreboard.count("WA"), 40 * 12)
        self.assertEqual(page.count("student 39"), 2 + 12 + 6)  # boards, grids and mistakes
        self.assertEqual(page.count("✓"), 40 * 12 * 50 - 40 * 6 * 3 + 12)  # and each legend's
        self.assertEqual(page.count("secret/2/25"), 6)  # where any test failed
        self.assertEqual(len(self.shown(".scoreboard .name")), 4)

    def test_it_fits_a_phone_and_follows_the_colour_scheme(self) -> None:
        backgrounds = set()
        for scheme in ("dark", "light"):
            media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
            self.open("class.html", width=360)
            backgrounds.add(self.script("getComputedStyle(document.body).backgroundColor"))
            self.assertEqual(self.overflow(), 0)
            self.click(".scoreboard .score", "WA")
            self.shown(".failure")
            self.assertEqual(self.overflow(), 0)
        self.assertEqual(len(backgrounds), 2)


class ChromiumPhone(AtAGlance, NewKinds, unittest.TestCase):
    kind, width = browsers.Chromium, 390


class FirefoxDesktop(Everyday, AtAGlance, NewKinds, unittest.TestCase):
    kind, width = browsers.Firefox, 1200


class FirefoxPhone(AtAGlance, NewKinds, unittest.TestCase):
    kind, width = browsers.Firefox, 390


if __name__ == "__main__":
    unittest.main()
