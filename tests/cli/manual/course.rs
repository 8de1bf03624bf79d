//! The folder in which the manual's reader works: everything that its commands name.

use crate::support::*;

const RIGHT_MAZE: &str = "tests/fixtures/manual/course/a.c";
const WRONG_MAZE: &str = "submissions/00260102/maze-paths.c";
const RIGHT_TELEPORT: &str = "submissions/00260118-许知夏/teleport.c";
const PARTIAL_TELEPORT: &str = "submissions/00260102/teleport.c";
const PASS_MARK: &str = "tests/fixtures/manual/course/problems/pass-mark/reference.c";

/// What is taken from elsewhere in the repository, and its name in the manual.
const COPIES: &[(&str, &str)] = &[
    ("tests/fixtures/manual/course", ""),
    ("tests/fixtures/manual/algorithms", "../algorithms"),
    ("tests/fixtures/manual/contest", "../contest"),
    ("tests/fixtures/manual/day1", "../day1"),
    ("examples", "examples"),
    ("problems/maze-paths", "problems/maze-paths"),
    ("problems/teleport", "problems/teleport"),
    ("tests/fixtures/guess", "problems/guess"),
    ("tests/fixtures/guess/solutions/wa/count-up.py", "count-up.py"),
    (WRONG_MAZE, "maze.c"),
    (PARTIAL_TELEPORT, "partial.c"),
    (RIGHT_TELEPORT, "c99.c"),
    (PASS_MARK, "pass.c"),
    (PASS_MARK, "../day1/source/ann/pass.c"),
    (RIGHT_TELEPORT, "rounds/round1/teleport/main-1001.c"),
    (RIGHT_MAZE, "submissions/1001/maze-paths.c"),
    (RIGHT_TELEPORT, "submissions/1001/teleport.c"),
    (WRONG_MAZE, "submissions/1002/maze-paths.c"),
    (PARTIAL_TELEPORT, "submissions/1002/teleport.c"),
];

pub fn course(in_chinese: bool) -> Folder {
    let folder = Folder::new();
    for (from, to) in COPIES {
        folder.copy(from, to);
    }
    folder.write("pillar.in", "4 4 1\r\n1 1 4 4\r\n2 2\r\n");
    if in_chinese {
        write_chinese_class(&folder);
    } else {
        write_moodle_class(&folder);
    }
    let pack = "(cd hw3 && zip -qr ../hw3.zip .) && (cd ../contest/passmark && zip -qr - .) > passmark.zip";
    Said::by(folder.program("sh").args(["-c", pack])).exits(0);
    folder
}

fn write_moodle_class(folder: &Folder) {
    write_roster(folder, ["id", "name"], ["Ann Lee", "Bo Chen", "Carla Diaz", "Dev Patel"]);
    for (student, name, source) in [
        ("Ann Lee_501", "maze-paths.c", RIGHT_MAZE),
        ("Ann Lee_501", "B.c", RIGHT_TELEPORT),
        ("Ann Lee_501", "B_old.c", PARTIAL_TELEPORT),
        ("Bo Chen_502", "maze-paths.c", WRONG_MAZE),
        ("Bo Chen_502", "teleport.c", PARTIAL_TELEPORT),
        ("Carla Diaz_503", "Untitled1.c", RIGHT_MAZE),
        ("Carla Diaz_503", "teleport.c", RIGHT_TELEPORT),
    ] {
        folder.copy(source, &format!("hw3/{student}_assignsubmission_file/{name}"));
    }
}

fn write_chinese_class(folder: &Folder) {
    write_roster(folder, ["学号", "姓名"], ["林晓舟", "周云帆", "许知夏", "陈一诺"]);
    for (file, source) in [
        ("1001-林晓舟/迷宫.c", RIGHT_MAZE),
        ("1001-林晓舟/第二题.c", RIGHT_TELEPORT),
        ("1002-周云帆/maze-paths.c", WRONG_MAZE),
        ("1002-周云帆/teleport.c", PARTIAL_TELEPORT),
        ("1003-许知夏/未命名1.c", RIGHT_MAZE),
        ("1003-许知夏/瞬移.c", RIGHT_TELEPORT),
    ] {
        folder.copy(source, &format!("hw3/{file}"));
    }
}

fn write_roster(folder: &Folder, headings: [&str; 2], names: [&str; 4]) {
    let mut roster = rust_xlsxwriter::Workbook::new();
    let tab = roster.add_worksheet();
    tab.write_row(0, 0, headings).unwrap();
    tab.write_column(1, 0, ["1001", "1002", "1003", "1004"]).unwrap();
    tab.write_column(1, 1, names).unwrap();
    roster.save(folder.path("class.xlsx")).unwrap();
}
