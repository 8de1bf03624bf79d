# Mistake: never steps up or left.
n, m, t = map(int, input().split())
sx, sy, fx, fy = map(int, input().split())
obstacles = {tuple(map(int, input().split())) for _ in range(t)}


def paths(x: int, y: int) -> int:
    if x > n or y > m or (x, y) in obstacles:
        return 0
    if (x, y) == (fx, fy):
        return 1
    return paths(x + 1, y) + paths(x, y + 1)


print(paths(sx, sy))
