h, w = map(int, input().split())
digits = [2, 0, 2, 5]
for i in range(h):
    for j in range(w):
        print(digits[(i + j) % 4], end=" ")
    print()
