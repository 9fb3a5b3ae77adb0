import sys
from pathlib import Path

step, message = sys.argv[1], Path(sys.argv[2])
if step == "0":
    message.write_text(f"{int(input()):b}")
else:
    print(int(message.read_text(), 2))
