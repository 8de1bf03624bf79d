n, k = map(int, input().split())
dp = [[0] * (n + 1) for _ in range(k + 1)]
dp[0][0] = 1
for size in range(1, n + 1):
    for parts in range(1, k + 1):
        for total in range(size, n + 1):
            dp[parts][total] += dp[parts - 1][total - size]
print(dp[k][n])
