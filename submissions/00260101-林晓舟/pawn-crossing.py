n, m, x, y = map(int, input().split())
f = [[0] * (m + 2) for _ in range(n + 2)]
f[0][1] = 1
for i in range(n + 1):
    for j in range(m + 1):
        if (i - x) ** 2 + (j - y) ** 2 not in (0, 5):
            f[i + 1][j + 1] = f[i][j + 1] + f[i + 1][j]
print(f[n + 1][m + 1])
