//! What is saved, and that it stays the teacher's.

use super::*;

#[test]
fn edits_survive_a_kill_and_grade_agrees_with_them() {
    let folder = graded_class();
    assert_eq!(totals(&folder), "160 150 ? 150");
    let review = Review::start(&folder, "out");
    review.edit(correcting(UNTITLED, "problem", "sum"));
    review.edit(correcting("1 Ann late/sum.py", "late", "no"));
    review.edit(mark("2", "70"));
    review.edit(comment("2", "=1+1; -abs\n\"is\" wrong", "-10%"));
    review.edit(adding(
        "comments",
        json!({ "student": "4", "problem": "sum", "comment": "here", "line": "2" }),
    ));
    drop(review);

    let review = Review::start(&folder, "out");
    await_totals(&folder, "180 160 200 150");
    let from_the_page = folder.read("out/grades.csv");
    assert!(!folder.read("out/matches.csv").contains("REVIEW"));

    let report = folder.judge(&format!("{GRADE} --format json")).exits(0).json();
    assert_eq!(folder.read("out/grades.csv"), from_the_page);
    let comments = |at: usize| &report["results"][at]["grading"]["comments"];
    assert_eq!(*comments(2), json!([{ "text": "=1+1; -abs\n\"is\" wrong", "points": -10.0 }]));
    assert_eq!(comments(6)[0]["place"], json!({ "file": "sum.py", "line": 2, "code": "print(abs(a) + b)" }));
    assert!(folder.read("out/comments.csv").contains("\"'=1+1;"));
    assert!(folder.read("out/feedback/2.html").contains("=1+1; -abs"));

    review.edit(comment("4", "last", "-1"));
    review.stop();
    assert_eq!(totals(&folder), "180 160 200 149");
}

#[test]
fn undoing_gives_the_files_and_the_marks_back() {
    let folder = graded_class();
    let before = ["out/adjustments.csv", "out/matches.csv", "out/grades.csv"].map(|name| folder.read(name));
    let review = Review::start(&folder, "out");
    let edits = [
        mark("3", "5"),
        correcting("1 Ann late/max.py", "late", "no"),
        correcting("2 Bo/sum.py", "problem", "ignore"),
    ];
    let undoing = edits.map(|edit| review.edit(edit));
    await_totals(&folder, "180 100 105 150");
    undoing.into_iter().rev().for_each(|edit| _ = review.edit(edit));
    await_totals(&folder, "160 150 ? 150");
    assert_eq!(folder.read("out/adjustments.csv"), before[0]);
    assert_eq!(folder.read("out/grades.csv"), before[2]);
    assert_eq!(folder.read("out/matches.csv").matches("REVIEW").count(), before[1].matches("REVIEW").count());
    folder.judge(GRADE).exits(1);
    assert_eq!(folder.read("out/grades.csv"), before[2]);
}

#[test]
fn an_edit_from_elsewhere_is_followed_and_never_overwritten() {
    let folder = graded_class();
    let review = Review::start(&folder, "out");
    let undo = review.edit(mark("2", "70"));
    review.refuses(mark("2", "80"), "sets this mark too");
    review.refuses(mark("4", "101"), "outside 0 to 100");

    let saved = folder.read("out/adjustments.csv").replace("70", "75") + "4,sum,,+1,typed\r\n";
    folder.write("out/adjustments.csv", &saved);
    review.refuses(undo, "changed in another tab or program");
    review.edit(correcting(UNTITLED, "problem", "sum"));
    review.refuses(correcting(UNTITLED, "problem", "ignore"), "changed in another tab or program");
    assert_eq!(folder.read("out/adjustments.csv"), saved);
    await_totals(&folder, "160 175 200 151");

    folder.write("out/adjustments.csv", saved.replace("75", "many"));
    assert!(review.settled_bar().contains("adjustments.csv:2"));
    folder.write("out/adjustments.csv", saved.replace("75", "76"));
    await_totals(&folder, "160 176 200 151");
}

#[test]
fn a_sheet_keeps_its_encoding_its_separator_and_the_teachers_own_cells() {
    let folder = graded_class();
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let sheet = "第三次作业\r\n\r\n学号;题目;分数;原因;备注\r\n4;sum;60,5;课上讲过;别删\r\n";
    folder.write("out/adjustments.csv", gbk(sheet));
    let matches = folder.read("out/matches.csv").replace(';', "/").replace(',', ";");
    folder.write("out/matches.csv", matches.trim_start_matches('\u{feff}'));

    let review = Review::start(&folder, "out");
    review.edit(adding(
        "adjustments",
        json!({ "student": "2", "problem": "sum", "change": "+2.5", "reason": "写得好" }),
    ));
    let wider = sheet.replace("备注", "备注;change") + "2;sum;;写得好;;+2,5\r\n";
    assert_eq!(std::fs::read(folder.path("out/adjustments.csv")).unwrap(), gbk(&wider));
    review.edit(correcting(UNTITLED, "problem", "sum"));
    await_totals(&folder, "160 152.5 200 160.5");
    assert!(folder.read("out/matches.csv").starts_with("file;student;problem;"));

    // This encoding has no Chinese, and was only guessed.
    let western = b"student;problem;comment\n4;sum;tr\xe8s bien, d\xe9j\xe0 corrig\xe9\n";
    folder.write("out/comments.csv", western);
    review.edit(comment("2", "很好", ""));
    assert_eq!(
        folder.read("out/comments.csv"),
        "\u{feff}student;problem;comment\n4;sum;très bien, déjà corrigé\n2;sum;很好\n"
    );
    assert_eq!(std::fs::read(folder.path("out/comments.kept-1.csv")).unwrap(), western);
}

#[test]
fn a_typed_comment_reaches_its_student_or_is_told_of() {
    let folder = class();
    let rows = "学号,题目,评语,加减分,行号\nBo,求和,取绝对值不对,－2,2\n,,,,\n4,sum,太远了,,99\n9,sum,谁,-1,\n2,extra,上周的,,\n";
    folder.write("out/comments.csv", encoding_rs::GBK.encode(rows).0);
    let said = folder.judge(GRADE).exits(1).says("warning[outdated-comment]").says("error[idle-comment]");
    said.says("`9` is not one student").says("extra is not graded now");
    assert_eq!(totals(&folder), "160 148 ? 150");
    assert!(folder.read("out/feedback/2.html").contains("取绝对值不对"));
    assert!(!folder.read("out/feedback/4.html").contains("取绝对值不对"));
}
