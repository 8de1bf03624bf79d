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
        ("bo", "main.kt", "fun main() {}", "review"),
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

const WRONG: &str = "print(input() * 2)\n";

#[test]
fn a_source_that_was_set_aside_and_scores_more_goes_to_the_teacher() {
    if !have("python3") {
        return;
    }
    let folder = course();
    let better = [
        "sum.py~",
        ".sum.py",
        "sum.py.txt",
        "sum_old.py",
        "extra.py",
        "hw2/1.py",
        "notes",
        "env/Scripts/x.py",
    ];
    for (student, name) in better.iter().enumerate() {
        folder.write(format!("in/s{student}/sum.py"), HALF).write(format!("in/s{student}/max.py"), MAX);
        folder.write(format!("in/s{student}/{name}"), SUM);
    }
    folder.write("in/s7/env/pyvenv.cfg", "home = /usr/bin");
    folder.write("in/swap/sum.py", MAX).write("in/swap/max.py", SUM);
    folder.write("in/v/sum_v1.py", SUM).write("in/v/sum_v2.py", HALF).write("in/v/sum_v1.py~", WRONG);
    let grade = "grade in --assignment hw3 --out out";
    let said = folder.judge(grade).exits(1);
    said.says("error[scores-more]: s0/sum.py~: sum.py~ would score 100 on sum, where sum.py scores 50");
    let report = folder.report(grade);
    let expected =
        [["review", "judged"].repeat(better.len()), vec!["review", "review", "judged", "missing"]].concat();
    assert_eq!(column(&report["results"], "status"), expected);

    for shard in ["1/2", "2/2"] {
        folder.judge(&format!("grade in --assignment hw3 --out shards --shard {shard}"));
    }
    let merged = folder.report("merge shards/shard-1-of-2.json shards/shard-2-of-2.json");
    assert_eq!(column(&merged["results"], "message"), column(&report["results"], "message"));

    let corrections =
        "s0/sum.py~,,sum\ns1/.sum.py,,ignore\ns2/sum.py.txt,,sum\nswap/sum.py,,max\nswap/max.py,,sum\n";
    folder.write("own.csv", format!("file,student,problem\n{corrections}"));
    folder.write("out/adjustments.csv", "student,problem,mark,reason\ns3,sum,70,read by hand\n");
    folder.judge(&format!("{grade} --matches own.csv"));
    let marks: Vec<String> =
        grades(&folder).iter().map(|row| row.split(',').nth(2).unwrap().to_owned()).collect();
    assert_eq!(marks[..5], ["100", "50", "100", "70", "awaiting review"]);
    assert_eq!(marks[8], "100");
}

#[test]
fn nothing_more_is_judged_beside_full_marks() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder.write("in/ada/sum.py", SUM).write("in/ada/max.py", MAX);
    let stored = || {
        folder.judge("grade in --assignment hw3").exits(0);
        let entries = walkdir::WalkDir::new(folder.cache()).into_iter().flatten();
        let contents = entries.filter_map(|entry| std::fs::read(entry.path()).ok());
        contents.filter(|content| memchr::memmem::find(content, b"verdict").is_some()).count()
    };
    let at_first = stored();
    folder.write("in/ada/sum_old.py", WRONG);
    assert_eq!(stored(), at_first);
    folder.write("in/ada/sum.py", HALF);
    assert_eq!(stored(), at_first + 2, "sum.py and sum_old.py are judged, and max.py is not");
}

#[test]
fn an_attempt_is_superseded_only_where_its_order_is_known() {
    if !have("python3") {
        return;
    }
    let folder = course();
    for (earlier, later) in
        [("ada_1_501_sum.py", "ada_1_502_sum-1.py"), ("bo_2_503_task-1.py", "bo_2_504_task-2.py")]
    {
        folder.write(format!("in/{earlier}"), SUM).write(format!("in/{later}"), HALF);
    }
    assert_eq!(statuses(&folder.report("grade in --problem sum")), ["ada sum judged", "bo sum review"]);

    let attempt = |student: &str, day: u8, name: &str| {
        format!("timed/hw_{student}_attempt_2026-10-0{day}-10-00-00_{name}")
    };
    folder.write(attempt("ada", 1, "sum.py"), SUM).write(attempt("ada", 2, "main.py"), HALF);
    folder.write(attempt("bo", 1, "sum.py"), SUM).write(attempt("bo", 2, "sum.py.txt"), HALF);
    folder.write(attempt("cy", 1, "sum.py"), "from util import add\nprint(add(*map(int, input().split())))");
    folder
        .write(attempt("cy", 1, "util.py"), "def add(a, b): return a - b")
        .write(attempt("cy", 2, "util.py"), "def add(a, b): return a + b");
    assert_eq!(
        statuses(&folder.report("grade timed --problem sum")),
        ["ada sum judged", "bo sum review", "cy sum review"]
    );
}

#[test]
fn judging_settles_what_cannot_change_the_mark() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder
        .write("in/ada/sum.py", SUM)
        .write("in/ada/sum_final.py", format!("{SUM}# done"))
        .write("in/bo/第一题.py", HALF);
    folder
        .judge("grade in --problem sum")
        .exits(0)
        .says("this scores 100, as does each other file that fits");
    folder.write("in/ada/sum_final.py", HALF).write("in/bo/第一题.py", MAX);
    assert_eq!(statuses(&folder.report("grade in --problem sum")), ["ada sum review", "bo sum review"]);
}

#[test]
fn prose_and_an_ides_own_sources_raise_no_doubt() {
    let folder = course();
    folder.write("in/ada/main.c", SUM_C).write("in/ada/notes.c", "I tried (twice), but it was hard.\n");
    assert_eq!(matched(&dry_run(&folder, "in --problem sum")), ["ada sum main.c"]);
    let folder = handed_in(&["ada/sum.c", "bo/sum.c", "bo/max.c", "bo/ConsoleApplication1.cpp"]);
    folder
        .write("in/ada/notes.c", "我只做了第一题。\n")
        .write("in/ada/src/module-info.java", "module hw {}\n");
    assert_eq!(codes(&dry_run(&folder, "in")), ["passed-over"]);
}

#[test]
fn without_a_roster_two_names_beside_one_id_stay_apart() {
    let folder = handed_in(&["计科1班_20260102_李四_sum.c", "计科1班_20260102_王五_max.c"]);
    let students = column(&dry_run(&folder, "in")["class"]["students"], "id");
    assert_eq!(students, ["20260102-李四", "20260102-王五"]);
}

#[test]
fn a_program_named_for_its_problem_is_not_doubted_for_passing_some_of_anothers_tests() {
    if !have("python3") {
        return;
    }
    let folder = course();
    let by_chance = "print(9)\n";
    folder.write("in/ada/sum.py", by_chance).write("in/bo/sum.py", MAX).write("in/cy/第一题.py", by_chance);
    let report = folder.report("grade in --assignment hw3");
    assert_eq!(
        column(&report["results"], "status"),
        ["judged", "missing", "review", "review", "review", "review"]
    );
}

#[test]
fn work_that_is_not_being_graded_raises_no_doubt_by_passing_some_tests() {
    if !have("python3") {
        return;
    }
    let folder = course();
    for (student, other, content) in
        [("ada", "extra.py", HALF), ("bo", "hw2/1.py", HALF), ("cy", "extra.py", SUM)]
    {
        folder.write(format!("in/{student}/sum.py"), "print(0)").write(format!("in/{student}/max.py"), MAX);
        folder.write(format!("in/{student}/{other}"), content);
    }
    folder.write("in/di/extra.py", HALF).write("in/di/max.py", MAX);
    let report = folder.report("grade in --assignment hw3");
    let sums: Vec<String> = statuses(&report).into_iter().step_by(2).collect();
    assert_eq!(sums, ["ada sum judged", "bo sum judged", "cy sum review", "di sum missing"]);
    assert_eq!(codes(&report), ["other-problem", "scores-more"]);
}

#[test]
fn work_that_is_not_being_graded_raises_a_doubt_by_passing_most_tests() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder.write("problems/sum/tests/zero.in", "0 0\n").write("problems/sum/tests/zero.ans", "0\n");
    folder.write("in/ada/sum.py", "print(0)").write("in/ada/extra.py", HALF);
    assert_eq!(statuses(&folder.report("grade in --problem sum")), ["ada sum review"]);
}

#[test]
fn a_hidden_file_that_was_meant_as_work_awaits_review() {
    for (files, expected) in [
        (&["a@b.edu_3_.c"][..], ["review", "review"]),
        (&["ada_71_9001_sum.c", "ada_71_9002_.c"], ["judged", "review"]),
        (&["ada/.c"], ["review", "review"]),
        (&["ada/sum.c", "ada/.notes.c"], ["judged", "missing"]),
    ] {
        let folder = course();
        files.iter().for_each(|file| _ = folder.write(format!("in/{file}"), SUM_C));
        assert_eq!(
            column(&folder.report("grade in --assignment hw3")["results"], "status"),
            expected,
            "{files:?}"
        );
    }
}
