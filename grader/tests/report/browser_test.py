"""The HTML reports in a headless Chromium. Run it with `make test-browser`."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

CHECKOUT = Path(__file__).resolve().parents[3]
GRADER = CHECKOUT / "build" / "grader"

HOSTILE_NAME = "<img src=x onerror=document.title='taken'> & \"Zoë\""
HOSTILE_OUTPUT = "</script><script>document.title='taken'</script><!--"


def start_browser(profile):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        f"--user-data-dir={profile}",
    ):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def write_class(folder):
    files = {
        "problems/double/sample/1.in": "2\n",
        "problems/double/sample/1.ans": "4\n",
        "problems/double/secret/1.in": "31337\n",
        "problems/double/secret/1.ans": "62674\n",
        "class/ada/double.py": "print(int(input()) * 2)\n",
        "class/bob/double.c": "int main(void) { <b>bold</b> }\n",
        "class/bob/notes.txt": "",
        f"class/{HOSTILE_NAME}/double.py": f"print({HOSTILE_OUTPUT!r} + '\\x1b[2J')\n",
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")


def write_large_results(path, submissions, problems):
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


class Reports(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="grader-browser-")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        write_class(cls.folder)
        cls.grader(1, "batch", "problems", "class", "--out", "class.html", "--feedback", "pages")
        cls.browser = start_browser(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.quit)

    @classmethod
    def grader(cls, status, *arguments):
        environment = {**os.environ, "XDG_CACHE_HOME": str(cls.folder / "cache")}
        command = [GRADER, *arguments]
        ran = subprocess.run(
            command, cwd=cls.folder, env=environment, capture_output=True, text=True, check=False
        )
        assert ran.returncode == status, ran.stdout + ran.stderr

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertNotEqual(self.browser.title, "taken")
        self.assertEqual(self.script("performance.getEntriesByType('resource')"), [])
        self.assertEqual(self.script("[document.images.length, document.scripts.length]"), [0, 2])
        self.assertNotIn("[object", self.script("document.body.innerText"))

    def open(self, name, width=1200, scheme="light"):
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        self.browser.get("about:blank")
        self.browser.get((self.folder / name).as_uri())

    def script(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def shown(self, selector):
        def find(browser):
            return [e for e in browser.find_elements(By.CSS_SELECTOR, selector) if e.is_displayed()]

        return WebDriverWait(self.browser, 10).until(find, selector)

    def texts(self, selector):
        return [element.text for element in self.shown(selector)]

    def click(self, selector, text):
        next(element for element in self.shown(selector) if text in element.text).click()

    def test_the_scoreboard_sorts_and_filters(self):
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
        self.assertEqual(self.texts(".findings .name"), ["bob/notes.txt"])

    def test_a_failure_shows_its_output_as_text(self):
        self.open("class.html")
        self.click(".scoreboard .score", "WA")
        self.assertEqual(self.texts("article h2"), [f"{HOSTILE_NAME}/double.py"])
        sample = self.texts(".failure[data-test='0'] .code")
        self.assertEqual(sample, ["2", "4", HOSTILE_OUTPUT + "\\x1b[2J"])
        self.assertEqual(self.texts("mark")[0], "4")
        self.browser.back()
        self.click(".scoreboard .score", "CE")
        self.assertIn("<b>bold</b>", self.texts(".compiler")[0])

    def test_a_cell_of_the_grid_leads_to_its_test(self):
        self.open("class.html")
        self.shown(".grid .tick.bad")[1].click()
        self.assertIn("62674", self.texts(".chosen")[0])

    def test_feedback_shows_samples_alone(self):
        page = next(path for path in self.folder.glob("pages/*") if "Zoë" in path.name)
        self.open(page)
        self.assertEqual(self.texts("h1"), [f"Feedback for {HOSTILE_NAME}"])
        self.assertIn(HOSTILE_OUTPUT, self.texts(".failure")[0])
        for private in ("31337", "62674", "ada/", "bob/"):
            self.assertNotIn(private, page.read_text(encoding="utf-8"))

    def test_it_fits_a_phone_and_follows_the_colour_scheme(self):
        backgrounds = set()
        overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        for scheme in ("light", "dark"):
            self.open("class.html", width=360, scheme=scheme)
            backgrounds.add(self.script("getComputedStyle(document.body).backgroundColor"))
            self.assertEqual(self.script(overflow), 0)
            self.click(".scoreboard .score", "WA")
            self.shown(".failure")
            self.assertEqual(self.script(overflow), 0)
        self.assertEqual(len(backgrounds), 2)

    def test_two_thousand_submissions_open(self):
        self.browser.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        for problems in (1, 4):
            write_large_results(self.folder / "large.json", 2000, problems)
            self.grader(0, "report", "large.json", "--out", "large.html")
            self.open("large.html")
            painted_ms = self.browser.execute_async_script(
                "requestAnimationFrame(() => setTimeout(() => arguments[0](performance.now())))"
            )
            metrics = self.browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
            cpu_ms = 1000 * next(m["value"] for m in metrics if m["name"] == "TaskDuration")
            print(f"\n2000 submissions to {problems} problem(s): drawn in {painted_ms:.0f} ms,")
            print(f"with {cpu_ms:.0f} ms of CPU on the page's main thread")
            self.assertIn("2000 submissions", self.texts("header p")[0])
            rows = "document.querySelectorAll('.scoreboard tbody tr').length"
            self.assertLess(self.script(rows), 2000 // problems)
            self.script("dispatchEvent(new Event('beforeprint'))")
            self.assertEqual(self.script(rows), 2000 // problems)


if __name__ == "__main__":
    unittest.main()
