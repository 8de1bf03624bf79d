//! What goes into the cells of one list of students, and what the teacher is told of it.

use super::target::Target;
use super::{Edits, Value};
use crate::base::units;
use crate::class::columns::Columns;
use crate::class::sheet::{self, Table};
use crate::message::{Joint, Message, ToArgument, msg};
use crate::results::{Class, Code, Finding, Mark, Row, Severity};

/// The students of one tab, and the columns to fill.
pub struct Block {
    pub tab: usize,
    pub columns: Columns,
    /// Each row that has a student of the class, and that student's place in it.
    pub rows: Vec<(usize, usize)>,
    pub targets: Vec<Target>,
}

pub fn enter(table: &Table, block: &Block, class: &Class, rows: &[Row], edits: &mut Edits) -> Vec<Finding> {
    let (mut unmarked, mut replaced, mut findings) = (Vec::new(), Vec::new(), Vec::new());
    for target in &block.targets {
        if target.is_new {
            edits.insert((block.columns.row, target.column), Value::Text(target.heading.clone()));
        }
        let most = target.problem.map_or_else(|| class.max_score(), |at| class.problems[at].max_score);
        let scale = target.out_of.filter(|_| most > 0.0).map_or(1.0, |out_of| out_of / most);

        for &(row, student) in &block.rows {
            let own = &rows[student];
            let mark = target.problem.and_then(|at| own.marks().nth(at)).unwrap_or_else(|| own.total());
            let (student, old) = (own.student.label(), table.cell(row, target.column));
            let value = match mark.points() {
                Some(points) => {
                    let full_share = table.full_share(row, target.column).filter(|_| most > 0.0);
                    let (shown, stored) = as_number(points, most, scale, full_share);
                    let before =
                        sheet::number(if full_share.is_some() { old.trim_end_matches('%') } else { old });
                    if !old.is_empty() && before != Some(shown) {
                        replaced.push(msg!(fill_student_was, student, old));
                    }
                    Value::Number(stored)
                }
                // A platform imports numbers only, and the teacher's own entry is worth more than a word.
                None if block.columns.platform.is_some() || !old.is_empty() => {
                    unmarked.push(msg!(fill_student_state, student, state = mark.in_words()));
                    continue;
                }
                None => Value::Text(mark.in_words().worded()),
            };
            edits.insert((row, target.column), value);
        }
        findings.push(Finding::new(Severity::Note, Code::Filled, whereabouts(target, class, most, scale)));
    }

    findings.extend(
        naming(&unmarked)
            .map(|(count, who)| Finding::warning(Code::LeftUnfilled, msg!(fill_unmarked, count, who))),
    );
    findings.extend(
        naming(&replaced)
            .map(|(count, who)| Finding::warning(Code::MarkReplaced, msg!(fill_replaced, count, who))),
    );
    findings
}

/// The number that a cell shows, and the one that it stores. They differ where it is formatted as a
/// percentage: `full_share` is then the number that shows as 100%.
fn as_number(points: f64, most: f64, scale: f64, full_share: Option<f64>) -> (f64, f64) {
    let scale = if full_share.is_some() { 100.0 / most } else { scale };
    let shown = Mark::of_points(points * scale).points().unwrap_or_default();
    (shown, full_share.map_or(shown, |whole| shown / (100.0 / whole)))
}

fn whereabouts(target: &Target, class: &Class, most: f64, scale: f64) -> Message {
    let what =
        target.problem.map_or(msg!(fill_totals), |at| msg!(fill_marks_for, slug = class.problems[at].slug));
    let heading = &target.heading;
    let mut message = if target.is_new {
        msg!(fill_into_new_column, what, heading)
    } else {
        msg!(fill_into_column, what, heading)
    };
    if scale != 1.0 {
        let (from, to) = (units::points(most), units::points(most * scale));
        message = message.map_statement(|filled| msg!(fill_scaled, filled, from, to));
    }
    message
}

/// How many students there are and their list, unless there are none.
pub fn naming(students: &[impl ToArgument]) -> Option<(usize, Message)> {
    (!students.is_empty()).then(|| (students.len(), Message::list(Joint::Comma, students)))
}
