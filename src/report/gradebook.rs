//! `grades.csv` and `grades.xlsx`. A cell holds a number only where there is a mark.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};

use super::csv;
use crate::base::error::{Error, Result};
use crate::base::{text, units};
use crate::results::{Adjustment, Class, Judgement, Mark, Row};

/// Excel refuses a cell with more than 32,767 characters.
const LONGEST_CELL: usize = 8000;

enum Cell {
    Text(String),
    Mark(Mark),
}

pub fn as_csv(class: &Class, results: &[Judgement]) -> Vec<u8> {
    let cell = |cell: Cell| match cell {
        Cell::Text(text) => csv::line(&text),
        Cell::Mark(mark) => mark.to_string(),
    };
    csv::write(marks(class, &class.rows(results)).into_iter().map(|row| row.into_iter().map(cell).collect()))
}

pub fn as_xlsx(class: &Class, results: &[Judgement]) -> Result<Vec<u8>> {
    let rows = class.rows(results);
    let write = || {
        let mut workbook = Workbook::new();
        fill(workbook.add_worksheet().set_name("Marks")?, &marks(class, &rows))?;
        fill(workbook.add_worksheet().set_name("Details")?, &details(&rows))?;
        workbook.save_to_buffer()
    };
    write().map_err(|error| Error::judge(format!("cannot make grades.xlsx: {error}")))
}

fn texts<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Cell> {
    texts.into_iter().map(|text| Cell::Text(text.to_owned())).collect()
}

fn who(row: &Row) -> Vec<Cell> {
    texts([row.student.id.as_str(), row.student.name.as_deref().unwrap_or_default()])
}

fn marks(class: &Class, rows: &[Row]) -> Vec<Vec<Cell>> {
    let slugs = class.problems.iter().map(|problem| problem.slug.as_str());
    let line = |row: &Row| {
        let marks = row.marks().chain([row.total()]).map(Cell::Mark);
        who(row).into_iter().chain(marks).chain([Cell::Text(notes(row).join("; "))]).collect()
    };
    [texts(["id", "name"].into_iter().chain(slugs).chain(["total", "notes"]))]
        .into_iter()
        .chain(rows.iter().map(line))
        .collect()
}

fn details(rows: &[Row]) -> Vec<Vec<Cell>> {
    let headings =
        ["id", "name", "problem", "mark", "out of", "verdict", "score", "language", "file", "notes"];
    let line = |row: &Row, result: &Judgement| {
        let text = |text: Option<&str>| Cell::Text(text.unwrap_or_default().to_owned());
        let mut cells = who(row);
        cells.extend([
            text(Some(&result.problem)),
            Cell::Mark(result.mark()),
            Cell::Mark(Mark::of_points(result.max_score)),
            text(result.verdict.map(|verdict| verdict.code())),
            result.score.map_or(text(None), |score| Cell::Mark(Mark::of_points(score))),
            text(result.language.as_deref()),
            text(result.submission.as_deref()),
            Cell::Text(remarks(result).join("; ")),
        ]);
        cells
    };
    let lines = rows.iter().flat_map(|row| row.results.iter().flatten().map(move |result| line(row, result)));
    [texts(headings)].into_iter().chain(lines).collect()
}

/// What a student's marks alone do not say.
pub fn notes(row: &Row) -> Vec<String> {
    let of_problems =
        row.results.iter().flatten().flat_map(|result| {
            remarks(result).into_iter().map(|remark| format!("{}: {remark}", result.problem))
        });
    let of_total = row.student.adjustments.iter().map(|own| format!("total: {}", adjustment(own)));
    row.student
        .off_roster
        .then(|| "not on the roster".to_owned())
        .into_iter()
        .chain(row.student.unsettled.iter().map(|file| format!("{file} awaits a decision")))
        .chain(of_problems)
        .chain(of_total)
        .collect()
}

fn remarks(result: &Judgement) -> Vec<String> {
    let attempt =
        result.grading.as_ref().and_then(|grading| grading.attempt.as_ref()).filter(|attempt| attempt.of > 1);
    let late = result.late().map(|late| {
        let days =
            late.days.map(|days| format!("{} ", text::count(days as usize, "day"))).unwrap_or_default();
        let penalty = (late.penalty > 0.0).then(|| format!(" (-{})", units::points(late.penalty)));
        format!("{days}late{}", penalty.unwrap_or_default())
    });
    let open = result.message.clone().filter(|_| matches!(result.mark(), Mark::Review | Mark::NotJudged));
    let attempt = attempt.map(|attempt| format!("attempt {} of {}", attempt.number, attempt.of));
    attempt.into_iter().chain(late).chain(open).chain(result.adjustments().iter().map(adjustment)).collect()
}

fn adjustment(adjustment: &Adjustment) -> String {
    let amount = match (adjustment.mark, adjustment.change.unwrap_or_default()) {
        (Some(mark), _) => format!("set to {}", units::points(mark)),
        (None, change) => signed(change),
    };
    format!("{amount} ({})", adjustment.reason)
}

/// `+5`, `-2.5`.
pub fn signed(points: f64) -> String {
    format!("{}{}", if points < 0.0 { "" } else { "+" }, units::points(points))
}

fn fill(sheet: &mut Worksheet, rows: &[Vec<Cell>]) -> Result<(), XlsxError> {
    let heading =
        Format::new().set_bold().set_border_bottom(FormatBorder::Thin).set_background_color("#EEF1F5");
    // Stored as text, an id keeps its zeros even when it is edited.
    let as_text = Format::new().set_num_format("@");
    let state = |colour: &str| Format::new().set_align(FormatAlign::Right).set_background_color(colour);
    let (missing, review, not_judged) = (state("#E7E7E7"), state("#FFE9A8"), state("#D9D2F5"));
    for (row, cells) in (0u32..).zip(rows) {
        for (column, cell) in (0u16..).zip(cells) {
            let (text, format) = match cell {
                Cell::Mark(Mark::Points(points)) => {
                    sheet.write_number(row, column, *points)?;
                    continue;
                }
                Cell::Text(text) if text.is_empty() => continue,
                Cell::Text(text) => (
                    text::clip(&text::one_line(text), LONGEST_CELL),
                    if row == 0 { &heading } else { &as_text },
                ),
                Cell::Mark(mark @ Mark::Missing) => (mark.to_string(), &missing),
                Cell::Mark(mark @ Mark::Review) => (mark.to_string(), &review),
                Cell::Mark(mark @ Mark::NotJudged) => (mark.to_string(), &not_judged),
            };
            sheet.write_string_with_format(row, column, text, format)?;
        }
    }
    let width = |column: usize| {
        let widths = rows.iter().map(|cells| match &cells[column] {
            Cell::Text(text) => unicode_width::UnicodeWidthStr::width(text.as_str()),
            Cell::Mark(Mark::Points(_)) => 6,
            Cell::Mark(mark) => mark.to_string().len(),
        });
        widths.max().unwrap_or(0).min(60) as f64 + 3.0
    };
    for column in 0..rows[0].len() {
        sheet.set_column_width(column as u16, width(column))?;
    }
    sheet.set_freeze_panes(1, 2)?.autofilter(0, 0, rows.len() as u32 - 1, rows[0].len() as u16 - 1).map(drop)
}
