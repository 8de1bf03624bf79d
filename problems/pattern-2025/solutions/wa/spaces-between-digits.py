# Mistake: print() puts a space between the digits.
height, width = map(int, input().split())
for i in range(height):
    print(*("2025"[(i + j) % 4] for j in range(width)))
