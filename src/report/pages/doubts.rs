//! Findings, tied to the students and the cells that they are about.

use std::collections::HashMap;

use serde::Serialize;

use crate::results::{Finding, Judgement, Mark, Row, Severity};

#[derive(Serialize)]
pub struct ShownFinding<'a> {
    finding: &'a Finding,
    /// A file that may be either of two students' has both.
    about: Vec<Subject>,
}

#[derive(Serialize)]
struct Subject {
    row: usize,
    label: String,
    /// The cell to open, if it is about one.
    problem: Option<usize>,
}

pub struct Doubts<'a> {
    /// Each finding, with the rows that it is about.
    all: Vec<(&'a Finding, Vec<usize>)>,
    /// For each row, what is to be done.
    open: Vec<Vec<&'a Finding>>,
}

impl<'a> Doubts<'a> {
    pub fn new(findings: &'a [Finding], rows: &[Row]) -> Self {
        let by_id: HashMap<&str, usize> =
            rows.iter().zip(0..).map(|(row, at)| (&*row.student.id, at)).collect();
        let mut by_file: HashMap<&str, Vec<usize>> = HashMap::new();
        for (at, row) in rows.iter().enumerate() {
            for file in row.results.iter().flatten().flat_map(|result| files_in_doubt(result)) {
                by_file.entry(file).or_default().push(at);
            }
        }
        let mut doubts = Self { all: Vec::new(), open: vec![Vec::new(); rows.len()] };
        for finding in findings {
            let named = finding.student.as_deref().and_then(|id| by_id.get(id));
            let owners = finding.path.as_deref().and_then(|path| by_file.get(path));
            let mut about: Vec<usize> =
                named.into_iter().chain(owners.into_iter().flatten()).copied().collect();
            about.sort_unstable();
            about.dedup();
            for &row in about.iter().filter(|_| finding.severity == Severity::Error) {
                doubts.open[row].push(finding);
            }
            doubts.all.push((finding, about));
        }
        doubts.all.sort_by_key(|(finding, _)| finding.severity);
        doubts
    }

    /// The gravest first.
    pub fn shown(&self, rows: &[Row], is_wanted: impl Fn(Severity) -> bool) -> Vec<ShownFinding<'a>> {
        let show = |&(finding, ref about): &(&'a Finding, Vec<usize>)| {
            let subject = |&row: &usize| Subject {
                row,
                label: rows[row].student.label(),
                problem: rows[row]
                    .results
                    .iter()
                    .position(|own| own.is_some_and(|own| concerns(finding, own))),
            };
            ShownFinding { finding, about: about.iter().map(subject).collect() }
        };
        self.all.iter().filter(|(finding, _)| is_wanted(finding.severity)).map(show).collect()
    }

    /// What must be settled before a cell has a mark.
    pub fn behind(&self, row: usize, result: &Judgement) -> Vec<&'a Finding> {
        let is_behind = |finding: &&Finding| result.mark() == Mark::Review && concerns(finding, result);
        self.open[row].iter().copied().filter(is_behind).collect()
    }
}

fn files_in_doubt(result: &Judgement) -> impl Iterator<Item = &str> {
    result.grading.iter().flat_map(|grading| &grading.in_doubt).map(|file| file.name.as_str())
}

/// Whether a finding about a student is about this one of their results.
fn concerns(finding: &Finding, result: &Judgement) -> bool {
    let names_its_file = finding.path.as_deref().is_some_and(|path| {
        result.submission.as_deref() == Some(path) || files_in_doubt(result).any(|file| file == path)
    });
    let is_open =
        || result.mark() == Mark::Review && (finding.path.is_none() || files_in_doubt(result).count() == 0);
    names_its_file || finding.problem.as_ref().map_or_else(is_open, |slug| *slug == result.problem)
}
