//! A teacher's mistakes are never a student's failure, and `check` finds them.

use super::{C_ADD, C_DRIVER, PYTHON_ADD, PYTHON_DRIVER, adder, assert_unmarked, driven_by, judged};
use crate::support::{Folder, assert_verdict, column, have};

fn codes(folder: &Folder) -> Vec<String> {
    column(&folder.judge("check adder --format json").exits(1).json()["findings"], "code")
}

#[test]
fn a_driver_that_does_not_build_is_the_teachers_fault_without_a_reference_too() {
    let mut cases = vec![
        ("driver.c", C_DRIVER.replace("big a, b;", "big a, b"), "a.c", C_ADD),
        ("driver.py", PYTHON_DRIVER.replace("print(", "print(("), "a.py", PYTHON_ADD),
    ];
    if have("javac") {
        let driver = "class Main { public static void main(String[] a) { String s = 1; Adder.add(); } }";
        cases.push(("Main.java", driver.to_owned(), "Adder.java", "class Adder { static void add() {} }"));
    }
    for (name, driver, submission, code) in cases {
        let folder = driven_by(name, &driver);
        assert_unmarked(&judged(&folder, submission, code), "error", "does not compile");
        assert!(codes(&folder).contains(&"driver-fails".to_owned()), "{name}");
    }
}

#[test]
fn the_reference_shows_a_driver_that_misspells_a_name() {
    let folder = driven_by("driver.c", &C_DRIVER.replace("add(", "ad("));
    folder.write("adder/reference.c", C_ADD);
    assert_unmarked(
        &judged(&folder, "a.c", &format!("{C_ADD}\n")),
        "error",
        "reference.c: this correct program does not build",
    );

    let folder = driven_by("driver.py", &PYTHON_DRIVER.replace("map(", "mapp("));
    folder.write("adder/reference.py", PYTHON_ADD);
    assert_unmarked(
        &judged(&folder, "a.py", PYTHON_ADD),
        "error",
        "the driver crashes, even with the reference",
    );
    assert_verdict(&judged(&folder, "b.py", "def add(:"), "CE");
}

#[test]
fn a_sound_problem_passes_check_and_a_changed_driver_is_built_anew() {
    let folder = driven_by("driver.c", C_DRIVER);
    folder
        .write("adder/reference.c", C_ADD)
        .write("adder/solutions/ac/other.c", C_ADD.replace("a + b", "b + a"));
    folder.write("adder/solutions/ce/misnamed.c", C_ADD.replace("add", "sum"));
    folder.judge("check adder").exits(0);
    folder.judge("export adder --to icpc --out out").exits(2).says("cannot carry `driver`");

    folder.write("adder/driver.c", C_DRIVER.replace("add(a, b)", "add(a, a)"));
    folder.judge("run adder").exits(1).says("WA");
}

#[test]
fn check_finds_calls_that_show_nothing() {
    let folder = adder("driver = 'calls'\n");
    folder.write("adder/tests/secret/1.in", "n = add(1, 2)\n").write("adder/tests/secret/1.ans", "");
    assert!(codes(folder.write("adder/reference.py", PYTHON_ADD)).contains(&"empty-answers".to_owned()));
}

#[test]
fn mistaken_settings_are_refused_by_name() {
    let cases = [
        ("driver = 'drive.c'", "", "problem.toml:1: there is no driver `drive.c`"),
        ("driver = 'main.go'", "main.go", "`main.go` cannot be a driver"),
        ("driver = ['driver.py', 'calls']", "driver.py", "two drivers for python"),
        (
            "driver = 'driver.c'\nmodule = 'adder.c'",
            "",
            "problem.toml:2: `adder.c` cannot be the name of a module",
        ),
        ("driver = 'driver.c'", "provided/adder.c", "this file would take its place"),
        ("driver = 'driver.c'", "types.h", "no student's program would get it"),
        ("flags = { cc11 = '-O0' }", "", "unknown language `cc11`"),
        ("languages = ['c', 'jav']", "", "unknown language `jav`"),
        ("languages = []", "", "problem.toml:1: `languages` is empty"),
        ("build = 'cargo'\nrun = 'cargo run'", "", "`run` cannot start cargo"),
    ];
    for (settings, file, words) in cases {
        let folder = adder(settings);
        folder.write("adder/driver.c", "#include \"types.h\"\n").write("a.c", C_ADD);
        if !file.is_empty() {
            folder.write(format!("adder/{file}"), "");
        }
        folder.judge("run adder a.c").exits(2).says(words);
    }
}

#[test]
fn a_problems_flags_follow_the_sets_and_a_mistyped_one_costs_no_mark() {
    let folder = adder("flags = { c = '-USUM -DSUM=3' }");
    folder.write("judge.toml", "problems = '.'\n[languages.c]\nflags = '-DSUM=2 -DZERO=0'\n");
    let program = "#include <stdio.h>\nint main(void) { printf(\"%d\", SUM + ZERO); }";
    assert_verdict(&judged(&folder, "a.c", program), "AC");
    folder.write("adder/problem.toml", "flags = { c = '-DSUM=3 -Wal' }");
    assert_unmarked(&judged(&folder, "a.c", program), "error", "-Wal");
}
