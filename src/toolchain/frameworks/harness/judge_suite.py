"""Runs a suite under unittest or pytest, and writes a record for each case.

Usage: judge_suite.py FRAMEWORK MODULE REPORT CASE FILE...  An empty CASE stands for all.
`records.rs` describes the report.
"""

# The frameworks' hooks take objects whose types are private, or absent where pytest is.
# ruff: noqa: ANN401
from __future__ import annotations

import importlib
import os
import sys
import traceback
from importlib.machinery import PathFinder
from types import TracebackType

# `typing` is slow to import, and this file starts once for each case.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MOST_CHARACTERS = 4000
MOST_FRAMES = 4


class Report:
    def __init__(self, path: str) -> None:
        self.file = open(path, "wb", buffering=0)

    def add(self, outcome: str, name: str, message: str = "", trace: str = "") -> None:
        fields = [outcome, name, name, message[:MOST_CHARACTERS], trace[-MOST_CHARACTERS:]]
        record = "".join(field.replace("\0", " ") + "\0" for field in fields)
        self.file.write(record.encode("utf-8", "backslashreplace"))

    def add_exception(
        self, name: str, error: BaseException, is_assertion: bool = False, where: str = ""
    ) -> None:
        outcome = "failed" if is_assertion else "crashed"
        message = "".join(traceback.format_exception_only(type(error), error)).strip()
        self.add(outcome, name, where + message, own_frames(error.__traceback__))


def own_frames(trace: TracebackType | None) -> str:
    """The innermost frames that lie in the suite or in the submission."""
    here = os.path.join(os.getcwd(), "")
    frames = [frame for frame in traceback.extract_tb(trace) if frame.filename.startswith(here)]
    lines = [f"{frame.filename[len(here) :]}:{frame.lineno}: {frame.line}\n" for frame in frames]
    return "".join(lines[-MOST_FRAMES:])


def make_importable(module: str) -> None:
    """The framework may have imported a library of the submission's name, such as `heapq`."""
    if not str(getattr(sys.modules.get(module), "__file__", "")).startswith(os.getcwd()):
        sys.modules.pop(module, None)
    sys.path.insert(0, os.getcwd())

    # One that is built into Python, as `math` may be, comes before all of `sys.path`.
    class Finder:
        def find_spec(self, name: str, *_: Any, **__: Any) -> Any:
            return PathFinder.find_spec(name) if name == module else None

    sys.meta_path.insert(0, Finder())


def run_unittest(report: Report, module: str, wanted: str, files: list[str]) -> None:
    import unittest

    class Result(unittest.TestResult):
        def addSuccess(self, test: unittest.TestCase) -> None:
            report.add("passed", test.id())

        def addFailure(self, test: unittest.TestCase, err: Any) -> None:
            report.add_exception(test.id(), err[1], is_assertion=True)

        def addError(self, test: unittest.TestCase, err: Any) -> None:
            # What fails in `setUpClass` is no case.
            report.add_exception(test.id() if isinstance(test, unittest.TestCase) else "", err[1])

        def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
            if err is not None:
                where = subtest.id()[len(test.id()) :].strip() + " "
                report.add_exception(test.id(), err[1], isinstance(err[1], AssertionError), where)

        def addSkip(self, test: unittest.TestCase, reason: str) -> None:
            report.add("skipped", getattr(test, "test_case", test).id(), reason)

        def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
            report.add("skipped", test.id(), "expectedFailure")

        def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
            report.add("passed", test.id())

    def cases_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
        for test in suite:
            yield from cases_in(test) if isinstance(test, unittest.TestSuite) else [test]

    # A file may end with this call, under no `if`.
    vars(unittest)["main"] = lambda *_, **__: None
    make_importable(module)
    names = [os.path.splitext(file)[0].replace("/", ".") for file in files]
    # A case that `load_tests` makes need not be named after its file.
    homes = [name for name in names if wanted.startswith(name + ".")] or names
    # It may also give several one name. They run in a row, so that none is taken as passed too soon.
    by_name: dict[str, list[unittest.TestCase]] = {}
    for name in homes:
        for case in cases_in(unittest.TestLoader().loadTestsFromModule(importlib.import_module(name))):
            if not wanted or case.id() == wanted:
                by_name.setdefault(case.id(), []).append(case)
    unittest.TestSuite(case for cases in by_name.values() for case in cases).run(Result())


def run_pytest(report: Report, module: str, wanted: str, files: list[str]) -> None:
    # A case is known by its parameters, so those that are drawn at random must be the same in every run.
    import random

    random.seed(0)
    # A mark must not depend on which plugins are installed.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    pytest: Any = importlib.import_module("pytest")

    class Plugin:
        def pytest_collection(self) -> None:
            make_importable(module)

        def pytest_collectstart(self) -> None:
            random.seed(0)

        def pytest_collection_modifyitems(self, items: list[Any]) -> None:
            items[:] = [item for item in items if not wanted or item.nodeid == wanted]

        def pytest_collectreport(self, report: Any) -> None:
            if report.skipped:
                add("skipped", report.nodeid, report.longrepr[2])

        def pytest_exception_interact(self, node: Any, call: Any) -> None:
            error = call.excinfo.value
            if call.when == "collect":
                report.add_exception("", error.__cause__ or error)
            else:
                is_assertion = isinstance(error, (AssertionError, pytest.fail.Exception))
                report.add_exception(node.nodeid, error, is_assertion)

        def pytest_runtest_logreport(self, report: Any) -> None:
            if report.skipped:
                add("skipped", report.nodeid, "xfail" if hasattr(report, "wasxfail") else report.longrepr[2])
            elif report.failed and isinstance(report.longrepr, str):
                # It raised nothing, as where a strict `xfail` passes.
                add("failed", report.nodeid, report.longrepr)
            elif report.passed and report.when == "call":
                add("passed", report.nodeid)

    add = report.add
    options = ["-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--capture=no", "--tb=no", "-q"]
    options += ["-p", "no:cacheprovider", "-p", "no:faulthandler"]
    pytest.main(options + ([wanted.split("::")[0]] if wanted else files), plugins=[Plugin()])


def main() -> None:
    framework, module, path, wanted, *files = sys.argv[1:]
    del sys.argv[1:]
    report = Report(path)
    try:
        (run_pytest if framework == "pytest" else run_unittest)(report, module, wanted, files)
    except BaseException as error:
        report.add_exception("", error)
    report.add("ended", "")
    # No thread that the submission left behind is waited for.
    os._exit(0)


if __name__ == "__main__":
    main()
