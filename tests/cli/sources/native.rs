//! Programs of several files in the compiled languages.

use super::{Files, assert_right, grade, run};
use crate::support::*;

const MAIN_C: &str = "#include <stdio.h>\n#include \"util.h\"\nint main(void) { printf(\"%d\", three()); }";
const THREE_C: &str = "int three(void) { return 3; }";
const UTIL_H: (&str, &str) = ("util.h", "int three(void);");

#[test]
fn c_is_linked_with_what_it_needs_and_no_scratch_file_harms_it() {
    let programs: [Files; 7] = [
        &[("src/main.c", &MAIN_C.replace("util.h", "../src/util.h")), ("src/util.h", THREE_C)],
        &[
            ("main.c", "#include <stdio.h>\nextern int n;\nint main(void) { printf(\"%d\", n); }"),
            ("data.c", "int n = 3;"),
            ("other.c", "int n = 4; main() { return 1; }"),
        ],
        &[
            ("main.c", MAIN_C),
            UTIL_H,
            ("a.c", "#include \"util.h\"\nint draft(void) { return nope; }"),
            ("b.c", "#include \"util.h\"\nint three(void) { return nope; }"),
            ("c.c", THREE_C),
            ("d.c", "int printf(const char *s, ...) { return 0; }"),
        ],
        &[
            ("main.c", MAIN_C),
            UTIL_H,
            ("impl.c", "three() { return 3; }\n#ifdef TEST\nint main(void) {}\n#endif\n/* int main() {} */"),
        ],
        &[
            ("main.c", &format!("/*\n#include \"util.c\"\n*/\n{MAIN_C}")),
            UTIL_H,
            ("util.c", "#define DEFINE(name) int name(void) { return 3; }\nDEFINE(three)"),
        ],
        &[("main.c", MAIN_C), ("util.h", "#include \"util.c\""), ("util.c", THREE_C)],
        &[
            ("src/main.c", &MAIN_C.replace("util.h", r"..\include\Util.h")),
            ("include/util.h", UTIL_H.1),
            ("src/util.c", THREE_C),
        ],
    ];
    assert_right("gcc", &programs, run);
}

#[test]
fn a_students_c_may_count_on_the_settings_of_their_project() {
    let programs: [Files; 4] = [
        &[("src/main.c", MAIN_C), ("include/util.h", UTIL_H.1), ("lib/impl.c", THREE_C)],
        &[("main.c", &MAIN_C.replace("\"util.h\"", "<lib/util.h>")), ("inc/lib/util.h", THREE_C)],
        // The platform has lost the folders.
        &[("main.c", &MAIN_C.replace("util.h", "../include/util.h")), UTIL_H, ("util.c", THREE_C)],
        &[
            ("main.c", &MAIN_C.replace("#include \"util.h\"", "")),
            ("impl.c", THREE_C),
            ("draft.c", "int draft(void) { return nope; }"),
        ],
    ];
    assert_right("gcc", &programs, grade);
    assert_right(
        "gcc",
        &[&[("src/main.c", MAIN_C), ("include/util.h", UTIL_H.1), ("src/util.c", THREE_C)]],
        run,
    );
}

#[test]
fn of_two_files_that_define_the_same_function_none_costs_marks_unasked() {
    let wrong = "int three(void) { return 4; }";
    assert_verdict(&grade(&[("main.c", MAIN_C), UTIL_H, ("old.c", wrong), ("util.c", THREE_C)]), "AC");
    let result = grade(&[("main.c", MAIN_C), UTIL_H, ("a.c", wrong), ("b.c", THREE_C)]);
    assert_eq!(result["status"], "review", "{result:#}");
    assert!(result["message"].as_str().unwrap().contains("0 with a.c and 100 with the other"), "{result:#}");
}

#[test]
fn an_error_in_a_needed_file_is_the_one_that_is_shown() {
    let result = run(&[("main.c", MAIN_C), UTIL_H, ("util.c", "int three(void) { return nope; }")]);
    assert_verdict(&result, "CE");
    assert!(result["message"].as_str().unwrap().starts_with("util.c:1:"), "{result:#}");
}

#[test]
fn nothing_is_taken_from_another_persons_folder() {
    let main = MAIN_C.replace("util.h", "../bob/util.h");
    assert_verdict(&run(&[("amy/main.c", &main), ("bob/util.h", THREE_C)]), "CE");
    assert_verdict(&run(&[("main.c", MAIN_C), UTIL_H, ("bob/util.c", THREE_C)]), "CE");
}

#[test]
fn cpp_may_define_anything_in_another_file() {
    let header = "struct P { int v; static int zero; P(int); int get() const; };\nP operator+(P, P);\n\
                  template <class T> T same(T);\nint one(int); int one(double);\nextern int count;";
    let main = "#include <cstdio>\n#include \"p.h\"\nint count;\nint main() { int half(int);\n\
                std::printf(\"%d\", (P(one(0)) + P(one(0.5))).get() * same(half(2)) + P::zero + count); }";
    let files = [
        ("main.cpp", main),
        ("p.h", header),
        (
            "members.cc",
            "#include \"p.h\"\nint P::zero; P::P(int v) : v(v) {} int P::get() const { return v; }",
        ),
        (
            "ops.cpp",
            "#include \"p.h\"\nP operator+(P a, P b) { return a.v + b.v; } int one(int) { return 1; }",
        ),
        (
            "generic.cpp",
            "template <class T> T same(T t) { return t; } template int same(int); int one(double) { return 1; }",
        ),
        ("plugin.cpp", "#include \"p.h\"\nstatic int registered = ++count;"),
        ("half.c", "int half(int n) { return n / 2; }"),
    ];
    assert_right("g++", &[&files], run);
}

#[test]
fn java_finds_its_classes_in_any_file_and_package() {
    let start = |body: &str| {
        format!(
            "public class Main {{ public static void main(String[] a) throws Exception {{ System.out.println({body}); }} }}"
        )
    };
    let in_packages: Files = &[
        (
            "src/edu/uni/cs/app/Main.java",
            &format!("package edu.uni.cs.app; import lib.*; @Mark({{1}}) {}", start("new Two().n() + One.N")),
        ),
        (
            "src/edu/uni/cs/app/Tools.java",
            "package edu.uni.cs.app; @interface Mark { int[] value(); } class One { static int N = 1; }",
        ),
        ("src/edu/uni/cs/app/Draft.java", "package edu.uni.cs.app; class Draft { nope }"),
        ("src/lib/Two.java", "package lib; public class Two { public int n() { return 2; } }"),
        ("src/module-info.java", "module app {}"),
    ];
    let among_scratch_files: Files = &[
        (
            "Main.java",
            &start("Class.forName(\"Three\").getConstructor().newInstance() + String.valueOf(\"\")"),
        ),
        ("Three.java", "public class Three { public String toString() { return \"3\"; } }"),
        ("Exercise.java", "class String { nope }"),
    ];
    assert_right("javac", &[in_packages, among_scratch_files], run);
    assert_right("javac", &[in_packages], grade);
}

#[test]
fn rust_modules_are_found_as_rustc_finds_them() {
    let files = [
        (
            "src/main.rs",
            "mod a; #[path = \"../b.rs\"] mod two;\nfn main() { print!(\"{}\", a::inner::one::N + two::N); }",
        ),
        ("src/a.rs", "pub mod inner { pub mod one; }"),
        ("src/a/inner/one/mod.rs", "pub const N: usize = include_str!(\"x.txt\").len();"),
        ("src/a/inner/one/x.txt", "x"),
        ("b.rs", "pub const N: usize = 2;"),
    ];
    assert_right("rustc", &[&files], grade);
}

#[test]
fn go_takes_the_files_of_its_package_and_module() {
    let files = [
        (
            "sum_windows.go",
            "package main\nimport (\"fmt\"; \"hw/lib\")\nfunc main() { fmt.Println(one + lib.Two) }",
        ),
        ("one.go", "package main\nvar one int\nfunc init() { one = 1 }"),
        ("draft.go", "package main\nfunc draft() { nope }"),
        ("other.go", "package main\nfunc main() {}"),
        ("go.mod", "module hw\n"),
        ("lib/two.go", "package lib\nconst Two = 2"),
    ];
    assert_right("go", &[&files], run);
}

#[test]
fn pascal_finds_its_units_in_any_letter_case() {
    let files = [
        ("math.pas", "uses math, myunit;\n{$I two.inc}\nbegin writeln(max(one + two, 0)) end."),
        ("MyUnit.pas", "unit MyUnit; interface const one = 1; implementation end."),
        ("two.inc", "const two = 2;"),
    ];
    assert_right("fpc", &[&files], run);
}

#[test]
fn a_helper_may_need_helpers_of_its_own() {
    let files = [
        ("main.c", MAIN_C),
        UTIL_H,
        ("util.c", "#include \"lib/two.h\"\nint three(void) { return two() + 1; }"),
        ("lib/two.h", "int two(void);"),
        ("lib/two.c", "int one(void); int two(void) { return one() + 1; }"),
        ("lib/first.c", "int one(void) { return 1; }"),
    ];
    assert_right("gcc", &[&files], run);
}

#[test]
fn a_compact_java_file_is_its_own_class() {
    let result = have("javac").then(|| {
        run(&[(
            "a.java",
            "record Pair(int a, int b) {}\nvoid main() { System.out.println(new Pair(1, 3).b()); }",
        )])
    });
    // Before Java 25 the compiler refuses it, and must do so for the file's own name.
    if let Some(result) = result.filter(|result| result["verdict"] != "AC") {
        assert_verdict(&result, "CE");
        assert!(result["message"].as_str().unwrap().starts_with("a.java:2:"), "{result:#}");
    }
}

#[test]
fn the_library_does_not_stand_in_for_a_function_that_fails_to_compile() {
    let files = |main| {
        [
            ("main.c", main),
            ("my.h", "int atoi(const char *);"),
            ("my.c", "int atoi(const char *s) { return oops; }"),
        ]
    };
    assert_verdict(
        &grade(&files("#include \"my.h\"\nint main(void) { printf(\"%d\", atoi(\"3\")); }")),
        "CE",
    );
    assert_verdict(&grade(&files("#include \"my.h\"\nint main(void) { puts(\"3\"); }")), "AC");
}

#[test]
fn a_library_in_place_of_a_program_is_a_compile_error() {
    let libraries = [
        ("fpc", "u.pas", "unit u; interface implementation end."),
        ("go", "a.go", "package sum\nfunc main() {}"),
    ];
    for (_, name, text) in libraries.into_iter().filter(|(tool, ..)| have(tool)) {
        assert_verdict(&run(&[(name, text)]), "CE");
    }
}

#[test]
fn a_capital_c_is_either_language() {
    let in_cpp: Files = &[("a.C", "#include <iostream>\nint main() { std::cout << 3; }")];
    let in_c: Files = &[("A.C", "#include <stdio.h>\nint main(void) { int new = 3; printf(\"%d\", new); }")];
    assert_right("g++", &[in_cpp, in_c], grade);
}
