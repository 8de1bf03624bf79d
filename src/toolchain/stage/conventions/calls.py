"""Runs a test's input as Python's prompt would, among the names of the submission."""

import _ast
import sys


def written() -> int:
    sys.stdout.flush()
    return sys.stdout.buffer.tell()


def show_none_after_printing(must_return: bool) -> None:
    """A function that prints its result and returns nothing would look like one that returns it."""
    shown = written()

    def show(value: object) -> None:
        nonlocal shown
        if value is None and written() > shown:
            if must_return:
                print(None)
            else:
                # The judge reads this, and looks at those bytes of the output.
                print(f"(None after stdout[{shown}:{written()}])", file=sys.stderr)
        sys.__displayhook__(value)
        shown = written()

    sys.displayhook = show


def run(module: str, answers: str) -> None:
    code = sys.stdin.buffer.read()
    test = compile(code, "<test>", "exec", _ast.PyCF_ONLY_AST)
    assert isinstance(test, _ast.Module)
    try:
        names = vars(__import__(module))
        if answers != "printed" and b"print" not in code and b"stdout" not in code and sys.stdout.seekable():
            show_none_after_printing(answers == "returned")
        for statement in test.body:
            exec(compile(_ast.Interactive([statement]), "<test>", "single"), names)  # noqa: S102
    except Exception as error:  # noqa: BLE001
        # The traceback starts at the test, not here.
        below = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(below), below)
        sys.exit(1)
