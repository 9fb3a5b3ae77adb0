import sys

found, expected = (open(name, "rb").read().split() for name in sys.argv[2:4])
try:
    right = len(found) == 1 and abs(float(found[0]) - float(expected[0])) < 1e-6
except ValueError:
    right = False
sys.exit(0 if right else 1)
