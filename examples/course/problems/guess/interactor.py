# Run as `interactor INPUT ...`. It reads what the student's program prints, and the other way round.
import sys
from pathlib import Path

secret = int(Path(sys.argv[1]).read_bytes())
for _ in range(10):
    try:
        guess = int(sys.stdin.buffer.readline())
    except ValueError:
        sys.exit("expected a guess")
    if guess == secret:
        print("right", flush=True)
        sys.exit(0)
    print("higher" if secret > guess else "lower", flush=True)
sys.exit("ten guesses were not enough")
