class Stack:
    def __init__(self):
        self._data = []

    def push(self, item):
        self._data.append(item)

    def pop(self):
        if not self._data:
            raise IndexError("pop from an empty stack")
        return self._data.pop()

    def __len__(self):
        return len(self._data)


s = Stack()
s.push(input("Try an item: "))
print(s.pop())
