# Counts all paths with a binomial, then takes away the bad ones by their first guarded point.
from math import comb

Point = tuple[int, int]


def free_paths(start: Point, end: Point) -> int:
    down, right = end[0] - start[0], end[1] - start[1]
    return comb(down + right, down) if down >= 0 and right >= 0 else 0


def safe_paths(end: Point, first_hits: dict[Point, int]) -> int:
    bad = sum(count * free_paths(hit, end) for hit, count in first_hits.items())
    return free_paths((0, 0), end) - bad


n, m, x, y = map(int, input().split())
hits: dict[Point, int] = {}
for dx in range(-2, 3):
    for dy in range(-2, 3):
        if dx * dx + dy * dy in (0, 5):
            hits[x + dx, y + dy] = safe_paths((x + dx, y + dy), hits)
print(safe_paths((n, m), hits))
