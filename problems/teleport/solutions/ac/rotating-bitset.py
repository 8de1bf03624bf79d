# Keeps the set of positions as the bits of one integer; half a jump is a union of its rotations.
_, ring = map(int, input().split())
values = {int(token) % ring for token in input().split()}
everywhere = (1 << ring) - 1


def half_jump(positions: int) -> int:
    moved = 0
    for value in values:
        moved |= positions << value
    return (moved | moved >> ring) & everywhere


frontier = seen = 1
jumps = 0
while frontier and not frontier >> (ring - 1):
    frontier = half_jump(half_jump(frontier)) & ~seen
    seen |= frontier
    jumps += 1
print(jumps if frontier else -1)
