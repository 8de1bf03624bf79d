//! The causes and hints that a failing program is given.

use serde_json::Value;

use crate::support::{Folder, SUM_C, column, have};

const READ_PY: &str = "a, b = map(int, input().split())\n";

/// A problem with these inputs and answers as hidden tests.
fn problem(tests: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", "[limits]\ntime = '300ms'\noutput = '1MiB'\n");
    for (number, (input, answer)) in tests.iter().enumerate() {
        folder.write(format!("tests/{number}.in"), input).write(format!("tests/{number}.ans"), answer);
    }
    folder
}

fn sums() -> Folder {
    problem(&[("1 2\n", "3\n"), ("5 6\n", "11\n")])
}

fn in_c(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{\n{body}\nreturn 0;\n}}\n")
}

fn causes(result: &Value) -> String {
    let causes = result["explanation"]["causes"].as_array().into_iter().flatten();
    causes.map(|cause| cause.as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

fn explained(folder: &Folder, source: &str) -> String {
    causes(&folder.write("a.c", source).report("run a.c --explain")["results"][0])
}

/// Without `--explain`, the program fails and gets one cause with these words; or none, if they are empty.
#[track_caller]
fn assert_plain(folder: &Folder, name: &str, source: impl AsRef<[u8]>, words: &str) {
    let result = folder.result(name, source);
    let said = causes(&result);
    assert!(result["score"].as_f64().is_some_and(|score| score < 100.0), "{result:#}");
    assert!(said.contains(words) && said.lines().count() == words.lines().count(), "{words}: {result:#}");
}

#[test]
fn a_prompt_is_named_in_any_wording() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let folder = sums();
    for prompt in ["Two numbers: ", "请输入两个数", "Digite 2 números\\n", "> "] {
        let source = READ_PY.replace("input()", &format!("input('{prompt}')")) + "print(a + b)";
        assert_plain(&folder, "a.py", source, "the answer is right, but a prompt");
    }
    assert_plain(&folder, "a.c", SUM_C.replace("scanf", "printf(\"a b\"); scanf"), "a prompt");
    assert_plain(
        &folder,
        "a.py",
        format!("print('Numbers?')\n{READ_PY}print(a * b)"),
        "a prompt or other text that",
    );
    assert_plain(&problem(&[("hi\n", "hi\n")]), "a.py", "print(input('Your word'))", "a prompt");
}

#[test]
fn another_answer_is_no_prompt_and_no_wording() {
    if !have("python3") {
        return;
    }
    assert_plain(&problem(&[("1\n", "")]), "a.py", "print('Answer: 1')", "");
    assert_plain(&problem(&[("7\n", "prime\n")]), "a.py", "print('not prime')", "");
    assert_plain(
        &problem(&[("1\n", "possible\n"), ("2\n", "possible\n")]),
        "a.py",
        "print('impossible')",
        "",
    );
    assert_plain(&sums(), "a.py", "print('impossible')", "");
    let signs = problem(&[("35\n", "sum is #\n"), ("37\n", "sum is %\n")]);
    assert_plain(&signs, "a.py", "print('sum is', chr(int(input()) + 1))", "");
}

#[test]
fn plain_differences_are_named() {
    if !have("python3") {
        return;
    }
    let folder =
        problem(&[("3 1\n", "min: 1.000000, max: 3.000000\n"), ("9 2\n", "min: 2.000000, max: 9.000000\n")]);
    for (printed, words) in [
        ("min: {b:.1f}, max: {a:.1f}", "only in number format"),
        ("Min: {b:f}, Max: {a:f}", "only in letter case"),
        ("min: {b:f} max: {a:f}", "only in punctuation"),
        ("min:{b:f}, max:{a:f}", "only in spacing"),
        ("least: {b:f}, most: {a:f}", "the wording"),
        ("min: {b:f},\\nswapped {a}\\nmax: {a + 1:f}", "a prompt or other text that"),
        ("min: {b:f}, max: {a:f}\\0", "bytes that are no text"),
        ("{b:f} {a:f}", "lacks fixed text"),
        ("min: {a:f}, max: {b:f}", "in the wrong order"),
        ("min: {b:f},", "the end of the answer is never printed"),
        ("min: {b:f}, max: {a:f}\\ndone", "more is printed after it"),
        ("min: {{b}}, max: {{a}}", "a name in braces"),
        ("", "prints nothing"),
        ("min: {b:f}, max: {a + 1:f}", ""),
    ] {
        assert_plain(&folder, "a.py", format!("{READ_PY}print(f'{printed}')"), words);
    }
}

#[test]
fn what_is_not_installed_is_named() {
    let folder = sums();
    for (tool, name, source, words) in [
        ("python3", "a.py", "import no_such_package\n", "`no_such_package` is not installed"),
        ("node", "a.js", "require('no-such-package');\n", "`no-such-package` is not installed"),
        ("gcc", "a.c", "#include <No_such.h>\n", "`No_such.h` is not installed"),
        ("gcc", "b.c", "#include <Stdio.h>\nint main() {}\n", "letter case"),
        ("javac", "A.java", "import org.no.Such;\nclass A {}\n", "`org.no` is not installed"),
        ("javac", "B.java", "class B { void f() { system.out.println(); } }\n", ""),
        ("rustc", "a.rs", "use no_such::Thing;\nfn main() {}\n", "`no_such` is not installed"),
    ] {
        if have(tool) {
            assert_plain(&folder, name, source, words);
        }
    }
}

#[test]
fn a_document_named_as_a_source_is_named() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let folder = sums();
    for (name, content, words) in [
        ("a.c", &b"{\\rtf1\\ansi\n\\f0 #include <stdio.h>\\\n}"[..], "rich text"),
        ("a.c", b"PK\x03\x04\x14\0\0\0\x08\0word/document.xml\xed\x9c\xff", "Word"),
        ("a.py", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "PDF"),
        ("a.py", b"<!DOCTYPE html>\n<html><pre>print(1)</pre></html>", "HTML"),
        (
            "a.py",
            b"{\n \"cells\": [{\"cell_type\": \"code\", \"source\": []}], \"nbformat\": 4\n}",
            "notebook",
        ),
    ] {
        assert_plain(&folder, name, content, words);
    }
}

#[test]
fn reading_past_the_end_of_the_input_is_named() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let endless = "while True:\n    print(sum(map(int, input().split())))\n";
    assert_plain(&sums(), "a.py", endless, "reads past the end of the input");
    assert_eq!(sums().result("a.py", endless)["hints"], Value::Null);
    let hints = sums().result("a.py", format!("{READ_PY}print(a + b)\nexit(1)"))["hints"].to_string();
    assert!(hints.contains("exit code") && !hints.contains("return"), "{hints}");

    let folder = problem(&[("1 2", "3\n")]);
    for (body, words) in [
        (
            "int c, s = 0; while ((c = getchar()) != '\\n') s += c > '0' ? c - '0' : 0; printf(\"%d\", s);",
            "line break",
        ),
        (
            "int a, s = 0;\nwhile (scanf(\"%d\", &a)) s += a; printf(\"%d\", s);",
            "line 4: the loop reads past",
        ),
        ("int a, b; for (;;) { scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }", "never stops"),
    ] {
        assert_plain(&folder, "a.c", in_c(body), words);
    }
}

#[test]
fn warnings_are_shown_for_a_failing_program_alone_and_never_reject_it() {
    if !have("gcc") {
        return;
    }
    let folder = sums();
    folder.write("judge.toml", "[languages.c]\nflags = '-Werror'\n");
    let source =
        |sign| in_c(&format!("int a, b, idle;\nif (scanf(\"%d %d\", &a, &b)) printf(\"%d\", a {sign} b);"));
    let right = folder.result("a.c", source('+'));
    assert_eq!((&right["verdict"], &right["compiler_warnings"]), (&"AC".into(), &Value::Null));
    let wrong = folder.result("a.c", source('*'));
    assert_eq!(wrong["verdict"], "WA");
    assert!(wrong["compiler_warnings"].as_str().unwrap().contains("a.c:3:11: warning: unused variable"));
    assert!(!wrong.to_string().contains("\"clue\""), "{wrong:#}");
    folder.judge("run a.c").says("the compiler's warnings:").says("unused variable");
}

#[test]
fn unset_memory_is_named_only_where_it_matters() {
    if !have("gcc") {
        return;
    }
    let unset = in_c(
        "int a, b;\nint larger;\nscanf(\"%d %d\", &a, &b); if (a > b) larger = a; printf(\"%d\", larger);",
    );
    let said = explained(&problem(&[("2 1\n", "2\n"), ("5 6\n", "6\n")]), &unset);
    assert!(said.starts_with("line 4: the variable `larger` is uninitialised"), "{said}");

    // The first call leaves letters where the second keeps its string.
    let unterminated = "#include <stdio.h>\n\
        __attribute__((noinline)) void soil(void) { volatile char x[512]; for (int i = 0; i < 512; i++) x[i] = 'x'; }\n\
        __attribute__((noinline)) void echo(void) { int c, n = 0; char s[80];\n\
        while ((c = getchar()) != '\\n') s[n++] = c;\nputs(s); }\nint main(void) { soil(); echo(); }\n";
    let said = explained(&problem(&[("hi\n", "hi\n")]), unterminated);
    assert!(said.starts_with("line 3: the string `s`") && said.contains("unterminated"), "{said}");

    let harmless =
        in_c("int a, b, t[2]; scanf(\"%d %d\", &a, &b); t[a > b] = 0; printf(\"%d\", a * b + t[a > b]);");
    assert_eq!(explained(&sums(), &harmless), "");
}

#[test]
fn what_follows_from_another_fault_is_no_cause() {
    if !have("gcc") {
        return;
    }
    assert_eq!(explained(&sums(), &in_c("for (volatile int i = 1; ; i *= 10);")), "");
    // Its last store is out of bounds, and does no harm.
    let repeats = "char c = 0, s[8]; int n = 0; while (n < 8 && (scanf(\"%c\", &c), c != '\\n')) s[n++] = c;\n\
                   s[n] = 0; printf(\"%.*s\", n, s);";
    let said = explained(&problem(&[("ab", "ab\n")]), &in_c(repeats));
    assert!(said.contains("line break") && !said.contains("bounds"), "{said}");
}

#[test]
fn a_line_break_that_mends_one_test_by_chance_is_no_cause() {
    if !have("gcc") {
        return;
    }
    let folder = problem(&[("8", "no\n"), ("729", "yes\n")]);
    let body =
        "int c, s = 0; while ((c = getchar()) != EOF) s += c - '0' + 1; puts(s % 9 ? \"no\" : \"yes\");";
    assert_eq!(explained(&folder, &in_c(body)), "");
}

#[test]
fn a_comparison_is_blamed_only_if_the_other_sign_passes_every_test() {
    if !have("gcc") {
        return;
    }
    let least = problem(&[("1 2 3\n", "1\n"), ("4 4 5\n", "4\n"), ("9 8 7\n", "7\n")]);
    let body = "int a, b, c; scanf(\"%d %d %d\", &a, &b, &c);\n\
                printf(\"%d\", a < b && a < c ? a : b < a && b < c ? b : c);";
    assert!(explained(&least, &in_c(body)).starts_with("equal values are mishandled"));
    assert_eq!(explained(&least, &in_c(&body.replace(": c)", ": b + 1)"))), "");

    let folder = problem(&[("3\n", "6\n"), ("4\n", "10\n")]);
    let source =
        in_c("int n, s = 0; scanf(\"%d\", &n);\nfor (int i = 1; i < n; i++) s += i; printf(\"%d\", s);");
    assert!(explained(&folder, &source).starts_with("line 4: a loop's bound is off by one"));
    let report = folder.write("submissions/amy/a.c", source).report("grade --explain");
    assert!(
        causes(&report["results"][0]).starts_with("a loop's bound"),
        "no line from a hidden test: {report:#}"
    );
}

#[test]
fn a_warning_that_mends_no_test_is_no_hint() {
    if !have("gcc") {
        return;
    }
    let hints =
        |body| sums().write("a.c", in_c(body)).report("run a.c --explain")["results"][0]["hints"].to_string();
    assert_eq!(hints("int c, n = 0; while (c != '\\n') c = getchar(), n++; printf(\"%d\", n);"), "null");
    assert!(
        hints("int a, p; scanf(\"%d\", &a); p *= a; printf(\"%d\", p);").contains("`p` is uninitialised")
    );
}

#[test]
fn slips_of_beginners_in_python_and_java_are_named_for_what_they_are() {
    if !have("python3") || !have("javac") {
        return;
    }
    let folder = sums();
    assert_plain(&folder, "a.py", "a = [1].sort()\na.append(2)", "a null pointer or value");
    assert_plain(
        &folder,
        "a.py",
        format!("{READ_PY}if a < 2: print(a + b)"),
        "on some tests, the program prints nothing",
    );
    let grades = problem(&[("1\n", "student 1: student passes\n"), ("2\n", "student 2: student passes\n")]);
    let source = "n = input()\nprint('student', n + ':', 'student' if n == '1' else 'studnet', 'passes')";
    assert_plain(&grades, "a.py", source, "the wording");

    assert_plain(&folder, "A.java", "class A { public static void main(int[] x) {} }", "Java finds no");
    let read = "new java.util.Scanner(System.in).nextInt()";
    let source = format!(
        "class B {{ public static void main(String[] x) {{ System.out.println({read} + {read}); }} }}"
    );
    assert!(folder.result("B.java", source)["hints"].to_string().contains("each new Scanner"));
}

#[test]
fn a_wild_index_is_no_stack_overflow() {
    if have("gcc") {
        let source = "#include <stdio.h>\nvoid set(volatile char *p) { for (int i = 32000; ; i++) p[i] = 1; }\n\
                      int main(void) { char s[100]; set(s); puts(s); }\n";
        let said = explained(&sums(), source);
        assert!(said.starts_with("line 2: a wild index") && !said.contains("stack"), "{said}");
    }
}

#[test]
fn reading_one_word_for_a_line_is_shown_by_reading_the_line() {
    if have("gcc") {
        let source = in_c("char s[80]; scanf(\"%s\", s); puts(s);");
        let said = explained(&problem(&[("a b\n", "a b\n")]), &source);
        assert!(said.starts_with("line 3: scanf's %s reads only the first word"), "{said}");
        assert_eq!(explained(&problem(&[("a b\n", "c\n")]), &source), "");
    }
}

#[test]
fn without_samples_a_student_gets_the_cause_and_nothing_of_a_test() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let folder = problem(&[("secret_one\n", "1\n"), ("secret_two\n", "2\n")]);
    folder
        .write("submissions/amy/a.py", "__import__(input())")
        .write("submissions/bob/a.c", in_c("int idle; freopen(\"a.out\", \"w\", stdout);"));
    let report = folder.report("grade --explain --out out");
    assert!(column(&report["findings"], "code").contains(&"no-samples".to_owned()), "{report:#}");
    assert!(!folder.report("grade --reveal all").to_string().contains("no-samples"));
    let pages = folder.files_in(&folder.path("out/feedback")).into_iter().map(|page| folder.read(page));
    let pages: String = pages.collect();
    for words in ["is not installed", "unused variable", "remove freopen", "has no sample"] {
        assert!(pages.contains(words), "{words}");
    }
    assert!(!pages.contains("secret_") && !pages.contains("`files`"));
}

#[test]
fn differences_causes_and_hints_are_told_in_chinese() {
    if !have("gcc") {
        return;
    }
    let folder = sums();
    folder.write("a.c", SUM_C.replace("scanf", "printf(\"Numbers: \"); scanf"));
    folder.judge("--locale zh run a.c").says("第 1 行：应为“3”，实际为“Numbers:”").says("请只输出答案");
    folder.write("a.c", in_c("int a；"));
    let result = &folder.report("--locale zh run a.c")["results"][0];
    assert_eq!(result["hints"][0], "第 3 行含有字符 `；`（U+FF1B）；请切换到英文输入法，用半角字符重新输入");
}
