//! The table, the gradebooks, penalties and adjustments.

use unicode_width::UnicodeWidthStr;

use super::support::{HALF, MAX, SUM, cells, course, grades};
use crate::support::{Folder, REPOSITORY, SUM_C, Said, column, have};

#[test]
fn the_example_class_is_a_table_within_80_columns() {
    if !["gcc", "g++", "rustc", "python3", "javac", "node"].into_iter().all(have) {
        return;
    }
    let folder = Folder::new();
    folder.copy("problems", "problems").copy("submissions", "submissions").copy("judge.toml", "judge.toml");
    let said = folder.judge("grade").exits(0).says("python: time x 3");
    assert!(said.stdout.lines().all(|line| line.width() <= 80), "{}", said.stdout);
    let table: Vec<&str> = said.stdout.lines().take(7).collect();
    assert!(
        table.iter().all(|line| line.width() == table[0].width()) && table[0].ends_with("total"),
        "{}",
        said.stdout
    );
    let readme = std::fs::read_to_string(format!("{REPOSITORY}/README.md")).unwrap();
    assert!(readme.contains(&table.join("\n")), "the README does not show\n{}", said.stdout);
    assert!(table[1].starts_with("00260101 林晓舟") && table[1].ends_with(" 700"));
    for shown in [" WA ", " TLE ", " MLE ", " RE ", " CE 0", " - "] {
        assert!(table.iter().any(|line| line.contains(shown)), "no {shown} in\n{}", said.stdout);
    }
}

#[test]
fn zero_missing_review_and_not_judged_differ_in_every_output() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder.write("judge.toml", "[languages.c]\ncompile = \"no-such-compiler {source}\"\n");
    folder.write("class.csv", "id,name\n001,=1+1\n002,Bo\n003,Cy\n004,林晓舟\n");
    folder.write("in/001/sum.py", "print(0)").write("in/003/sum.docx", "?").write("in/004/sum.c", SUM_C);
    let said = folder.judge("grade in --problem sum --roster class.csv --out out").exits(3);
    said.says("001 =1+1 WA 0 0 002 Bo - - 003 Cy ? ? 004 林晓舟 JE JE - not handed in ? awaiting review JE not judged");
    assert!(
        folder.read("out/grades.csv").starts_with("\u{feff}id,name,sum,total,notes\r\n001,'=1+1,0,0,\r\n")
    );
    assert_eq!(cells(&folder, "out/grades.xlsx")[1], "'001','=1+1',0,0,");
    for (id, state) in [(2, "not handed in"), (3, "awaiting review"), (4, "not judged")] {
        assert!(grades(&folder)[id - 1].contains(&format!(",{state},{state},")));
        assert!(cells(&folder, "out/grades.xlsx")[id].contains(&format!(",'{state}','{state}',")));
        assert!(folder.read(format!("out/feedback/00{id}.html")).contains(&format!(">{state}</span>")));
        assert!(folder.read("out/report.html").contains(&format!(">{state}</button>")));
    }
    let report: serde_json::Value = serde_json::from_str(&folder.read("out/report.json")).unwrap();
    assert_eq!(column(&report["results"], "status"), ["judged", "missing", "review", "error"]);
    assert_eq!(column(&report["class"]["students"], "total"), ["0.0", "null", "null", "null"]);
}

#[test]
fn a_bad_exit_code_after_the_right_output_is_counted() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder.write("submissions/ada/sum.py", format!("{SUM}exit(3)")).write("submissions/bo/sum.py", "exit(3)");
    folder.judge("grade").exits(0).says("1 submission had the right output but a bad exit code");
}

#[test]
fn a_broken_problem_stops_no_other() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder
        .write("in/ada/sum.py", SUM)
        .write("in/ada/max.py", MAX)
        .write("problems/max/tests/unanswered.in", "1 1\n");
    folder.judge("grade in --assignment hw3 --out out").exits(3).says("error[bad-input]").says("unanswered");
    assert!(grades(&folder)[0].starts_with("ada,,100,not judged,not judged,"));
}

#[test]
fn without_a_sandbox_grading_waits_to_be_told() {
    let folder = course();
    Said::by(folder.write("in/ada/sum.py", SUM).command("grade in").env("JUDGE_LANDLOCK_ABI", "0"))
        .exits(2)
        .says("--sandbox off");
}

#[test]
fn late_days_come_from_moodles_worksheet_and_are_otherwise_asked_for() {
    if !have("python3") {
        return;
    }
    let folder = course();
    let grade = "grade in --problem sum --out out --late-penalty 10%/day";
    let worksheet = "Identifier,Full name,ID number,Status\nParticipant 5,Ada Quill,007,Submitted for grading - 2 days 3 hours late\n";
    folder.write("in/Ada Quill_5_assignsubmission_file/sum.py", SUM).write("moodle.csv", worksheet);
    folder.judge(&format!("{grade} --roster moodle.csv")).exits(0);
    assert_eq!(grades(&folder), ["007,Ada Quill,70,70,sum: 3 days late (-30)"]);
    folder.judge(&format!("{grade} --due 2026-10-08")).exits(0).says("does not say when work was handed in");
    folder.write("in/bo-late/sum.py", SUM).judge(grade).exits(0).says("late by an unknown number of days");
    assert_eq!(grades(&folder)[1], "bo,,90,90,sum: late (-10)");
}

#[test]
fn penalties_and_adjustments_survive_a_regrade() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder.write("in/hw_00260101_attempt_2026-10-10-09-00-00_sum.py", SUM);
    folder.write("in/hw_00260102_attempt_2026-10-08-09-00-00_sum.py", HALF);
    folder.write("in/hw_00260103_attempt_2026-10-08-09-00-00_sum.pdf", "?");
    let grade = "grade in --assignment hw3 --roster class.csv --out out --late-penalty 10%/day";
    folder.judge(grade).exits(1);
    let rows =
        "260102,求和,,+7.5,good idea\n许知夏,sum,60,,read on paper\n00260101,,,-5,\"no name, again\"\n";
    folder.write("out/adjustments.csv", folder.read("out/adjustments.csv") + rows);
    for _ in 0..2 {
        folder.judge(grade).exits(0).says("00260102 周云帆 WA *57.5").says("*80 - *75");
        assert_eq!(
            grades(&folder),
            [
                "00260101,林晓舟,80,not handed in,75,\"sum: 2 days late (-20); total: -5 (no name, again)\"",
                "00260102,周云帆,57.5,not handed in,57.5,sum: +7.5 (good idea)",
                "00260103,许知夏,60,not handed in,60,sum: set to 60 (read on paper)"
            ]
        );
    }
    for (row, message) in [
        ("00260101,sum,50,,", "the row has no reason"),
        ("00260101,sum,500,,typo", "outside 0 to 100"),
        ("00260101,sum,50,5,both", "either a mark or a change"),
        ("00260109,sum,50,,who", "not one student of this class"),
        ("00260101,sum,,-2,5,decimal comma", "more cells than there are headings"),
        ("00260101,sum,half,,word", "`half` is not a number"),
    ] {
        folder.write("out/adjustments.csv", format!("学号,题目,分数,加减分,原因\n{row}\n"));
        folder.judge(grade).exits(2).says("adjustments.csv:2:").says(message);
    }
}

#[test]
fn no_adjustment_is_lost_or_misplaced_in_silence() {
    let folder = course();
    let grade = "grade in --assignment hw3 --out out";
    folder.write("in/ada/sum.c", SUM_C).judge(grade).exits(0);
    folder.write("out/adjustments.csv", "student,exercise,mark,reason\nada,sum,60,why\n");
    folder.judge(grade).exits(2).says("are not all there");
    folder.write("out/adjustments.csv", "student,problem,mark,reason\nada,extra,60,why\n");
    folder.judge(grade).exits(0).says("adjustments.csv:2: extra is not graded now");
    folder.write("out/adjustments.xlsx", "student,problem,mark,reason\nada,sum,60,why\n");
    folder.judge(grade).exits(1).says("name this file with --adjustments");
    folder.judge(&format!("{grade} --adjustments out/adjustments.xlsx")).exits(0);
    folder.judge("grade in --problem extra --out out").exits(2).says("holds the marks for sum, max");
    assert!(grades(&folder)[0].starts_with("ada,,60,"));
}
