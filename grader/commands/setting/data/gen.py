# Prints one input, given LEAST MOST SEED. The same arguments must always give the same input.
import random
import sys

least, most, seed = sys.argv[1:]
random.seed(f"{least} {most} {seed}")
print(random.randint(int(least), int(most)))
