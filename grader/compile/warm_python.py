"""A fork server for one Python program; sandbox/fork_server.h has the protocol.

Run with -c. The arguments are the program's folder, and the standard modules to load ahead. A child
must behave as `python3 SCRIPT ARGUMENT...` does.
"""

import sys

del sys.path[0]  # with -c, that is the working folder
LOADED_AT_START = set(sys.modules)
MAIN_AT_START = {name: value for name, value in vars().items() if name.startswith("__")}

import atexit
import gc
import io
import os
import resource  # noqa: F401 (os.wait4 would load it later)

SOCKET, REQUEST = 1, 3
IS_CPYTHON = sys.implementation.name == "cpython"
PYPY_TRACEBACK_MODULES = ["traceback", "tokenize"]  # else loaded anew for each uncaught exception
HARMLESS_TYPES = (io.BytesIO, io.StringIO)
FILE_TYPES = (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper)


def load_ahead(folder: str, modules: list[str]) -> None:
    for name in modules:
        __import__(name)
    loaded = {name.partition(".")[0] for name in set(sys.modules) - LOADED_AT_START}
    shadowed = loaded.intersection(name.partition(".")[0] for name in os.listdir(folder))
    if shadowed or sys.implementation.name not in ("cpython", "pypy"):
        os._exit(1)
    sys.path.insert(0, folder)


def serve() -> None:
    """Returns in each child."""
    os.chdir("/")
    os.close(0)
    os.close(2)
    compile("pass", "", "exec")  # its first call is slow
    gc.collect()
    if IS_CPYTHON:
        gc.freeze()
    while os.read(SOCKET, 1):
        child = os.fork()
        if not child:
            return
        _, status, used = os.wait4(child, 0)
        cpu_us = round((used.ru_utime + used.ru_stime) * 1e6)
        os.write(SOCKET, b"%d %d %d" % (status, cpu_us, used.ru_maxrss))
    os._exit(0)


def take_request() -> None:
    os.setpgid(0, 0)
    words = os.pread(REQUEST, os.fstat(REQUEST).st_size, 0).split(b"\0")
    os.close(REQUEST)
    os.chdir(words[0])
    sys.argv = [os.fsdecode(word) for word in words[2:-1]]


def run_script(path: str) -> int:
    main = sys.modules["__main__"] = type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
    vars(main).update(MAIN_AT_START, __doc__=None, __loader__=loader, __file__=path)
    if sys.version_info < (3, 15):
        main.__dict__["__cached__"] = None
    try:
        exec(compile(loader.get_data(path), path, "exec"), vars(main))  # noqa: S102
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except Exception as error:  # noqa: BLE001
        if isinstance(error, RecursionError):  # our own frames may have been too many
            os.setpgid(0, 0)  # forbidden by now, which brings about a cold start
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def needs_finalizing() -> bool:
    """Whether the interpreter's own exit, which is slow, could do more than flush the streams."""
    if "threading" in sys.modules or atexit._ncallbacks():
        return True
    made = gc.get_objects()
    kinds = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    return bool(kinds) and not all(is_spent(each) for each in made if type(each) in kinds)


def is_spent(thing: io.IOBase) -> bool:
    if type(thing) in FILE_TYPES:
        return thing.closed or not thing.writable()
    return type(thing) in HARMLESS_TYPES


def finish(status: int) -> None:
    try:
        if IS_CPYTHON and 0 <= status <= 255 and not needs_finalizing():
            for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
                if stream is not None:
                    stream.flush()
            os._exit(status)
    except (AttributeError, OSError, ValueError):
        pass  # the interpreter's own exit deals with a closed or odd stream
    sys.exit(status)


load_ahead(sys.argv[1], sys.argv[2:] + ([] if IS_CPYTHON else PYPY_TRACEBACK_MODULES))
serve()
take_request()
finish(run_script(sys.argv[0]))
