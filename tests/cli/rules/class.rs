use super::UNTIDY_C;
use crate::support::*;

fn course(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("judge.toml", "").write("problems/sum/problem.toml", settings);
    folder.write("problems/sum/tests/1.in", "1 2\n").write("problems/sum/tests/1.ans", "3\n");
    folder.write("submissions/1001/sum.c", SUM_C).write("submissions/1002/sum.c", UNTIDY_C);
    folder
}

fn marks(folder: &Folder) -> Vec<Option<f64>> {
    let report = folder.report("grade --out out");
    report["results"].as_array().unwrap().iter().map(|result| result["grading"]["mark"].as_f64()).collect()
}

#[test]
fn a_deduction_reaches_the_mark_and_everything_that_shows_it() {
    if !have("gcc") {
        return;
    }
    let folder = course("forbid = ['goto']\ndeduct = { rules = '30%' }");
    assert_eq!(marks(&folder), [Some(100.0), Some(70.0)]);
    let reason = "sum.c, line 7: `goto` is forbidden";
    folder.judge("grade").exits(0).says(reason);
    assert!(folder.read("out/grades.csv").contains(reason));

    folder.write("problems/sum/problem.toml", "forbid = ['goto']\ndeduct = { rules = '50%' }");
    folder.write("problems/sum/reference.c", UNTIDY_C);
    let said = folder.judge("grade --compare out/report.json");
    said.says("the deductions went from 30 to 50 points").says("the reference itself gets -50");
}

#[test]
fn manual_points_are_awaited_and_escape_the_deductions() {
    if !have("gcc") {
        return;
    }
    let folder = course("forbid = ['goto']\nmanual = { style = 10 }");
    assert_eq!(marks(&folder), [None, None]);
    let blank = folder.read("out/adjustments.csv");
    folder.write("out/adjustments.csv", blank.replacen("sum/style,", "sum/style,80%", 1));
    assert_eq!(marks(&folder), [Some(108.0), None]);
    folder.judge("grade --out out").exits(1).says("1 student awaits points for `sum/style`: 1002");
    folder.write("out/adjustments.csv", blank.replace("sum/style,", "sum/style,7"));
    assert_eq!(marks(&folder), [Some(107.0), Some(7.0)]);
}

#[test]
fn a_rule_that_may_forbid_nothing_is_told_of_when_grading() {
    let folder = course("forbid = ['STL', 'algorithm', 'qsrot', 'strrev()', 'array', '指针', 'goto']");
    let warnings = || {
        let findings = folder.report("grade --dry-run")["findings"].take();
        column(&findings, "code").iter().filter(|code| *code == "misspelt-rule").count()
    };
    assert_eq!(warnings(), 3);
    folder.write("problems/sum/problem.toml", "forbid = ['STL']\nallow = ['misspelt-rule']");
    assert_eq!(warnings(), 0);
}

#[test]
fn another_languages_word_is_told_of_where_the_problem_names_no_languages() {
    let warned = |folder: &Folder, command| {
        let report = folder.report(command);
        let told = |finding: &&serde_json::Value| {
            let word = finding["message"].as_str().unwrap().split('`').nth(1).unwrap();
            format!("{} {word}", finding["severity"].as_str().unwrap())
        };
        with_code(&report, "misspelt-rule").iter().map(told).collect::<Vec<_>>()
    };
    let folder = course("forbid = ['elif', 'goto', 'qsort', 'sorted']");
    assert_eq!(warned(&folder, "grade --dry-run"), ["warning elif"]);
    if have("gcc") {
        folder.write("problems/sum/reference.c", SUM_C);
        assert_eq!(warned(&folder, "check"), ["note elif"]);
    }
    folder.write("submissions/1003/sum.py", "print(3)\n");
    assert_eq!(warned(&folder, "grade --dry-run"), [""; 0]);

    assert_eq!(warned(&course("forbid = ['sorted']"), "grade --dry-run"), ["warning sorted"]);
    assert_eq!(warned(&course("forbid = ['elif']\nlanguages = ['c', 'python']"), "grade --dry-run"), [""; 0]);
}
