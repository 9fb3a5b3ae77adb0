"""Runs a jury's Python program, and then becomes the adapter again, to report how it ended.

usage: python3 -c THIS ADAPTER PROGRAM ARGUMENT...

CMS gives a manager one process, so nothing can wait for the program from outside.
"""

import atexit
import contextlib
import gc
import io
import os
import runpy
import sys
import threading
import traceback
from typing import Any, NoReturn

ADAPTER = sys.argv[1]
PROCESS = os.getpid()
EXIT_NOW = os._exit
CRASHED = -1


class Output(io.FileIO):
    """A solution that has stopped reading is no fault of the jury's."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def report(status: int) -> NoReturn:
    if os.getpid() != PROCESS:
        EXIT_NOW(status)
    os.environ["CMS_ADAPTER_STAGE"] = str(status)
    os.execv(ADAPTER, [ADAPTER])


def wind_up() -> None:
    """Does what Python would do before it exits."""
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    for thing in gc.get_objects():
        if issubclass(type(thing), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            with contextlib.suppress(OSError, ValueError):
                thing.flush()


def main() -> None:
    sys.argv = sys.argv[2:]
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(Output(1, "w", closefd=False)), "utf-8")
    setattr(os, "_exit", report)  # noqa: B010
    try:
        # The program's open files must outlive it, so that they can be flushed.
        _variables = runpy.run_path(sys.argv[0], run_name="__main__")
        status = 0
    except SystemExit as ending:
        if isinstance(ending.code, int):
            status = ending.code % 256
        elif ending.code is None:
            status = 0
        else:
            print(ending.code, file=sys.stderr)
            status = 1
        wind_up()
        report(status)
    except BaseException:  # noqa: BLE001
        traceback.print_exc()
        status = CRASHED
    wind_up()
    report(status)


main()
