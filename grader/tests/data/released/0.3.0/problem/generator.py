import sys

print(int(sys.argv[1]) % min(int(sys.argv[2]), 1000) + 1)
