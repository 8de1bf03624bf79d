class Stack:
    def __init__(self):
        self.things = []

    def push(self, item):
        self.things.append(item)

    def pop(self):
        if len(self.things) > 0:
            return self.things.pop()
        print("empty!")

    def __len__(self):
        return len(self.things)
