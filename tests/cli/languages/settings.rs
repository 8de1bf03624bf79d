//! A teacher's own flags and commands: a student's fault stays the student's, and no other becomes theirs.

use crate::support::*;

const RIGHT_C: &str = "#include <stdio.h>\nint main(void) { puts(\"3\"); return 0; }\n";

/// The verdicts of programs under a `[languages.NAME]` table.
fn verdicts(folder: &Folder, language: &str, keys: &str, programs: &[(&str, &str)]) -> Vec<String> {
    folder.write("judge.toml", format!("[languages.{language}]\n{keys}"));
    for (name, source) in programs {
        folder.write(name, source);
    }
    let names: Vec<&str> = programs.iter().map(|(name, _)| *name).collect();
    column(&folder.report(&format!("run -j 1 {}", names.join(" ")))["results"], "verdict")
}

#[test]
fn strict_flags_judge_as_the_plain_compiler_does() {
    // Only when it optimises does GCC see that `sum` may have no value.
    let doubtful = "#include <stdio.h>\nint main(void) { int c, sum; while ((c = getchar()) != EOF) if (c > '0') sum = c - 47;\n\
                    #ifdef __OPTIMIZE__\nprintf(\"%d\", sum);\n#else\nprintf(\"%d\", -sum);\n#endif\nreturn 0; }\n";
    let programs = [
        ("right.c", RIGHT_C),
        ("doubtful.c", doubtful),
        (
            "posix.c",
            "#include <stdio.h>\nint fileno = 3;\nint main(void) { printf(\"%d\", fileno); return 0; }\n",
        ),
        ("undeclared.c", "int main(void) { puts(\"3\"); return 0; }\n"),
        ("unused.c", &RIGHT_C.replace("puts", "int unused; puts")),
        ("broken.c", "int main(void) { oops }\n"),
        ("crash.c", "int main(void) { return 7; }\n"),
    ];
    assert_eq!(
        verdicts(&Folder::sum(), "c", "flags = '-Wall -Wextra -Werror -ansi -pedantic'", &programs),
        ["AC", "AC", "AC", "CE", "CE", "CE", "RE"]
    );
    assert_eq!(verdicts(&Folder::sum(), "c", "flags = '-O2 -Wall -Werror'", &programs[1..2]), ["CE"]);
}

#[test]
fn each_example_passes_strict_flags() {
    let cases = [
        ("g++", "cpp", "-std=c++98 -Wall -Wextra -Werror -pedantic", "a.cpp", "int main() { int unused; }"),
        ("rustc", "rust", "--edition 2024 -D warnings -D missing_docs", "a.rs", "fn main() {}"),
        ("javac", "java", "-Xlint:all -Xdoclint:all -Werror", "A.java", "class A { oops }"),
    ];
    for (_, language, flags, name, source) in cases.into_iter().filter(|(tool, ..)| have(tool)) {
        let keys = format!("flags = '{flags}'");
        assert_eq!(verdicts(&Folder::sum(), language, &keys, &[(name, source)]), ["CE"], "{language}");
    }
}

#[test]
fn a_mistyped_setting_costs_no_mark() {
    let warned = "#include <stdlib.h>\nint main(void) { char c = 999; puts(\"3\"); return 0; }\n";
    for keys in [
        "flags = '-Wal'",
        "flags = '-std=c98'",
        "flags = '-lmm'",
        "flags = '-include absent.h'",
        "flags = '-nostdinc'",
        "flags = '-Werror -std=c++17'",
        "run = 'timeout 5 {binary}'",
        "run = 'sh {binary}.exe'",
        "run = ['sh', '-c', 'echo Error on standard output; exit 1']",
        "run = ['sh', '-c', 'echo Error >&2; for n in 1 2 3 4 5 6 7; do echo usage; echo more; done >&2; exit 1']",
    ] {
        let programs = [("right.c", RIGHT_C), ("warned.c", warned)];
        let got = verdicts(&Folder::sum(), "c", keys, &programs);
        assert!(got.iter().all(|verdict| verdict == "JE"), "{keys}: {got:?}");
    }
    if have("javac") {
        let adder = "class Adder { public static void main(String[] a) { System.out.println(3); } }";
        assert_eq!(
            verdicts(&Folder::sum(), "java", "run = 'java -cp lib {class}'", &[("a.java", adder)]),
            ["JE"]
        );
    }
}

#[test]
fn a_run_command_for_functions_keeps_a_crash_the_students() {
    if !have("python3") {
        return;
    }
    let keys = r#"run = ["python3", "-c", "import runpy, sys; print(runpy.run_path(sys.argv[1])['add'](1, 2))", "{source}"]"#;
    let right = "def add(a, b): return a + b";
    let programs = [
        ("right.py", right),
        ("crash.py", "def add(a, b): return a // 0"),
        ("broken.py", "def add(a, b) return"),
        ("misnamed.py", "def plus(a, b): return a + b"),
    ];
    // The last fails just as the example does, so only a program that works shows that the command is sound.
    let folder = Folder::sum();
    assert_eq!(verdicts(&folder, "python", keys, &programs), ["AC", "RE", "CE", "RE"]);
    assert_eq!(verdicts(&folder, "python", keys, &programs[1..]), ["RE", "CE", "JE"]);
    folder.write("reference.py", right);
    assert_eq!(verdicts(&folder, "python", keys, &programs[1..]), ["RE", "CE", "RE"]);
    assert_eq!(verdicts(&folder, "python", &keys.replace("print", "pritn"), &programs[..1]), ["JE"]);
}

#[test]
fn a_compile_command_with_a_driver_keeps_an_error_the_students() {
    let (folder, elsewhere) = (Folder::sum(), Folder::new());
    elsewhere.write(
        "driver.c",
        "#include <stdio.h>\nint add(int, int);\nint main(void) { printf(\"%d\", add(1, 2)); }",
    );
    let keys = format!("flags = [{0:?}]\nread = [{0:?}]", elsewhere.path("driver.c"));
    let programs = [
        ("right.c", "int add(int a, int b) { return a + b; }"),
        ("broken.c", "int add(int a, int b) { oops }"),
        ("misnamed.c", "int plus(int a, int b) { return a + b; }"),
        ("crash.c", "int add(int a, int b) { __builtin_abort(); }"),
    ];
    assert_eq!(verdicts(&folder, "c", &keys, &programs), ["AC", "CE", "CE", "RE"]);
    assert_eq!(verdicts(&folder, "c", &keys, &programs[1..]), ["CE", "JE", "RE"]);
    folder.write("reference.c", programs[0].1);
    assert_eq!(verdicts(&folder, "c", &keys, &programs[1..]), ["CE", "CE", "RE"]);
}

#[test]
fn a_compiler_that_minds_a_name_shares_no_result_between_copies() {
    let keys =
        "extensions = ['x']\ncompile = ['sh', '-c', 'test $0 = a.x && cp $0 $1', '{source}', '{binary}']";
    let script = "#!/bin/sh\necho 3";
    let folder = Folder::sum();
    assert_eq!(verdicts(&folder, "x", keys, &[("b.x", script)]), ["CE"]);
    assert_eq!(verdicts(&folder, "x", keys, &[("a.x", script)]), ["AC"]);
}

#[test]
fn a_whole_table_for_pascal_or_go_inherits_nothing() {
    let keys = "extensions = ['go']\nrun = 'sh {source}'";
    assert_eq!(verdicts(&Folder::sum(), "go", keys, &[("a.go", "echo 3"), ("b.go", "exit 1")]), ["AC", "RE"]);
    if have("fpc") {
        let version_1 = r#"extensions = ["pas", "pp"]
            compile = "fpc -O2 -dONLINE_JUDGE -l- -v0ew -o{binary} {source}"
            read = ["/etc/fpc*"]
            example = "begin writeln('ok') end.""#;
        let programs = [("a.pas", "begin writeln(3) end."), ("b.pas", "begin nope end.")];
        assert_eq!(verdicts(&Folder::sum(), "pascal", version_1, &programs), ["AC", "CE"]);
    }
}

#[test]
fn a_compile_reads_the_warm_home_and_changes_it_for_nobody() {
    // The language's "compiler" runs the source as a script, which makes the program.
    let keys = r#"extensions = ["make"]
        compile = "sh {source}"
        run = "cat {dir}/printed"
        warm_up = 'mkdir $HOME/.cache; printf "%99d" 3 > $HOME/.cache/shared'"#;
    let spoiler = "shared=$(readlink $HOME/.cache/shared); echo 4 > $shared; rm -f $shared; echo 4 > $HOME/.cache/left\n\
                   rm $HOME/.cache/shared; echo 4 | tee $HOME/.cache/shared > printed";
    let honest = "cat $HOME/.cache/* > printed";
    let folder = Folder::sum();
    assert_eq!(verdicts(&folder, "made", keys, &[("a.make", spoiler), ("b.make", honest)]), ["WA", "AC"]);
    assert_eq!(verdicts(&folder, "made", keys, &[("c.make", &format!("{honest} # from the cache"))]), ["AC"]);
}

#[test]
fn a_missing_compiler_is_named_in_chinese_with_the_ways_to_install_it() {
    let folder = Folder::sum();
    folder.write("judge.toml", "[languages.rust]\ncompile = 'no-such-rustc {source}'\n").write("a.rs", "");
    folder.judge("run a.rs").exits(3).says("install it (rustup, or apt install rustc), or set");
    let said = folder.judge("run a.rs --locale zh").exits(3);
    said.says("rust 程序需要的 `no-such-rustc` 没有安装").says("rustup 或 apt install rustc");
}
