from functools import cache


@cache
def f(n: int, k: int) -> int:
    if n < k:
        return 0
    if k == 1:
        return 1
    return f(n - 1, k - 1) + f(n - k, k)


print(f(*map(int, input().split())))
