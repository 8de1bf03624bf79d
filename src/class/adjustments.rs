//! `adjustments.csv`: marks decided by hand. The judge only ever reads it, so it survives a regrade.

use std::collections::BTreeMap;
use std::path::Path;

use super::intake::ProblemNames;
use super::roster::Roster;
use super::sheet::{self, Sheet, Table};
use crate::base::error::{Error, Result, suggest};
use crate::base::units;
use crate::report::csv;
use crate::results::{Adjustment, Class};

const STUDENT: &[&str] = &["student", "id", "studentid", "学号", "学生"];
const PROBLEM: &[&str] = &["problem", "题目"];
const MARK: &[&str] = &["mark", "score", "分数", "得分", "成绩"];
const CHANGE: &[&str] = &["change", "加减分", "调整"];
const REASON: &[&str] = &["reason", "原因", "理由"];

/// By the student's place in the class and the problem's, or `None` for the total.
#[derive(Debug, Default)]
pub struct Adjustments(BTreeMap<(usize, Option<usize>), Vec<Adjustment>>);

impl Adjustments {
    pub const FILE_NAME: &str = "adjustments.csv";

    /// A file with only the headings.
    pub fn template() -> Vec<u8> {
        csv::write([[STUDENT, PROBLEM, MARK, CHANGE, REASON].map(|known| known[0].to_owned()).to_vec()])
    }

    pub fn read(path: &Path, class: &Class, names: &ProblemNames) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let students = Roster::of(&class.students);
        let mut adjustments = Self::default();
        for table in sheet.tables.iter().filter(|table| table.first_rows().next().is_some()) {
            let top = headings_row(table).ok_or_else(|| {
                Error::new("the columns `student`, `reason` and `mark` or `change` are not all there")
                    .path(path)
                    .advice("head the columns student, problem, mark, change, reason")
            })?;
            let headings = table.headings(top);
            for row in (top + 1..table.rows.len()).filter(|&row| !table.is_blank(row)) {
                let cell = |known: &[&str]| column(&headings, known).map_or("", |at| table.cell(row, at));
                adjustments.add(&cell, class, &students, names).map_err(|error| Error {
                    advice: error.advice,
                    ..sheet.error_at(table, row, error.cause)
                })?;
            }
        }
        Ok(adjustments)
    }

    pub fn take(&mut self, student: usize, problem: Option<usize>) -> Vec<Adjustment> {
        self.0.remove(&(student, problem)).unwrap_or_default()
    }

    fn add<'a>(
        &mut self,
        cell: &dyn Fn(&[&str]) -> &'a str,
        class: &Class,
        students: &Roster,
        names: &ProblemNames,
    ) -> Result<()> {
        let student = students.exactly(cell(STUDENT)).ok_or_else(|| {
            let advice = suggest(cell(STUDENT), class.students.iter().map(|student| student.id.as_str()));
            Error::new(format!("`{}` is not one student of this class", cell(STUDENT))).advice(advice)
        })?;
        let problem =
            match (names.exactly(cell(PROBLEM)).map(|mention| mention.problems).as_deref(), cell(PROBLEM)) {
                // It belongs to a run on more problems than this one.
                (Some(&[problem]), _) if problem >= names.graded => return Ok(()),
                (Some(&[problem]), _) => Some(problem),
                (_, name) if ["", "total", "总分"].contains(&name.to_lowercase().as_str()) => None,
                (_, name) => {
                    let advice = suggest(name, names.slugs.iter().map(String::as_str));
                    return Err(Error::new(format!("unknown problem `{name}`")).advice(advice));
                }
            };
        let number = |known: &[&str]| match cell(known) {
            "" => Ok(None),
            text => sheet::number(text).map(Some).ok_or_else(|| {
                Error::new(format!("`{text}` is not a number of points")).advice("write it like 85 or -2.5")
            }),
        };
        let adjustment =
            Adjustment { mark: number(MARK)?, change: number(CHANGE)?, reason: cell(REASON).to_owned() };
        let most = problem.map_or_else(|| class.max_score(), |problem| class.problems[problem].max_score);
        let earlier = self.0.entry((student, problem)).or_default();
        let (cause, advice) = match adjustment.mark {
            mark if mark.is_some() == adjustment.change.is_some() => {
                ("the row needs either a mark or a change".to_owned(), "fill in exactly one of the two")
            }
            Some(mark) if !(0.0..=most).contains(&mark) => (
                format!("the mark lies outside 0 to {}", units::points(most)),
                "give a bonus or a deduction as a change",
            ),
            Some(_) if earlier.iter().any(|earlier| earlier.mark.is_some()) => {
                ("an earlier row sets this mark too".to_owned(), "keep one of them")
            }
            _ if adjustment.reason.is_empty() => {
                ("the row has no reason".to_owned(), "give one; the student will see it")
            }
            _ => {
                earlier.push(adjustment);
                return Ok(());
            }
        };
        Err(Error::new(cause).advice(advice))
    }
}

fn column(headings: &[String], known: &[&str]) -> Option<usize> {
    known.iter().find_map(|wanted| headings.iter().position(|heading| heading == wanted))
}

fn headings_row(table: &Table) -> Option<usize> {
    table.first_rows().find(|&row| {
        let has = |known| column(&table.headings(row), known).is_some();
        has(STUDENT) && has(REASON) && (has(MARK) || has(CHANGE))
    })
}
