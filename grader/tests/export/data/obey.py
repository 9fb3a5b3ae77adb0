"""As obey.c. It may say "points 1", or "partially correct"."""

import os
import sys

left_open = []
for line in open(sys.argv[1]):
    verb, rest = line.rstrip("\n").split(" ", 1)
    if verb == "err":
        print(rest, file=sys.stderr)
    elif verb in ("score.txt", "score_multiplier.txt"):
        left_open.append(open(verb, "w"))
        left_open[-1].write(rest)
    elif verb == "exit":
        sys.exit(int(rest))
    elif verb == "_exit":
        os._exit(int(rest))
    elif verb == "crash":
        raise IndexError(rest)
