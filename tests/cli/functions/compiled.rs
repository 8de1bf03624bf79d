//! Drivers in C, C++, Java and Rust.

use super::{C_ADD, C_DRIVER, adder, assert_hint, assert_unmarked, driven_by, judged, result_of};
use crate::support::{assert_verdict, have};

#[test]
fn a_left_in_main_and_its_helpers_do_no_harm_even_under_strict_flags() {
    let folder = driven_by("driver.c", C_DRIVER);
    folder.write("adder/problem.toml", "driver = 'driver.c'\nflags = { c = '-Wall -Wextra -Werror' }\n");
    let own_test = "#include <stdio.h>\nstatic int one = 1;\nvoid show(long long n) { printf(\"mine %lld\", n); }\n\
                    int main(void) { show(add(one, 1)); }";
    assert_verdict(&judged(&folder, "my work.c", &format!("{C_ADD}{own_test}")), "AC");
    assert_verdict(&judged(&folder, "unused.c", &format!("{C_ADD}static int unused;")), "CE");
    assert_verdict(&judged(&folder, "wrong.c", &C_ADD.replace('+', "-")), "WA");
}

#[test]
fn c_is_held_to_the_prototype_through_typedefs_but_not_to_const() {
    let folder = driven_by("driver.c", C_DRIVER);
    let same = "typedef long long ll;\nll add(const ll a, ll b) { return a + b; }";
    assert_verdict(&judged(&folder, "same.c", same), "AC");

    // This one would even pass.
    let narrow = judged(&folder, "narrow.c", "\nint add(int a, int b) { return a + b; }");
    assert_hint(&narrow, "CE", "the tests expect `big add(big, big)`; line 2 has `int add(int a, int b)`");
    let misnamed = judged(&folder, "misnamed.c", &C_ADD.replace("add", "Add"));
    assert_hint(&misnamed, "CE", "the tests expect `big add(big, big)`; line 1 calls it `Add`");
    folder
        .judge("run adder work-narrow-c/narrow.c --locale zh")
        .says("评测时要用到 `big add(big, big)`，而第 2 行写的是");
}

#[test]
fn a_function_in_a_file_beside_it_is_not_the_submissions() {
    let folder = driven_by("driver.c", C_DRIVER);
    folder.write("class/ann.c", C_ADD).write("class/bob.c", "int other(void) { return 0; }");
    assert_verdict(&result_of(&folder, "class/bob.c"), "CE");
}

#[test]
fn provided_files_replace_the_students_at_build_and_at_run() {
    let folder = adder("files = { output = 'out.txt' }\n");
    folder.write("adder/provided/io.h", "int bias(void);\n").write("adder/provided/bias.txt", "0");
    let io = "#include <stdio.h>\nint bias(void) { int n = 9; fscanf(fopen(\"bias.txt\", \"r\"), \"%d\", &n); return n; }";
    folder.write("adder/provided/io.c", io);
    folder.write("ann/io.h", "#error stale\n").write("ann/io.c", "int bias(void) { return 5; }");
    let main = "#include <stdio.h>\n#include \"io.h\"\nint main(void) { fprintf(fopen(\"out.txt\", \"w\"), \"%d\", 3 + bias()); }";
    folder.write("ann/main.c", main);
    assert_verdict(&result_of(&folder, "ann/main.c"), "AC");

    folder.write("adder/provided/bias.txt", "1");
    assert_verdict(&result_of(&folder, "ann/main.c"), "WA");
}

#[test]
fn each_language_gets_its_own_driver_and_cpp_is_held_to_its_return_type() {
    let folder = adder("driver = ['driver.c', 'driver.cpp']\n");
    folder.write("adder/driver.c", C_DRIVER).write("adder/driver.cpp", C_DRIVER);
    assert_verdict(&judged(&folder, "a.cpp", &format!("{C_ADD}int main() {{ return 1; }}")), "AC");
    let real = judged(&folder, "real.cpp", &C_ADD.replacen("long long", "double", 1));
    assert_hint(
        &real,
        "CE",
        "the tests expect `big add(big, big)`; line 1 has `double add(long long a, long long b)`",
    );
    assert_unmarked(
        &judged(&folder, "a.py", "print(3)"),
        "review",
        "written in c or cpp, and the submission is python",
    );
}

#[test]
fn a_java_class_may_have_a_package_and_a_main_class_of_its_own() {
    if !have("javac") {
        return;
    }
    let driver =
        "public class Main { public static void main(String[] a) { System.out.println(Adder.add(1, 2)); } }";
    let folder = driven_by("Main.java", driver);
    let right = "class Adder {\n  static int add(int a, int b) { return a + b; }\n}\n";
    folder.write("adder/reference.java", right);
    let own_test = "public class Main { public static void main(String[] a) { System.exit(4); } }";
    assert_verdict(&judged(&folder, "Main.java", &format!("package hw.one;\n{right}{own_test}")), "AC");

    let instance = judged(&folder, "Adder.java", &right.replace("static ", ""));
    assert_hint(
        &instance,
        "CE",
        "the tests expect `static int add(int a, int b)`; line 2 has `int add(int a, int b)`",
    );
}

#[test]
fn a_rust_source_becomes_a_module_with_its_own_modules() {
    if !have("rustc") {
        return;
    }
    let folder = driven_by("driver.rs", "mod adder;\nfn main() { println!(\"{}\", adder::add(1, 2)); }");
    folder.write("adder/reference.rs", "pub fn add(a: i64, b: i64) -> i64 { a + b }");
    folder.write("ann/steps.rs", "pub fn sum(a: i64, b: i64) -> i64 { a + b + crate::ZERO }");
    let main = "mod steps;\nconst ZERO: i64 = 0;\npub fn add(a: i64, b: i64) -> i64 { crate::steps::sum(a, b) }\nfn main() { panic!() }";
    assert_verdict(&result_of(folder.write("ann/main.rs", main), "ann/main.rs"), "AC");

    let private = judged(&folder, "b.rs", "fn add(a: i64, b: i64) -> i64 { a + b }");
    assert_hint(
        &private,
        "CE",
        "the tests expect `pub fn add(a: i64, b: i64) -> i64`; line 1 has `fn add(a: i64, b: i64) -> i64`",
    );
}
