"""Runs the tests that the grader asks for with pytest."""

import gc

gc.disable()  # importing pytest makes many objects and no garbage

import os
import sys
from collections import Counter
from collections.abc import Callable, Generator
from typing import Any, TypeVar

import grader_gradescope
import pytest
from grader_channel import Channel, Key, event_of

# Its own plugins that no test can use here. Each costs time to import.
UNUSED = "cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan stepwise"
# Looking for installed plugins is slow, so it is done only for tests that show a need of one.
SIGNS_OF_PLUGINS = ("mocker", "async def test", "subtests")

Hook = TypeVar("Hook")
hookimpl: Callable[..., Callable[[Hook], Hook]] = pytest.hookimpl


def is_expected_to_fail(item: pytest.Item) -> bool:
    """By the jury's mark, and not because a submission called pytest.xfail()."""
    function = getattr(item, "function", None)
    marked_for_unittest = hasattr(function, "__unittest_expecting_failure__")
    return marked_for_unittest or item.get_closest_marker("xfail") is not None


class Reporter:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.stdout = sys.stdout
        self.cases_left: Counter[int] = Counter()
        self.outcome = "pass", ""

    def file_of(self, node: pytest.Item | pytest.Collector) -> str:
        return os.path.relpath(node.path, self.channel.root)

    def key_of(self, item: pytest.Item) -> Key:
        classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
        return self.file_of(item), ".".join(classes), getattr(item, "originalname", item.name)

    def pytest_load_initial_conftests(self) -> None:
        self.channel.open_submission()
        self.channel.announce("load", list(self.channel.wanted.values()))

    def pytest_collection(self) -> None:
        sys.stdout = self.stdout
        gc.freeze()
        gc.enable()

    @hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        numbers = self.channel.numbers_in(self.file_of(collector))
        if numbers and isinstance(collector, pytest.Module):
            self.channel.announce("load", numbers)
        report = (yield).get_result()
        if numbers and not report.passed:
            error = report.call.excinfo.value
            self.channel.report_unloaded(numbers, error.__cause__ or error)

    @hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        for item in items:
            if (item.cls or item.function).__module__ == item.module.__name__:
                self.channel.check_listed(self.key_of(item))
        items[:] = [item for item in items if self.key_of(item) in self.channel.wanted]
        self.cases_left.update(self.channel.wanted[self.key_of(item)] for item in items)
        self.channel.announce("load", [])

    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport | None:
        """Takes the place of pytest's own, which spends most of a run on laying out tracebacks."""
        error = call.excinfo and call.excinfo.value
        if isinstance(error, pytest.FixtureLookupError):
            self.channel.send("fault", [], f"there is no fixture {error.argname} here")
            self.channel.exit(1)
        if not call.excinfo or isinstance(error, pytest.skip.Exception):
            return None
        error = call.excinfo.value
        event = "fail" if isinstance(error, pytest.fail.Exception) else event_of(error)
        text = self.channel.describe(error).replace("\n  Use -v to get more diff", "")
        when: Any = call.when
        return pytest.TestReport(item.nodeid, item.location, {}, "failed", text, when, event=event)

    def note(self, item: pytest.Item, report: pytest.TestReport) -> None:
        if self.outcome[0] != "pass" or report.passed:
            return
        if report.failed:
            self.outcome = getattr(report, "event", "fail"), str(report.longrepr)
        elif not (hasattr(report, "wasxfail") and is_expected_to_fail(item)):
            reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr
            self.outcome = "skip", str(reason).removeprefix("Skipped").lstrip(": ")

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.note(self.item, report)

    @hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        number = self.channel.wanted[self.key_of(item)]
        self.item, self.outcome = item, ("pass", "")
        marks = getattr(getattr(item, "callspec", None), "marks", [])
        grader_gradescope.shares.clear()
        self.channel.announce("start", [number])
        (yield).get_result()
        event, text = self.outcome
        if not any(mark.name == "skip" for mark in marks):
            case = f"{item.name}: " if "[" in item.name else ""
            self.channel.send(event, [number], case + text)
        for share in grader_gradescope.shares[-1:]:
            self.channel.send("share", [number], f"{share:.9f}")
        self.cases_left[number] -= 1
        if not self.cases_left[number]:
            self.channel.end([number])

    def pytest_sessionfinish(self) -> None:
        self.channel.finish()


def needs_plugins(file: str) -> bool:
    with open(file, errors="replace") as source:
        text = source.read()
    return any(sign in text for sign in SIGNS_OF_PLUGINS)


def main() -> None:
    channel = Channel()
    reporter = Reporter(channel)
    grader_gradescope.install(channel.root)
    if not any(map(needs_plugins, channel.files)):
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = ["-c", os.devnull, "--rootdir", channel.root, "--confcutdir", channel.root]
    options += ["--capture=no", "--tb=no", "--continue-on-collection-errors"]
    options += [f"-pno:{name}" for name in UNUSED.split()]
    with open(os.devnull, "w") as sys.stdout:  # for pytest's own report
        status = pytest.main([*options, *(f"./{file}" for file in channel.files)], [reporter])
    channel.exit(status)


main()
