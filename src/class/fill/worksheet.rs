//! What only Moodle's grading worksheet has: grades that are locked, and a column of comments.
//! Its headings are translated, so both columns are known by their places after the maximum grade.

use crate::class::columns::Columns;
use crate::class::sheet::{Table, heading_key};
use crate::class::words;

/// Round what the judge wrote, so that filling a worksheet again replaces that and nothing else.
const OWN: [&str; 2] = ["<div class=\"judge\">", "</div>"];

/// Moodle's word for it in its most used languages.
const NO: [&str; 14] =
    ["no", "nein", "non", "não", "nee", "nej", "nei", "ei", "ne", "nie", "нет", "否", "いいえ", "아니오"];

/// Whether "Grade can be changed" says no. A workflow's state may stand before it.
pub fn is_locked(table: &Table, columns: &Columns, row: usize) -> bool {
    let says_no = |at: usize| NO.contains(&table.cell(row, at).to_lowercase().as_str());
    columns.maximum.is_some_and(|maximum| says_no(maximum + 1) || says_no(maximum + 2))
}

/// "Feedback comments" follows the last column of times, if the assignment takes comments.
pub fn comment_column(table: &Table, columns: &Columns, rows: &[usize]) -> Option<usize> {
    let is_time =
        |cell: &str| cell == "-" || words::has_digit(cell) && cell.contains(':') && !cell.contains('<');
    let holds_times = |at: usize| rows.iter().all(|&row| is_time(table.cell(row, at)));
    let headed =
        (0..table.width()).find(|&at| heading_key(table.cell(columns.row, at)) == "feedbackcomments");
    let last = table.width() - 1;
    let is_placed = columns.maximum.is_some_and(|maximum| last >= maximum + 4);
    headed.or((is_placed && holds_times(last - 1) && !holds_times(last)).then_some(last))
}

/// The cell with these lines in it, as HTML. Moodle replaces its comment by the cell, so what a person
/// wrote there stays.
pub fn with_comment(old: &str, lines: &[String]) -> String {
    let [start, end] = OWN;
    let earlier = old.split_once(start).and_then(|(before, rest)| Some([before, rest.split_once(end)?.1]));
    let kept = earlier.map_or_else(|| old.to_owned(), |parts| parts.concat());
    if lines.is_empty() {
        return kept;
    }
    let paragraph =
        |line: &String| format!("<p>{}</p>", quick_xml::escape::partial_escape(line).replace('\n', "<br>"));
    format!("{kept}{start}{}{end}", lines.iter().map(paragraph).collect::<String>())
}
