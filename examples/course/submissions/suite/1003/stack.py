class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items = [item] + self.items

    def pop(self):
        while len(self.items) == 0:
            pass
        return self.items.pop()

    def __len__(self):
        return len(self.items)
