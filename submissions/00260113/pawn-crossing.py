n, m, x, y = map(int, input().split())
moves = [(0, 0), (1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
danger = [(x + dx, y + dy) for dx, dy in moves]
dp = [[1] * (m + 1) for _ in range(n + 1)]
for i in range(n + 1):
    for j in range(m + 1):
        if (i, j) in danger:
            dp[i][j] = 0
        elif i > 0 and j > 0:
            dp[i][j] = dp[i - 1][j] + dp[i][j - 1]
print(dp[n][m])
