input()
left = [int(word) for word in input().split()]
print(*[left.pop(left.index(min(left))) for _ in range(len(left))])
