//! Other judges' graders are drivers too.

use super::{C_ADD, C_DRIVER, PYTHON_ADD, assert_hint, judged};
use crate::support::{Folder, assert_verdict};

#[test]
fn an_icpc_packages_included_main_program_calls_the_submission() {
    let folder = Folder::new();
    folder.write("adder/problem.yaml", "name: Adder\n").write("adder/.timelimit", "2");
    folder.write("adder/data/secret/1.in", "1 2\n").write("adder/data/secret/1.ans", "3\n");
    let driver = "import sys\nfrom solution import add\nprint(add(*map(int, sys.stdin.read().split())))\n";
    folder.write("adder/include/python3/main.py", driver).write("adder/include/c/grader.c", C_DRIVER);

    assert_verdict(&judged(&folder, "main.py", &format!("{PYTHON_ADD}print(7)")), "AC");
    assert_verdict(&judged(&folder, "whole.py", "def add(a, b): return 0\nprint(3)"), "WA");
    assert_verdict(&judged(&folder, "a.c", &format!("{C_ADD}int main(void) {{ return 1; }}")), "AC");
    let empty = judged(&folder, "b.c", "int x;");
    assert_hint(&empty, "CE", "the tests expect `big add(big, big)`, which the program does not define");
}
