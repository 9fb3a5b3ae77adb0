import sys

print(int(open(sys.argv[2]).read()))
