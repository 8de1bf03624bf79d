#!/usr/bin/env python3
"""Measures how well `judge similar` ranks the copies of the IR-Plag data set, and prints a Markdown table.

Each copy in turn joins a class of its task's original and the independent solutions. Its figure is the
share of the independent solutions that are less similar to the original than it is; a tie counts half.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

REPOSITORY = Path(__file__).resolve().parent.parent
LEVELS = [f"L{level}" for level in range(1, 7)]


def rank(judge: Path, task: Path, copy: Path) -> tuple[float, bool]:
    """The copy's figure, and whether it is flagged with the original."""
    others = {f"other{folder.name}": folder for folder in (task / "non-plagiarized").iterdir()}
    with tempfile.TemporaryDirectory() as root:
        for student, folder in {"original": task / "original", "copy": copy, **others}.items():
            shutil.copytree(folder, Path(root, "class", student))
        command = [str(judge), "-C", root, "similar", "class", "--all", "--format", "json"]
        pairs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["pairs"]
    of_original = [pair for pair in pairs if "original" in (pair["a"], pair["b"])]
    by_student = {pair["a"] if pair["b"] == "original" else pair["b"]: pair for pair in of_original}
    own = by_student["copy"]["similarity"]
    rivals = [by_student[student]["similarity"] for student in others]
    return mean((own > rival) + (own == rival) / 2 for rival in rivals), by_student["copy"]["flagged"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds case-01 to case-07")
    parser.add_argument("--tasks", type=int, nargs="+", default=[1, 2, 3], help="tune on no others")
    parser.add_argument("--judge", type=Path, default=REPOSITORY / "target/release/judge")
    arguments = parser.parse_args()

    print(f"| task | {' | '.join(LEVELS)} | all | flagged |\n{'|---' * (len(LEVELS) + 3)}|")
    table = []
    for number in arguments.tasks:
        task = arguments.data / f"case-{number:02}"
        copies = [sorted((task / "plagiarized" / level).iterdir()) for level in LEVELS]
        levels = [[rank(arguments.judge.resolve(), task, copy) for copy in level] for level in copies]
        everything = [result for level in levels for result in level]
        table.append([mean(figure for figure, _ in results) for results in [*levels, everything]])
        flagged = f"{sum(is_flagged for _, is_flagged in everything)} of {len(everything)}"
        print(f"| {number} | {' | '.join(f'{figure:.3f}' for figure in table[-1])} | {flagged} |")
    print(f"| mean | {' | '.join(f'{mean(column):.3f}' for column in zip(*table, strict=True))} | |")


if __name__ == "__main__":
    main()
