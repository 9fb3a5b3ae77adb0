"""The local hours add up to n(n-1) whatever the assignment, since both the hours shown and the
zones are 0..n-1. None is above n-1, so every one is exactly n-1.
"""

import sys


def main() -> None:
    words = sys.stdin.buffer.read().split()
    last_hour = int(words[0]) - 1
    print(" ".join(str(last_hour - int(hour)) for hour in words[1::2]))


main()
