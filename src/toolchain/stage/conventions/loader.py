# As NAME/__init__.py, this is imported in place of the NAME.py beside that folder. It runs that file
# without the tests that its author left in, and with no input and no output. A statement that fails
# is passed over, unless the functions need it. Statements are known by their line and column.


def _judge_load(skipped: "list[tuple[int, int]]", vital: "list[tuple[int, int]]") -> None:
    import _ast
    import builtins
    import os
    import sys

    names = globals()
    path = os.path.dirname(names["__file__"]) + ".py"
    del names["_judge_load"], names["__path__"]
    names.update(__file__=path, __package__="")

    def parse(code: bytes) -> "_ast.Module":
        tree = compile(code, path, "exec", _ast.PyCF_ONLY_AST)
        assert isinstance(tree, _ast.Module)
        return tree

    def guarded(statement: "_ast.stmt") -> "_ast.stmt":
        guard = parse(b"try: pass\nexcept BaseException: _judge_note(%d)" % statement.lineno).body[0]
        assert isinstance(guard, _ast.Try)
        guard.body = [statement]
        return guard

    def note(line: int) -> None:
        error = sys.exc_info()[1]
        if not isinstance(error, (SystemExit, EOFError)):
            print(f"({os.path.basename(path)}:{line}: {error!r})", file=sys.stderr)

    with open(path, "rb") as file:
        tree = parse(file.read())
    body = []
    for statement in tree.body:
        start = (statement.lineno, statement.col_offset)
        is_docstring = isinstance(statement, _ast.Expr) and isinstance(statement.value, _ast.Constant)
        is_future = isinstance(statement, _ast.ImportFrom) and statement.module == "__future__"
        if start not in skipped:
            body.append(statement if is_docstring or is_future or start in vital else guarded(statement))
    tree.body = body

    # The descriptors are swapped, so that a global such as `write = sys.stdout.write` works afterwards.
    streams = (sys.stdin, sys.stdout)
    sys.stdout.flush()
    nothing, saved = os.open(os.devnull, os.O_RDWR), (os.dup(0), os.dup(1))
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    # The usual `exit` would close the input.
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    names["_judge_note"] = note
    try:
        exec(compile(tree, path, "exec"), names)  # noqa: S102
    finally:
        del names["_judge_note"]
        # A stream that the file made round the real one would close that when it is dropped.
        vars(sys).setdefault("_judge_streams", []).append((sys.stdin, sys.stdout))
        for stream in (sys.stdout, streams[1]):
            try:
                stream.flush()
            except (ValueError, AttributeError):
                pass
        for number, own in enumerate(saved):
            os.dup2(own, number)
            os.close(own)
        os.close(nothing)
        sys.stdin, sys.stdout = streams
