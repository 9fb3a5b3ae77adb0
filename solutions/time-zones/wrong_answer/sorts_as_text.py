# Mistake: sorts the messages as text, which puts hour 10 before hour 2. Least failing n: 11.
import sys

n = int(sys.stdin.readline())
messages = sys.stdin.readlines()
zones = [0] * n
for zone, index in enumerate(sorted(range(n), key=messages.__getitem__, reverse=True)):
    zones[index] = zone
print(" ".join(map(str, zones)))
