# Mistake: leaves a cell marked after backing out of it.
n, m, t = map(int, input().split())
sx, sy, fx, fy = map(int, input().split())
closed = {tuple(map(int, input().split())) for _ in range(t)}


def paths(x: int, y: int) -> int:
    if not (1 <= x <= n and 1 <= y <= m) or (x, y) in closed:
        return 0
    if (x, y) == (fx, fy):
        return 1
    closed.add((x, y))
    return paths(x - 1, y) + paths(x + 1, y) + paths(x, y - 1) + paths(x, y + 1)


print(paths(sx, sy))
