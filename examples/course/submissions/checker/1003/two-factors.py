n = int(input())
best = 1
a = 2
while a * a < n:
    if n % a == 0:
        best = a
    a += 1
print(best, n // best)
