# Talks with the solution on standard input and output, given the files INPUT OUTPUT ANSWER.
# Exits with 0 to accept it and with 1 to reject it; the reason goes to standard error.
import re
import sys

with open(sys.argv[1]) as file:
    n = int(file.read())

for _ in range(30):
    line = sys.stdin.buffer.readline(100).decode(errors="replace").strip()
    if not re.fullmatch(r"[0-9]+", line):
        sys.exit(f"expected a guess, and got {line or 'nothing'}")
    guess = int(line)
    print("higher" if guess < n else "lower" if guess > n else "correct", flush=True)
    if guess == n:
        sys.exit(0)
sys.exit("30 guesses were wrong")
