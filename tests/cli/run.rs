//! `judge run`: finding the problem, what a person sees, the JSON report, and bad input.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::support::*;

fn two_problems() -> Folder {
    let folder = Folder::new();
    folder.write("judge.toml", "[assignments.hw1]\nproblems = ['other', 'sum']\n");
    folder
        .write("problems/sum/problem.toml", "aliases = ['求和']\n")
        .write("problems/sum/reference.c", SUM_C);
    for (name, input, answer) in [("10", "5 5", "10"), ("2", "1 1", "2"), ("sample/1", "1 2", "3")] {
        folder
            .write(format!("problems/sum/tests/{name}.in"), input)
            .write(format!("problems/sum/tests/{name}.ans"), answer);
    }
    folder.write("problems/other/1.in", "1 1").write("problems/other/1.out", "7");
    folder
}

#[test]
fn a_folder_with_one_source_and_one_test_is_enough() {
    if !have("g++") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.cpp", SUM_C).write("1.in", "1 2\n").write("1.out", "3\n");
    folder.judge("run a.cpp").exits(0).says("AC accepted, 100 of 100 points, 1 of 1 test passed");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 3);
    assert_eq!(std::fs::read_dir(folder.tmp()).unwrap().count(), 0);
}

#[test]
fn the_problem_is_found_by_slug_alias_path_file_name_or_folder() {
    let folder = two_problems();
    folder.write("a.c", SUM_C).write("SUM.c", SUM_C).write("b.c", SUM_C);
    let ways = [
        "sum a.c",
        "求和 a.c",
        "problems/sum a.c",
        "SUM.c",
        "sum",
        "-C problems/sum/tests",
        "--assignment hw1 第二题 a.c",
        "--assignment hw1 b.c",
    ];
    for way in ways {
        let report = folder.judge(&format!("run {way} --format json")).exits(0).json();
        assert_eq!(report["results"][0]["problem"], "sum", "{way}");
    }
    folder.judge("run a.c").exits(2).says("cannot tell which problem");
}

#[test]
fn the_report_has_the_promised_shape_and_order() {
    let folder = two_problems();
    folder.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"2\"); }");
    let report = folder.judge("run sum a.c --format json").exits(1).json();
    assert_eq!(
        (&report["version"], &report["command"], &report["findings"]),
        (&json!(1), &json!("run"), &json!([]))
    );
    let result = &report["results"][0];
    let promised = json!({"problem": "sum", "submission": "a.c", "student": null, "language": "c", "status": "judged",
        "verdict": "WA", "score": 50.0, "max_score": 100.0, "message": "line 1: expected 3, got 2"});
    for (field, value) in promised.as_object().unwrap() {
        assert_eq!(result.get(field), Some(value), "{field}");
    }
    assert_eq!(column(&result["tests"], "name"), ["sample/1", "2", "10"]);
    assert_eq!(column(&result["tests"], "score"), ["0.0", "1.0", "0.0"]);
    for figure in ["cpu_ms", "wall_ms", "memory_kib"] {
        assert!(result["tests"][0][figure].as_f64().unwrap() > 0.0, "{figure}");
    }
}

#[test]
fn a_wrong_answer_shows_the_test_its_input_and_a_diff() {
    let folder = Folder::new();
    folder
        .write("迷宫.in", "5 6\n")
        .write("迷宫.ans", "1\n2 3 4\n5\n")
        .write("2.in", "")
        .write("2.ans", "1 2 9 4 5");
    folder.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"1\\n2 9 4\\n5\"); }");
    let said = folder
        .judge("run a.c")
        .exits(1)
        .says("WA on 迷宫: line 2, token 2: expected 3, got 9")
        .says("input: | 5 6");
    let said = said.says("1 | 1 - 2 | 2 3 4 + 2 | 2 9 4 3 | 5");
    let column_of =
        |verdict: &str| said.stdout.lines().find_map(|line| line.split_once(verdict)).unwrap().0.width();
    assert_eq!(column_of("  AC  "), column_of("  WA  "));
    assert!(said.stdout.lines().all(|line| line.width() <= 80) && !said.stdout.contains('\x1b'));
    assert!(folder.judge("run a.c --color always").stdout.contains("\x1b[31m"));
}

#[test]
fn errors_of_the_program_are_shown_under_its_own_name() {
    let folder = Folder::sum();
    folder.write("我的.c", "int main(void) {\n  return nope;\n}\n");
    folder.judge("run 我的.c").exits(1).says("我的.c:2:10: error:").says("CE compile error, 0 of 100 points");
    folder.write("b.c", "#include <assert.h>\nint main(void) { assert(1 > 2); }");
    folder.judge("run b.c").exits(1).says("killed by SIGABRT (abort").says("b.c:2: main: Assertion");
}

#[test]
fn one_test_or_ones_own_input_can_be_run() {
    let folder = two_problems();
    assert_eq!(
        column(&folder.report("run sum --test 10 --test sample")["results"][0]["tests"], "name"),
        ["sample/1", "10"]
    );
    folder.judge("run sum --test sampel/1").exits(2).says("did you mean `sample/1`?");
    assert_eq!(folder.write("my.txt", "20 22\r\n").judge("run sum --input my.txt").exits(0).stdout, "42\n");
}

#[test]
fn bad_input_names_the_file_the_cause_and_the_next_step() {
    let cases = [
        (
            "problems/sum/problem.toml",
            "title = 'x'\npointz = 5\n",
            "problem.toml:2: unknown key `pointz` help: did you mean `points`?",
        ),
        ("problems/sum/problem.toml", "\ntitle = “求和”\n", "retype it in plain ASCII"),
        (
            "problems/sum/problem.toml",
            "[limits]\ntime = 1000\n",
            "problem.toml:2: a bare 1000 would be 1000 seconds help: write \"1000ms\"",
        ),
        (
            "problems/sum/problem.toml",
            "compare = { float = 1e6 }\n",
            "problem.toml:1: a tolerance of 1000000",
        ),
        (
            "judge.toml",
            "version = 2\nfuture = true\n",
            "judge.toml:1: this judge reads format version 1, not 2",
        ),
        (
            "judge.toml",
            "[languages.pyhton]\ntime_factor = 2\n",
            "judge.toml:1: unknown language `pyhton` help: did you mean `python`?",
        ),
        ("problems/sum/tests/3.in", "1 2", "tests/3.in: this test has no answer help: add 3.ans"),
        ("problems/sum/tests/3.ans", "3", "tests/3.ans: this answer has no input"),
        ("problems/sum/tests/2.out", "2", "2.out belongs to the same test"),
        ("problems/sum/reference.py", "", "reference.py is a second reference"),
    ];
    for (file, content, message) in cases {
        two_problems().write(file, content).judge("run sum").exits(2).says(message);
    }
    let folder = two_problems();
    folder.write("a.c", SUM_C).write("a.zig", "").write("problems/empty/problem.toml", "");
    folder.judge("run summ a.c").exits(2).says("unknown problem `summ` help: did you mean `sum`?");
    folder.judge("run sum a.zig").exits(2).says("a.zig: no language has the extension .zig");
    folder.judge("run sum nope.c").exits(2).says("nope.c: cannot read it: no such file");
    folder.judge("run empty a.c").exits(2).says("the problem has no tests");
    assert_eq!(folder.report("run empty a.c")["findings"][0]["path"], "problems/empty");
}

#[test]
fn a_judge_toml_among_the_submissions_is_ignored() {
    let folder = two_problems();
    folder.write("submissions/ann/judge.toml", "not even TOML").write("submissions/ann/sum.c", SUM_C);
    folder.write("submissions/ann/1.in", "0 0").write("submissions/ann/1.ans", "0");
    assert_eq!(
        folder.report("run -C submissions/ann sum.c")["results"][0]["tests"].as_array().unwrap().len(),
        3
    );
}

#[test]
fn watch_judges_again_on_each_save_and_outlasts_an_error() {
    let folder = Folder::sum();
    let log = std::fs::File::create(folder.path("log")).unwrap();
    folder.write("a.c", "int main(void) {}");
    let _judge = Background(
        folder
            .command("run a.c --watch -q --out out")
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap(),
    );
    let saves = [("a.c", SUM_C), ("problem.toml", "nonsense"), ("problem.toml", "")];
    for round in 0..=saves.len() {
        eventually("the next round", || folder.read("log").matches("Watching").count() > round);
        saves.get(round).map(|(file, content)| folder.write(file, content));
    }
    let log = folder.read("log");
    let rounds: Vec<_> = log.split("Ctrl-C stops.\n").filter_map(|round| round.split(' ').next()).collect();
    assert_eq!(rounds, ["WA", "AC", "error:", "AC", ""], "{log}");
}

#[test]
fn watch_opens_a_replaced_archive_afresh() {
    let folder = Folder::new();
    let pack =
        |answer| crate::formats::zip(&folder, "packs/sum.zip", &[("1.in", "1 2\n"), ("1.ans", answer)]);
    pack("4\n");
    folder.write("src/a.c", SUM_C);
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut command = folder.command("run packs/sum.zip src/a.c --watch -q");
    let _judge = Background(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    eventually("the first round", || folder.read("log").contains("Watching"));
    assert!(folder.read("log").starts_with("WA"));
    pack("3\n");
    eventually("a round on the new tests", || folder.read("log").contains("\nAC"));
}

#[test]
fn tests_beside_a_file_come_before_those_further_out() {
    let folder = Folder::new();
    folder.write("data/1.in", "5 5\n").write("data/1.ans", "25\n");
    folder.write("ex/1.in", "1 2\n").write("ex/1.ans", "3\n");
    folder.write("lab/tests/1.in", "1 2\n").write("lab/tests/1.ans", "3\n");
    folder.write("waiting/1.in", "1 2\n");
    folder.write("submissions/ann/1.in", "1 2\n").write("submissions/ann/1.ans", "3\n");
    for (place, problem) in [
        ("ex", "ex"),
        ("lab/src", "lab"),
        ("data", "work"),
        ("src", "work"),
        ("waiting", "work"),
        ("submissions/ann", "work"),
    ] {
        let result = folder.result(&format!("{place}/a.c"), SUM_C);
        assert_eq!(result["problem"], problem, "{place}");
    }
}

#[test]
fn a_misspelt_folder_of_problems_is_named() {
    let folder = two_problems();
    folder.write("judge.toml", "problems = 'probelms'\n").write("a.c", SUM_C);
    for command in ["run sum a.c", "run a.c", "check", "grade"] {
        folder.judge(command).exits(2).says("`probelms`, does not exist").says("did you mean `problems`?");
    }
    folder.judge("run problems/sum a.c").exits(0);
}

#[test]
fn the_flag_or_the_variable_chooses_chinese() {
    let folder = two_problems();
    folder.write("a.c", SUM_C);
    let with_variable = |value: &str, args: &str| Said::by(folder.command(args).env("JUDGE_LOCALE", value));
    let (chinese, english) =
        ("AC 通过，得 100 分（满分 100），3 个测试点中通过 3 个", "AC accepted, 100 of 100 points");

    folder.judge("run sum a.c --locale zh").exits(0).says(chinese);
    folder.judge("--locale=zh run sum a.c").exits(0).says(chinese);
    with_variable("zh_CN.UTF-8", "run sum a.c").exits(0).says(chinese);
    with_variable("zh", "run sum a.c --locale en").exits(0).says(english);
    with_variable("fr_FR", "run sum a.c").exits(0).says(english);
    with_variable("zh", "-C nowhere run")
        .exits(2)
        .says("错误：nowhere: 无法进入这个文件夹：文件或文件夹不存在 建议：请检查");
    folder.judge("run sum a.c --locale fr").exits(2).says("possible values: en, zh");
}

#[test]
fn help_follows_the_locale_and_the_manual_does_not() {
    let folder = Folder::new();
    for args in ["run --help --locale zh", "--locale zh run -h", "--locale zh help run"] {
        folder
            .judge(args)
            .exits(0)
            .says("用法：judge run")
            .says("第一次出错后跳过其余测试点")
            .says("[可选：on、off] [默认：on]");
    }
    folder.judge("--locale zh --version").exits(0).says(env!("CARGO_PKG_VERSION"));
    for args in ["man", "completions bash"] {
        assert_eq!(folder.judge(&format!("{args} --locale zh")).exits(0).stdout, folder.judge(args).stdout);
    }
}

#[test]
fn json_has_the_same_keys_and_codes_in_both_languages() {
    fn without_words_and_timings(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::Array(items) => items.iter_mut().for_each(without_words_and_timings),
            serde_json::Value::Object(fields) => {
                for (key, field) in fields {
                    if ["message", "hints", "causes", "cpu_ms", "wall_ms", "memory_kib", "cached"]
                        .contains(&key.as_str())
                    {
                        field.take();
                    }
                    without_words_and_timings(field);
                }
            }
            _ => {}
        }
    }
    let folder = two_problems();
    folder.write("a.c", SUM_C);
    let [mut english, mut chinese] = ["en", "zh"].map(|locale| {
        json!(
            ["run other a.c", "run sum a.c --test nothing"]
                .map(|args| folder.report(&format!("{args} --locale {locale}")))
        )
    });
    assert_eq!(chinese[0]["results"][0]["verdict"], "WA");
    assert_eq!(chinese[1]["findings"][0]["code"], "bad-input");
    assert!(column(&chinese[1]["findings"], "message")[0].starts_with("没有测试点 `nothing`；"));

    without_words_and_timings(&mut english);
    without_words_and_timings(&mut chinese);
    assert_eq!(english, chinese);
}

#[test]
fn a_chinese_gradebook_has_chinese_headings_and_states() {
    let folder = two_problems();
    folder.write("submissions/ann/sum.c", SUM_C);
    folder.judge("grade --out out --locale zh").exits(0);
    assert_eq!(
        folder.read("out/grades.csv"),
        "\u{feff}学号,姓名,other,sum,总分,备注\r\nann,,未提交,100,100,\r\n"
    );
}
