//! Text in encodings other than UTF-8.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
use serde_json::Value;

use crate::support::{Folder, assert_verdict, column};

const IS_YES: &str = "print(1 if input() == '是' else 0)\n";
const IS_NO: &str = "print(0 if input() == '是' else 1)\n";

fn saved(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

/// A folder that is a problem with these inputs and answers.
fn problem(settings: &str, encoding: &'static Encoding, tests: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", settings);
    for (number, (input, answer)) in (1..).zip(tests) {
        folder.write(format!("tests/{number}.in"), saved(encoding, &format!("{input}\r\n")));
        folder.write(format!("tests/{number}.ans"), saved(encoding, &format!("{answer}\r\n")));
    }
    folder
}

fn printing(folder: &Folder, encoding: &'static Encoding, text: &str) -> Value {
    let bytes = saved(encoding, &format!("{text}\n"));
    folder.result("a.py", format!("import sys\nsys.stdout.buffer.write(bytes({bytes:?}))\n"))
}

fn notes(report: &Value) -> Vec<String> {
    let findings = &report["findings"];
    let all = column(findings, "code").into_iter().zip(column(findings, "message"));
    all.filter(|(code, _)| code == "guessed-encoding").map(|(_, message)| message).collect()
}

#[test]
fn the_answers_text_is_right_in_any_encoding_and_no_other_text_is() {
    let cases = [
        (GBK, "无解", "有解"),
        (GBK, "5元", "5角"),
        (WINDOWS_1252, "Größe", "Grüße"),
        (WINDOWS_1251, "Да", "Нет"),
        (WINDOWS_1253, "Ναι", "Όχι"),
        (BIG5, "許功蓋", "許功"),
        (SHIFT_JIS, "はい", "いいえ"),
    ];
    for (encoding, right, wrong) in cases {
        for of_answer in [encoding, UTF_8] {
            let folder = problem("", of_answer, &[("1", right)]);
            for of_output in [encoding, UTF_8] {
                assert_verdict(&printing(&folder, of_output, right), "AC");
                assert_verdict(&printing(&folder, of_output, wrong), "WA");
            }
        }
    }
}

#[test]
fn every_built_in_comparison_reads_both_sides() {
    for rule in ["compare = 'exact'", "compare = 'lines'", "compare = { float = 0.1 }", "checker = 'lcmp'"] {
        let folder = problem(rule, GBK, &[("1", "无解 1.5")]);
        assert_verdict(&printing(&folder, UTF_8, "无解 1.5"), "AC");
        assert_verdict(&printing(&folder, GBK, "无解 2.5"), "WA");
    }
}

#[test]
fn a_difference_is_shown_in_the_reading_that_makes_sense_of_it() {
    let folder = problem("", GBK, &[("1", "无解")]);
    for encoding in [UTF_8, GBK] {
        assert_eq!(printing(&folder, encoding, "有解")["message"], "line 1: expected 无解, got 有解");
    }
    assert!(printing(&folder, UTF_8, "-1")["message"].as_str().unwrap().contains("expected 无解, got -1"));
    let folder = problem("", WINDOWS_1252, &[("1", "Größe")]);
    assert_eq!(printing(&folder, WINDOWS_1252, "Grüße")["message"], "line 1: expected Größe, got Grüße");
}

#[test]
fn a_guess_is_named_until_the_encoding_is_stated() {
    let folder = problem("", WINDOWS_1252, &[("Müller", "MÜLLER")]);
    folder.write("a.py", "print(input().upper())\n");
    folder.judge("run a.py").exits(0).says("read as windows-1252, which is a guess").says("encoding = ");
    assert_eq!(notes(&folder.report("check")).len(), 1);
    folder.write("judge.toml", "encoding = 'cp1252'\n");
    assert_eq!(notes(&folder.judge("run a.py --format json").exits(0).json()), [""; 0]);
    // The problem's own key wins, and no result is taken over from another encoding.
    folder.write("problem.toml", "encoding = 'gbk'\n").judge("run a.py").exits(1);
    folder.write("problem.toml", "encoding = 'ansi'\n");
    folder.judge("run a.py").exits(2).says("problem.toml:1").says("`ansi` is not an encoding");
}

#[test]
fn a_misread_input_costs_a_right_program_nothing_and_earns_a_wrong_one_nothing() {
    let folder = problem("", GBK, &[("是", "1"), ("否", "0")]);
    assert_eq!(folder.result("a.py", IS_YES)["score"], 100.0);
    assert_eq!(folder.result("a.py", "print(0)\n")["score"], 50.0);
    let doubtful = folder.result("a.py", IS_NO);
    assert_eq!(doubtful["status"], "review", "{doubtful:#}");
    assert!(doubtful["message"].as_str().unwrap().contains("and 0 if in GBK"), "{doubtful:#}");
    folder.write("reference.py", IS_YES);
    assert_eq!(folder.result("a.py", IS_NO)["score"], 0.0);
    assert_eq!(folder.result("a.py", IS_YES)["score"], 100.0);
}

#[test]
fn one_problem_may_mix_encodings() {
    let folder = problem("", GBK, &[("从起点走到终点", "7"), ("郑伟", "2")]);
    folder.write("tests/3.in", "迷宫\n").write("tests/3.ans", "2\n");
    folder.write("tests/4.in", saved(WINDOWS_1252, "café\n")).write("tests/4.ans", "4\n");
    assert_verdict(&folder.result("a.py", "print(len(input()))\n"), "AC");
}

#[test]
fn bytes_that_are_no_text_reach_the_program() {
    for (input, sum) in [(&b"\xff\x00\x81"[..], "384"), (b"\xff\xfa\x81", "634")] {
        let folder = Folder::new();
        folder.write("1.in", input).write("1.ans", sum);
        assert_verdict(&folder.result("a.py", "import sys\nprint(sum(sys.stdin.buffer.read()))\n"), "AC");
    }
}

#[test]
fn a_checker_gets_text_that_it_can_read() {
    let folder = problem("", GBK, &[("1", "无解")]);
    let checker = "import sys\noutput, answer = (open(name, 'rb').read().split() for name in sys.argv[2:4])\nsys.exit(0 if output == answer == ['无解'.encode()] else 1)\n";
    folder.write("checker.py", checker);
    for encoding in [UTF_8, GBK] {
        assert_verdict(&printing(&folder, encoding, "无解"), "AC");
        assert_verdict(&printing(&folder, encoding, "有解"), "WA");
    }
}

#[test]
fn a_doubtful_guess_is_never_written_down() {
    let folder = problem("", GBK, &[("1", "无解")]);
    folder.write("reference.py", "print('无解')\n").judge("check --fix").exits(0);
    assert_eq!(std::fs::read(folder.path("tests/1.ans")).unwrap(), saved(GBK, "无解\n"));

    let folder = problem("", UTF_8, &[("x", "0")]);
    folder.write("reference.py", IS_YES).write("yes.in", saved(GBK, "是\n"));
    folder.judge("add yes.in").says("would rest on a guess");
    assert!(!folder.path("tests/yes.ans").exists());
    folder.write("problem.toml", "encoding = 'gbk'\n").judge("add yes.in").exits(0);
    assert_eq!(folder.read("tests/yes.ans"), "1\n");

    let folder = problem("", GBK, &[("1", "从起点走不到终点")]);
    folder.judge("check --fix").says("mended: it is not saved as UTF-8");
    assert_eq!(folder.read("tests/1.ans"), "从起点走不到终点\n");
}

#[test]
fn a_locked_test_keeps_its_answer_whatever_is_guessed() {
    let listed = "[[generate]]\nname = 'made'\nargs = ['1']\n";
    let folder = problem(&format!("encoding = 'gbk'\n{listed}"), UTF_8, &[]);
    folder.write("generator.py", "import sys\nsys.stdout.buffer.write('是\\n'.encode('gbk'))\n");
    folder.write("reference.py", IS_YES).judge("gen").exits(0);
    let lock = folder.read("tests.lock");
    folder.write("problem.toml", listed);
    assert_verdict(&folder.result("a.py", IS_YES), "AC");
    assert_verdict(&folder.result("a.py", IS_NO), "WA");
    folder.judge("gen").says("would rest on a guess");
    assert_eq!(folder.read("tests.lock"), lock);
}

#[test]
fn settings_in_gbk_are_understood_by_what_they_name() {
    let folder = Folder::new();
    folder.write("judge.toml", saved(GBK, "problems = '迷宫'\n"));
    folder.write("迷宫/maze/problem.toml", saved(GBK, "title = '迷宫'\n"));
    folder.write("迷宫/maze/1.in", "").write("迷宫/maze/1.ans", "1\n").write("a.py", "print(1)\n");
    let report = folder.judge("run 迷宫 a.py --format json").exits(0).json();
    assert_eq!(column(&report["findings"], "path"), ["judge.toml", "迷宫/maze/problem.toml"]);
    assert_eq!(notes(&report).len(), 2);
    folder.write("judge.toml", saved(GBK, "encoding = 'gbk'\r\nproblems = '迷宫'\r\n"));
    assert_eq!(notes(&folder.judge("run 迷宫 a.py --format json").exits(0).json()), [""; 0]);
}

#[test]
fn a_line_break_in_a_file_name_starts_no_line() {
    let folder = Folder::sum();
    folder.write("a\nforged.py", "print(4)\n").write("2\nforged.in", "");
    for said in [folder.judge("run 'a\nforged.py'"), folder.judge("check")] {
        let all = said.stdout + &said.stderr;
        assert!(all.contains("␊forged"), "{all}");
        assert!(all.lines().all(|line| !line.trim_start().starts_with("forged")), "{all}");
    }
}

#[test]
fn an_export_converts_only_what_is_surely_read() {
    let folder = problem("", GBK, &[("1", "无解")]);
    folder.write("reference.py", "print('无解')\n");
    let exported = || {
        folder.judge("export --to luogu --out out --force").exits(0);
        let zip = folder
            .files_in(&folder.path("out"))
            .into_iter()
            .find(|path| path.extension() == Some("zip".as_ref()));
        let mut zip = zip::ZipArchive::new(std::fs::File::open(zip.unwrap()).unwrap()).unwrap();
        let files = (0..zip.len()).map(|index| {
            let mut bytes = Vec::new();
            std::io::copy(&mut zip.by_index(index).unwrap(), &mut bytes).unwrap();
            bytes
        });
        files.collect::<Vec<_>>()
    };
    assert!(exported().contains(&saved(GBK, "无解\n")));
    folder.write("problem.toml", "encoding = 'gbk'\n");
    assert!(exported().contains(&saved(UTF_8, "无解\n")));
}

#[test]
fn the_teacher_hears_of_a_layout_that_is_ignored() {
    let folder = Folder::new();
    folder.write("judge.toml", "");
    for (slug, answer) in [("pyramid", "  1\n1 2 1\n"), ("rows", "1 1\n2 1\n")] {
        folder.write(format!("problems/{slug}/1.in"), "2\n").write(format!("problems/{slug}/1.ans"), answer);
        let right = format!("print({answer:?})\n");
        for (student, program) in
            [("ada", &right[..]), ("bo", "print(1, 1, 2, 1)\n"), ("cy", "print('1 1 2 1')\n")]
        {
            folder.write(format!("submissions/{student}/{slug}.py"), program);
        }
    }
    let told = |command: &str| {
        let mut findings = folder.judge(&format!("{command} --format json")).json()["findings"].take();
        findings.as_array_mut().unwrap().retain(|finding| finding["code"] == "layout-ignored");
        findings
    };
    let warnings = told("grade");
    assert_eq!(column(&warnings, "problem"), ["pyramid"]);
    assert!(column(&warnings, "message")[0].contains("2 students passed"), "{warnings:#}");
    assert_eq!(column(&told("check --strict"), "severity"), ["note"]);
    for settings in ["compare = 'lines'", "allow = ['layout-ignored']"] {
        folder.write("problems/pyramid/problem.toml", settings);
        assert!(
            ["grade", "check"].iter().all(|command| column(&told(command), "code").is_empty()),
            "{settings}"
        );
    }
}

#[test]
fn a_ctrl_z_that_ends_a_test_or_a_source_is_no_part_of_it() {
    if !crate::support::have("python3") {
        return;
    }
    let (folder, echo) = (Folder::new(), "import sys\nprint(ascii(sys.stdin.read().strip()))\n");
    let padding = format!("\r\n{}", "\x1a".repeat(127));
    let ends = ["\x1a", "\n\x1a", "\r\n\x1a\r\n", &padding];
    for (number, end) in ends.iter().enumerate() {
        folder.write(format!("tests/{number}.in"), format!("a{end}"));
        folder.write(format!("tests/{number}.ans"), format!("'a'{end}"));
    }
    // Within a line it is data, and in UTF-16 the last byte of 会.
    folder.write("tests/data.in", "a\x1a\n").write("tests/data.ans", "'a\\x1a'\n");
    folder.write("tests/wide.in", b"\xfe\xff\x4f\x1a").write("tests/wide.ans", "'\\u4f1a'\n");
    for end in &ends[2..] {
        assert_verdict(&folder.result("a.py", format!("{echo}{end}")), "AC");
    }

    folder.write("problem.toml", "").write("reference.py", echo).judge("check").says("it ends in a Ctrl-Z");
    folder.judge("check --fix");
    assert_eq!([folder.read("tests/2.in"), folder.read("tests/data.in")], ["a\n", "a\x1a\n"]);
    folder.write("problem.toml", "raw = true").write("tests/0.in", "a\x1a").write("tests/0.ans", "'a\\x1a'");
    assert_eq!(folder.result("a.py", echo)["tests"][0]["verdict"], "AC");
}

#[test]
fn a_generated_test_keeps_its_ctrl_z() {
    if !crate::support::have("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("problem.toml", "[[generate]]\nname = 'a'\nargs = '1'\n");
    folder.write("generator.py", "print(end='1 2\\n\\x1a')");
    folder.write("reference.py", "import sys\nprint(len(sys.stdin.read()))");
    folder.judge("gen").exits(0);
    assert_verdict(&folder.result("a.py", "print(5)"), "AC");
}
