# Mistake: finds a by search, but prints where each value stands instead of the values.
# Beyond n = 7 it guesses 1..n. Least failing n: 4.
from itertools import permutations


def distance(values):
    """No edge passes over an extreme, so the path splits at any that is not an end."""
    last = len(values) - 1
    for split in (values.index(min(values)), values.index(max(values))):
        if 0 < split < last:
            return distance(values[: split + 1]) + distance(values[split:])
    return 1


def search(wanted):
    for beats in permutations(range(1, len(wanted) + 1)):
        if all(distance(beats[:i] + beats[i + 1 :]) == b for i, b in enumerate(wanted)):
            return beats


n = int(input())
if n <= 7:
    beats = search([int(word) for word in input().split()])
    print(*(beats.index(value) + 1 for value in range(1, n + 1)))
else:
    print(" ".join(map(str, range(1, n + 1))))
