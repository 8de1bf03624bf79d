"""Runs a test's input as Python's prompt would, among the names of the submission."""

import _ast
import sys


def run(module: str) -> None:
    test = compile(sys.stdin.buffer.read(), "<test>", "exec", _ast.PyCF_ONLY_AST)
    assert isinstance(test, _ast.Module)
    try:
        names = vars(__import__(module))
        for statement in test.body:
            exec(compile(_ast.Interactive([statement]), "<test>", "single"), names)  # noqa: S102
    except Exception as error:  # noqa: BLE001
        # The traceback starts at the test, not here.
        below = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(below), below)
        sys.exit(1)
