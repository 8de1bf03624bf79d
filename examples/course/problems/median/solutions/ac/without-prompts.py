a, b, c = int(input()), int(input()), int(input())
print("The median is", a + b + c - min(a, b, c) - max(a, b, c))
