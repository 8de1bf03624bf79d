# Run as `checker INPUT OUTPUT ANSWER`.
import sys
from pathlib import Path

n = int(Path(sys.argv[1]).read_bytes())
try:
    a, b = map(int, Path(sys.argv[2]).read_bytes().split())
except ValueError:
    sys.exit("expected two integers")
if min(a, b) < 2:
    sys.exit("both factors must be above 1")
if a * b != n:
    sys.exit("the product is not n")
