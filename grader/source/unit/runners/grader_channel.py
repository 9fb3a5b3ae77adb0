"""What the Python runners share: their side of judge/unit/channel.h, and words for a failure."""

import os
import sys
from types import TracebackType

REPORTS, ANSWERS = 20, 21
LONGEST_MESSAGE = 4000
FRAMES_SHOWN = 4

# A test by its file, its class (or "") and its function.
Key = tuple[str, str, str]


class Channel:
    def __init__(self) -> None:
        self.write, self.read, self.exit = os.write, os.read, os._exit
        self.token = os.read(ANSWERS, 64)
        self.root = os.getcwd()
        self.listed: set[Key] = set()
        self.wanted: dict[Key, int] = {}
        for number, line in enumerate(sys.stdin.read().split("\n")[:-1]):
            action, file, suite, function = line.split("\t")
            self.listed.add((file, suite, function))
            if action == "run":
                self.wanted[file, suite, function] = number
        self.files = list(dict.fromkeys(file for file, _, _ in self.wanted))
        self.test_paths = [os.path.join(self.root, file) for file in self.files]

    def open_submission(self) -> None:
        """Only now can the submission's modules be imported, so none replaces the framework."""
        sys.path[:0] = [self.root, os.path.join(self.root, "src")]
        sys.argv[1:] = []

    def numbers_in(self, file: str) -> list[int]:
        return [number for key, number in self.wanted.items() if key[0] == file]

    def send(self, event: str, numbers: list[int], text: str = "") -> None:
        text = text[:LONGEST_MESSAGE].replace("\0", "\\0")
        record = f"{event}\t{' '.join(map(str, numbers))}\t{text}\0"
        flush_streams()
        self.write(REPORTS, self.token + record.encode(errors="backslashreplace"))

    def announce(self, event: str, numbers: list[int]) -> None:
        self.send(event, numbers)
        self.read(ANSWERS, 1)

    def end(self, numbers: list[int]) -> None:
        self.send("end", numbers)

    def report_unloaded(self, numbers: list[int], error: BaseException) -> None:
        if isinstance(error, SyntaxError) and error.filename in self.test_paths:
            self.send("fault", [], self.describe(error))
        event = "memory" if isinstance(error, MemoryError) else "unloaded"
        self.send(event, numbers, self.describe(error))
        self.end(numbers)

    def check_listed(self, key: Key) -> None:
        if key not in self.listed:
            self.send("unlisted", [], ".".join(filter(None, key[1:])))
            self.exit(1)

    def finish(self) -> None:
        """Does not wait for threads that the submission left running."""
        self.send("done", [])
        self.exit(0)

    def places(self, trace: TracebackType | None) -> list[str]:
        import linecache

        frames = []
        while trace:
            path = os.path.join(self.root, trace.tb_frame.f_code.co_filename)
            if path.startswith(self.root + "/") and not path.endswith(">"):
                frames.append((path, trace.tb_lineno))
            trace = trace.tb_next
        if len(frames) > FRAMES_SHOWN:
            frames = frames[:1] + frames[1 - FRAMES_SHOWN :]
        return [
            f"{path[len(self.root) + 1 :]}:{line}: {linecache.getline(path, line).strip()}"
            for path, line in reversed(frames)
        ]

    def describe(self, error: BaseException) -> str:
        try:
            text = str(error).replace(self.root + "/", "")[: LONGEST_MESSAGE // 2]
        except Exception:  # noqa: BLE001 (the submission may have written __str__)
            text = ""
        if not text or not isinstance(error, AssertionError):
            text = f"{type(error).__name__}: {text}".removesuffix(": ")
        return "\n".join([text.rstrip(), *self.places(error.__traceback__)])


def event_of(error: BaseException) -> str:
    if isinstance(error, AssertionError):
        return "fail"
    return "memory" if isinstance(error, MemoryError) else "error"


def flush_streams() -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        try:
            if stream:
                stream.flush()
        except (OSError, ValueError):  # a test has closed it
            pass
