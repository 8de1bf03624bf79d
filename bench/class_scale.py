#!/usr/bin/env python3
"""Grades made-up classes of growing size, and prints the judge's own time and memory as a Markdown table.

Each class is a zip with a zip for every student, and a roster. Every submission is a different file,
so none is judged twice over; a third of them fail. They are ready-made executables, so that the
figures are the judge's and not a compiler's. Exits with 1 if a target is missed.
"""

import argparse
import io
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
PROBLEMS, TESTS = 7, 20
MOST_MB, MOST_REGRADE_SECONDS = 200, 2.0
# Timings on a shared machine differ by about this much from run to run.
NOISE = 1.15

# Adds two numbers, and errs on those that FAULT divides.
PROGRAM = """#include <stdio.h>
int main(void) {
    long a, b;
    if (scanf("%ld %ld", &a, &b) != 2) return 1;
    printf("%ld\\n", a + b + (FAULT && a % (FAULT + !FAULT) == 0));
}
"""
FAULTS = [0, 0, 0, 0, 0, 0, 2, 3, 7]


@dataclass
class Figures:
    seconds: float
    megabytes: float


def compile_c(source: Path, binary: Path, *flags: str) -> Path:
    subprocess.run(["gcc", "-O2", "-s", *flags, source, "-o", binary], check=True)
    return binary


def write_problems(root: Path) -> None:
    (root / "judge.toml").write_text("")
    for problem in range(PROBLEMS):
        for test in range(TESTS):
            base = root / f"problems/task{problem}/tests" / (f"sample/{test}" if test < 2 else str(test))
            base.parent.mkdir(parents=True, exist_ok=True)
            base.with_suffix(".in").write_text(f"{test} {problem}\n")
            base.with_suffix(".ans").write_text(f"{test + problem}\n")


def write_class(root: Path, students: int, binaries: dict[int, bytes]) -> None:
    chance = random.Random(students)
    roster = ["学号,姓名"]
    with zipfile.ZipFile(root / "hw.zip", "w") as download:
        for number in range(students):
            student = f"0026{number:04}"
            name = "".join(chr(0x4E00 + chance.randrange(3000)) for _ in range(3))
            roster.append(f"{student},{name}")
            work = io.BytesIO()
            with zipfile.ZipFile(work, "w", zipfile.ZIP_DEFLATED) as archive:
                for problem in range(PROBLEMS):
                    archive.writestr(f"task{problem}", binaries[chance.choice(FAULTS)] + student.encode())
            download.writestr(f"{student}-{name}.zip", work.getvalue())
    (root / "class.csv").write_text("\n".join(roster), encoding="utf-8")


def grade(root: Path, judge: Path, timer: Path, students: int) -> Figures:
    """`timer` is a small parent, since Linux would pass this script's peak memory on to the judge."""
    words = ["grade", "hw.zip", "--roster", "class.csv", "--out", "out", "-q"]
    environment = {**os.environ, "JUDGE_CACHE_DIR": str(root / "cache")}
    command = [str(timer), "time", "timing", str(judge), *words]
    subprocess.run(command, cwd=root, env=environment, stdout=subprocess.DEVNULL, check=True)
    seconds, peak_kib, status = (root / "timing").read_text().split()
    results = json.loads((root / "out/report.json").read_bytes())["results"]
    judged = sum(len(result["tests"]) for result in results if result["status"] == "judged")
    if int(status) != 0 or judged != students * PROBLEMS * TESTS:
        sys.exit(f"the run with {students} students ended with status {status} after {judged} tests")
    return Figures(float(seconds), int(peak_kib) * 1024 / 1e6)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", type=Path, default=REPOSITORY / "target/release/judge")
    parser.add_argument("--students", type=int, nargs="+", default=[50, 150, 500])
    parser.add_argument("--regrades", type=int, default=5, help="unchanged regrades to take the median of")
    options = parser.parse_args()
    rows: list[tuple[int, Figures, Figures]] = []
    print("| students | tests | first run | per student | peak memory | unchanged regrade | peak memory |")
    print("|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        timer = compile_c(REPOSITORY / "bench/spawn.c", work / "spawn")
        (work / "sum.c").write_text(PROGRAM)
        binaries = {
            fault: compile_c(work / "sum.c", work / "sum", f"-DFAULT={fault}").read_bytes()
            for fault in set(FAULTS)
        }
        for students in sorted(options.students):
            root = work / str(students)
            root.mkdir()
            write_problems(root)
            write_class(root, students, binaries)
            first, *again = (
                grade(root, options.judge.resolve(), timer, students) for _ in range(1 + options.regrades)
            )
            regrade = Figures(
                statistics.median(run.seconds for run in again), max(run.megabytes for run in again)
            )
            rows.append((students, first, regrade))
            print(
                f"| {students} | {students * PROBLEMS * TESTS:,} | {first.seconds:.1f} s "
                f"| {first.seconds / students * 1000:.0f} ms | {first.megabytes:.0f} MB "
                f"| {regrade.seconds:.2f} s | {regrade.megabytes:.0f} MB |",
                flush=True,
            )
    (fewest, small, _), (most, large, regrade) = rows[0], rows[-1]
    targets = {
        f"under {MOST_MB} MB": max(large.megabytes, regrade.megabytes) < MOST_MB,
        f"an unchanged regrade under {MOST_REGRADE_SECONDS} s": regrade.seconds < MOST_REGRADE_SECONDS,
        "time no worse than linear": large.seconds / most <= small.seconds / fewest * NOISE,
        "memory no worse than linear": large.megabytes / most <= small.megabytes / fewest,
    }
    print()
    for target, met in targets.items():
        print(f"- {target}: {'met' if met else 'MISSED'}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
