//! Rows that give a part's points. Their `problem` is `sum/style`, which no sheet without such parts can
//! hold, and each student and part has one row, so a program can find and rewrite it.

use super::headings::{Column, Headings};
use crate::base::error::{Error, Result};
use crate::base::units;
use crate::class::intake::ProblemNames;
use crate::class::sheet::retyping;
use crate::message::msg;
use crate::report::csv;
use crate::results::{Class, ManualPart, ManualPoints};

/// The problem before the last `/` of a cell, and what follows it.
pub fn split<'a>(cell: &'a str, names: &ProblemNames) -> Option<(usize, &'a str)> {
    let (problem, part) = cell.rsplit_once(['/', '／'])?;
    match names.exactly(problem)?.problems[..] {
        [only] => Some((only, part.trim())),
        _ => None,
    }
}

/// The part's place among its problem's.
pub fn find(name: &str, parts: &[ManualPart]) -> Option<usize> {
    parts.iter().position(|part| part.name.to_lowercase() == name.to_lowercase())
}

/// A row that is still to be filled in.
pub fn is_blank(headings: &Headings, row: usize) -> bool {
    [Column::Mark, Column::Change].into_iter().all(|column| headings.shown(row, column).is_empty())
}

pub fn read(headings: &Headings, row: usize, part: &ManualPart) -> Result<ManualPoints> {
    let (Some(mark), None) = (headings.amount(row, Column::Mark)?, headings.amount(row, Column::Change)?)
    else {
        return Err(Error::new(msg!(manual_needs_mark)));
    };
    let points = mark.points(part.max_score);
    if !(0.0..=part.max_score).contains(&points) {
        return Err(Error::new(msg!(
            manual_out_of_range,
            name = part.name,
            most = units::points(part.max_score)
        )));
    }
    Ok(ManualPoints { points: Some(points), reason: headings.reason(row), ..not_given(part) })
}

pub fn not_given(part: &ManualPart) -> ManualPoints {
    ManualPoints { name: part.name.clone(), max_score: part.max_score, points: None, reason: String::new() }
}

/// The student and the problem of each row that is to be filled in, part by part.
pub fn blank_rows(class: &Class) -> Vec<[String; 2]> {
    let id_cell = |id: &str| {
        let cell = csv::text(id);
        if retyping::may_change(id) && !cell.starts_with(csv::GUARD) {
            format!("{}{cell}", csv::GUARD)
        } else {
            cell
        }
    };
    let names =
        class.problems.iter().flat_map(|problem| problem.manual.iter().map(|part| problem.name_of(part)));
    names
        .flat_map(|name| class.students.iter().map(move |student| [id_cell(&student.id), csv::text(&name)]))
        .collect()
}
