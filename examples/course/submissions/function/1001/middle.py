def median(numbers):
    numbers = sorted(numbers)
    half = len(numbers) // 2
    if len(numbers) % 2 == 1:
        return float(numbers[half])
    return (numbers[half - 1] + numbers[half]) / 2


typed = input("Some numbers: ")
print(median([int(word) for word in typed.split()]))
