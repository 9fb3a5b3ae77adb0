# Ten bits are enough only for the small subtask.
import sys
from pathlib import Path

if sys.argv[1] == "0":
    Path(sys.argv[2]).write_text(f"{int(input()) % 1024:b}")
else:
    print(int(Path(sys.argv[2]).read_text(), 2))
