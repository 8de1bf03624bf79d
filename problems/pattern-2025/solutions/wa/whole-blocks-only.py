# Mistake: prints whole blocks of four and drops the rest of each row.
height, width = map(int, input().split())
blocks = ["2025", "0252", "2520", "5202"]
for i in range(height):
    print(blocks[i % 4] * (width // 4))
