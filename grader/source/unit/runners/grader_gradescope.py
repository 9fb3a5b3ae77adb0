"""Stands in for gradescope_utils. Weights and visibility were read from the source beforehand."""

import functools
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

Test = Callable[..., Any]

# The shares of its points that the running test has given itself.
shares: list[float] = []


def unchanged(*_args: object, **_options: object) -> Callable[[Test], Test]:
    return lambda test: test


def passing(name: str, callback: Callable[[float], None]) -> Callable[[Test], Test]:
    def decorate(test: Test) -> Test:
        @functools.wraps(test)
        def call(*args: object, **options: object) -> object:
            return test(*args, **options, **{name: callback})

        return call

    return decorate


def partial_credit(weight: float) -> Callable[[Test], Test]:
    return passing("set_score", lambda score: shares.append(score / weight if weight else 1))


def leaderboard(*_args: object, **_options: object) -> Callable[[Test], Test]:
    return passing("set_leaderboard_value", lambda _value: None)


def install(root: str) -> None:
    def check_submitted_files(paths: list[str], base: str = root) -> list[str]:
        base = root if base.startswith("/autograder") else base
        return [path for path in paths if not os.path.isfile(os.path.join(base, path))]

    decorators = dict.fromkeys(["weight", "number", "visibility", "hide_errors", "tags"], unchanged)
    modules: dict[str, dict[str, object]] = {
        "gradescope_utils": {},
        "gradescope_utils.autograder_utils": {},
        "gradescope_utils.autograder_utils.decorators": {
            **decorators,
            "partial_credit": partial_credit,
            "leaderboard": leaderboard,
        },
        "gradescope_utils.autograder_utils.files": {
            "SUBMISSION_BASE": root,
            "check_submitted_files": check_submitted_files,
        },
        "gradescope_utils.autograder_utils.json_test_runner": {"JSONTestRunner": None},
    }
    for name, members in modules.items():
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(members, __path__=[])
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], last, module)
