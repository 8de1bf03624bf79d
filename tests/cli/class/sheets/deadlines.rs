//! A time zone is honoured or refused.

use crate::class::support::course;
use crate::support::{Folder, Said};

/// A Gradescope download with one file, handed in at this time of UTC.
fn handed_in_at(time: &str) -> Folder {
    let folder = course();
    let about = format!(
        "submission_1:\n  :submitters:\n  - :name: Ada\n    :sid: s1\n  :created_at: {time}.000000000 Z\n"
    );
    folder.write("in/submission_1/sum.c", "int main() {}").write("in/submission_metadata.yml", about);
    folder
}

fn grade(folder: &Folder, due: &str, zone: &str) -> Said {
    Said::by(
        folder
            .command(&format!("grade in --problem sum --dry-run --format json --due '{due}'"))
            .env("TZ", zone),
    )
}

fn days_late(said: Said) -> u64 {
    let report = said.exits(0).json();
    let mut files = report["class"]["matches"].as_array().unwrap().iter();
    files.find(|file| file["problem"] == "sum").unwrap()["late"]["days"].as_u64().unwrap_or(0)
}

#[test]
fn a_zone_counts_by_its_name_its_offset_or_the_machines() {
    let folder = handed_in_at("2026-10-02 20:00:00");
    for (due, zone, days) in [
        ("2026-10-02T23:59[Asia/Shanghai]", "UTC", 1),
        ("2026-10-02[asia/shanghai]", "UTC", 1),
        ("2026-10-02T23:59+08:00[Asia/Shanghai]", "UTC", 1),
        ("2026-10-02T23:59[+08:00]", "UTC", 1),
        ("2026-10-02T23:59Z[Asia/Shanghai]", "UTC", 0),
        ("2026-10-02T17:00[America/New_York]", "Asia/Shanghai", 0),
        ("2026-10-02T23:59", "Asia/Shanghai", 1),
        ("2026-10-02T23:59+08:00", "Asia/Shangai", 1),
    ] {
        assert_eq!(days_late(grade(&folder, due, zone)), days, "{due} in {zone}");
    }
}

#[test]
fn a_day_ends_at_the_same_hour_when_the_clocks_change() {
    // 24.5 hours after the first deadline, and 23.5 after the second.
    assert_eq!(days_late(grade(&handed_in_at("2026-10-25 22:30:00"), "2026-10-24[Europe/Berlin]", "UTC")), 1);
    assert_eq!(days_late(grade(&handed_in_at("2026-03-29 22:30:00"), "2026-03-28[Europe/Berlin]", "UTC")), 2);
}

#[test]
fn a_deadline_that_names_no_one_moment_is_refused() {
    let folder = handed_in_at("2026-10-02 20:00:00");
    for (due, zone, cause) in [
        ("2026-10-02T23:59[Asia/Beijing]", "UTC", "which this machine does not know"),
        ("2026-10-02T23:59+09:00[Asia/Shanghai]", "UTC", "an offset that its time zone does not have"),
        ("2026-07-02T23:59[EST]", "UTC", "only half of the year"),
        ("2026-10-02 23:59 CST", "UTC", "is not a deadline"),
        ("2026-03-29T02:30[Europe/Berlin]", "UTC", "that the clocks skip"),
        ("2026-10-25T02:30", "Europe/Berlin", "show twice"),
        ("2026-10-02T23:59", "Asia/Shangai", "`Asia/Shangai` in TZ, is unknown"),
    ] {
        let said = grade(&folder, due, zone).exits(2);
        assert!(
            format!("{}{}", said.stdout, said.stderr).contains(cause),
            "{due}: {}{}",
            said.stdout,
            said.stderr
        );
    }
}

#[test]
fn an_unknown_zone_stops_only_the_assignment_that_needs_it() {
    let folder = handed_in_at("2026-10-02 20:00:00");
    folder.write("judge.toml", "[assignments.hw3]\nproblems = [\"sum\"]\ndue = 2026-10-08\n");
    let judge = |args| Said::by(folder.command(args).env("TZ", "Asia/Shangai"));
    judge("grade in --dry-run --assignment hw3").exits(2).says("in TZ, is unknown");
    judge("grade in --dry-run --problem sum").exits(0);
}
