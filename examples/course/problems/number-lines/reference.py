import sys
from pathlib import Path

source, target = map(Path, sys.argv[1:])
if not source.exists():
    sys.exit(2)
lines = source.read_text().splitlines()
target.write_text("".join(f"{number}: {line}\n" for number, line in enumerate(lines, 1)))
print(len(lines))
