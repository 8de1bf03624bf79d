def median(numbers):
    numbers.sort()
    n = len(numbers)
    return (numbers[n // 2] + numbers[(n - 1) // 2]) / 2
