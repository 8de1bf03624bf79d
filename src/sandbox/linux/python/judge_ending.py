"""What `python3` does once the program's last statement has run.

Its usual ending takes every module apart. In a fork that copies most of the memory, and costs as much as a
plain start. So a fork just exits, if it can see that the usual ending would run nothing of the
program's and write nothing. In any doubt the usual ending follows.
"""

from __future__ import annotations

import _io
import _thread
import _warnings
import builtins
import gc
import opcode
import posix
import sys
from _weakref import CallableProxyType, ProxyType, ref
from types import GeneratorType

from judge_server import C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A program may replace built-in functions, and must not change this code by that.
globals()["__builtins__"] = dict(vars(builtins))

# Listing more objects would show in the figure for memory, and beside them the usual ending adds little.
MOST_OBJECTS = 400_000
# The library's modules in C whose plans for the end no object shows.
ACTIVE_AT_EXIT = {"_ctypes", "_dbm", "_gdbm", "_sqlite3"}
# With these, abstract classes and weak sets only forget an object.
TIDY_CALLBACKS = ("ReferenceType._destroy", "weakref._destroy", "WeakSet.__init__.<locals>._remove")
# Code without these has no `try` and no `with`.
HANDLERS = {opcode.opmap.get(name) for name in ("PUSH_EXC_INFO", "SETUP_FINALLY", "SETUP_WITH")}
# In these versions no thread can start once the main one waits for the others.
FORBIDS_LATE_THREADS = (3, 12) <= sys.version_info < (3, 12, 3)
SPECIAL = (type, ref, ProxyType, CallableProxyType)
# Closing one of these writes nothing, and closing one of the next only if it is open for writing.
UNBUFFERED = (_io.FileIO, _io.BufferedReader, _io.StringIO, _io.BytesIO)
BUFFERED = (_io.TextIOWrapper, _io.BufferedWriter, _io.BufferedRandom)
# A program may replace or remove what `sys` holds.
DISPLAY, WRITE_ERROR = sys.__excepthook__, C.PySys_WriteStderr


def flush_streams() -> bool:
    is_flushed = True
    for name in ("stderr", "stdout"):
        try:
            getattr(sys, name).flush()
        except BaseException:
            is_flushed = False
    return is_flushed


def report(error: BaseException) -> BaseException | None:
    """Prints an uncaught exception as `PyErr_Print` does, and gives the one that the hook raised."""
    facts = (type(error), error, error.__traceback__)
    sys.last_type, sys.last_value, sys.last_traceback = facts
    if sys.version_info >= (3, 12):
        sys.last_exc = error
    if not hasattr(sys, "excepthook"):
        WRITE_ERROR(b"sys.excepthook is missing\n")
        DISPLAY(*facts)
        return None
    try:
        sys.excepthook(*facts)
    except BaseException as second:
        take_as_raised(second)
        if not is_exit(second):
            WRITE_ERROR(b"Error in sys.excepthook:\n")
            DISPLAY(type(second), second, second.__traceback__)
            WRITE_ERROR(b"\nOriginal exception was:\n")
            DISPLAY(*facts)
        return second
    return None


def is_exit(error: object) -> bool:
    """The interpreter goes by the type, where `isinstance` would also ask the object."""
    return issubclass(type(error), SystemExit)


def code_of(error: object) -> object:
    wish: Any = error
    try:
        return wish.code
    except BaseException:
        return wish


def take_as_raised(error: BaseException) -> None:
    """Undoes what catching an exception has just done to it."""
    if sys.version_info < (3, 12) and type(error) is SystemExit and has_spread_tuple(error):
        error.code = error.args  # type: ignore[assignment]
    BaseException.with_traceback(error, error.__traceback__ and error.__traceback__.tb_next)


def has_spread_tuple(wish: SystemExit) -> bool:
    """Before 3.12, `sys.exit((0,))` fails unless it is caught, which makes `SystemExit(0)` of it.

    The catch makes a traceback and then the exception, and the collector lists new objects in order.
    For any other argument, a new tuple stands between the two.
    """
    if len(wish.args) != 1 or gc.get_count()[0] > MOST_OBJECTS:
        return False
    newest = gc.get_objects(0)[-16:]
    return any(each is wish and newest[at] is wish.__traceback__ for at, each in enumerate(newest[1:]))


class Ending:
    def __init__(self, shelved: set[str]) -> None:
        """Make it when the interpreter is as the program will find it."""
        self.harmless_modules = sys.modules.keys() | shelved
        self.streams = (sys.stdout, sys.stderr)
        self.warning_filters = list(_warnings.filters)

    def begin(self) -> None:
        """From here on, the collector lists only this mark and the program's objects."""
        gc.freeze()
        self.mark = [object()]

    def is_frozen_by_program(self) -> bool:
        return "gc" in sys.modules and not gc.get_referrers(self.mark[0])

    def thaw(self) -> None:
        """For the usual ending, which must find the server's objects too: they may hold the program's."""
        if not self.is_frozen_by_program():
            gc.unfreeze()

    def exit_if_nothing_is_left(self, code: object) -> None:
        status: Any = 0 if code is None else code
        if type(status) not in (int, bool) or not 0 <= status < 256:
            return
        try:
            # The first two steps of the usual ending, which finds them done if it follows.
            if "threading" in sys.modules:
                # If one of its hooks failed, that ending would run them all again.
                if FORBIDS_LATE_THREADS or getattr(sys.modules["threading"], "_threading_atexits", None):
                    return
                sys.modules["threading"]._shutdown()
            if "atexit" in sys.modules:
                sys.modules["atexit"]._run_exitfuncs()
            if self.has_work_left():
                return
        except BaseException:
            return
        if flush_streams():
            posix._exit(status)

    def has_work_left(self) -> bool:
        return (
            sys.stdout is not self.streams[0]
            or sys.stderr is not self.streams[1]
            or any(has_own_method(stream) or has_own_method(stream.buffer) for stream in self.streams)
            or _thread._count() > 0
            # A file that is left open may then be warned of.
            or bool(sys.warnoptions)
            or _warnings.filters != self.warning_filters
            or not all(map(is_passive, sys.modules.keys() - self.harmless_modules))
            or sys.getallocatedblocks() > MOST_OBJECTS
            or self.is_frozen_by_program()
            or has_finaliser()
        )


def has_own_method(stream: object) -> bool:
    """After `sys.stdout.flush = ...`, only the stream's end writes what it holds."""
    return any(map(callable, vars(stream).values()))


def has_finaliser() -> bool:
    objects = gc.get_objects()
    special = {kind for kind in set(map(type, objects)) if issubclass(kind, SPECIAL) or finalises(kind)}
    return any(may_act(each) for each in objects if type(each) in special)


def is_passive(name: str) -> bool:
    """Whether a module can act at the end only through its objects."""
    file = vars(sys.modules[name]).get("__file__") or ""
    return name not in ACTIVE_AT_EXIT and (not file or file.endswith(".py") or "/lib-dynload/" in file)


def finalises(kind: type) -> bool:
    return any("__del__" in vars(base) for base in kind.__mro__)


def may_act(found: object) -> bool:
    """Whether the end of this object, or of an instance of this class, could be noticed."""
    thing: Any = found
    kind = type(thing)
    if kind in UNBUFFERED:
        return False
    if kind in BUFFERED:
        return not thing.closed and bool(thing.writable())
    if kind is GeneratorType:
        # Closing one throws an exception into it.
        has_handlers = not HANDLERS.isdisjoint(thing.gi_code.co_code[::2])
        return thing.gi_frame is not None and (has_handlers or thing.gi_yieldfrom is not None)
    if kind is ref:
        return thing.__callback__ is not None and thing.__callback__.__qualname__ not in TIDY_CALLBACKS
    # The collector does not list an instance that has no attributes.
    return finalises(thing) or finalises(kind) if issubclass(kind, type) else True
