use super::{UNTIDY_C, assert_outcome, sum_with};
use crate::support::*;

const SETTINGS: &str = "deduct = { warnings = '10%' }\n";

#[test]
fn each_compilers_warnings_cost_points() {
    let java = "public class A {\n  public static void main(String[] a) {\n    System.out.println((int) 3);\n  }\n}\n";
    let cases = [
        ("javac", "A.java", java, "90 warnings:10@3"),
        ("rustc", "a.rs", "fn main() {\n    let x = 1;\n    println!(\"3\");\n}\n", "90 warnings:10@2"),
        ("python3", "a.py", "x = 3\nprint(x if x is 3 else x)\n", "90 warnings:10@2"),
        ("gcc", "a.c", SUM_C, "100"),
    ];
    let folder = sum_with(SETTINGS);
    for (_, name, source, expected) in cases.into_iter().filter(|(tool, ..)| have(tool)) {
        assert_outcome(&folder, name, source, expected);
    }
}

#[test]
fn the_teachers_flags_choose_the_warnings_and_the_drivers_cost_nothing() {
    if !have("gcc") {
        return;
    }
    assert_outcome(&sum_with(&format!("{SETTINGS}flags = {{ c = '-Wno-unused' }}")), "a.c", UNTIDY_C, "100");

    let folder = sum_with(&format!("{SETTINGS}driver = 'driver.c'\nmodule = 'adder'"));
    folder.write(
        "driver.c",
        "#include <stdio.h>\nint add(int, int);\nint main(void) { int unused; printf(\"%d\", add(1, 2)); }\n",
    );
    assert_outcome(&folder, "a/a.c", "int add(int a, int b) { return a + b; }\nint main(void) {}\n", "100");
    assert_outcome(
        &folder,
        "b/b.c",
        "\nint add(int a, int b) { int c; return a + b; }\n",
        "90 warnings:10@2",
    );
}
