//! Which columns of the teacher's sheet take the marks.

use crate::base::error::{Error, Result, suggest};
use crate::class::columns::{Columns, Platform};
use crate::class::sheet::{self, Table, heading_key};
use crate::class::words;
use crate::results::Class;

const TOTAL: &[&str] = &[
    "grade",
    "mark",
    "marks",
    "score",
    "total",
    "points",
    "成绩",
    "分数",
    "得分",
    "总分",
    "评分",
    "作业成绩",
];

pub struct Target {
    pub column: usize,
    /// Set where the column is a new one.
    pub heading: Option<String>,
    /// `None` for the total.
    pub problem: Option<usize>,
    /// What the sheet says the column is out of.
    pub out_of: Option<f64>,
}

/// The total's column first, then any that are headed with a problem's name.
pub fn find(table: &Table, columns: &Columns, wanted: Option<&str>, class: &Class) -> Result<Vec<Target>> {
    let heading = |at: usize| table.cell(columns.row, at);
    let called = |name: &str| {
        let by_key =
            || (0..table.width()).find(|&at| words::key(without_number(heading(at))) == words::key(name));
        (0..table.width())
            .find(|&at| heading(at) == name)
            .or_else(by_key)
            .filter(|_| !words::key(name).is_empty())
    };
    let platform = columns.platform.map(|(platform, _)| platform);
    let is_empty =
        |at: &usize| (columns.row + 1..table.rows.len()).all(|row| table.cell(row, *at).is_empty());
    let existing = match (wanted, platform) {
        (Some(name), _) => called(name),
        (None, Some(Platform::Moodle)) => moodle_grade(table, columns),
        (None, Some(Platform::Canvas)) => {
            called(&class.title).map_or_else(|| canvas_assignment(table, columns), |at| Ok(Some(at)))?
        }
        // A column called "score" that holds anything may be last week's.
        (None, None) => called(&class.title).or_else(|| {
            let totals: Vec<usize> =
                (0..table.width()).filter(|&at| TOTAL.contains(&&*heading_key(heading(at)))).collect();
            totals.first().copied().filter(|at| totals.len() == 1 && is_empty(at))
        }),
    };
    if existing.is_none() && platform == Some(Platform::Moodle) {
        let advice = suggest(wanted.unwrap_or_default(), (0..table.width()).map(heading));
        return Err(Error::new("cannot tell which column takes the marks")
            .advice(format!("name it with --fill-column; {advice}")));
    }
    let out_of = |at: usize| match platform? {
        Platform::Moodle => sheet::number(table.cell(columns.row + 1, at + 1)),
        Platform::Canvas => {
            let mut above_students =
                (columns.row + 1..table.rows.len()).take_while(|&row| columns.read(table, row).is_none());
            above_students.find_map(|row| sheet::number(table.cell(row, at)))
        }
    };
    let target = |column: usize, problem| Target {
        column,
        heading: None,
        problem,
        out_of: out_of(column).filter(|&most| most > 0.0),
    };
    let new =
        || Target { heading: Some(wanted.unwrap_or(&class.title).to_owned()), ..target(table.width(), None) };
    let mut targets = vec![existing.map_or_else(new, |at| target(at, None))];
    for (index, problem) in class.problems.iter().enumerate().filter(|_| platform.is_none()) {
        let own = [&problem.slug].into_iter().chain(&problem.title).find_map(|name| called(name));
        targets.extend(own.filter(|&at| Some(at) != existing).map(|at| target(at, Some(index))));
    }
    Ok(targets)
}

/// `Homework 3 (4711)` without Canvas's number.
fn without_number(heading: &str) -> &str {
    let parts = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    parts.filter(|(_, number)| words::is_number(number)).map_or(heading, |(name, _)| name.trim_end())
}

fn canvas_assignment(table: &Table, columns: &Columns) -> Result<Option<usize>> {
    let heading = |at: usize| table.cell(columns.row, at);
    let assignments: Vec<usize> =
        (0..table.width()).filter(|&at| without_number(heading(at)) != heading(at)).collect();
    if assignments.len() > 1 {
        let advice = suggest("", assignments.iter().map(|&at| without_number(heading(at))));
        return Err(Error::new("the sheet has several assignments")
            .advice(format!("name one with --fill-column; {advice}")));
    }
    Ok(assignments.first().copied())
}

/// In any language the grade stands just before the maximum grade, which is the same in every row.
fn moodle_grade(table: &Table, columns: &Columns) -> Option<usize> {
    let first = columns.row + 1;
    let rows = || (first..table.rows.len()).filter(|&row| !table.is_blank(row));
    let is_maximum = |at: usize| {
        sheet::number(table.cell(first, at)).is_some()
            && rows().all(|row| table.cell(row, at) == table.cell(first, at))
    };
    (3..table.width()).rev().find(|&at| is_maximum(at)).map(|at| at - 1)
}
