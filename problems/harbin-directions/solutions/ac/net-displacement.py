# Ignores the path and heads for the end point; a closed route becomes a walk round one block.
import sys


def directions(east: int, north: int) -> str:
    across = "E" if east > 0 else "W"
    along = "N" if north > 0 else "S"
    if east == 0 and north == 0:
        return "7 N\nZ 1\nR\nZ 1\nR\nZ 1\nR\nZ 1"
    if east == 0:
        return f"1 {along}\nZ {abs(north)}"
    if north == 0:
        return f"1 {across}\nZ {abs(east)}"
    turn = "R" if east * north > 0 else "L"
    return f"3 {along}\nZ {abs(north)}\n{turn}\nZ {abs(east)}"


tokens = iter(sys.stdin.read().split())
for _ in range(int(next(tokens))):
    blocks = dict.fromkeys("NSWE", 0)
    for _ in range(int(next(tokens))):
        direction = next(tokens)
        blocks[direction] += int(next(tokens))
    print(directions(blocks["E"] - blocks["W"], blocks["N"] - blocks["S"]))
