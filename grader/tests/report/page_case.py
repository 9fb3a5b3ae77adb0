"""What the browser tests share: one folder, one browser of each kind, and ways to read a page."""

import base64
import functools
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.ui import WebDriverWait

CHECKOUT = Path(__file__).resolve().parents[3]
GRADER = CHECKOUT / "build" / "grader"
SHOWN = "[...document.querySelectorAll(arguments[0])].filter((one) => one.checkVisibility())"


@functools.cache
def folder() -> Path:
    scratch = tempfile.TemporaryDirectory(prefix="grader-browser-")
    unittest.addModuleCleanup(scratch.cleanup)
    return Path(scratch.name)


@functools.cache
def started(kind: type) -> Any:
    browser = kind(folder() / f"profile-{kind.__name__}")
    unittest.addModuleCleanup(browser.quit)
    return browser


def write(files: dict[str, str]) -> None:
    for name, content in files.items():
        path = folder() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())


def grader(status: int, *arguments: str | Path) -> str:
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder() / "cache")}
    command = [GRADER, *arguments]
    ran = subprocess.run(
        command, cwd=folder(), env=environment, capture_output=True, text=True, check=False
    )
    assert ran.returncode == status, f"{ran.returncode}: {ran.stdout}{ran.stderr}"
    return ran.stdout


class PageCase:
    """To be mixed into a TestCase that says which browser, and how wide."""

    kind: type
    width: int

    def setUp(self) -> None:
        self.browser = started(self.kind)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.new_errors(), [])
        self.assertNotEqual(self.browser.title, "taken")
        self.assertEqual(self.script("performance.getEntriesByType('resource')"), [])
        self.assertEqual(self.script("[document.images.length, document.scripts.length]"), [0, 2])
        self.assertNotRegex(self.page_text(), r"\[object|undefined(?!-)|NaN")
        self.assertEqual(self.overflow(), 0)

    def open(self, name: str | Path, width: int | None = None) -> None:
        self.browser.get("about:blank")
        if self.script("innerWidth") != (width or self.width):
            self.browser.set_width(width or self.width)
        self.browser.get((folder() / name).as_uri())
        self.assertEqual(self.script("innerWidth"), width or self.width)

    def open_document(self, status: int, **members: object) -> None:
        write({"made.json": json.dumps({"schema": 1, "results": [], **members})})
        grader(status, "report", "made.json", "--out", "made.html")
        self.open("made.html")

    def script(self, expression: str, *arguments: object) -> Any:
        return self.browser.execute_script(f"return {expression}", *arguments)

    def wait_for(self, expression: str, *arguments: object) -> Any:
        waiting = WebDriverWait(self.browser, 10, poll_frequency=0.05)
        return waiting.until(lambda _: self.script(expression, *arguments), str(arguments))

    def shown(self, selector: str) -> list[WebElement]:
        return self.wait_for(SHOWN, selector)

    def texts(self, selector: str) -> list[str]:
        """With single spaces, wherever the layout breaks a line."""
        texts = self.wait_for(f"{SHOWN}.map((one) => one.innerText)", selector)
        return [" ".join(text.split()) for text in texts]

    def page_text(self) -> str:
        return " ".join(self.script("document.body.innerText").split())

    def overflow(self) -> int:
        root = "document.documentElement"
        return self.script(f"{root}.scrollWidth - {root}.clientWidth")

    def in_view(self, element: WebElement, holder: str) -> bool:
        """Whether all of it is inside the nearest such box around it."""
        box = "arguments[0].closest(arguments[1])"
        rectangles = f"[arguments[0], {box}].map((one) => one.getBoundingClientRect().toJSON())"
        inner, outer = self.script(rectangles, element, holder)
        return all(inner[side] >= outer[side] - 1 for side in ("top", "left")) and all(
            inner[side] <= outer[side] + 1 for side in ("bottom", "right")
        )

    def click(self, selector: str, text: str = "") -> None:
        having = f"{SHOWN}.find((one) => one.innerText.includes(arguments[1]))"
        element = self.wait_for(having, selector, text)
        self.script("arguments[0].scrollIntoView({block: 'center', inline: 'center'})", element)
        element.click()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)

    def clipboard(self) -> str:
        self.click("button.copy", "Copy")
        self.wait_for(f"{SHOWN}.some((one) => one.innerText === 'Copied')", "button.copy")
        return self.browser.read_clipboard()

    def printed(self) -> str:
        """The text of a PDF on A4, with single spaces. What is cut off at the edge is not in it."""
        pdf = base64.b64decode(self.browser.print_on_a4())
        command = ["pdftotext", "-layout", "-", "-"]
        text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
        return " ".join(text.decode().split())
