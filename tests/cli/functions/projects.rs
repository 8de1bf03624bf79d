//! Projects that Make, CMake, Cargo or a command of the teacher's builds.

use super::{adder, assert_unmarked, judged, result_of};
use crate::support::{Folder, SUM_C, Said, assert_verdict, have};

const MAKEFILE: &str = "calc: src/main.c\n\t$(CC) -o $@ $<\n";

fn make_project(folder: &Folder, dir: &str, makefile: &str, main: &str) -> serde_json::Value {
    folder.write(format!("{dir}/Makefile"), makefile).write(format!("{dir}/src/main.c"), main);
    result_of(folder, dir)
}

#[test]
fn make_builds_afresh_with_a_library_a_generator_and_the_problems_flags() {
    if !have("make") {
        return;
    }
    let folder = adder("build = 'make'\nrun = './calc'\nflags = { c = '-DONE=1' }\n");
    let makefile = "calc: src/main.c two.h libsum.a\r\n\tgcc -I. -o $@ $< libsum.a\r\n\tchmod +x $@\r\n\
                    libsum.a: sum.o\r\n\tar rcs $@ $<\r\ntwo.h: gen\r\n\t./gen > $@\r\n\ttouch $@\r\n";
    folder.write("ann/sum.c", "int sum(int a, int b) { return a + b; }");
    folder.write("ann/gen.c", "#include <stdio.h>\nint main(void) { puts(\"#define TWO 2\"); }");
    folder.write("ann/calc", b"\x7fELF stale").write("ann/sum.o", b"\x7fELF stale");
    let main = "#include <stdio.h>\n#include \"two.h\"\nint sum(int, int);\nint main(void) { printf(\"%d\", sum(ONE, TWO)); }";
    let result = make_project(&folder, "ann", makefile, main);
    assert_verdict(&result, "AC");
    assert_eq!(result["language"], "c");

    folder.write("ann/sum.c", "int sum(int a, int b) { return a - b; }");
    assert_verdict(&result_of(&folder, "ann/Makefile"), "WA");
}

#[test]
fn only_the_students_own_fault_is_ce() {
    if !have("make") {
        return;
    }
    let folder = adder("build = 'make'\nrun = './calc'\n");
    let broken = make_project(&folder, "a", MAKEFILE, "int main( {");
    assert_verdict(&broken, "CE");
    assert!(broken["message"].as_str().unwrap().starts_with("src/main.c:1:"), "{broken:#}");
    let lacking = make_project(&folder, "b", "calc:\n\tno-such-compiler main.c\n", SUM_C);
    assert_unmarked(&lacking, "error", "no-such-compiler");

    folder.write("bare/Makefile.txt", MAKEFILE).write("bare/main.c", SUM_C);
    assert_unmarked(&result_of(&folder, "bare"), "review", "there is no Makefile");

    // Without a reference, the command may be mistyped.
    folder.write("adder/problem.toml", "build = 'make clac'\nrun = './calc'\n");
    assert_unmarked(&make_project(&folder, "c", MAKEFILE, SUM_C), "review", "No rule to make target");
    folder
        .write("adder/reference/Makefile", MAKEFILE)
        .write("adder/reference/src/main.c", format!("{SUM_C}\n"));
    assert_unmarked(&result_of(&folder, "c"), "error", "this correct program does not build");

    folder.write("adder/problem.toml", "build = 'make'\nrun = './calc'\n");
    let misnamed = make_project(&folder, "d", &MAKEFILE.replace("calc", "prog"), SUM_C);
    assert_verdict(&misnamed, "CE");
    assert_eq!(misnamed["message"], "error: the build must make `./calc`, but it made prog");
}

#[test]
fn an_absent_or_broken_build_tool_gives_no_mark() {
    let folder = adder("build = 'cmake'\n");
    folder.write("a/CMakeLists.txt", "").write("a/main.c", SUM_C);
    std::fs::create_dir(folder.path("bin")).unwrap();
    for tool in ["gcc", "sh"] {
        std::os::unix::fs::symlink(format!("/usr/bin/{tool}"), folder.path(format!("bin/{tool}"))).unwrap();
    }
    let run = || Said::by(folder.command("run adder a").env("PATH", folder.path("bin"))).exits(3);
    run().says("`cmake`, which this problem's build needs, is not installed").says("apt install cmake");

    std::os::unix::fs::symlink("/bin/false", folder.path("bin/cmake")).unwrap();
    run().says("cmake does not work here, even for a correct project");
}

#[test]
fn a_provided_makefile_builds_a_lone_file_and_the_systems_program_never_stands_in() {
    if !have("make") {
        return;
    }
    let folder = adder("build = 'make'\nrun = 'adder'\n");
    folder.write("adder/provided/Makefile", "adder: adder.c\n");
    assert_verdict(&judged(&folder, "homework 1.c", SUM_C), "AC");

    let folder = adder("build = 'make'\nrun = 'expr 1 + 2'\n");
    assert_ne!(make_project(&folder, "a", "all:\n", SUM_C)["verdict"], "AC");
}

#[test]
fn cmake_ignores_the_students_own_build_folder() {
    if !have("cmake") {
        return;
    }
    let folder = adder("build = 'cmake'\nrun = './calc'\n");
    let lists = "cmake_minimum_required(VERSION 3.10)\nproject(calc C)\nconfigure_file(main.c copy.c COPYONLY)\nadd_executable(calc copy.c)\n";
    folder.write("a/hw/CMakeLists.txt", lists).write("a/hw/main.c", SUM_C);
    folder.write("a/hw/build/CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL=/home/ann\n");
    assert_verdict(&result_of(&folder, "a"), "AC");
}

#[test]
fn cargo_builds_offline_with_a_build_script_and_a_local_crate() {
    if !have("cargo") {
        return;
    }
    let folder = adder("build = 'cargo'\n");
    let package = |name: &str| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    folder.write("a/Cargo.toml", package("calc") + "[dependencies]\ntwo = { path = 'two' }\n");
    folder.write("a/two/Cargo.toml", package("two")).write("a/two/src/lib.rs", "pub const TWO: u8 = 2;");
    folder.write("a/build.rs", "fn main() { println!(\"cargo:rustc-env=ONE=x\"); }");
    folder.write("a/src/main.rs", "fn main() { println!(\"{}\", env!(\"ONE\").len() as u8 + two::TWO); }");
    assert_verdict(&result_of(&folder, "a"), "AC");

    folder.write("a/Cargo.toml", package("calc") + "[dependencies]\ntwo = '1'\n");
    assert_unmarked(&result_of(&folder, "a"), "review", "nothing is downloaded");
}

#[test]
fn a_java_tree_is_built_with_or_without_a_command() {
    if !have("javac") {
        return;
    }
    let folder = adder("");
    let main = "package app;\npublic class Main { public static void main(String[] a) { System.out.println(app.sums.Sum.of(1, 2)); } }";
    folder.write("a/src/main/java/app/Main.java", main);
    folder.write(
        "a/src/main/java/app/sums/Sum.java",
        "package app.sums;\npublic class Sum { public static int of(int a, int b) { return a + b; } }",
    );
    assert_verdict(&result_of(&folder, "a"), "AC");

    folder.write(
        "adder/problem.toml",
        "build = 'javac -d out $(find src -name \"*.java\")'\nrun = 'java -cp out app.Main'\n",
    );
    assert_verdict(&result_of(&folder, "a"), "AC");
}

#[test]
fn a_makefile_from_another_machine_earns_no_unasked_zero() {
    if !have("make") {
        return;
    }
    let folder = adder("build = 'make'\nrun = './calc'\n");
    let windows = "Calc.exe: src/main.c\n\tclear\n\t$(CC) -o $@ $<\n";
    assert_verdict(&make_project(&folder, "a", windows, SUM_C), "AC");
    let other_case = make_project(&folder, "b", &MAKEFILE.replace("main", "Main"), SUM_C);
    assert_unmarked(&other_case, "review", "`Main.c`, which is there in another letter case");
    assert_unmarked(
        &make_project(&folder, "c", MAKEFILE, "#include <absent/lib.h>\n"),
        "review",
        "needs a library",
    );
    assert_verdict(&make_project(&folder, "d", MAKEFILE, "#include \"forgotten.h\"\n"), "CE");
}

#[test]
fn an_archive_is_run_as_its_folder() {
    if !have("make") {
        return;
    }
    let folder = adder("build = 'make'\nrun = './calc'\n");
    folder.write("ann/Makefile", MAKEFILE).write("ann/src/main.c", SUM_C);
    Said::by(folder.program("python3").args(["-m", "zipfile", "-c", "work.zip", "ann"])).exits(0);
    let result = result_of(&folder, "work.zip");
    assert_verdict(&result, "AC");
    assert_eq!(result["submission"], "work.zip/ann/Makefile");
    folder.write("cut.zip", "PK\x03\x04").judge("run adder cut.zip").exits(2).says("cut.zip");
}

#[test]
fn a_java_tree_that_lacks_what_maven_would_supply_awaits_review() {
    if !have("javac") {
        return;
    }
    let folder = adder("");
    let tree = |dir: &str, pom: &str, main: &str| {
        folder.write(format!("{dir}/pom.xml"), pom).write(format!("{dir}/src/main/java/Main.java"), main);
        result_of(&folder, dir)
    };
    let main = "public class Main { public static void main(String[] a) { system.out.println(3); } }\n";
    let imports = format!("import com.example.lib.Sums;\n{}", main.replace("system", "System"));
    assert_unmarked(
        &tree("in/ann/adder", "<project/>", &imports),
        "review",
        "package com.example.lib does not exist",
    );
    folder.write("b/Makefile", "all:\n\tmvn package\n");
    assert_unmarked(&tree("b", "<release>999</release>", main), "review", "written for Java 999");
    assert_verdict(&tree("c", "<release>11</release>", main), "CE");

    folder.write("judge.toml", "problems = '.'\n");
    Said::by(folder.program("python3").args(["-m", "zipfile", "-c", "in/bo.zip", "in/ann/adder"])).exits(0);
    let report = folder.report("grade in --problem adder");
    assert_eq!(crate::support::column(&report["results"], "status"), ["review", "review"], "{report:#}");
}
