# Ten bits are enough only for the small subtask.
import sys

print(f"{int(input()) % 1024:b}" if sys.argv[1] == "0" else int(input(), 2))
