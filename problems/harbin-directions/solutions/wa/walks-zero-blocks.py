# Mistake: heads straight for the end point, and prints "Z 0" when the route is closed.
import sys

tokens = iter(sys.stdin.read().split())
for _ in range(int(next(tokens))):
    blocks = dict.fromkeys("NSWE", 0)
    for _ in range(int(next(tokens))):
        direction = next(tokens)
        blocks[direction] += int(next(tokens))
    east, north = blocks["E"] - blocks["W"], blocks["N"] - blocks["S"]
    across = "E" if east > 0 else "W"
    along = "N" if north > 0 else "S"
    if east == 0:
        print(f"1 {along}\nZ {abs(north)}")
    elif north == 0:
        print(f"1 {across}\nZ {abs(east)}")
    else:
        turn = "R" if east * north > 0 else "L"
        print(f"3 {along}\nZ {abs(north)}\n{turn}\nZ {abs(east)}")
