//! What a teacher typed into `matches.csv` stays, and what a spreadsheet program did to it corrects nothing.

use std::fs::{self, File};
use std::process::Stdio;

use crate::class::support::{codes, dry_run, handed_in, matched};
use crate::support::{Folder, eventually};

const SHEET: &str = "out/matches.csv";
const DRY_RUN: &str = "grade in --dry-run --out out";

/// The problems `1.1` and `1.10`, and students whose ids pass for numbers and dates.
fn numbered() -> Folder {
    let folder = Folder::new();
    for slug in ["1.1", "1.10"] {
        folder
            .write(format!("problems/{slug}/tests/1.in"), "1\n")
            .write(format!("problems/{slug}/tests/1.ans"), "1\n");
    }
    for (at, id) in ["007", "7", "12E3", "mar1"].into_iter().enumerate() {
        folder.write(format!("in/{id}/1.10.c"), format!("int main() {{ return {at}; }}"));
    }
    folder
}

#[test]
fn names_that_a_spreadsheet_would_change_are_written_as_text() {
    let folder = numbered();
    let before = matched(&folder.report(DRY_RUN));
    let sheet = folder.read(SHEET);
    for id in ["007", "7", "12E3", "mar1"] {
        assert!(sheet.contains(&format!("{id}/1.10.c,'{id},'1.10,")), "{sheet}");
    }
    // Some programs take the apostrophe off, and keep the text.
    assert_eq!(matched(&folder.write(SHEET, sheet.replace('\'', "")).report(DRY_RUN)), before);
    folder.write(SHEET, sheet.replace("'007,'1.10,", "7,1.1,"));
    let report = folder.report(DRY_RUN);
    assert!(matched(&report).contains(&"7 1.1 1.10.c".to_owned()), "{report:#}");
    assert!(report.to_string().contains("a spreadsheet also makes that of `1.10`"));
    let again = folder.report(DRY_RUN);
    assert_eq!(
        (matched(&again), codes(&again).contains(&"idle-correction".to_owned())),
        (matched(&report), false)
    );
}

#[test]
fn an_older_sheet_keeps_its_corrections_and_gains_none_by_being_saved() {
    let folder = numbered();
    let before = matched(&folder.report(DRY_RUN));
    let older = |rows: [&str; 2]| {
        let [first, second] = rows;
        let headings = "file,student,problem,late,language,status,found";
        folder.write(SHEET, format!("{headings}\n12E3/1.10.c,{first},,,counts,12E3|1.10|\nmar1/1.10.c,{second},,,counts,mar1|1.10|\n"));
        folder.report(DRY_RUN)
    };
    let saved = older(["1.20E+04,1.1", "1-Mar,1.1"]);
    assert_eq!(matched(&saved), before);
    assert!(saved.to_string().contains("what a spreadsheet made of `1.10`"));
    let edited = matched(&older(["12E3,1.1", "mar1,1.10"]));
    assert!(edited.contains(&"12E3 1.1 1.10.c".to_owned()), "{edited:?}");
    assert_eq!(matched(&folder.report(DRY_RUN)), edited);
    assert!(!folder.read(SHEET).contains("notes"));
}

#[test]
fn titles_notes_columns_and_a_link_all_stay() {
    let folder = handed_in(&["ada/sum.c", "bo/sum.c", "cy/sum.c"]);
    dry_run(&folder, "in --out out");
    let sheet = folder.read(SHEET);
    let [headings, ada, bo, cy] = sheet[3..].lines().collect::<Vec<_>>()[..] else { panic!("{sheet}") };
    let (ada, bo) = (ada.replace(",sum,,", ",sum,2.0,"), bo.replace(",counts,", ",seen by Kim,"));
    let typed = format!(
        "Week 3\n\n{headings},mine\n{cy},=1+1\n,ask Bo,about this\n{bo},\n{ada},-5\nTo do,call,the office\n"
    );
    folder.write("mine.csv", typed).write("in/di/sum.c", "int main() {}");
    fs::remove_file(folder.path(SHEET)).unwrap();
    std::os::unix::fs::symlink("../mine.csv", folder.path(SHEET)).unwrap();
    fs::remove_dir_all(folder.path("in/cy")).unwrap();
    let report = dry_run(&folder, "in --out out");
    assert_eq!(matched(&report), ["ada sum sum.c late", "bo sum sum.c", "di sum sum.c"]);
    let new = folder.read("mine.csv");
    let mut rest = new.as_str();
    for kept in [
        "Week 3\r\n\r\n",
        ",mine,notes",
        "no such file",
        ",=1+1",
        ",ask Bo,about this",
        ",counts,",
        ",seen by Kim",
        ",2.0,",
        ",-5",
        "To do,call,the office",
        "di/sum.c",
    ] {
        rest = rest.split_once(kept).unwrap_or_else(|| panic!("no {kept} in its place in\n{new}")).1;
    }
    assert!(folder.path(SHEET).is_symlink());
    assert_eq!(codes(&dry_run(&folder, "in --out out")), [""; 0]);
    assert_eq!(folder.read("mine.csv"), new);
}

#[test]
fn a_save_during_the_run_is_kept_and_counts_from_the_next() {
    let folder = handed_in(&["ada/sum.c"]);
    dry_run(&folder, "in --out out");
    let turn = File::open(folder.path("out/.judge-lock")).unwrap();
    turn.lock().unwrap();
    let judge =
        folder.command(&format!("{DRY_RUN} --assignment hw3")).stdout(Stdio::piped()).spawn().unwrap();
    eventually("the judge has read the sheet and waits to write it", || {
        let locks = fs::read_to_string("/proc/locks").unwrap();
        locks.lines().any(|lock| lock.contains("->") && lock.contains(&format!(" {} ", judge.id())))
    });
    folder.write(SHEET, folder.read(SHEET).replace(",ada,sum,", ",ada,max,"));
    drop(turn);
    let said = judge.wait_with_output().unwrap();
    assert_eq!(said.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&said.stdout).contains("sheet-changed"));
    assert_eq!(matched(&dry_run(&folder, "in --out out")), ["ada max sum.c"]);
}

#[test]
fn results_neither_replace_nor_hide_the_download() {
    let folder = handed_in(&["ada/sum.c"]);
    folder.judge("grade in --out ./in/ --dry-run").exits(2).says("--out names the download itself");
    folder.judge("grade in --out in/ada --dry-run").exits(2).says("may hold a student's work");
    assert_eq!(folder.files_in(&folder.path("in")).len(), 1);
    assert_eq!(matched(&dry_run(&folder, "in --out .")), ["ada sum sum.c"]);
    folder.write("in/.judge-results", "").judge("grade in").exits(2).says("move .judge-results");
}

#[test]
fn text_after_an_older_sheets_doubt_is_kept() {
    let folder = handed_in(&["ada/x.c", "bo/x.c"]);
    let row = |id: &str, added: &str| {
        let doubt = "REVIEW: its name fits no problem; write its problem into matches.csv, or `ignore`";
        format!("{id}/x.c,{id},,,,\"{doubt}{added}\",{id}||\n")
    };
    let headings = "file,student,problem,late,language,status,found\n";
    folder.write(SHEET, [headings, &row("ada", " 已问过她"), &row("bo", "")].concat());
    assert_eq!(
        codes(&dry_run(&folder, "in --out out")),
        ["idle-correction", "unmatched-file", "unmatched-file"]
    );
    assert!(folder.read(SHEET).contains("已问过她"));
}
