//! `--fill`: the marks in a copy of the teacher's own sheet. Only the cells that get a mark are
//! touched, so the copy keeps its formatting and is still what the platform expects back.

mod plan;
mod target;
mod xls;
mod xlsx;

use std::collections::BTreeMap;

pub use plan::Fill;

#[derive(Clone, Debug)]
enum Value {
    Number(f64),
    Text(String),
}

/// The new content of one tab's cells, by row and column.
type Edits = BTreeMap<(usize, usize), Value>;

fn has_formula() -> crate::base::error::Error {
    crate::base::error::Error::new("the column for the marks holds formulas")
        .advice("name another with --fill-column")
}
