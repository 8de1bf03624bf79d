numbers = []
for i in range(1, 4):
    numbers.append(int(input(f"请输入第 {i} 个数：")))
numbers.sort()
print("the median is:", numbers[1])
