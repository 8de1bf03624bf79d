#!/usr/bin/env python3
"""Times `judge review` and `report.html` on a made-up class in headless Chromium, and prints a table.

Every student has a different source for each problem, a third of which fail, and one student in twenty has a
file in doubt. An edit is timed from the form's submission until the page is drawn with the new mark.
Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO, Any

import targets

REPOSITORY = Path(__file__).resolve().parent.parent
MOST_OPENING_MS, MOST_EDIT_MS = 2000, 200
ROUNDS = 9
# Chromium reads descriptor 3 and writes 4.
CHROMIUM = (
    "exec chromium --remote-debugging-pipe --headless --disable-gpu --disable-quic --no-first-run "
    '--disable-background-networking --disable-component-update --disable-sync "$@" '
    "3<&0 4>&1 </dev/null >/dev/null"
)

# Gives the milliseconds from `act` until a frame is drawn in which `holds` is true.
TIMED = """
var timed = async (act, holds) => {
  const start = performance.now();
  act();
  do await new Promise(requestAnimationFrame); while (!holds());
  return performance.now() - start;
};
var send = (selector, fields) => {
  const form = document.querySelector(selector);
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
  form.dispatchEvent(new Event("input", { bubbles: true }));
  form.requestSubmit();
};
var changes = (read) => { const before = read(); return () => read() !== before; };
var mark = () => document.querySelector("#detail .points").textContent;
var doubts = () => document.getElementById("doubt-count").textContent;
"""
# What is done first, what is timed, and what shows that it is done. `n` counts the rounds.
STEPS = {
    "the next student": (
        "panel.show({ row: 1, problem: 0 }, grid.shown())",
        "panel.step(1, 0)",
        "() => true",
    ),
    "a new mark": (
        "panel.show({ row: 1 + n, problem: 0 }, grid.shown())",
        "send('#editor .new', { amount: '33', reason: 'why' })",
        "changes(mark)",
    ),
    "a comment with points": (
        "panel.show({ row: 1 + n, problem: 0 }, grid.shown())",
        "send('#editor .composer', { comment: 'hm', points: '-1' })",
        "changes(mark)",
    ),
    "an answer to a doubt": (
        "views.open({ ask: 'doubt', key: '', position: 0 })",
        "all('.answer')[0].click()",
        "changes(doubts)",
    ),
    "the same, until the student is regraded": (
        "views.open({ ask: 'doubt', key: '', position: 0 })",
        "all('.answer')[0].click()",
        "changes(() => byId('open-count').textContent)",
    ),
}


class Browser:
    def __init__(self, profile: Path) -> None:
        flags = [f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            ["sh", "-c", CHROMIUM, "sh", *flags], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )
        self.calls = 0
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = {
            "sessionId": self.call("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]
        }
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def call(self, method: str, **params: object) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        self.calls += 1
        self.process.stdin.write(
            json.dumps({"id": self.calls, "method": method, "params": params, **self.session}).encode()
            + b"\0"
        )
        self.process.stdin.flush()
        while (message := receive(self.process.stdout)).get("id") != self.calls:
            pass
        return dict(message["result"])

    def evaluate(self, script: str) -> float:
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            sys.exit(f"{script}: {answer}")
        return float(answer["result"].get("value", 0))

    def open(self, url: str) -> None:
        """Returns once the page is drawn."""
        self.call("Page.navigate", url=url)
        scheme = url.split("/")[0]
        while not self.evaluate(f"location.protocol === '{scheme}' && document.readyState === 'complete'"):
            time.sleep(0.01)
        self.evaluate("new Promise(requestAnimationFrame)")

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.wait()


def receive(pipe: IO[bytes]) -> dict[str, Any]:
    return dict(json.loads(b"".join(iter(lambda: pipe.read(1) or b"\0", b"\0"))))


def write_course(root: Path, students: int, problems: int, tests: int) -> None:
    (root / "judge.toml").write_text("")
    for problem in range(problems):
        for test in range(tests):
            base = root / f"problems/task{problem}/tests" / (f"sample/{test}" if test < 1 else str(test))
            base.parent.mkdir(parents=True, exist_ok=True)
            base.with_suffix(".in").write_text(f"{test} {problem}\n")
            base.with_suffix(".ans").write_text(f"{test + problem}\n")
    helpers = "".join(
        f"def helper{number}(values):\n    return sorted(values)[{number}]\n\n" for number in range(20)
    )
    for student in range(students):
        folder = root / f"in/{26000 + student}"
        folder.mkdir(parents=True)
        for problem in range(problems):
            fault = " + (a == 1)" if (student + problem) % 3 == 0 else ""
            name = "Untitled" if student % 20 == 19 and problem == problems - 1 else f"task{problem}"
            source = (
                f"# {student} {problem}\n{helpers}a, b = map(int, input().split())\nprint(a + b{fault})\n"
            )
            (folder / f"{name}.py").write_text(source)


def measure(browser: Browser, judge: list[str]) -> dict[str, list[float]]:
    start = time.monotonic()
    with subprocess.Popen(
        [*judge, "review", "out", "--no-open", "-q"], stdout=subprocess.PIPE, text=True
    ) as review:
        try:
            assert review.stdout
            browser.open(review.stdout.readline().strip())
            times = {"opening, from the command's start": [(time.monotonic() - start) * 1000]}

            browser.evaluate(TIMED)
            for name, (first, act, holds) in STEPS.items():
                for number in range(ROUNDS):
                    # Long enough for the results to be written meanwhile, as they are when a teacher reads.
                    time.sleep(1)
                    browser.evaluate(f"{{ const n = {number}; {first} }}")
                    times.setdefault(name, []).append(browser.evaluate(f"timed(() => {act}, {holds})"))
            return times
        finally:
            review.terminate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", type=Path, default=REPOSITORY / "target/release/judge")
    parser.add_argument("--students", type=int, default=500, help="at least 400, so that the doubts suffice")
    parser.add_argument("--problems", type=int, default=4)
    parser.add_argument("--tests", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        write_course(root, options.students, options.problems, options.tests)
        os.environ.setdefault("JUDGE_CACHE_DIR", str(root / "cache"))
        judge = [str(options.judge.resolve()), "-C", folder]
        if (
            subprocess.run(
                [*judge, "grade", "in", "--out", "out", "-q"], stdout=subprocess.DEVNULL, check=False
            ).returncode
            != 1
        ):
            sys.exit("the class was not graded with its doubts")
        browser = Browser(root / "profile")
        try:
            times = measure(browser, judge)
            report, start = root / "out/report.html", time.monotonic()
            browser.open(report.as_uri())
            title = f"opening report.html, of {report.stat().st_size / 1e6:.0f} MB"
            times[title] = [(time.monotonic() - start) * 1000]
        finally:
            browser.close()

    print("| | median | slowest |\n|---|--:|--:|")
    for name, own in times.items():
        print(f"| {name} | {statistics.median(own):.0f} ms | {max(own):.0f} ms |")
    opening, *edits, _regrade, _report = map(statistics.median, times.values())
    aims = {
        f"it opens in {MOST_OPENING_MS} ms": opening < MOST_OPENING_MS,
        f"an edit shows in {MOST_EDIT_MS} ms": max(edits) < MOST_EDIT_MS,
    }
    return targets.report(aims)


if __name__ == "__main__":
    sys.exit(main())
