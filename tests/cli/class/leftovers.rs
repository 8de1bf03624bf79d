//! Work that was handed in never becomes "not handed in", or a wrong mark, in silence.

use super::support::*;
use crate::support::*;

/// `student problem status` for each result.
fn statuses(report: &serde_json::Value) -> Vec<String> {
    let [students, problems, statuses] =
        ["student", "problem", "status"].map(|field| column(&report["results"], field));
    (0..students.len()).map(|at| format!("{} {} {}", students[at], problems[at], statuses[at])).collect()
}

#[test]
fn a_leftover_that_may_be_the_missing_program_awaits_review() {
    let folder = course();
    folder.write("problems/max-one/tests/1.in", "1\n").write("problems/max-one/tests/1.ans", "1\n");
    let leftovers = [
        ("ada", "新建文本文档.txt", MAX, "review"),
        ("bo", "main.go", "package main\nfunc main() {}", "review"),
        ("al", "练习.ipynb", "{}", "review"),
        ("cy", "max-one.c", SUM_C, "review"),
        ("di", "hw2/2.c", SUM_C, "review"),
        ("ed", "第二次作业/第二题.c", SUM_C, "review"),
        ("flo", "hw3/2.c", SUM_C, "judged"),
        ("gil", "hw2/max.c", SUM_C, "judged"),
        ("hal", "notes.md", MAX, "missing"),
        ("ivy", "thoughts.txt", "I could not do it.", "missing"),
        ("jo", "extra.c", SUM_C, "missing"),
    ];
    for (student, name, content, _) in leftovers {
        folder.write(format!("in/{student}/sum.c"), SUM_C).write(format!("in/{student}/{name}"), content);
    }
    let found = statuses(&folder.report("grade in --assignment hw3"));
    for (student, _, _, status) in leftovers {
        assert!(
            found.contains(&format!("{student} sum judged"))
                && found.contains(&format!("{student} max {status}")),
            "{student}: {found:?}"
        );
    }
    folder.judge("grade in --assignment hw3").exits(1).says("warning[other-problem]: jo has no file for max");
}

#[test]
fn last_weeks_folder_beside_this_weeks_is_left_aside() {
    let folder = handed_in(&["ada/hw2/1.c", "ada/hw2/2.c", "ada/hw3/1.c", "ada/hw3/2.c", "bo/1.c", "bo/2.c"]);
    let report = folder.judge("grade in --assignment hw3 --format json").exits(0).json();
    assert_eq!(column(&report["results"], "submission")[..2], ["ada/hw3/1.c", "ada/hw3/2.c"]);
}

#[test]
fn a_second_version_shows_beside_the_mark() {
    let folder =
        handed_in(&["ada/sum.c", "ada/max.c", "ada/最终版.c", "bo/sum.c", "bo/max.c", "bo/sum.c.txt"]);
    folder.judge("grade in --assignment hw3 --out out").exits(1).says("warning[passed-over]: bo/sum.c.txt");
    assert!(folder.read("out/grades.csv").contains("最终版.c awaits a decision"));
}

#[test]
fn an_answer_that_the_reference_contradicts_is_named() {
    let folder = course();
    folder
        .write("problems/sum/reference.c", SUM_C)
        .write("in/ada/sum.c", SUM_C)
        .write("in/bo/sum.c", "int main(void) {}");
    assert!(!folder.judge("grade in --problem sum").exits(0).stdout.contains("reference"));
    folder.write("problems/sum/tests/secret-negative.ans", "6\n");
    folder
        .judge("grade in --problem sum")
        .exits(0)
        .says("the reference itself gets WA on test `secret-negative`");
}

#[test]
fn the_teachers_own_rows_and_columns_stay_theirs() {
    let folder = course();
    folder.write("in/00260101/sum.c", SUM_C).write("problems/sum/problem.toml", "title = '平均分'");
    folder.write("own.csv", "序号,学号,姓名,平均分\n1,00260101,林晓舟,85\n合计,,1人,\n");
    let report = folder.report("grade in --problem sum --roster own.csv --fill own.csv --out out");
    assert_eq!(column(&report["class"]["students"], "id"), ["00260101"]);
    assert!(folder.read("out/own-filled.csv").contains("林晓舟,85,100"));
    folder.write("out/adjustments.csv", "student,problem,mark,reason\n00260102,sum,5,why\n");
    folder.judge("grade in --problem sum --out out").exits(2).says("check the id");
}
