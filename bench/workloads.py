"""Makes the benchmark's problems, each in the layouts that judge, oj and problemtools read."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

SUM_C = r"""#include <stdio.h>
int main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", a + b); }
"""

# Prints as many megabytes as the input says, in lines of ten numbers; WRONG spoils the last line.
PRINTER_C = r"""#include <stdio.h>
int main(void) {
    static char line[100];
    long megabytes, seed = 1;
    scanf("%ld", &megabytes);
    for (long left = megabytes * 10000; left > 0; left--) {
        for (int at = 0; at < 100; at += 10) {
            seed = seed * 48271 % 2147483647;
            for (long digit = 0, rest = seed; digit < 9; digit++, rest /= 8)
                line[at + digit] = '1' + rest % 8;
            line[at + 9] = at == 90 ? '\n' : ' ';
        }
#ifdef WRONG
        if (left == 1) line[98] = '0';
#endif
        fwrite(line, 1, 100, stdout);
    }
}
"""

STUDENT_CPP = """#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long long> numbers;
    for (long long number; cin >> number;) numbers.push_back(number);
    sort(numbers.begin(), numbers.end());
    long long sum_%d = accumulate(numbers.begin(), numbers.end(), 0LL);
    cout << sum_%d << endl;
}
"""


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def compile_c(source: Path, program: Path) -> Path:
    subprocess.run(["gcc", "-O2", "-static", "-s", "-w", source, "-o", program], check=True)
    return program


def problem(root: Path, tests: int, make_test: Callable[[int, Path, Path], object]) -> Path:
    """ROOT/problems/p is judge's, ROOT/test is oj's and ROOT/icpc is problemtools'."""
    own, icpc = root / "problems/p/tests", root / "icpc/data/secret"
    for folder in (own, icpc, root / "test"):
        folder.mkdir(parents=True)
    for number in range(tests):
        name = f"{number:05}"
        given, answer = own / f"{name}.in", own / f"{name}.ans"
        make_test(number, given, answer)
        for folder, suffix in ((icpc, "ans"), (root / "test", "out")):
            os.link(given, folder / given.name)
            os.link(answer, folder / f"{name}.{suffix}")
    write(root / "judge.toml", '[limits]\ntime = "2s"\noutput = "256MiB"\n')
    write(root / "icpc/problem.yaml", "name: Benchmark\nlimits:\n  output: 256\n")
    write(root / "icpc/problem_statement/problem.en.tex", "\\problemname{Benchmark}\n")
    return root


def sum_problem(root: Path, tests: int) -> Path:
    return problem(
        root, tests, lambda n, given, answer: (write(given, f"{n} 7\n"), write(answer, f"{n + 7}\n"))
    )


def tiny_tests(root: Path, tests: int) -> Path:
    compile_c(write(sum_problem(root, tests) / "icpc/submissions/accepted/sol.c", SUM_C), root / "sol")
    return root


def large_output(root: Path, megabytes: int, right: bool) -> Path:
    def make_test(_: int, given: Path, answer: Path) -> None:
        printer = compile_c(write(root / "printer.c", PRINTER_C), root / "printer")
        with write(given, f"{megabytes}\n").open() as stdin, answer.open("w") as stdout:
            subprocess.run([printer], stdin=stdin, stdout=stdout, check=True)

    folder = problem(root, 1, make_test) / "icpc/submissions" / ("accepted" if right else "wrong_answer")
    compile_c(write(folder / "sol.c", ("" if right else "#define WRONG\n") + PRINTER_C), root / "sol")
    return root


def cpp_class(root: Path, students: int, variant: int = 0) -> Path:
    """Every source differs, also between variants, so that none is compiled only once."""
    if not root.exists():
        sum_problem(root, 20)
    for student in range(students):
        source = STUDENT_CPP % ((1000 * variant + student,) * 2)
        write(root / f"submissions/s{student:03}/p.cpp", source)
        write(root / f"icpc/submissions/accepted/s{student:03}.cpp", source)
    return root
