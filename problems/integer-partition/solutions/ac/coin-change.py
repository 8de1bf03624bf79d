# Turned on its side, a partition into k parts has largest part k: pay n - k with coins 1 to k.
n, k = map(int, input().split())
ways = [1] + [0] * (n - k)
for coin in range(1, k + 1):
    for amount in range(coin, len(ways)):
        ways[amount] += ways[amount - coin]
print(ways[-1])
