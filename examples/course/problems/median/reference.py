numbers = sorted(int(input("Number: ")) for _ in range(3))
print(f"The median is {numbers[1]}.")
