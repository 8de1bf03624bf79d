//! `--return`, and `--fill` for the platforms, against importers that follow each platform's rules.

mod gradebooks;
mod importers;

use std::fs;

use super::support::{HALF, MAX, SUM, codes, course, zip};
use crate::support::{Folder, have};

const GRADE: &str = "grade in --assignment hw3 --out out";
const NAMES: [&str; 4] = ["Ann Lee", "Bo_Chen", "Cy Diaz", "Dee Roy"];

fn class() -> Option<Folder> {
    let folder = have("python3").then(course)?;
    folder.write("class.csv", "id,name\n1001,Ann Lee\n1002,Bo_Chen\n1003,Cy Diaz\n1004,Dee Roy\n");
    Some(folder)
}

fn archive(folder: &Folder, platform: &str) -> Vec<u8> {
    fs::read(folder.path(format!("out/return-{platform}.zip"))).unwrap()
}

/// It names these students and no other, and shows nothing of a hidden test.
#[track_caller]
fn assert_is_for(feedback: &str, students: &[&str]) {
    let named: Vec<&str> = NAMES.into_iter().filter(|name| feedback.contains(name)).collect();
    assert_eq!(named, students, "{feedback}");
    assert!(!["7310000", "secret", "-4 9"].iter().any(|hidden| feedback.contains(hidden)), "{feedback}");
}

fn worksheet(rows: &[(&str, &str, &str)]) -> String {
    let row = |(at, (group, changeable, comment)): (usize, &(&str, &str, &str))| {
        let (participant, id, name) = (11 + at, 1001 + at, NAMES[at]);
        format!(
            "Participant {participant},{name},{id},Submitted for grading,{group},,10.00,{changeable},-,-,{comment}\n"
        )
    };
    "Identifier,Full name,ID number,Status,Group,Grade,Maximum Grade,Grade can be changed,\
     Last modified (submission),Last modified (grade),Feedback comments\n"
        .to_owned()
        + &rows.iter().enumerate().map(row).collect::<String>()
}

#[test]
fn moodle_gets_each_final_page_and_the_worksheet_its_comments() {
    let Some(folder) = class() else { return };
    folder
        .write("in/Ann Lee_11_assignsubmission_file/sum.py", SUM)
        .write("in/Ann Lee_11_assignsubmission_file/max.py", MAX);
    folder.write("in/Bo_Chen_12_assignsubmission_file_sum.py", HALF);
    folder.write("in/Cy Diaz_13_assignsubmission_file/sum.docx", "?");
    folder.write(
        "sheet.csv",
        worksheet(&[("", "Yes", ""), ("", "No", "<p>See me</p>"), ("", "Yes", "mine"), ("", "Yes", "")]),
    );
    folder.write("out/adjustments.csv", "student,problem,mark,change,reason\n1001,,,+10,found a mistake\n");
    folder.write("out/comments.csv", "student,problem,comment,points,line\n1002,sum,a < b; -abs,-10,2\n");

    let grade = format!("{GRADE} --roster sheet.csv --return moodle --fill");
    let said = folder.judge(&format!("{grade} sheet.csv")).exits(1).says("still open: 1003 Cy Diaz");
    said.says("exceed the maximum grade: 1001 Ann Lee").says("locked or overridden: 1002 Bo_Chen");
    let pages = importers::moodle_files(&archive(&folder, "moodle"), &["11", "12", "13", "14"]);
    assert_eq!(Vec::from_iter(pages.keys()), ["11", "12"]);
    assert_is_for(&pages["11"], &["Ann Lee"]);
    assert_eq!(pages["12"], folder.read("out/feedback/1002.html"));

    // The two marks that Moodle skips are those of which the teacher was warned.
    let filled = folder.read("out/sheet-filled.csv");
    let rows = importers::moodle_worksheet(&filled, 10.0, &["12"]);
    assert!(rows.values().all(|(grade, _)| grade.is_none()), "{filled}");
    assert_eq!(importers::moodle_worksheet(&filled, 10.0, &[])["12"].0, Some(2.0));
    assert!(rows["11"].1.contains("+10 (found a mistake)"), "{filled}");
    assert!(
        rows["12"].1.starts_with("<p>See me</p>") && rows["12"].1.contains("line 2: a &lt; b; -abs (-10)"),
        "{filled}"
    );
    assert_eq!((rows["13"].1.as_str(), rows["14"].1.as_str()), ("mine", ""));

    // A worksheet that has been through Moodle has our comments in it.
    folder.write("again.csv", &filled).judge(&format!("{grade} again.csv")).exits(1);
    assert_eq!(folder.read("out/again-filled.csv"), filled);
}

#[test]
fn work_that_was_given_to_another_student_sends_no_page_to_its_uploader() {
    let Some(folder) = class() else { return };
    let files = ["Ann Lee_11_assignsubmission_file/sum.py", "Cy Diaz_13_assignsubmission_file/sum.py"];
    folder.write(format!("in/{}", files[0]), SUM).write(format!("in/{}", files[1]), HALF);
    folder.write(
        "out/matches.csv",
        format!("file,student,problem\n{},1002,sum\n{},1003;1004,sum\n", files[0], files[1]),
    );
    let said = folder.judge(&format!("{GRADE} --roster class.csv --return moodle")).exits(0);
    said.says("their own Moodle account: 1002 Bo_Chen, 1004 Dee Roy");
    let pages = importers::moodle_files(&archive(&folder, "moodle"), &["11", "12", "13", "14"]);
    assert_eq!(Vec::from_iter(pages.keys()), ["13"]);
    assert_is_for(&pages["13"], &["Cy Diaz"]);

    folder.judge(&format!("{GRADE} --roster class.csv --return canvas")).exits(2).says("is from Moodle");
    folder.judge("grade in --return moodle").exits(2).says("--out DIR");
}

#[test]
fn a_group_gets_one_page_unless_that_could_reach_the_wrong_reader() {
    let Some(folder) = class() else { return };
    folder.write(
        "sheet.csv",
        worksheet(&[("Red", "Yes", ""), ("Red", "Yes", ""), ("Blue", "Yes", ""), ("Blue", "Yes", "")]),
    );
    // Blue's number is Ann's too.
    folder
        .write("in/Red_40_assignsubmission_file/sum.py", SUM)
        .write("in/Blue_11_assignsubmission_file/sum.py", HALF);
    let grade = format!("{GRADE} --roster sheet.csv --return moodle");
    folder.judge(&grade).exits(0).says("so the archive has none for them: 1003 Cy Diaz, 1004 Dee Roy");
    let pages = importers::moodle_files(&archive(&folder, "moodle"), &["40", "11"]);
    assert_eq!(Vec::from_iter(pages.keys()), ["40"]);
    assert_is_for(&pages["40"], &["Ann Lee", "Bo_Chen"]);

    folder.write(
        "out/adjustments.csv",
        "student,problem,mark,change,reason\n1002,sum,,-50,did not take part\n",
    );
    folder.judge(&grade).exits(0).says("these members differ");
    assert!(importers::unzipped(&archive(&folder, "moodle")).is_empty());
}

#[test]
fn canvas_gets_feedback_that_is_readable_under_the_students_own_file_name() {
    let Some(folder) = class() else { return };
    let wrong_on_sample = "import sys\ntext = input()\nprint(text, file=sys.stderr)\nprint(text)\n";
    folder
        .write("in/leeann_LATE_71_5001_sum.py", wrong_on_sample)
        .write("in/leeann_LATE_71_5002_notes.pdf", "%PDF");
    folder.write("in/bochen_72_5003_link.zip", zip(&[("sum.py", SUM.as_bytes())]));
    folder.write("in/diazcy_73_5004_sum.pdf", "%PDF");
    folder.write("out/adjustments.csv", "student,problem,mark,change,reason\n1003,,20,,on paper\n");
    let report = folder.report(&format!("{GRADE} --roster class.csv --return canvas"));
    assert!(codes(&report).contains(&"not-returned".to_owned()), "{report:#}");

    let uploads = [
        ("71", "5001", "sum.py"),
        ("71", "5002", "notes.pdf"),
        ("72", "5003", "link.zip"),
        ("73", "5004", "sum.pdf"),
    ];
    let files = importers::canvas_files(&archive(&folder, "canvas"), &uploads);
    assert_eq!(Vec::from_iter(files.values().map(|(name, _)| name)), ["sum.py", "link.zip"]);
    let text = str::from_utf8(&files["71"].1).unwrap();
    assert_is_for(text, &["Ann Lee"]);
    assert!(
        text.contains("Total: 0 of 200") && text.contains("Input:\n    1 2\n") && !text.contains("<html"),
        "{text}"
    );
    let inner = importers::unzipped(&files["72"].1);
    assert_is_for(str::from_utf8(&inner[0].1).unwrap(), &["Bo_Chen"]);
}

#[test]
fn brightspace_gets_a_page_in_each_latest_attempt_and_a_merge_gives_the_same() {
    let Some(folder) = class() else { return };
    let attempts = [
        "397063-2557369 - Ann Lee - Oct 7, 2026 926 PM",
        "397063-2557369 - Ann Lee - Oct 8, 2026 1005 AM",
        "397064-2557369 - Cy Diaz - Oct 8, 2026 900 AM",
    ];
    folder.write(format!("in/{}/sum.py", attempts[0]), HALF).write(format!("in/{}/sum.py", attempts[1]), SUM);
    folder.write(format!("in/{} - sum.py", attempts[2]), HALF);
    for shard in ["1/2", "2/2"] {
        folder.judge(&format!("{GRADE} --roster class.csv --shard {shard}")).exits(0);
    }
    folder.judge("merge out/shard-1-of-2.json out/shard-2-of-2.json --out out --return brightspace").exits(0);
    let pages = importers::brightspace_files(&archive(&folder, "brightspace"), &attempts);
    assert_eq!(Vec::from_iter(pages.keys()), attempts[1..]);
    assert_is_for(&pages[attempts[1]], &["Ann Lee"]);
    assert_is_for(&pages[attempts[2]], &["Cy Diaz"]);
}
