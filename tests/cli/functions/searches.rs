//! `audit`, `stress` and `--explain` on functions and projects.

use super::{C_ADD, C_DRIVER, adder, driven_by};
use crate::support::have;

const INPUT: &str = "input = 'a: 0..9  b: 0..9'\n";

#[test]
fn audit_changes_every_source_of_a_project() {
    if !have("make") {
        return;
    }
    let folder = adder(&format!("build = 'make'\n{INPUT}"));
    folder.write("adder/reference/Makefile", "calc: main.c add.c\n\t$(CC) -o $@ $^\n");
    let main = "#include <stdio.h>\nint add(int, int);\nint main(void) { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", add(a, b)); }";
    folder.write("adder/reference/main.c", main);
    folder.write("adder/reference/add.c", "int add(int a, int b) {\n    return a ? a + b : b * 1;\n}\n");
    folder.judge("audit adder --time 5m --seed 1").exits(1).says("add.c:2");
}

#[test]
fn stress_and_explain_call_a_function_whose_file_has_a_main() {
    let folder = driven_by("driver.c", C_DRIVER);
    folder
        .write("adder/problem.toml", format!("driver = 'driver.c'\n{INPUT}"))
        .write("adder/reference.c", C_ADD);
    let main = "int main(void) { return 0; }\n";
    folder.write("rare/a.c", format!("{}{main}", C_ADD.replace("a + b", "a > 4 ? 0 : a + b")));
    folder.judge("stress adder rare/a.c --seed 1").exits(1).says("5 0");

    folder.write(
        "bound/a.c",
        format!(
            "{}{main}",
            C_ADD.replace("return", "while (b > 1) a++, b--;\nif (b > 1) a++;\nreturn").replace("a + b", "a")
        ),
    );
    folder.judge("run adder bound/a.c --explain").exits(1).says(">=");
}
