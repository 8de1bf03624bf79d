//! A term: each student's percentages, and their total.

use colored::Colorize;

use super::{Align, Cell, Table, paragraph};
use crate::base::units;
use crate::message::{Joint, Message, msg};
use crate::results::{Mark, Term, TermAssignment, TermStudent};

/// So many assignments fit beside the students and their totals. More are continued below.
const MOST_COLUMNS: usize = 5;

pub fn term(term: &Term) -> String {
    let places: Vec<usize> = (0..term.assignments.len()).collect();
    let tables: Vec<String> = places.chunks(MOST_COLUMNS).map(|places| table(term, places)).collect();
    let weight = |own: &TermAssignment| format!("{} {}", own.name, own.weight);
    let weights = Message::list(Joint::Comma, term.assignments.iter().map(weight));
    let legend = [msg!(term_legend), msg!(term_weights, weights)];
    tables.join("\n") + &legend.map(|line| paragraph(0, "".normal(), &line.worded())).concat()
}

/// The last has the totals.
fn table(term: &Term, places: &[usize]) -> String {
    let is_last = places.last() == Some(&(term.assignments.len() - 1));
    let names = places.iter().map(|&at| Message::verbatim(&term.assignments[at].name));
    let names =
        names.chain(is_last.then(|| msg!(terminal_heading_total))).map(|name| (Some(name), Align::Right));
    let headings: Vec<_> =
        [(Some(msg!(terminal_heading_student)), Align::Left)].into_iter().chain(names).collect();

    let mut table = Table::new(0, &headings);
    for student in &term.students {
        let marks = places.iter().map(|&at| student.marks[at]);
        let marks = marks.map(|own| cell(Mark::of(own.percent, own.status), own.dropped));
        let total = is_last.then(|| cell(Mark::of(student.total, student.status), false));
        table.row([label(student).as_str().into()].into_iter().chain(marks).chain(total).collect());
    }
    table.render()
}

fn label(TermStudent { id, name, .. }: &TermStudent) -> String {
    name.as_ref().filter(|name| *name != id).map_or_else(|| id.clone(), |name| format!("{id} {name}"))
}

fn cell(mark: Mark, is_dropped: bool) -> Cell {
    let text = match mark {
        Mark::Points(percent) => units::points(percent).normal(),
        Mark::Missing => "-".dimmed(),
        Mark::Review => "?".yellow().bold(),
        Mark::NotJudged => "JE".cyan().bold(),
    };
    if is_dropped { format!("({})", text.input).dimmed() } else { text }.into()
}
