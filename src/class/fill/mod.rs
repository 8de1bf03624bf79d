//! `--fill`: the marks in a copy of the teacher's own sheet. Only the cells that get a mark are
//! touched, so the copy keeps its formatting and is still what the platform expects back.

mod marks;
mod plan;
mod target;
#[cfg(test)]
mod tests;
mod xls;
mod xlsx;

use std::collections::BTreeMap;

pub use plan::Fill;
use rust_xlsxwriter::utility::row_col_to_cell;

use crate::base::error::Error;
use crate::message::msg;

#[derive(Clone, Debug)]
enum Value {
    Number(f64),
    Text(String),
}

/// The new content of one tab's cells, by row and column.
type Edits = BTreeMap<(usize, usize), Value>;

fn has_formula(row: usize, column: usize) -> Error {
    let cell = row_col_to_cell(row as u32, column as u16);
    Error::new(msg!(fill_has_formula, cell))
}
