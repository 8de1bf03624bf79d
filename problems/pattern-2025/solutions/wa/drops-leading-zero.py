# Mistake: builds each row as a number, which loses a leading 0.
height, width = map(int, input().split())
for i in range(height):
    row = 0
    for j in range(width):
        row = row * 10 + (2, 0, 2, 5)[(i + j) % 4]
    print(row)
