//! Whose programs are compared with whose.

use std::fs;

use super::{class, flagged};
use crate::support::*;

#[test]
fn earlier_years_are_compared_with_this_one_and_not_with_each_other() {
    let folder = class();
    for student in ["1001", "0907"] {
        folder.write(format!("2025/{student}/runs.py"), folder.read("hw4/1001/runs.py"));
    }
    fs::remove_dir_all(folder.path("hw4/1001")).unwrap();
    assert!(flagged(&folder.report("similar hw4")).is_empty());
    let report = folder.report("similar hw4 --earlier 2025");
    assert_eq!(flagged(&report), ["hw4 1004 0907", "hw4 1004 1001"]);
    assert_eq!(column(&report["pairs"], "earlier"), ["2025", "2025"]);
}

#[test]
fn members_of_one_group_are_not_paired() {
    let folder = class();
    let roster = |groups: [&str; 6]| {
        let rows = (1001..).zip(groups).map(|(id, group)| format!("{id},Name {id},{group}\n"));
        folder.write("class.csv", format!("id,name,group\n{}", String::from_iter(rows)));
        flagged(&folder.report("similar hw4 --roster class.csv"))
    };
    assert_eq!(roster(["red", "red", "blue", "blue", "", ""]), ["hw4 1001 1004"]);
    assert!(roster(["red", "blue", "blue", "Red", "", ""]).is_empty());

    // One folder for the whole group is one program.
    fs::remove_dir_all(folder.path("hw4/1002")).unwrap();
    fs::rename(folder.path("hw4/1001"), folder.path("hw4/red")).unwrap();
    assert_eq!(roster(["red", "red", "", "", "", ""]), ["hw4 1001 1004"]);
    folder.judge("similar hw4 --roster class.csv").says("1001, 1002");
}

#[test]
fn without_a_problem_set_the_names_of_files_and_folders_tell_the_problems() {
    for layout in [
        "{student}/{problem}.py",
        "{student}/{problem}/main.py",
        "{problem}/{student}.py",
        "{student}/{student}_{problem}.py",
    ] {
        let folder = class();
        for (student, other) in
            [(1001, 1001), (1002, 1002), (1003, 1003), (1004, 1005), (1005, 1006), (1006, 1003)]
        {
            for (problem, author) in [("runs", student), ("walks", other)] {
                let path = layout.replace("{student}", &student.to_string()).replace("{problem}", problem);
                folder.write(format!("hw5/{path}"), folder.read(format!("hw4/{author}/runs.py")));
            }
        }
        assert_eq!(flagged(&folder.report("similar hw5")), ["runs 1001 1004", "walks 1003 1006"], "{layout}");
    }
}

#[test]
fn corrections_are_followed_and_a_file_that_is_left_out_is_named() {
    let folder = class();
    folder.write("hw4/1007/runs.zip", "PK\x03\x04 cut short");
    folder.judge("similar hw4 --out results").exits(0).says("warning").says("runs.zip");
    assert_eq!(folder.report("similar hw4 --out results")["pairs"][0]["b"], "1004");
    folder.write("fixes.csv", "file,student,problem\n1004/runs.py,1009,\n");
    assert_eq!(flagged(&folder.report("similar hw4 --matches fixes.csv")), ["hw4 1001 1009"]);
}
