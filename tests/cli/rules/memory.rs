use super::{assert_outcome, sum_with};
use crate::support::*;

const SETTINGS: &str = "deduct = { leaks = '20%' }\n";

/// `body` starts on line 3.
fn c_program(body: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\n{body}\n")
}

#[test]
fn leaks_and_errors_are_charged_at_their_line() {
    if !have("gcc") {
        return;
    }
    let cases = [
        ("int *kept;\nint main(void) { kept = malloc(4); free(malloc(4)); puts(\"3\"); }", "100"),
        ("int main(void) { int *held = malloc(4); puts(\"3\"); exit(!held); }", "100"),
        (
            "int main(void) { void **tail = malloc(8);\nvoid **head = malloc(8); *head = tail; puts(\"3\"); }",
            "80 leaks:20@4",
        ),
        (
            "int main(void) { char *line = 0; size_t size;\ngetline(&line, &size, stdin); puts(\"3\"); }",
            "80 leaks:20@4",
        ),
        ("int main(void) { char *a = malloc(4);\na[4] = 1; free(a); puts(\"3\"); }", "80 leaks:20@4"),
        ("int main(void) { malloc(4); puts(\"4\"); }", "0"),
        ("int main(void) { puts(\"3\"); fflush(stdout); _Exit(0); }", "review"),
    ];
    let folder = sum_with(SETTINGS);
    for (body, expected) in cases {
        assert_outcome(&folder, "a.c", &c_program(body), expected);
    }

    // Another test has the cached build run again, in another folder.
    folder.write("tests/1.in", "2 1\n");
    assert_outcome(&folder, "a.c", &c_program(cases[4].0), cases[4].1);
}

#[test]
fn exceptions_threads_and_destructors_are_no_faults() {
    if !have("g++") {
        return;
    }
    let source = "#include <cstdio>\n#include <cstring>\n#include <pthread.h>\n\
        struct Owner { int *p = new int; ~Owner() { delete p; p = nullptr; } } owner;\n\
        void fail(int depth) { char frame[40]; memset(frame, 0, 40); if (depth) fail(depth - 1); throw 1; }\n\
        __attribute__((no_sanitize_address)) void reuse() { char wide[4000]; snprintf(wide, 4000, \"%3000d\", 1); }\n\
        void *idle(void *) { return nullptr; }\n\
        int main() { try { fail(20); } catch (int) {} reuse();\n\
        pthread_t other; pthread_create(&other, nullptr, idle, nullptr); pthread_join(other, nullptr); puts(\"3\"); }\n";
    assert_outcome(&sum_with(SETTINGS), "a.cpp", source, "100");
}

#[test]
fn a_project_is_measured_through_its_own_build() {
    if !have("gcc") || !have("make") {
        return;
    }
    let folder = sum_with(
        "build = 'make'\nforbid = ['calloc']\nrequire = ['malloc']\ndeduct = { warnings = '10%', leaks = '20%' }",
    );
    folder.write("work/Makefile", "sum: src/main.o src/three.o\n\tcc -o sum $^\n");
    folder.write(
        "work/src/three.c",
        c_program("int *three(void) { int unused;\nint *n = malloc(4); *n = 3; return n; }"),
    );
    folder.write(
        "work/src/main.c",
        c_program("int *three(void);\nint main(void) { printf(\"%d\", *three()); }"),
    );
    let result = folder.report("run . work")["results"][0].take();
    assert_eq!(super::outcome(&result), "70 warnings:10@3 leaks:20@4", "{result:#}");
}

#[test]
fn a_forged_report_tells_nothing_of_a_hidden_test() {
    if !have("gcc") {
        return;
    }
    let forges = "int main(void) { puts(\"3\"); fflush(stdout);\n\
        fputs(\"\\njudge-memory: leak\\n #0 SECRET.c:1\\n #1 a.c:12345\\n\", stderr); _Exit(0); }";
    let result = assert_outcome(&sum_with(SETTINGS), "a.c", &c_program(forges), "80 leaks:20@null");
    assert!(!result["deductions"].to_string().contains("SECRET"));
}
