h, w = map(int, input().split())
s = "2025" * 60
for i in range(h):
    print(s[i % 4 : i % 4 + w])
