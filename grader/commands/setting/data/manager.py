# Reads the test on standard input. Its arguments are two pipes for each copy of the solution: the
# one from it, and the one to it. Prints a score from 0 to 1; the reason goes to standard error.
import contextlib
import re
import sys


def ask(copy: int, question: str) -> str:
    # CMS needs the pipe to a copy to be opened first.
    with (
        open(sys.argv[2 * copy + 2], "wb", buffering=0) as to_copy,
        open(sys.argv[2 * copy + 1], errors="replace") as from_copy,
    ):
        with contextlib.suppress(BrokenPipeError):
            to_copy.write(f"{question}\n".encode())
        return from_copy.readline(100).strip()


def find_fault(n: str) -> str:
    message = ask(0, n)
    if not re.fullmatch("[01]{1,30}", message):
        return "the message must be 1 to 30 zeros and ones"
    return "" if ask(1, message) == n else "the number was not recovered"


fault = find_fault(input())
print(0 if fault else 1)
print(fault, file=sys.stderr)
