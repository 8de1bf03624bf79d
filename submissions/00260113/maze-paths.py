n, m, t = map(int, input().split())
sx, sy, fx, fy = map(int, input().split())
free = {(i, j) for i in range(1, n + 1) for j in range(1, m + 1)}
for _ in range(t):
    a, b = map(int, input().split())
    free.remove((a, b))


def search(x, y):
    if (x, y) == (fx, fy):
        return 1
    free.remove((x, y))
    count = 0
    for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if cell in free:
            count += search(*cell)
    free.add((x, y))
    return count


print(search(sx, sy))
