import statistics


def median(numbers):
    return float(statistics.median(numbers))
