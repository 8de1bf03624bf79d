//! Ann has 210 of 200, Bo has 50, Cy awaits review, and Dee handed in nothing.

use super::importers::{self, Received};
use super::{GRADE, HALF, MAX, SUM, codes};
use crate::support::Folder;

fn class() -> Option<Folder> {
    let folder = super::class()?;
    folder.write("in/1001/sum.py", SUM).write("in/1001/max.py", MAX).write("in/1002/sum.py", HALF);
    folder.write("in/1003/sum.docx", "?");
    folder.write("out/adjustments.csv", "student,problem,mark,change,reason\n1001,,,+10,bonus\n");
    Some(folder)
}

/// How many warnings there are of marks that the platform would drop.
fn fill(folder: &Folder, args: &str) -> usize {
    let codes = codes(&folder.report(&format!("{GRADE} --roster class.csv --fill {args}")));
    assert!(
        !codes.iter().any(|code| ["bad-input", "mark-replaced", "not-in-sheet"].contains(&&**code)),
        "{codes:?}"
    );
    codes.iter().filter(|code| *code == "mark-dropped").count()
}

fn marks(keys: [&str; 2], points: [f64; 2]) -> Received<f64> {
    keys.map(String::from).into_iter().zip(points).collect()
}

#[test]
fn blackboards_download_is_filled_by_its_columns_number_and_points() {
    let Some(folder) = class() else { return };
    let mut text = "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Total [Total Pts: up to 30 Score] |11\"\t\
                    \"Homework 2 [Total Pts: 20 Score] |12\"\t\"Homework 3 [Total Pts: 10 Score] |13\"\n"
        .to_owned();
    for (id, user) in (1001..).zip(["ann", "bo", "cy", "dee"]) {
        text += &format!("\"X\"\t\"{user}\"\t\"{user}\"\t\"{id}\"\t\"7.00\"\t\"7.00\"\t\"Needs Grading\"\n");
    }
    folder.write("gc.xls", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_eq!(fill(&folder, "gc.xls"), 0);
    let bytes = std::fs::read(folder.path("out/gc-filled.xls")).unwrap();
    let filled = encoding_rs::UTF_16LE.decode_without_bom_handling(&bytes).0;
    assert_eq!(importers::blackboard(&filled, "13"), marks(["ann", "bo"], [10.5, 2.5]));
    assert_eq!(importers::blackboard(&filled, "12").into_values().collect::<Vec<_>>(), [7.0; 4]);
    assert_eq!(fill(&folder, "gc.xls --fill-column Extra"), 1);
}

#[test]
fn brightspaces_export_keeps_its_last_column_even_for_a_new_item() {
    let Some(folder) = class() else { return };
    let rows: String = (1001..1005).map(|id| format!("#{id},#u{id},,,#\r\n")).collect();
    let headings = "OrgDefinedId,Username,hw3 Points Grade <Numeric MaxPoints:10 Weight:5 Category:Labs>,\
                    Labs Subtotal Numerator,End-of-Line Indicator\r\n";
    folder.write("d2l.csv", format!("\u{feff}{headings}{rows}"));
    assert_eq!(fill(&folder, "d2l.csv"), 1);
    assert_eq!(
        importers::brightspace(&folder.read("out/d2l-filled.csv"), "hw3"),
        marks(["1001", "1002"], [10.5, 2.5])
    );
    fill(&folder, "d2l.csv --fill-column Project --fill-out-of 20");
    assert_eq!(
        importers::brightspace(&folder.read("out/d2l-filled.csv"), "Project"),
        marks(["1001", "1002"], [21.0, 5.0])
    );
}

#[test]
fn moodles_gradebook_gets_numbers_only_and_a_warning_until_its_maximum_is_known() {
    let Some(folder) = class() else { return };
    let rows: String =
        (1001..1005).map(|id| format!("X,Y{id},{id},u{id}@example.edu,-,-,-,1791500000\n")).collect();
    let headings = "First name,Last name,ID number,Email address,Assignment: hw3 (Real),Assignment: hw3 (Percentage),\
                    Course total (Real),Last downloaded from this course\n";
    folder.write("book.csv", format!("{headings}{rows}"));
    let imported =
        || importers::moodle_gradebook(&folder.read("out/book-filled.csv"), "Assignment: hw3 (Real)");
    assert_eq!((fill(&folder, "book.csv"), imported()), (1, marks(["1001", "1002"], [210.0, 50.0])));
    folder.write("out/adjustments.csv", "student,problem,mark,change,reason\n");
    assert_eq!(
        (fill(&folder, "book.csv --fill-out-of 100"), imported()),
        (0, marks(["1001", "1002"], [100.0, 25.0]))
    );
}
