//! `adjustments.csv`: marks decided by hand. The judge only ever reads it, so it survives a regrade.

use std::collections::BTreeMap;
use std::path::Path;

use super::intake::ProblemNames;
use super::roster::Roster;
use super::sheet::{self, Sheet, Table};
use crate::base::error::{Error, Result, suggest};
use crate::base::units;
use crate::report::csv;
use crate::results::{Adjustment, Class, Finding, Severity};

const STUDENT: &[&str] = &["student", "id", "studentid", "学号", "学生"];
const PROBLEM: &[&str] = &["problem", "task", "question", "题目", "题号"];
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

    /// Also gives a warning for each row that has no effect on this run.
    pub fn read(path: &Path, class: &Class, names: &ProblemNames) -> Result<(Self, Vec<Finding>)> {
        let sheet = Sheet::read(path)?;
        let students = Roster::of(&class.students);
        let (mut adjustments, mut idle) = (Self::default(), Vec::new());
        for table in sheet.tables.iter().filter(|table| table.first_rows().next().is_some()) {
            let top = headings_row(table).ok_or_else(|| {
                Error::new(
                    "the columns `student`, `problem`, `reason` and `mark` or `change` are not all there",
                )
                .path(path)
                .advice("head the columns student, problem, mark, change, reason")
            })?;
            let headings = table.headings(top);
            for row in (top + 1..table.rows.len()).filter(|&row| !table.is_blank(row)) {
                let cell = |known: &[&str]| column(&headings, known).map_or("", |at| table.cell(row, at));
                sheet.check_width(table, top, row)?;
                let placed = |error| sheet.at(table, row, error);
                match problem(cell(PROBLEM), names).map_err(placed)? {
                    Some(other) if other >= names.graded => {
                        let cause =
                            format!("{} is not graded now, so this row does nothing", names.slugs[other]);
                        let finding = Finding::from_error("idle-adjustment", &placed(Error::new(cause)));
                        idle.push(Finding { severity: Severity::Warning, ..finding });
                    }
                    problem => adjustments.add(&cell, problem, class, &students).map_err(placed)?,
                }
            }
        }
        Ok((adjustments, idle))
    }

    pub fn take(&mut self, student: usize, problem: Option<usize>) -> Vec<Adjustment> {
        self.0.remove(&(student, problem)).unwrap_or_default()
    }

    fn add<'a>(
        &mut self,
        cell: &dyn Fn(&[&str]) -> &'a str,
        problem: Option<usize>,
        class: &Class,
        students: &Roster,
    ) -> Result<()> {
        let student = students.exactly(sheet::typed_id(cell(STUDENT))?).ok_or_else(|| {
            let advice = super::words::advice_on_id(
                cell(STUDENT),
                class.students.iter().map(|student| student.id.as_str()),
            );
            Error::new(format!("`{}` is not one student of this class", cell(STUDENT))).advice(advice)
        })?;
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

/// `None` for the total.
fn problem(name: &str, names: &ProblemNames) -> Result<Option<usize>> {
    match names.exactly(name).map(|mention| mention.problems).as_deref() {
        Some(&[problem]) => Ok(Some(problem)),
        _ if ["", "total", "总分"].contains(&name.to_lowercase().as_str()) => Ok(None),
        _ => Err(Error::new(format!("unknown problem `{name}`"))
            .advice(suggest(name, names.slugs.iter().map(String::as_str)))),
    }
}

fn column(headings: &[String], known: &[&str]) -> Option<usize> {
    known.iter().find_map(|wanted| headings.iter().position(|heading| heading == wanted))
}

fn headings_row(table: &Table) -> Option<usize> {
    table.first_rows().find(|&row| {
        let has = |known| column(&table.headings(row), known).is_some();
        has(STUDENT) && has(PROBLEM) && has(REASON) && (has(MARK) || has(CHANGE))
    })
}
