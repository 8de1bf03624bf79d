//! The report of a large course, on paper and on screens of every size.

use crate::browser::Browser;
use crate::support::{Folder, SUM_C};

const STUDENTS: usize = 90;

/// Seven problems with long names. The first student solves all, and the others hand in nothing.
pub fn large_course() -> Folder {
    let folder = Folder::new();
    let mut roster = "id,name\n".to_owned();
    roster.extend((1..=STUDENTS).map(|number| format!("s{number:03},Pupil Number{number}\n")));
    folder.write("judge.toml", "").write("roster.csv", roster);
    for number in 1..=7 {
        let problem = format!("problems/averylongproblemname{number}");
        folder.write(format!("{problem}/problem.toml"), format!("points = {}\n", 100 + number));
        folder.write(format!("{problem}/tests/1.in"), "1 2\n").write(format!("{problem}/tests/1.ans"), "3\n");
        let source = format!("{SUM_C}{}// the last line {}\n", "// filler\n".repeat(150), "long ".repeat(80));
        folder.write(format!("in/s001/averylongproblemname{number}.c"), &source);
    }
    folder.write("in/s002/averylongproblemname1.c", folder.read("in/s001/averylongproblemname1.c"));
    folder.judge("grade in --roster roster.csv --out out").exits(0);
    folder
}

#[test]
fn every_column_is_printed_and_the_total_is_in_sight() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = large_course();
    browser.open(&folder.path("out/report.html"));
    for (width, height) in [(1920, 1080), (1280, 800), (390, 800)] {
        browser.resize(width, height).eval("byId('grid').scrollIntoView()");
        let total = "grid.row(0).lastElementChild.getBoundingClientRect().right <= innerWidth";
        assert_eq!(
            browser.eval(&format!("{total} && document.documentElement.scrollWidth <= innerWidth")),
            true
        );
    }

    let Some(sheets) = browser.resize(1280, 800).print() else { return };
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = words(&sheets.concat());
    assert!(text.contains("101 102 103 104 105 106 107 728"), "{text}");
    let with_marks: Vec<&String> = sheets.iter().filter(|sheet| sheet.matches("not").count() > 40).collect();
    assert!(
        with_marks.len() > 1 && with_marks.iter().all(|sheet| sheet.contains("/ 728")),
        "{with_marks:#?}"
    );
    // The print dialog leaves out backgrounds, and so the bars, unless a page insists on them.
    let bars = "all('.rates i, .histogram i').map(bar => getComputedStyle(bar).printColorAdjust)";
    assert_eq!(browser.eval(&format!("[...new Set({bars})].join()")), "exact");

    let detail = browser.click("#r0 td button").print().unwrap().concat();
    let count = |text| detail.matches(text).count();
    assert_eq!(["s001 Pupil", "filler", "the last line"].map(count), [1, 150, 1], "{detail}");
    assert!(count("long") >= 80 && count("s002") == 0, "{detail}");

    let feedback = browser.open(&folder.path("out/feedback/s001.html")).print().unwrap().concat();
    assert_eq!(feedback.matches("the last line").count(), 7);
}
