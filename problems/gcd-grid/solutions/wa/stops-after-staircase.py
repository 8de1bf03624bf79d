# Mistake: places the first 2n numbers and forgets the rest.
n, _ = map(int, input().split())
print("\n".join(f"{row} {row}\n{row} {row % n + 1}" for row in range(1, n + 1)))
