a = int(input("a = "))
b = int(input("b = "))
c = int(input("c = "))
middle = 0
for x in (a, b, c):
    if min(a, b, c) < x < max(a, b, c):
        middle = x
print(f"The median is {middle}.")
