# Mistake: closes the eight points that the horse attacks, but not the one it stands on.
n, m, x, y = map(int, input().split())
paths = [1] + [0] * m
for i in range(n + 1):
    for j in range(m + 1):
        if abs((i - x) * (j - y)) == 2:
            paths[j] = 0
        elif j > 0:
            paths[j] += paths[j - 1]
print(paths[m])
