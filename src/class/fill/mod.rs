//! `--fill`: the marks in a copy of the teacher's own sheet. Only the cells that get a mark are
//! touched, so the copy keeps its formatting and is still what the platform expects back.

mod marks;
mod plan;
mod platform;
mod target;
#[cfg(test)]
mod tests;
mod worksheet;
mod xls;
mod xlsx;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use plan::Fill;
use rust_xlsxwriter::utility::row_col_to_cell;

use crate::base::error::Error;
use crate::message::msg;
use crate::results::{Class, Judgement, Mark, Row};

/// A sheet, a copy of which gets the marks.
#[derive(Clone)]
pub struct FillRequest {
    pub sheet: PathBuf,
    /// The heading of the column for the totals.
    pub column: Option<String>,
    /// What that column is out of, whatever the sheet says.
    pub out_of: Option<f64>,
}

/// The marks of one assignment, or of a term, whose "problems" are its assignments.
pub struct Gradebook<'a> {
    pub class: &'a Class,
    pub is_term: bool,
    /// What the totals are out of.
    pub most: f64,
    /// One for each student.
    pub lines: Vec<Line>,
}

pub struct Line {
    pub total: Mark,
    /// One for each problem.
    pub marks: Vec<Mark>,
    /// What the student is told beside the mark, where the sheet has a place for it.
    pub comment: Vec<String>,
}

impl<'a> Gradebook<'a> {
    pub fn of_class(class: &'a Class, results: &[Judgement], comment: impl Fn(&Row) -> Vec<String>) -> Self {
        let line =
            |row: &Row| Line { total: row.total(), marks: row.marks().collect(), comment: comment(row) };
        Self {
            class,
            is_term: false,
            most: class.max_score(),
            lines: class.rows(results).iter().map(line).collect(),
        }
    }
}

#[derive(Clone, Debug)]
enum Value {
    Number(f64),
    Text(String),
    /// For a platform to read, so nothing is put into it to guard a spreadsheet.
    Html(String),
}

/// The new content of one tab's cells, by row and column.
type Edits = BTreeMap<(usize, usize), Value>;

fn has_formula(row: usize, column: usize) -> Error {
    let cell = row_col_to_cell(row as u32, column as u16);
    Error::new(msg!(fill_has_formula, cell))
}
