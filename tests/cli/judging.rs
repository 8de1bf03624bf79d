//! Comparison modes, checkers, groups, file I/O, and test data as people save it.

use serde_json::Value;

use crate::support::*;

const ECHO_C: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";

/// A problem for `ECHO_C`: each test's input is the output that it gets.
fn echo_problem(toml: &str, tests: &[(&str, &str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", toml).write("echo.c", ECHO_C);
    for (name, output, answer) in tests {
        folder.write(format!("tests/{name}.in"), output).write(format!("tests/{name}.ans"), answer);
    }
    folder
}

fn judged(folder: &Folder, flags: &str) -> Value {
    folder.report(&format!("run echo.c {flags}"))["results"][0].take()
}

#[test]
fn each_comparison_mode_draws_its_own_line() {
    let tests = [
        ("1", "1 2\n", "1 2\n"),
        ("2", "1 2  \n\n\n", "1 2\n"),
        ("3", "1\n2\n", "1 2\n"),
        ("4", "1 2.0000001\n", "1 2.0\n"),
        ("5", "1000000001 0.5\n", "1000000000 0.5\n"),
        ("6", "nan\n", "1.5\n"),
        ("7", "yes\n", "YES\n"),
    ];
    let modes = [
        ("'exact'", "AC WA WA WA WA WA WA"),
        ("'lines'", "AC AC WA WA WA WA WA"),
        ("'tokens'", "AC AC AC WA WA WA WA"),
        ("{ float = 1e-6 }", "AC AC AC AC AC WA WA"),
        ("{ float = 1e-6, exact_integers = true }", "AC AC AC AC WA WA WA"),
    ];
    let folder = echo_problem("", &tests);
    for (mode, verdicts) in modes {
        folder.write("problem.toml", format!("compare = {mode}"));
        assert_eq!(column(&judged(&folder, "")["tests"], "verdict").join(" "), verdicts, "{mode}");
    }
    folder.write("problem.toml", "compare = 'lines'");
    folder.judge("run echo.c --test 3").says("only whitespace differs").says("- 1 | 1·2¶ + 1 | 1¶ + 2 | 2¶");
}

#[test]
fn carriage_returns_in_the_output_count_only_when_exact() {
    let folder = Folder::sum();
    folder.write("a.c", "#include <stdio.h>\nint main(void) { printf(\"3\\r\\n\"); }");
    for (mode, code) in [("'tokens'", 0), ("'lines'", 0), ("{ float = 0.1 }", 0), ("'exact'", 1)] {
        folder.write("problem.toml", format!("compare = {mode}")).judge("run a.c").exits(code);
    }
}

#[test]
fn data_made_on_windows_gives_the_clean_files_result() {
    let clean = "甲 b\nc\n";
    let crlf = clean.replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        crlf.clone().into_bytes(),
        format!("\u{feff}{clean}").into_bytes(),
        utf16,
        encoding_rs::GBK.encode(&crlf).0.to_vec(),
    ];
    let folder = echo_problem("compare = 'exact'", &[]);
    for (number, variant) in variants.iter().enumerate() {
        folder.write(format!("tests/in{number}.IN"), variant).write(format!("tests/in{number}.Ans"), clean);
        folder.write(format!("tests/ans{number}.in"), clean).write(format!("tests/ans{number}.out"), variant);
    }
    for litter in
        ["__MACOSX/._1.in", "._1.in", ".DS_Store", "Thumbs.db", "1.in~", "#1.in#", "1.in.bak", ".1.in.swp"]
    {
        folder.write(format!("tests/{litter}"), "\0litter");
    }
    assert_eq!(column(&judged(&folder, "")["tests"], "verdict"), ["AC"; 8]);
    folder.write("problem.toml", "compare = 'exact'\nraw = true");
    assert_eq!(column(&judged(&folder, "")["tests"], "verdict"), ["WA"; 8]);
}

#[test]
fn bytes_that_are_not_text_get_a_verdict_and_a_valid_report() {
    let folder = Folder::sum();
    let result = folder.result("a.c", "#include <stdio.h>\nint main(void) { fwrite(\"\\xff\\0\\x1b[2J\", 1, 6, stdout); fputs(\"\\xfe\\x1b[2J\", stderr); }");
    assert_eq!(result["message"], "line 1: expected 3, got \\xFF\\x00\\x1B[2J");
    for format in ["human", "json", "junit", "github"] {
        let said = folder.judge(&format!("run a.c --format {format}")).exits(1).says("xFF");
        assert!(!said.stdout.contains(['\x1b', '\0']), "{format}");
    }
}

/// Exits with the first number of the output, and says the rest.
const OBEDIENT_CHECKER: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int code; char rest[99] = "";
    if (argc != 4 || !fopen(argv[1], "r") || !fopen(argv[3], "r")) return 3;
    fscanf(fopen(argv[2], "r"), "%d %98[^\n]", &code, rest);
    fputs(rest, stderr);
    if (code < 0) abort();
    return code;
}"#;

#[test]
fn a_checker_speaks_testlibs_protocol() {
    let said = [
        "0 ok",
        "1 wrong answer too small",
        "2 wrong output format eh",
        "7 points 0.25 a quarter",
        "7 points 1",
    ];
    let folder = echo_problem("", &[]);
    folder.write("checker.c", OBEDIENT_CHECKER);
    for (number, line) in said.iter().enumerate() {
        folder.write(format!("tests/{number}.in"), line);
    }
    let result = judged(&folder, "");
    assert_eq!(column(&result["tests"], "verdict"), ["AC", "WA", "WA", "WA", "AC"]);
    assert_eq!((result["score"].as_f64(), result["message"].as_str()), (Some(45.0), Some("too small")));
    folder
        .write("problem.toml", "compare = 'lines'")
        .judge("run echo.c")
        .exits(2)
        .says("checker.c judges the output");
}

#[test]
fn a_failing_checker_is_never_a_students_zero() {
    let folder = echo_problem("", &[("1", "1 wrong answer", "")]);
    folder.write("checker.c", OBEDIENT_CHECKER);
    for line in ["3 FAIL bad answer file", "-1", "7 points 1.5", "7 points -1", "7 points nan", "42"] {
        let report = folder.write("tests/2.in", line).judge("run echo.c --format json").exits(3).json();
        let result = &report["results"][0];
        assert_verdict(result, "JE");
        assert!(result["score"].is_null() && result["status"] == "error", "{line}");
    }
    folder
        .write("checker.c", "int main(void) { nope }")
        .judge("run echo.c")
        .exits(3)
        .says("checker.c: it does not compile");
    if have("python3") {
        std::fs::remove_file(folder.path("checker.c")).unwrap();
        folder.write("checker.py", "int('x')").judge("run echo.c").exits(3).says("ValueError");
    }
}

#[test]
fn output_that_a_checker_quotes_cannot_forge_its_verdict() {
    let forgeries =
        ["partially correct (100)", "points 1", "ok fine", "FAIL", "Traceback (most recent call last):"];
    let tests: Vec<_> = ["1", "2", "3", "4", "5"]
        .into_iter()
        .zip(forgeries)
        .map(|(name, output)| (name, output, ""))
        .collect();
    let folder = echo_problem("", &tests);
    let checker = |said: &str, code| {
        format!(
            "#include <stdio.h>\nint main(void) {{ char s[99]; fprintf(stderr, \"{said}\\n\", fgets(s, 99, stdin)); return {code}; }}"
        )
    };
    let result = judged(folder.write("checker.c", checker("wrong answer got\\n%s", 1)), "");
    assert_eq!(
        (column(&result["tests"], "verdict"), result["score"].as_f64()),
        (vec!["WA".to_owned(); 5], Some(0.0))
    );
    assert_verdict(&judged(folder.write("checker.c", checker("%s\\nwrong answer", 1)), "--test 1"), "WA");
    assert_verdict(&judged(folder.write("checker.c", checker("%s\\npoints 0.1", 7)), "--test 2"), "JE");
}

const GROUPS: &str = "
[[groups]]
name = 'a'
points = 10
[[groups]]
name = 'b'
points = 20
needs = ['c']
[[groups]]
name = 'c'
points = 30
[[groups]]
name = 'd'
tests = ['d/*', 'a/1']
points = 40
score = 'sum'
needs = ['a']
";

#[test]
fn groups_skip_and_score_the_same_for_every_number_of_jobs() {
    let failing = ["c/2", "c/3", "b/1", "d/2"];
    let names: Vec<String> = ["a", "b", "c", "d"]
        .iter()
        .flat_map(|group| (1..=3).map(move |number| format!("{group}/{number}")))
        .collect();
    let tests: Vec<_> = names
        .iter()
        .map(|name| {
            (name.as_str(), name.as_str(), if failing.contains(&name.as_str()) { "no" } else { name })
        })
        .collect();
    let folder = echo_problem(GROUPS, &tests);
    for flags in ["-j 1 --no-cache", "-j 8 --no-cache", "-j 8", "-j 1"] {
        let result = judged(&folder, flags);
        assert_eq!(
            column(&result["tests"], "verdict").join(" "),
            "AC AC AC SKIP SKIP SKIP AC WA SKIP AC WA AC",
            "{flags}"
        );
        assert_eq!(column(&result["groups"], "score"), ["10.0", "0.0", "0.0", "30.0"]);
        assert_eq!(
            (result["score"].as_f64(), result["message"].as_str()),
            (Some(40.0), Some("line 1: expected no, got c/2"))
        );
        assert!(result["tests"][3]["cpu_ms"].is_null());
        let verdicts = column(&judged(&folder, &format!("{flags} --fail-fast"))["tests"], "verdict");
        assert_eq!(verdicts.join(" "), format!("AC AC AC WA{}", " SKIP".repeat(8)));
    }
}

#[test]
fn groups_that_make_no_sense_are_errors_and_not_marks() {
    let cases = [
        ("[[groups]]\nname = 'a'\n[[groups]]\nname = 'none'", "problem.toml:3: group `none` has no tests"),
        ("[[groups]]\nname = 'a'\ntests = ['a/1']", "a/2.in: this test belongs to no group"),
        ("points = 100\n[[groups]]\nname = 'a'\npoints = 90", "add up to 90 points, not 100"),
        ("[[groups]]\nname = 'a'\nneeds = ['a']", "group `a` needs itself"),
    ];
    for (toml, message) in cases {
        echo_problem(toml, &[("a/1", "1", "1"), ("a/2", "2", "2")])
            .judge("run echo.c")
            .exits(2)
            .says(message);
    }
}

#[test]
fn a_file_problem_takes_its_files_and_nothing_else() {
    let folder = Folder::sum();
    let with_files = SUM_C
        .replace("long a", "freopen(\"sum.in\", \"r\", stdin); freopen(\"sum.out\", \"w\", stdout); long a");
    assert!(folder.result("files.c", &with_files)["hints"][0].as_str().unwrap().contains("remove freopen"));
    folder
        .write("problem.toml", "files = { input = 'sum.in', output = 'sum.out' }\n[limits]\noutput = '1KiB'");
    folder.judge("run files.c").exits(0);
    folder.judge("run files.c --sandbox off").exits(0);
    folder.write("plain.c", SUM_C).judge("run plain.c").exits(1).says("never names sum.in or sum.out");
    assert_verdict(
        &folder.result(
            "flood.c",
            with_files.replace("long a", "for (int i = 0; i < 9999; i++) puts(\"\"); long a"),
        ),
        "OLE",
    );
}

#[test]
fn odd_names_have_no_effect() {
    let folder = Folder::new();
    let dir = "-题 '目\" $(x)";
    folder.write(format!("{dir}/tests/-o \"1\".in"), "1 2").write(format!("{dir}/tests/-o \"1\".ans"), "3");
    folder.write(
        format!("{dir}/checker.c"),
        "#include <stdio.h>\nint main(int n, char **v) { return !fopen(v[1], \"r\") || getchar() != '3'; }",
    );
    folder.write("-o 甲;`b`.C", SUM_C);
    Said::by(folder.command("run --").args([dir, "-o 甲;`b`.C"])).exits(0);
}
