import sys

if sys.argv[1] == "0":
    print(f"{int(input()):b}")
else:
    print(int(input(), 2))
