import math

n = int(input())
a = next(a for a in range(math.isqrt(n), 1, -1) if n % a == 0)
print(a, n // a)
