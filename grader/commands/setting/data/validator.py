# Exits with 0 if the input is valid. For a test of a subtask, it is given `--group NAME`.
import re
import sys

most = 1000 if sys.argv[1:] == ["--group", "small"] else 10**9
text = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9][0-9]{0,9}\n", text):
    sys.exit("expected one positive integer on a line")
if int(text) > most:
    sys.exit(f"n is {int(text)}, and may be at most {most}")
