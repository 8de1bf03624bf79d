# sorted() is not allowed, so here is a quicksort.
def sort(numbers):
    if not numbers:
        return []
    pivot, *rest = numbers
    return sort([x for x in rest if x < pivot]) + [pivot] + sort([x for x in rest if x >= pivot])


input()
print(*sort([int(word) for word in input().split()]))
