//! `--fill`: marks in a copy of the teacher's own sheet.

use std::io::Read;

use super::support::{HALF, MAX, SUM, cells, codes, course};
use crate::support::{Folder, have};

/// 林晓舟 has 200 of 200, 周云帆 has 50, and 许知夏 handed in nothing.
fn class() -> Option<Folder> {
    let folder = have("python3").then(course)?;
    folder
        .write("in/林晓舟_501_assignsubmission_file/sum.py", SUM)
        .write("in/林晓舟_501_assignsubmission_file/max.py", MAX);
    folder.write("in/周云帆_502_assignsubmission_file/sum.py", HALF);
    Some(folder)
}

const GRADE: &str = "grade in --assignment hw3 --roster class.csv --out out --fill";

#[test]
fn a_canvas_export_is_filled_to_its_own_scale() {
    let Some(folder) = class() else { return };
    let export = |first: &str, second: &str| {
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Lab 3 (12),Current Score\n    Points Possible,,,,,5.00,10.00,(read only)\n\
             \"林, 晓舟\",71,00260101,lx,1,4.00,{first},80\n\"周, 云帆\",72,00260102,zy,1,3.00,{second},60\n\"许, 知夏\",73,00260103,xz,1,5.00,,100\n"
        )
    };
    folder
        .write("canvas.csv", export("", ""))
        .judge(&format!("{GRADE} canvas.csv"))
        .exits(2)
        .says("choose from Quiz, Lab 3");
    let said = folder.judge(&format!("{GRADE} canvas.csv --fill-column 'lab 3'")).exits(0);
    said.says("scaled from 200 to 10 points").says("00260103 许知夏 (not handed in)");
    assert_eq!(folder.read("out/canvas-filled.csv"), export("10", "2.5"));
    assert_eq!(folder.read("canvas.csv"), export("", ""));
}

#[test]
fn a_moodle_worksheet_is_filled_in_any_language() {
    let Some(folder) = class() else { return };
    let worksheet = |first: &str, second: &str| {
        format!(
            "\u{feff}ID;Vollständiger Name;E-Mail;Status;Bewertung;Bestwertung;Änderbar;Geändert\r\n\
             Teilnehmer/in 501;X. Lin;a@example.edu;Abgegeben;{first};50,00;Ja;-\r\n\
             Teilnehmer/in 502;Y. Zhou;b@example.edu;Abgegeben;{second};50,00;Ja;-\r\n"
        )
    };
    folder.write("moodle.csv", worksheet("", "")).judge(&format!("{GRADE} moodle.csv")).exits(0);
    assert_eq!(folder.read("out/moodle-filled.csv"), worksheet("50", "12,5"));
}

#[test]
fn any_sheet_gets_a_new_column_and_a_student_without_a_row_is_an_error() {
    let Some(folder) = class() else { return };
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    folder.write("own.csv", gbk("学号,姓名,成绩\n260101,林晓舟,88\n999,周云帆,70\n260103,许知夏,\n"));
    folder.judge(&format!("{GRADE} own.csv")).exits(1).says("error[not-in-sheet]").says("00260102 周云帆");
    let expected = "学号,姓名,成绩,hw3\n260101,林晓舟,88,200\n999,周云帆,70,\n260103,许知夏,,not handed in\n";
    assert_eq!(std::fs::read(folder.path("out/own-filled.csv")).unwrap(), gbk(expected));
}

#[test]
fn a_workbook_keeps_its_formulas_and_formats() {
    let Some(folder) = class() else { return };
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let tab = workbook.add_worksheet();
    tab.write_row(0, 0, ["学号", "sum", "HW3", "term"]).unwrap();
    for (row, id) in (1..).zip(["00260102", "00260101"]) {
        tab.write(row, 0, id)
            .unwrap()
            .write_blank(row, 2, &rust_xlsxwriter::Format::new().set_bold())
            .unwrap();
        tab.write_formula(row, 3, format!("=C{}/2", row + 1).as_str()).unwrap();
    }
    workbook.save(folder.path("own.xlsx")).unwrap();
    folder.judge(&format!("{GRADE} own.xlsx")).exits(0);
    assert_eq!(cells(&folder, "out/own-filled.xlsx")[1..], ["'00260102',50,50,", "'00260101',100,200,"]);
    let mut copy =
        zip::ZipArchive::new(std::fs::File::open(folder.path("out/own-filled.xlsx")).unwrap()).unwrap();
    let mut xml = String::new();
    copy.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_string(&mut xml).unwrap();
    assert!(xml.contains("<c r=\"C2\" s=\"1\"><v>50</v></c><c r=\"D2\"><f>C2/2</f></c>"), "{xml}");
    folder.judge(&format!("{GRADE} own.xlsx --fill-column term")).exits(2).says("the formula in D2");
}

#[test]
fn an_xls_sheet_goes_back_as_xls() {
    let Some(folder) = class() else { return };
    folder.copy("tests/cli/class/marks.xls", "marks.xls").judge(&format!("{GRADE} marks.xls")).exits(0);
    assert_eq!(
        cells(&folder, "out/marks-filled.xls")[2..],
        [
            "'00260101','林晓舟',200,,1,2",
            "'00260102','周云帆',50,,1,2",
            "'00260103','许知夏','not handed in',,1,2"
        ]
    );
}

#[test]
fn the_marks_go_into_this_weeks_column() {
    let Some(folder) = class() else { return };
    // The sheet, with `@` for 林晓舟's total and `#` for 周云帆's, and what goes there.
    for (sheet, first, second) in [
        ("登记表\n\n学号,作业2,第三次作业,总分\n00260101,9,@,\n00260102,8,#,\n平均,8.5,0,\n", "200", "50"),
        ("学号,姓名,平时,\n,,作业2,作业3(10分)\n00260101,林晓舟,9,@\n00260102,周云帆,8,#\n", "200", "50"),
        (
            "Group,id,name,a,b,c,score,year\nGroup 1,00260101,,,,,@,2026\nGroup 2,00260102,,,,,#,2026\n",
            "200",
            "50",
        ),
        (
            "Student,ID,SIS User ID,Quiz (1),Homework 3 (2)\nPoints Possible,,,5.00,\"1,000.00\"\nA,71,00260101,,@\nB,72,00260102,,#\n",
            "1000",
            "250",
        ),
        (
            "Student;ID;SIS User ID;hw3 (2)\nPoints Possible;;;10\nA;71;00260101;@\nB;72;00260102;#\n",
            "10",
            "2,5",
        ),
    ] {
        let report =
            folder.write("own.csv", sheet.replace(['@', '#'], "")).report(&format!("{GRADE} own.csv"));
        assert_eq!(codes(&report), ["nothing-handed-in"], "{sheet}");
        assert_eq!(folder.read("out/own-filled.csv"), sheet.replace('@', first).replace('#', second));
    }
    folder
        .write("own.csv", "id,hw2,total\n00260101,9,\n00260102,8,\n")
        .judge(&format!("{GRADE} own.csv"))
        .exits(0);
    assert_eq!(folder.read("out/own-filled.csv"), "id,hw2,total,hw3\n00260101,9,,200\n00260102,8,,50\n");
}

#[test]
fn an_unclear_column_or_row_gets_no_mark() {
    let Some(folder) = class() else { return };
    let grade = format!("{GRADE} own.csv");
    folder
        .write("own.csv", "id,hw3,hw3\n00260101,,\n")
        .judge(&grade)
        .exits(2)
        .says("several columns are headed");
    let swapped = "id,name,hw3\n00260102,林晓舟,\n00260101,周云帆,\n00260103,许知夏,7\n";
    folder.write("own.csv", swapped).judge(&grade).exits(1).says("no row clearly belongs to 2 students");
    assert_eq!(folder.read("out/own-filled.csv"), swapped);
}

#[test]
fn a_web_page_comes_back_as_a_workbook_and_goes_when_it_is_out_of_date() {
    let Some(folder) = class() else { return };
    let page =
        "<table><tr><td>class<td>id<td>quiz<tr><td rowspan=2>one<td>00260101<td>7.5<tr><td>00260102<td>8";
    folder.write("own.xls", page).judge(&format!("{GRADE} own.xls")).exits(0);
    assert_eq!(cells(&folder, "out/own-filled.xlsx")[1..], ["'one','00260101',7.5,200", ",'00260102',8,50"]);
    folder
        .judge(GRADE.trim_end_matches("--fill"))
        .exits(0)
        .says("own-filled.xlsx: this copy held the earlier marks");
    assert!(!folder.path("out/own-filled.xlsx").exists());
}

#[test]
fn a_cell_that_shows_a_percentage_gets_the_share_of_full_marks() {
    let Some(folder) = class() else { return };
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let tab = workbook.add_worksheet();
    let format = |code: &str| rust_xlsxwriter::Format::new().set_num_format(code);
    tab.write_row(0, 0, ["学号", "sum", "HW3"]).unwrap();
    tab.write_column(1, 0, ["00260102", "00260101"]).unwrap();
    tab.write_blank(1, 1, &format("0\"%\"")).unwrap();
    tab.write_blank(1, 2, &rust_xlsxwriter::Format::new().set_num_format_index(9)).unwrap();
    tab.write_with_format(2, 2, 1, &format("0.0%")).unwrap();
    workbook.save(folder.path("own.xlsx")).unwrap();
    assert_eq!(codes(&folder.report(&format!("{GRADE} own.xlsx"))), ["nothing-handed-in"]);
    assert_eq!(cells(&folder, "out/own-filled.xlsx")[1..], ["'00260102',50,0.25", "'00260101',100,1"]);
}
