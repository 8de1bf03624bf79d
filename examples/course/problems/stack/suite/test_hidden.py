import unittest

from stack import Stack


def holding(*items):
    stack = Stack()
    for item in items:
        stack.push(item)
    return stack


class Hidden(unittest.TestCase):
    def test_empty_pop_raises(self):
        self.assertRaises(IndexError, Stack().pop)

    def test_last_in_first_out(self):
        stack = holding(1, 2, 3)
        self.assertEqual([stack.pop(), stack.pop(), stack.pop()], [3, 2, 1])

    def test_length(self):
        stack = holding("a", "b")
        stack.pop()
        self.assertEqual(len(stack), 1)

    def test_new_is_empty(self):
        self.assertEqual(len(Stack()), 0)

    def test_two_stacks(self):
        first, second = holding(1), holding(2)
        self.assertEqual([first.pop(), second.pop()], [1, 2])
