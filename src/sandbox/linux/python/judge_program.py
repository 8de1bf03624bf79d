"""Runs a program in a fork as `python3` would run it, and ends as `python3` would end."""

from __future__ import annotations

import _io
import builtins
import ctypes
import gc
import opcode
import posix
import sys
from functools import partial
from types import CodeType, ModuleType, SimpleNamespace

from judge_ending import Ending, code_of, flush_streams, is_exit, report, take_as_raised
from judge_server import C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any, TextIO

    from judge_server import Server
    from judge_shelf import Shelf

# A program may replace built-in functions, and must not change this code by that.
globals()["__builtins__"] = dict(vars(builtins))

PY_FILE_INPUT = 257
# The interpreter specialises a function once it has run this often.
REHEARSALS = 12
# Before 3.14, the calls in C that lead to the program count towards a limit on recursion.
HIDDEN_CALLS = 5 if sys.version_info < (3, 14) else 0


def with_instruction(code: CodeType, old: str, new: str) -> CodeType:
    steps = bytearray(code.co_code)
    steps[::2] = steps[::2].replace(bytes([opcode.opmap[old]]), bytes([opcode.opmap[new]]))
    return code.replace(co_code=bytes(steps))


class Program:
    def __init__(
        self,
        names: dict[str, Any],
        modules: dict[str, ModuleType],
        finders: dict[str, Any],
        shelf: Shelf,
        server: Server,
    ) -> None:
        self.names, self.modules, self.finders = names, modules, finders
        self.shelf, self.server = shelf, server
        self.is_script = "__file__" in names
        self.excepthook = sys.excepthook

        pointer, text, number = ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int
        self.open_script, self.run_script, self.run_code = C.fopen, C.PyRun_FileExFlags, C.PyRun_StringFlags
        self.open_script.restype = pointer
        self.run_script.argtypes = [pointer, text, number, pointer, pointer, number, pointer]
        self.run_code.argtypes = [text, number, pointer, pointer, pointer]

    def hook(self) -> Callable[..., None]:
        """An exception hook that runs the program with no frame of ours below it.

        Closing a generator that waits in `yield from` calls `close` of what it waits for, without the
        generator's frame, and throws that call's exception into the generator. `print` only drops the
        hook's arguments. So recursion, `inspect.stack` and warnings meet nothing but the program.
        """
        life = self.life()
        next(life)
        return partial(print, file=SimpleNamespace(write=len, flush=life.close), flush=True)

    def __iter__(self) -> Program:
        return self

    def __next__(self) -> None:
        return None

    @property
    def close(self) -> Callable[[], object]:
        """In each fork, the call in C that runs its program."""
        try:
            self.cover_tracks()
            self.rehearse()
            self.server.serve()
            run = self.prepare(*self.server.confine())
            self.server.commit()
        except BaseException:
            self.server.give_up()
        return run

    def cover_tracks(self) -> None:
        """Puts the interpreter back as it was before our scripts ran."""
        if self.server.has_false_home:
            posix.unsetenv("HOME")
            del posix.environ[b"HOME"]
            if "site" in self.modules:
                # Without the variable, `site` would have imported this.
                self.modules["pwd"] = __import__("pwd")
        # A package has its submodules as attributes only once they are imported.
        for name in sys.modules.keys() - self.modules.keys():
            parent, _, last = name.rpartition(".")
            if getattr(sys.modules.get(parent), last, None) is sys.modules[name]:
                delattr(sys.modules[parent], last)

        # The newest versions take the name away before they call a hook, as they have called this one.
        self.forgets_file_first = "__file__" not in vars(self.modules["__main__"])
        vars(self.modules["__main__"]).clear()
        self.modules["__main__"] = self.main = ModuleType("__main__")
        vars(self.main).update(self.names)
        sys.modules.clear()
        sys.modules.update(self.modules)
        sys.path_importer_cache.clear()
        sys.path_importer_cache.update(self.finders)
        sys.path_importer_cache.pop(self.names.get("__file__", "/"), None)
        sys.meta_path[:0] = [self.shelf] if self.shelf.bundles else []
        sys.excepthook = self.excepthook
        for name in ("last_exc", "last_type", "last_value", "last_traceback"):
            vars(sys).pop(name, None)
        forget_calls(HIDDEN_CALLS)

        self.ending = Ending(self.shelf.modules)
        # A module that is held here would be finalised later than usual.
        self.modules.clear()
        gc.collect()

    def rehearse(self) -> None:
        """Gives the streams the state of most runs', and fills the interpreter's caches for every fork."""
        orders, nothing = posix.dup(0), posix.open("/dev/null", posix.O_RDWR)
        posix.dup2(nothing, 0)
        posix.dup2(nothing, 1)
        words = b"/\0/\0python\0" + (b"/dev/null" if self.is_script else b"-S\0-c\0pass")
        for _ in range(REHEARSALS):
            self.prepare(b"\0\0", words)()
            self.ending.has_work_left()
            flush_streams()
        sys.path_importer_cache.pop("/dev/null", None)
        posix.dup2(orders, 0)
        posix.close(orders)
        posix.close(nothing)

    def prepare(self, are_as_rehearsed: bytes, words: bytes) -> Callable[[], object]:
        if not are_as_rehearsed[0]:
            reopen(sys.stdin, 0, "rb", "<stdin>")
        if not are_as_rehearsed[1]:
            reopen(sys.stdout, 1, "wb", "<stdout>")
        _, sys.path[0], *argv = words.decode(sys.getfilesystemencoding(), "surrogateescape").split("\0")
        command = words.split(b"\0")[2:]
        if sys.version_info >= (3, 10):
            sys.orig_argv = argv
        if "threading" in sys.modules:
            # An installation's start-up code imported it. A fork may keep the old id there.
            sys.modules["threading"].main_thread()._set_native_id()

        # The call gets only its address, so that the module alone keeps it alive.
        names = vars(self.main)
        if self.is_script:
            sys.argv = argv[1:]
            sys.path_importer_cache[argv[1]] = None
            names["__file__"] = names["__loader__"].path = argv[1]
            file = self.open_script(command[1], b"rbe")
            if not file:
                raise OSError
            run = partial(self.run_script, file, command[1], PY_FILE_INPUT, id(names), id(names), 1, None)
        else:
            sys.argv = ["-c", *argv[4:]]
            run = partial(self.run_code, command[3], PY_FILE_INPUT, id(names), id(names), None)
        self.ending.begin()
        return run

    def forget_file(self) -> None:
        for name in ("__file__", "__cached__") if self.is_script else ():
            vars(self.main).pop(name, None)

    def life(self) -> Generator[None, None, None]:
        """The steps that follow a script in `PyRun_SimpleFile`."""
        try:
            yield from self
            return  # Never reached: `__next__` has no end.
        except BaseException as raised:
            take_as_raised(raised)
            error = raised

        is_flushed = flush_streams()
        if self.forgets_file_first:
            self.forget_file()
        # Closing the generator raises this, once the program has returned.
        has_returned = type(error) is GeneratorExit and not error.__traceback__
        last = error if has_returned or is_exit(error) else report(error)
        if is_exit(last):
            code, is_interrupted = code_of(last), False
        else:
            code, is_interrupted = int(not has_returned), note_interrupt(error, last)
            self.forget_file()
        del error, last, self.main

        if is_flushed and not is_interrupted:
            self.ending.exit_if_nothing_is_left(code)
        self.ending.thaw()
        # The interpreter has noted an interrupt, and ends by its signal if the hook returns.
        if not is_interrupted:
            raise SystemExit(code)

    # From 3.12 on, `yield from` takes a StopIteration that is thrown at it for a result, and drops it.
    if "CLEANUP_THROW" in opcode.opmap:
        life.__code__ = with_instruction(life.__code__, "CLEANUP_THROW", "RERAISE")


def note_interrupt(error: BaseException, of_hook: BaseException | None) -> bool:
    if sys.version_info < (3, 14):
        return type(error) is KeyboardInterrupt
    if not any(issubclass(type(each), KeyboardInterrupt) for each in (error, of_hook)):
        return False
    # These versions take note only as they print it.
    hook, sys.excepthook = sys.excepthook, lambda *_: None
    C.PyRun_SimpleStringFlags(b"raise KeyboardInterrupt", None)
    sys.excepthook = hook
    return True


def reopen(stream: TextIO, number: int, mode: str, name: str) -> None:
    """As `create_stdio` does. A stream remembers whether its file can seek, and the size of its blocks."""
    assert isinstance(stream, _io.TextIOWrapper)
    is_raw = number > 0 and stream.write_through
    buffer: Any = _io.open(number, mode, 0 if is_raw else -1, closefd=False)
    raw = buffer if is_raw else buffer.raw
    raw.name = name
    by_lines = raw.isatty() and not stream.write_through
    _io.TextIOWrapper.__init__(
        stream, buffer, stream.encoding, stream.errors, "\n", by_lines, stream.write_through
    )


def forget_calls(count: int) -> None:
    if sys.version_info >= (3, 9):
        for _ in range(count):
            C.Py_LeaveRecursiveCall()
    else:
        # There that is a macro. The depth follows the first four pointers of a thread's state.
        C.PyThreadState_Get.restype = ctypes.c_void_p
        depth = ctypes.c_int.from_address(C.PyThreadState_Get() + 4 * ctypes.sizeof(ctypes.c_void_p))
        depth.value -= count
