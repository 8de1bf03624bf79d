# Mistake: a border point gets one path where the horse guards it, and none where it is open.
n, m, x, y = map(int, input().split())
paths = [[0] * (m + 1) for _ in range(n + 1)]
for i in range(n + 1):
    for j in range(m + 1):
        guarded = (i, j) == (x, y) or abs((i - x) * (j - y)) == 2
        if i == 0 or j == 0:
            paths[i][j] = int(guarded)
        elif not guarded:
            paths[i][j] = paths[i - 1][j] + paths[i][j - 1]
print(paths[n][m])
