arrange = sorted
input()
print(*arrange(int(word) for word in input().split()))
