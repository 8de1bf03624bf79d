class Stack:
    def __init__(self):
        self.top, self.size = None, 0

    def push(self, item):
        self.top, self.size = (item, self.top), self.size + 1

    def pop(self):
        if self.top is None:
            raise IndexError("the stack is empty")
        item, self.top = self.top
        self.size -= 1
        return item

    def __len__(self):
        return self.size
