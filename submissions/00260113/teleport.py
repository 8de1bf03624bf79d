n, size = map(int, input().split())
values = {int(a) % size for a in input().split()}
reached = {0}
layer = {0}
answer = 0
while layer and size - 1 not in layer:
    layer = {(p + a) % size for p in layer for a in values} - reached
    reached |= layer
    answer += 1
print(answer if layer else -1)
