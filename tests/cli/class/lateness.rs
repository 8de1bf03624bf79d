//! Extensions, grace, and the best attempt.

use serde_json::Value;

use super::support::{HALF, SUM, codes, course, dry_run};
use crate::support::{Folder, column, have};

const GRADE: &str = "grade in --assignment hw3 --problem sum --out out";

/// The deadline is 2026-10-08T23:59+08:00.
fn course_with(keys: &str) -> Folder {
    let folder = course();
    folder.write("judge.toml", folder.read("judge.toml") + "late_penalty = \"30%/day\"\n" + keys);
    folder
}

fn attempt(folder: &Folder, student: &str, time: &str, source: &str) {
    folder.write(format!("in/hw3_{student}_attempt_2026-10-{time}_sum.py"), source);
}

/// For each file that counts: its student, and its days late, `?` or `-`.
fn lateness(report: &Value) -> Vec<String> {
    let rows = report["class"]["matches"].as_array().unwrap_or_else(|| panic!("{report:#}"));
    let line = |row: &Value| {
        let days = if row["late"].is_null() { "-".to_owned() } else { row["late"]["days"].to_string() };
        format!("{} {}", row["students"][0].as_str().unwrap(), days.replace("null", "?"))
    };
    rows.iter().filter(|row| row["problem"].is_string()).map(line).collect()
}

#[test]
fn grace_and_an_extension_move_one_students_deadline() {
    let folder = course_with("grace = \"15min\"\nextensions = { cy = 2026-10-12, dee = 2026-10-12 }\n");
    attempt(&folder, "ann", "09-00-14-00", SUM);
    attempt(&folder, "bo", "09-00-14-01", SUM);
    attempt(&folder, "cy", "13-00-14-59", SUM);
    attempt(&folder, "dee", "14-01-00-00", SUM);
    let report = dry_run(&folder, "in");
    assert_eq!(lateness(&report), ["ann -", "bo 1", "cy -", "dee 2"]);
    assert_eq!(report["class"]["students"][2]["extension"], "2026-10-12 23:59:59 +08:00");
}

#[test]
fn an_extension_that_helps_nobody_is_told_of_and_a_bad_value_is_refused() {
    let folder = course_with("extensions = { zed = 2026-10-12, ann = 2025-10-12 }\n");
    attempt(&folder, "ann", "08-20-00-00", SUM);
    let report = dry_run(&folder, "in");
    assert_eq!((codes(&report), lateness(&report)), (vec!["idle-extension".into(); 2], vec!["ann -".into()]));

    for (keys, cause) in [
        ("grace = 15", "not a period of grace"),
        ("grace = \"-1h\"", "not a period of grace"),
        ("weight = -1", "not a weight"),
        ("attempt = \"first\"", "best"),
        ("extensions = { ann = \"soon\" }", "not a deadline"),
    ] {
        course_with(keys).judge("grade --dry-run").exits(2).says("judge.toml:5").says(cause);
    }
}

#[test]
fn moodles_delays_get_grace_and_extensions_too() {
    let folder = course_with("grace = \"15分钟\"\nextensions = { 103 = 2026-10-10, 104 = 2026-10-10 }\n");
    let mut sheet =
        "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Grade can be changed\n".to_owned();
    let extended = "1 day 2 hours late - Extension granted until: 10 October 2026 11:59 PM";
    let students = [
        ("Ann", "14 mins 3 secs late"),
        ("Bo", "16 mins late"),
        ("Cy", "2 days 5 hours late"),
        ("Dee", extended),
        ("Eka", "3 hari 2 jam terlambat"),
    ];
    for (number, (name, delay)) in (101..).zip(students) {
        sheet +=
            &format!("Participant {number},{name},{number},Submitted for grading - {delay},,10.00,Yes\n");
        folder.write(format!("in/{name}_{number}_assignsubmission_file/sum.py"), SUM);
    }
    folder.write("sheet.csv", sheet);
    assert_eq!(
        lateness(&dry_run(&folder, "in --roster sheet.csv")),
        ["101 -", "102 1", "103 1", "104 2", "105 4"]
    );
}

#[test]
fn where_canvas_gives_no_time_the_teacher_is_told_what_was_assumed() {
    let folder = course_with("grace = \"1h\"\nextensions = { 1 = 2026-10-12 }\n");
    folder.write("class.csv", "id,name\n1,Ann Lee\n2,Bo Chen\n");
    folder.write("in/leeann_LATE_71_5001_sum.py", SUM).write("in/chenbo_LATE_72_5002_sum.py", SUM);
    let report = dry_run(&folder, "in --problem sum --assignment hw3 --roster class.csv");
    assert_eq!(lateness(&report), ["2 ?", "1 -"]);
    assert_eq!(codes(&report), ["lateness-unknown"; 2]);
}

#[test]
fn the_best_attempt_is_the_best_after_its_penalty() {
    if !have("python3") {
        return;
    }
    let folder = course_with("attempt = \"best\"\n");
    for (student, first, time, second) in [
        ("ann", SUM, "08-21-00-00", HALF),
        ("bo", HALF, "09-10-00-00", SUM),
        ("cy", HALF, "10-10-00-00", SUM),
        ("dee", HALF, "08-21-00-00", "print(0)"),
    ] {
        attempt(&folder, student, "08-20-00-00", first);
        attempt(&folder, student, time, second);
    }
    let totals = || {
        let report = folder.judge(&format!("{GRADE} --format json")).exits(0).json();
        column(&report["class"]["students"], "total")
    };
    assert_eq!(totals(), ["100.0", "70.0", "50.0", "50.0"]);
    assert!(folder.read("out/grades.csv").contains("ann,,100,100,sum: attempt 1 of 2"));
    // The sheet names the attempts that count, and a second run takes that for no correction.
    let sheet = folder.read("out/matches.csv");
    assert!(
        sheet.contains("08-20-00-00_sum.py,ann,sum,") && sheet.contains("21-00-00_sum.py,ann,,"),
        "{sheet}"
    );
    attempt(&folder, "dee", "08-22-00-00", SUM);
    folder.write("out/matches.csv", sheet.replace("21-00-00_sum.py,ann,,", "21-00-00_sum.py,ann,sum,"));
    assert_eq!(totals(), ["50.0", "70.0", "50.0", "100.0"]);

    folder.write("judge.toml", folder.read("judge.toml").replace("best", "latest"));
    assert_eq!(totals(), ["50.0", "70.0", "40.0", "100.0"]);
}

#[test]
fn a_tie_in_the_latest_attempt_does_not_hide_a_better_one() {
    if !have("python3") {
        return;
    }
    let folder = course_with("attempt = \"best\"\n");
    attempt(&folder, "ann", "08-20-00-00", SUM);
    attempt(&folder, "ann", "08-21-00-00", HALF);
    folder.write("in/hw3_ann_attempt_2026-10-08-21-00-00_P1001.py", format!("{HALF}# again\n"));
    let report = folder.judge(&format!("{GRADE} --format json")).exits(0).json();
    assert!(column(&report["findings"], "code").contains(&"settled-by-judging".to_owned()), "{report:#}");
    assert_eq!(column(&report["class"]["students"], "total"), ["100.0"]);
}

#[test]
fn lateness_that_is_set_by_hand_is_not_escaped_by_a_copy() {
    let folder = course_with("");
    folder.write("in/ann/sum.py", SUM).write("in/ann/sum (1).py", SUM).write("in/bo/sum.py", SUM);
    assert_eq!(lateness(&dry_run(&folder, "in --out out")), ["ann -", "bo -"]);
    folder.write("out/matches.csv", folder.read("out/matches.csv").replace(",ann,sum,,", ",ann,sum,2,"));
    assert_eq!(lateness(&dry_run(&folder, "in --out out")), ["ann 2", "bo -"]);
}

#[test]
fn a_file_without_a_time_among_timed_ones_awaits_review() {
    if !have("python3") {
        return;
    }
    let folder = course_with("");
    folder.write("in/11-7 - Ann Lee - Oct 8, 2026 926 PM/sum.py", SUM);
    folder.write("in/12-7 - Bo Chen - 9. Okt 2026 926 PM/sum.py", SUM);
    let report = folder.report(GRADE);
    assert_eq!(column(&report["results"], "status"), ["judged", "review"]);
    assert_eq!(codes(&report), ["lateness-unknown"]);
    assert_eq!(report["findings"][0]["severity"], "error");
    let sheet = folder.read("out/matches.csv");
    let (ann, bo) = sheet.split_once("Okt").unwrap();
    folder.write("out/matches.csv", format!("{ann}Okt{}", bo.replacen(",sum,,", ",sum,no,", 1)));
    let report = folder.report(GRADE);
    assert!(codes(&report).is_empty());
    assert_eq!(column(&report["class"]["students"], "total"), ["100.0"; 2]);
}

/// A Moodle download with a student for each status, and the rows of its worksheet.
fn with_statuses(folder: &Folder, statuses: &[&str]) -> Vec<String> {
    let row = |(number, status): (u32, &&str)| {
        folder.write(format!("in/Ann_{number}_assignsubmission_file/sum.py"), SUM);
        format!("Participant {number},Ann,{number},{status},,10.00,Yes")
    };
    let headings = "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Grade can be changed";
    [headings.to_owned()].into_iter().chain((101..).zip(statuses).map(row)).collect()
}

#[test]
fn days_that_depend_on_an_unknown_unit_are_asked_about() {
    let statuses =
        ["Inlämnad - 2 dagar 3 timmar sent", "Inlämnad - 2 dagar 3", "Submitted – 2 days 3 hours late"];
    for (grace, days, warnings) in [
        ("0", ["101 3", "102 3", "103 3"], 0),
        ("1d", ["101 2", "102 2", "103 2"], 0),
        ("15min", ["101 ?", "102 ?", "103 3"], 2),
    ] {
        let folder = course_with(&format!("grace = '{grace}'\n"));
        folder.write("sheet.csv", with_statuses(&folder, &statuses).join("\n"));
        let report = dry_run(&folder, "in --problem sum --assignment hw3 --roster sheet.csv");
        assert_eq!(lateness(&report), days, "{grace}");
        assert_eq!(codes(&report), vec!["lateness-unknown"; warnings], "{grace}");
    }
}

#[test]
fn a_worksheet_that_has_lost_its_shape_loses_no_delay_and_no_maximum_in_silence() {
    let folder = course_with("");
    let rows = with_statuses(&folder, &["Submitted for grading - 1 day 2 hours late"]);
    let reversed = rows.iter().map(|row| Vec::from_iter(row.rsplit(',')).join(","));
    for altered in [reversed.collect(), vec![rows[0].clone(), ",,-,,,-,".to_owned(), rows[1].clone()]] {
        folder.write("sheet.csv", altered.join("\n"));
        folder.judge(&format!("{GRADE} --dry-run --roster sheet.csv")).says("makes nobody late");
        if have("python3") {
            folder
                .judge(&format!("{GRADE} --roster sheet.csv --fill sheet.csv"))
                .exits(2)
                .says("a moved column");
        }
    }
}
