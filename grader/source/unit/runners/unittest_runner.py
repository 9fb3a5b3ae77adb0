"""Runs the tests that the grader asks for with unittest."""

import importlib.util
import os
import sys
import unittest
from types import ModuleType
from typing import Any

import grader_gradescope
from grader_channel import Channel, event_of


class Reporter(unittest.TestResult):
    """For the tests of one class. Whatever happens outside a test is its set-up's doing."""

    def __init__(self, channel: Channel, numbers: dict[str, int]) -> None:
        super().__init__()
        self.channel = channel
        self.numbers = numbers
        self.running: list[int] = []
        self.outcome: tuple[str, str] | None = None

    def note(self, event: str, text: str = "") -> None:
        if not self.running:
            self.channel.send(event, list(self.numbers.values()), text)
            self.channel.end(list(self.numbers.values()))
        elif not self.outcome or self.outcome[0] in ("pass", "skip"):
            self.outcome = event, text

    def startTest(self, test: unittest.TestCase) -> None:
        self.running = [self.numbers.pop(test._testMethodName)]
        self.outcome = None
        grader_gradescope.shares.clear()
        self.channel.announce("start", self.running)

    def stopTest(self, test: unittest.TestCase) -> None:
        if self.outcome:
            self.channel.send(self.outcome[0], self.running, self.outcome[1])
            for share in grader_gradescope.shares[-1:]:
                self.channel.send("share", self.running, f"{share:.9f}")
            self.channel.end(self.running)
        self.running = []

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.note("pass")

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.note("pass")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.note("fail", "it passed, and is marked as expected to fail")

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.note("skip", reason)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.note(event_of(err[1]), self.channel.describe(err[1]))

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            case = subtest.id().removeprefix(test.id()).strip()
            self.note(event_of(err[1]), f"{case}: {self.channel.describe(err[1])}")


def import_file(root: str, file: str) -> ModuleType:
    """By its path, so that no package of the submission's can take its name."""
    path = os.path.join(root, file)
    folder = os.path.dirname(path)
    name = os.path.splitext(file)[0].replace("/", ".")
    if folder not in sys.path:
        sys.path.insert(0, folder)
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def run_class(channel: Channel, file: str, name: str, case: type[unittest.TestCase]) -> None:
    numbers = {}
    for function in unittest.TestLoader().getTestCaseNames(case):
        channel.check_listed((file, name, function))
        if (file, name, function) in channel.wanted:
            numbers[function] = channel.wanted[file, name, function]
    channel.announce("load", list(numbers.values()))
    unittest.TestSuite(map(case, numbers)).run(Reporter(channel, numbers))


def run_file(channel: Channel, file: str) -> None:
    channel.announce("load", channel.numbers_in(file))
    try:
        module = import_file(channel.root, file)
    except BaseException as error:  # noqa: BLE001 (SystemExit too)
        channel.report_unloaded(channel.numbers_in(file), error)
        return
    for name, value in sorted(vars(module).items()):
        is_case = isinstance(value, type) and issubclass(value, unittest.TestCase)
        if is_case and value.__module__ == module.__name__:
            run_class(channel, file, name, value)


def main() -> None:
    channel = Channel()
    grader_gradescope.install(channel.root)
    vars(unittest)["main"] = grader_gradescope.unchanged  # a test file may call it unguarded
    channel.open_submission()
    for file in channel.files:
        run_file(channel, file)
    channel.finish()


main()
