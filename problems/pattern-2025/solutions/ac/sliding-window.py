# Every row is a window on one long strip, a step further along than the row above.
height, width = map(int, input().split())
strip = "2025" * (height + width)
for start in range(height):
    print(strip[start : start + width])
