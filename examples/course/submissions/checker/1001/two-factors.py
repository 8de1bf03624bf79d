n = int(input())
a = 2
while n % a != 0:
    a += 1
print(a, n // a)
