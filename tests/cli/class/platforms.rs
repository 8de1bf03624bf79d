//! Groups, anonymous marking and the platforms' less common forms.

use serde_json::Value;

use super::support::{ROSTER, codes, course, dry_run, handed_in, matched, zip};
use crate::support::column;

/// `student problem` for each file that counts, and whether it is late.
fn owners(report: &Value) -> Vec<String> {
    let short = |line: &String| {
        let start: Vec<&str> = line.splitn(3, ' ').take(2).collect();
        start.join(" ") + if line.ends_with(" late") { " late" } else { "" }
    };
    matched(report).iter().map(short).collect()
}

const TEAMS: &str = "Identifier,Full name,ID number,Status,Group,Grade,Maximum Grade\n\
    Participant 13,Ann Lee,101,,Team_Red,,100\nParticipant 12,Bo Chen,102,,Blue,,100\n\
    Participant 14,Cy Vale,103,,Team_Red,,100\nParticipant 15,Di Moss,104,,Default group,,100\n";

#[test]
fn a_moodle_download_for_each_problem_has_numbers_of_its_own() {
    let folder = handed_in(&[
        "sum/林晓舟_11_assignsubmission_file/x.c",
        "max/林晓舟_57_assignsubmission_file/y.c",
        "sum/周云帆_12_assignsubmission_file/x.c",
        "sum/周云帆_13_assignsubmission_file/x.c",
        "max/周云帆_58_assignsubmission_file/y.c",
    ]);
    let report = dry_run(&folder, "in --roster class.csv");
    assert_eq!(owners(&report), ["00260101 max", "00260101 sum"]);
    assert!(codes(&report).contains(&"ambiguous-student".to_owned()));
    let students = column(&dry_run(&folder, "in")["class"]["students"], "id");
    assert_eq!(students, ["周云帆_12", "周云帆_13", "周云帆_58", "林晓舟"]);
}

#[test]
fn a_moodle_team_is_its_members_whatever_its_number() {
    let folder = handed_in(&[
        "Team Red_12_assignsubmission_file/sum.c",
        "Blue_13_assignsubmission_file/max.c",
        "Default group_assignsubmission_file/max.c",
    ]);
    let report = dry_run(folder.write("sheet.csv", TEAMS), "in --roster sheet.csv");
    assert_eq!(owners(&report), ["101 sum", "102 max", "103 sum", "104 max"]);
    assert_eq!(column(&report["class"]["students"], "platform_id"), ["13", "12", "14", "15"]);
    assert_eq!((codes(&report), &report["class"]["platform"]), (vec![], &"Moodle".into()));
    let report = folder.report("grade in --assignment hw3 --roster sheet.csv");
    assert_eq!(report["results"][0]["grading"]["group"], serde_json::json!(["101", "103"]));

    // Without the column, the numbers are still nobody's.
    let report = folder.write(
        "sheet.csv",
        TEAMS
            .replace("Group", "Marker")
            .replace("Team_Red", "")
            .replace("Blue", "")
            .replace("Default group", ""),
    );
    let report = report.report("grade in --problem sum --roster sheet.csv");
    assert_eq!(column(&report["results"], "status")[..4], ["review"; 4]);
    assert!(codes(&report).contains(&"unknown-group".to_owned()));
}

#[test]
fn a_moodle_number_never_overrules_another_students_name() {
    let folder =
        handed_in(&["Ann Lee_12_assignsubmission_file/sum.c", "Cy Vale_14_assignsubmission_file/sum.c"]);
    let report = dry_run(folder.write("sheet.csv", TEAMS), "in --roster sheet.csv");
    assert_eq!(owners(&report), ["103 sum"]);
    assert_eq!(codes(&report), ["ambiguous-student", "nothing-handed-in"]);

    let folder =
        handed_in(&["Val_14_assignsubmission_file/sum.c", "Blue-Bo Chen_99_assignsubmission_file_/max.c"]);
    assert_eq!(
        owners(&dry_run(folder.write("sheet.csv", TEAMS), "in --roster sheet.csv")),
        ["102 max", "Val sum"]
    );
}

#[test]
fn a_canvas_group_needs_its_members_listed() {
    let folder = handed_in(&["team_a_1001_5001_sum.c", "team_2_LATE_1003_5002_sum.c"]);
    let export = |groups: [&str; 5]| {
        let rows = [
            "Student,ID,SIS User ID",
            "\"Lee, Ann\",1001,101",
            "\"Chen, Bo\",1002,102",
            "\"Vale, Cy\",1003,103",
            "\"Moss, Di\",1004,104",
        ];
        rows.iter().zip(groups).map(|(row, group)| format!("{row},{group}\n")).collect::<String>()
    };
    folder.write("export.csv", export(["Section", "", "", "", ""]));
    let report = folder.judge("grade in --problem sum --roster export.csv --format json").exits(1).json();
    assert_eq!(column(&report["results"], "status"), ["judged", "review", "judged", "review"]);
    assert_eq!(codes(&report), ["unknown-group"; 2]);
    folder.write("export.csv", export(["Group", "Team_A", "Team_A", "team 2", "team 2"]));
    let report = dry_run(&folder, "in --roster export.csv");
    assert_eq!(owners(&report), ["101 sum", "102 sum", "103 sum late", "104 sum late"]);
    assert!(codes(&report).is_empty());
}

#[test]
fn anonymous_work_stays_together() {
    let canvas = handed_in(&["anon_xK3p9_5001_sum.c", "anon_xK3p9_5002_max.c", "LATE_anon_77012_5003_sum.c"]);
    assert_eq!(owners(&dry_run(&canvas, "in")), ["anon_77012 sum late", "anon_xK3p9 max", "anon_xK3p9 sum"]);
    let report = canvas.report("grade in --problem sum --roster class.csv");
    assert_eq!(column(&report["results"], "status")[..3], ["review"; 3]);

    let moodle = handed_in(&[
        "Teilnehmer_in_12_assignsubmission_file/sum.c",
        "Teilnehmer_in_13_assignsubmission_file/max.c",
    ]);
    assert_eq!(
        owners(&dry_run(moodle.write("sheet.csv", TEAMS), "in --roster sheet.csv")),
        ["101 max", "102 sum"]
    );
}

#[test]
fn a_draft_is_pointed_out_and_the_test_student_is_not() {
    let folder = handed_in(&["Ann Lee_13_assignsubmission_file/sum.c"]);
    folder.write("sheet.csv", "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 13,Ann Lee,Draft (not submitted),,100\n");
    assert_eq!(codes(&dry_run(&folder, "in --roster sheet.csv")), ["draft"]);

    let folder = handed_in(&["leeann_1001_5001_sum.c", "studenttest_1009_5002_sum.c"]);
    let login = "0123456789abcdef0123456789abcdef01234567";
    folder.write(
        "export.csv",
        format!(
            "Student,ID,SIS User ID,SIS Login ID\n\"Lee, Ann\",1001,101,al\n\"Student, Test\",1009,,{login}\n"
        ),
    );
    let report = dry_run(&folder, "in --roster export.csv");
    assert_eq!(column(&report["class"]["matches"], "status"), ["counts", "ignored"]);
    assert!(codes(&report).is_empty());
}

#[test]
fn canvas_repeats_are_told_from_a_students_own_numbers() {
    let folder = handed_in(&[
        "ada_1_5001_3-1.c",
        "ada_1_5002_3-2.c",
        "bo_2_5003_1-1.c",
        "bo_2_5004_2-1.c",
        "cy_3_5005_1-0a1b2c3d-1111-4e8a-9c21-5d6e7f8a9b0c.c",
        "cy_3_5006_hw_x_attempt_2026-10-09-08-00-00_max.c",
    ]);
    let report = dry_run(&folder, "in");
    assert_eq!(column(&report["class"]["matches"], "problem"), ["sum", "max", "sum", "max", "sum", "max"]);
    assert_eq!(column(&report["class"]["students"], "id"), ["ada", "bo", "cy"]);
    let archives = course();
    for name in ["ada_1_5001_hw3-1.zip", "bo_2_5002_homework-2.zip"] {
        archives.write(format!("in/{name}"), zip(&[("2.c", b"1")]));
    }
    assert_eq!(owners(&dry_run(&archives, "in")), ["ada max", "bo max"]);
}

#[test]
fn a_students_own_file_makes_no_platform() {
    let folder =
        handed_in(&["ada/hw_x_attempt_2026-10-09-08-00-00_sum.c", "bo/li_20260101_100_sum.c", "cy/sum.c"]);
    assert_eq!(owners(&dry_run(&folder, "in")), ["ada sum", "bo sum", "cy sum"]);
    let wrapped = handed_in(&["cs_101_2026_hw3/ada/sum.c", "cs_101_2026_hw3/bo/sum.c"]);
    assert_eq!(owners(&dry_run(&wrapped, "in")), ["ada sum", "bo sum"]);
}

#[test]
fn blackboard_in_any_language_and_by_its_receipts() {
    let start = "hw_u_ada_poging_2026-10-09-08-00-00";
    let folder =
        handed_in(&[&format!("{start}_sum.c"), "hw_u_bo_poging_2026-10-08-08-00-00_sum.c", "hw0f3a.c"]);
    let receipt = format!(
        "Naam: Ada Quill (u_ada)\r\n\r\nBestanden:\r\n\tOorspronkelijke naam: sum.c\r\n\tBestandsnaam: {start}_sum.c\r\n\r\n\
        \tOorspronkelijke naam: max.c\r\n\tBestandsnaam: hw0f3a.c\r\n"
    );
    folder
        .write(format!("in/{start}.txt"), receipt)
        .write("class.csv", "id,name,login\n101,Ada Quill,\n102,Bo Reed,u_bo\n");
    assert_eq!(
        owners(&dry_run(&folder, "in --roster class.csv")),
        ["101 max late", "101 sum late", "102 sum"]
    );
}

#[test]
fn brightspace_takes_the_latest_attempt() {
    let folder = handed_in(&[
        "397063-2557369 - 林晓舟 - Oct 8, 2026 1159 PM/max.c",
        "397063-2557369 - 林晓舟 - Oct 8, 2026 926 PM/sum.c",
        "397063-2557369 - 林晓舟 - Oct 9, 2026 1201 AM/sum.c",
        "397064-2557369 - Yunfan Zhou - 00260102 - 8 October, 2026 1205 PM - sum - new.c",
        "index.html",
    ]);
    let report = dry_run(&folder, "in --roster class.csv");
    assert_eq!(owners(&report), ["00260101 max", "00260101 sum late", "00260102 sum"]);
    assert_eq!(codes(&report), ["nothing-handed-in"]);
    assert_eq!(column(&dry_run(&folder, "in")["class"]["students"], "id"), ["00260102", "林晓舟"]);
}

#[test]
fn autolab_takes_the_highest_version() {
    for names in [
        ["a_q@example.edu_9_handin.c", "a_q@example.edu_10_handin.c", "bo@example.edu_1_handin.c"],
        ["9_a_q@example.edu_hw_1.c", "10_a_q@example.edu_hw_1.c", "1_bo@example.edu_hw_1.c"],
        [
            "9_my_a_q@example.edu_own_work.c",
            "10_my_a_q@example.edu_own_work.c",
            "1_my_bo@example.edu_own_work.c",
        ],
    ] {
        let report = dry_run(&handed_in(&names), "in --assignment hw3 --problem sum");
        assert_eq!(
            matched(&report),
            [format!("a_q@example.edu sum {}", names[1]), format!("bo@example.edu sum {}", names[2])]
        );
    }
}

#[test]
fn a_file_that_is_sent_again_is_no_later_than_it_was() {
    let folder = handed_in(&["hw_ada_attempt_2026-10-10-10-00-00_max.c"]);
    for day in ["01", "10"] {
        folder.write(format!("in/hw_ada_attempt_2026-10-{day}-10-00-00_sum.c"), "int main() {}");
    }
    assert_eq!(owners(&dry_run(&folder, "in")), ["ada max late", "ada sum"]);
}

#[test]
fn late_on_a_folder_marks_only_a_part_of_the_class() {
    let late = |files: &[&str]| {
        owners(&dry_run(handed_in(files).write("class.csv", ROSTER), "in --roster class.csv"))
    };
    assert_eq!(
        late(&["hw3 late/00260101/sum.c", "hw3 late/00260102/sum.c"]),
        ["00260101 sum", "00260102 sum"]
    );
    assert_eq!(
        late(&["1班（含补交）/00260101/sum.c", "not late/00260102/sum.c", "补交/00260103/sum.c"]),
        ["00260101 sum", "00260102 sum", "00260103 sum late"]
    );
}
