import unittest

from stack import Stack


class Samples(unittest.TestCase):
    def test_push_then_pop(self):
        stack = Stack()
        stack.push(7)
        self.assertEqual(stack.pop(), 7)
