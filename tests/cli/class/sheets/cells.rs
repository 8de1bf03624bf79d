//! A cell means what it shows.

use rust_xlsxwriter::{Format, Workbook, Worksheet};

use super::{on_paper, students, totals};
use crate::class::support::{codes, dry_run, handed_in, zip};
use crate::support::Folder;

const GRADE: &str = "grade in --assignment hw3 --adjustments";
const HEADINGS: [&str; 5] = ["student", "problem", "mark", "change", "reason"];

fn format(code: &str) -> Format {
    Format::new().set_num_format(code)
}

/// `marks.xlsx`, with a row for `ada` whose mark `fill` writes.
fn workbook(folder: &Folder, fill: impl FnOnce(&mut Worksheet)) {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Notes").unwrap().write(0, 0, "Ask about the exam").unwrap();
    let tab = workbook.add_worksheet().set_name("Week 3").unwrap();
    tab.write_row(0, 0, HEADINGS).unwrap().write_row(1, 0, ["ada", "sum", "", "", "on paper"]).unwrap();
    fill(tab);
    workbook.save(folder.path("marks.xlsx")).unwrap();
}

/// `marks.ods`, with this cell for `ada`'s mark.
fn ods(folder: &Folder, mark: &str) {
    let text = |text| {
        format!("<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>")
    };
    let content = format!(
        "<office:document-content><table:table table:name=\"Week 3\"><table:table-row>{}</table:table-row>\
         <table:table-row>{}{mark}<table:table-cell/>{}</table:table-row></table:table></office:document-content>",
        HEADINGS.map(text).concat(),
        ["ada", "sum"].map(text).concat(),
        text("Q &amp; A"),
    );
    folder.write("marks.ods", zip(&[("content.xml", content.as_bytes())]));
}

#[test]
fn a_percentage_is_a_share_of_the_points() {
    let folder = on_paper();
    folder.write("problems/sum/problem.toml", "points = 40\n");
    for (rows, total) in [
        ("ada,sum,80%,,why", "32.0"),
        ("ada,sum,８０％,,why", "32.0"),
        ("ada,sum,\"12,5 %\",,why", "5.0"),
        ("ada,sum,30,,why\nada,sum,,-20%,why", "22.0"),
        ("ada,sum,30,,why\nada,sum,,－ ５,why", "25.0"),
        ("ada,sum,30,,why\nada,,,−10%,why", "16.0"),
        ("ada,,50%,,why", "70.0"),
    ] {
        folder.write("marks.csv", format!("{}\n{rows}\n", HEADINGS.join(",")));
        assert_eq!(totals(&folder.report(&format!("{GRADE} marks.csv")))[0], total, "{rows}");
    }
    folder.write("marks.csv", "student,problem,mark (%),reason\nada,sum,25,why\n");
    assert_eq!(totals(&folder.report(&format!("{GRADE} marks.csv")))[0], "10.0");
    for (value, code, total) in [
        (0.8, "0%", "32.0"),
        (0.07, "0.00%;[Red]-0.00%", "2.8"),
        (80.0, "0\"%\"", "32.0"),
        (7.5, "00", "7.5"),
    ] {
        workbook(&folder, |tab| _ = tab.write_with_format(1, 2, value, &format(code)).unwrap());
        assert_eq!(totals(&folder.report(&format!("{GRADE} marks.xlsx")))[0], total, "{code}");
    }
    ods(
        &folder,
        "<table:table-cell office:value-type=\"percentage\" office:value=\"0.8\"><office:annotation><text:p>9</text:p></office:annotation><text:p>80%</text:p></table:table-cell>",
    );
    let report = folder.report(&format!("{GRADE} marks.ods"));
    assert_eq!(totals(&report)[0], "32.0");
    assert_eq!(report["results"][0]["grading"]["adjustments"][0]["reason"], "Q & A");
}

#[test]
fn an_xls_file_has_its_percentages_and_its_leading_zeros() {
    let folder = on_paper();
    folder.write("in/00260101/sum.pdf", "?").copy("tests/cli/class/sheets/shares.xls", "marks.xls");
    assert_eq!(totals(&folder.report(&format!("{GRADE} marks.xls"))), ["62.5", "80.0", "null"]);
    assert_eq!(students(&dry_run(&folder, "in --roster marks.xls"))[0], "00260101 null");
}

#[test]
fn what_is_no_number_is_no_mark() {
    let folder = on_paper();
    let refused = |file: &str| folder.judge(&format!("{GRADE} {file}")).exits(2);
    for (value, code, shown) in [(46024.0, "d-mmm", "2026-01-02"), (0.5, "h:mm", "12:00")] {
        workbook(&folder, |tab| _ = tab.write_with_format(1, 3, value, &format(code)).unwrap());
        refused("marks.xlsx")
            .says(&format!("marks.xlsx:2: on the tab `Week 3`, `{shown}` is a date or a time"))
            .says("format the cell as text");
    }
    workbook(&folder, |tab| _ = tab.write_formula(1, 2, "=40+40").unwrap());
    refused("marks.xlsx").says("`=40+40` is a formula whose result the file does not hold");
    ods(
        &folder,
        "<table:table-cell office:value-type=\"date\" office:date-value=\"2026-08-10\"><text:p>8/10</text:p></table:table-cell>",
    );
    refused("marks.ods").says("on the tab `Week 3`, `8/10` is a date");
    for (cell, cause) in [
        ("10-Aug", "a date"),
        ("8月10日", "a date"),
        ("#DIV/0!", "the error of a formula"),
        ("=2*4", "a formula"),
        ("120%", "outside 0 to 100"),
    ] {
        folder.write("marks.csv", format!("student,problem,mark,reason\nada,sum,{cell},why\n"));
        refused("marks.csv").says("marks.csv:2:").says(cause);
    }
}

#[test]
fn a_merged_cell_counts_for_each_of_its_rows() {
    let folder = on_paper();
    workbook(&folder, |tab| {
        tab.write(1, 2, 60)
            .unwrap()
            .write(2, 0, "bo")
            .unwrap()
            .write(2, 2, 150)
            .unwrap()
            .write(2, 4, "why")
            .unwrap();
        tab.merge_range(1, 1, 2, 1, "sum", &Format::new()).unwrap();
    });
    folder.judge(&format!("{GRADE} marks.xlsx")).exits(2).says("marks.xlsx:3:").says("outside 0 to 100");
}

#[test]
fn a_tab_of_notes_is_passed_over_but_one_of_misheaded_marks_is_not() {
    let folder = on_paper();
    workbook(&folder, |tab| _ = tab.write(1, 2, 60).unwrap());
    let report = dry_run(&folder, "in --adjustments marks.xlsx");
    assert!(
        !codes(&report).contains(&"idle-adjustment".to_owned())
            && report.to_string().contains("the tab `Notes`"),
        "{report:#}"
    );
    let mut book = Workbook::new();
    book.add_worksheet().write_row(0, 0, HEADINGS).unwrap();
    book.add_worksheet().set_name("More").unwrap().write_row(0, 0, ["student", "exercise", "mark"]).unwrap();
    book.save(folder.path("marks.xlsx")).unwrap();
    folder.judge(&format!("{GRADE} marks.xlsx")).exits(2).says("on the tab `More`");
}

#[test]
fn an_id_is_as_its_format_shows_it() {
    let folder = handed_in(&["x/sum.c"]);
    let roster = |value: f64, code: &str| {
        let mut book = Workbook::new();
        let tab = book.add_worksheet().write_row(0, 0, ["id", "name"]).unwrap();
        tab.write_with_format(1, 0, value, &format(code)).unwrap().write(1, 1, "Ada").unwrap();
        book.save(folder.path("class.xlsx")).unwrap();
    };
    for (code, id) in [
        ("00000000", "00260101"),
        ("\"PB\"00000000", "PB00260101"),
        ("00\\-000", "260-101"),
        ("0.00", "260101"),
    ] {
        roster(260_101.0, code);
        assert_eq!(students(&dry_run(&folder, "in --roster class.xlsx"))[0], format!("{id} Ada"));
    }
    for (value, code, cause) in
        [(46024.0, "yyyy-mm", "is a date"), (1.101_012_026_010_1e17, "0", "has lost its last digits")]
    {
        roster(value, code);
        folder.judge("grade in --dry-run --roster class.xlsx").exits(2).says("class.xlsx:2:").says(cause);
    }
}

#[test]
fn a_files_name_starts_no_formula_wherever_a_line_is_split() {
    let folder = on_paper();
    folder.write("in/ada/a;=1+1;b\t@x.pdf", "?").write("in/cy;\"+2/sum.pdf", "?");
    folder.judge("grade in --assignment hw3 --out out").exits(1);
    for sheet in ["out/grades.csv", "out/matches.csv"].map(|name| folder.read(name)) {
        let mut cells = sheet.split([';', '\t', '\n']).map(|cell| cell.trim_start_matches(['"', ' ']));
        assert!(sheet.contains("+2") && !cells.any(|cell| cell.starts_with(['=', '+', '@'])), "{sheet}");
    }
    let sheet = folder.read("out/matches.csv");
    assert!(!folder.report("grade in --assignment hw3 --out out").to_string().contains("idle-correction"));
    assert_eq!(folder.read("out/matches.csv"), sheet);
}
