//! `term.csv` and `term.xlsx`: each student's percentages, and their total.

use super::gradebook::{self, Cell};
use crate::base::error::Result;
use crate::message::{Joint, Message, msg};
use crate::results::{Mark, Term, TermAssignment, TermMark, TermStudent};

pub const CSV: &str = "term.csv";

pub fn as_csv(term: &Term) -> Vec<u8> {
    gradebook::csv_of(table(term, |mark| mark.percent))
}

pub fn as_xlsx(term: &Term) -> Result<Vec<u8>> {
    gradebook::workbook_of(&[
        (msg!(term_sheet_percentages), table(term, |mark| mark.percent)),
        (msg!(term_sheet_points), table(term, |mark| mark.points)),
        (msg!(term_sheet_weights), weights(term)),
    ])
}

fn table(term: &Term, number: fn(&TermMark) -> Option<f64>) -> Vec<Vec<Cell>> {
    let names = term.assignments.iter().map(|own| Message::verbatim(&own.name));
    let headings = [msg!(gradebook_id), msg!(gradebook_name)].into_iter().chain(names);
    let headings = gradebook::heading_row(headings.chain([msg!(gradebook_total), msg!(term_dropped)]));
    let line = |student: &TermStudent| {
        let who = [student.id.clone(), student.name.clone().unwrap_or_default()].map(Cell::Text);
        let marks = student.marks.iter().map(|mark| Mark::of(number(mark), mark.status));
        let marks = marks.chain([Mark::of(student.total, student.status)]).map(Cell::Mark);
        let dropped = student.marks.iter().zip(&term.assignments).filter(|(mark, _)| mark.dropped);
        let dropped = Message::list(Joint::Comma, dropped.map(|(_, assignment)| &assignment.name));
        who.into_iter().chain(marks).chain([Cell::Text(dropped.worded())]).collect()
    };
    [headings].into_iter().chain(term.students.iter().map(line)).collect()
}

fn weights(term: &Term) -> Vec<Vec<Cell>> {
    let headings = gradebook::heading_row([msg!(term_assignment), msg!(term_weight), msg!(gradebook_out_of)]);
    let line = |own: &TermAssignment| {
        vec![
            Cell::Text(own.name.clone()),
            Cell::Mark(Mark::Points(own.weight)),
            Cell::Mark(Mark::Points(own.max_score)),
        ]
    };
    [headings].into_iter().chain(term.assignments.iter().map(line)).collect()
}
