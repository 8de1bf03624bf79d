# Mistake: jumps by a single value instead of by the sum of two.
_, ring = map(int, input().split())
jumps = {int(token) % ring for token in input().split()}
distance = {0: 0}
queue = [0]
for position in queue:
    if ring - 1 in distance:
        break
    for jump in jumps:
        landing = (position + jump) % ring
        if landing not in distance:
            distance[landing] = distance[position] + 1
            queue.append(landing)
print(distance.get(ring - 1, -1))
