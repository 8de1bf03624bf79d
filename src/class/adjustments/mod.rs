//! `adjustments.csv`: marks decided by hand. The judge only ever reads it, so it survives a regrade.

mod headings;
mod merged;

use std::collections::BTreeMap;
use std::path::Path;

use headings::{Column, Headings};
pub use merged::LastNamed;

use super::intake::ProblemNames;
use super::roster::Roster;
use super::sheet::{self, Amount, EncodingClues, Sheet, Table, retyping};
use super::words;
use crate::base::error::{Error, Result, suggest};
use crate::base::units;
use crate::message::msg;
use crate::report::csv;
use crate::results::{Adjustment, Class, Code, Finding, Severity};

/// By the student's place in the class and the problem's, or `None` for the total.
#[derive(Debug, Default)]
pub struct Adjustments(BTreeMap<(usize, Option<usize>), Vec<Adjustment>>);

/// Reads one sheet for one class.
struct AdjustmentReader<'a> {
    sheet: &'a Sheet,
    class: &'a Class,
    students: Roster,
    names: &'a ProblemNames,
    /// Whether `names` has every name of every problem. Without the problem set, `merge` lacks some.
    knows_all_names: bool,
    adjustments: Adjustments,
    findings: Vec<Finding>,
}

impl Adjustments {
    pub const FILE_NAME: &str = "adjustments.csv";

    /// A file with only the headings.
    pub fn template() -> Vec<u8> {
        csv::write([headings::KNOWN.map(|known| known[0].to_owned()).to_vec()])
    }

    pub(super) fn open(path: &Path, class: &Class, mut clues: EncodingClues) -> Result<Sheet> {
        clues.expect(headings::KNOWN.concat());
        clues.expect_class(class);
        Sheet::open(path, &clues)
    }

    /// Also gives a warning for each row that has no effect on this run.
    pub(super) fn of(sheet: &Sheet, class: &Class, names: &ProblemNames) -> Result<(Self, Vec<Finding>)> {
        AdjustmentReader::new(sheet, class, names).read()
    }

    /// Whether a row sets this mark, rather than changes it.
    pub fn sets_mark(&self, student: usize, problem: Option<usize>) -> bool {
        self.0.get(&(student, problem)).is_some_and(|rows| rows.iter().any(|row| row.mark.is_some()))
    }

    pub fn take(&mut self, student: usize, problem: Option<usize>) -> Vec<Adjustment> {
        self.0.remove(&(student, problem)).unwrap_or_default()
    }
}

impl<'a> AdjustmentReader<'a> {
    fn new(sheet: &'a Sheet, class: &'a Class, names: &'a ProblemNames) -> Self {
        let (students, findings) =
            (Roster::of(&class.students), sheet.note_on_encoding().into_iter().collect());
        Self {
            sheet,
            class,
            students,
            names,
            knows_all_names: true,
            adjustments: Adjustments::default(),
            findings,
        }
    }

    fn read(mut self) -> Result<(Adjustments, Vec<Finding>)> {
        let sheet = self.sheet;
        let has_any = sheet.tables.iter().any(|table| Headings::find(table).is_some());
        for table in &sheet.tables {
            let Some(first) = table.first_rows().next() else { continue };
            match (Headings::find(table), headings::near_miss(table)) {
                (Some(headings), _) => self.read_tab(table, &headings)?,
                (None, None) if has_any => self.pass_over(table, first),
                (None, row) => {
                    let error = Error::new(msg!(adjustments_columns_missing));
                    return Err(sheet.at(table, row.unwrap_or(first), error));
                }
            }
        }
        Ok((self.adjustments, self.findings))
    }

    /// A tab of notes, or marks that lack their headings.
    fn pass_over(&mut self, table: &Table, first: usize) {
        let names_a_student = table.rows.iter().flatten().any(|cell| self.students.exactly(cell).is_some());
        let severity = if names_a_student { Severity::Warning } else { Severity::Note };
        let idle = Error::new(msg!(adjustments_tab_not_read));
        self.tell(severity, self.sheet.at(table, first, idle));
    }

    fn tell(&mut self, severity: Severity, doubt: Error) {
        self.findings.push(Finding { severity, ..Finding::from_error(Code::IdleAdjustment, &doubt) });
    }

    fn read_tab(&mut self, table: &Table, headings: &Headings) -> Result<()> {
        let sheet = self.sheet;
        for row in (headings.row + 1..table.rows.len()).filter(|&row| !table.is_blank(row)) {
            sheet.check_width(table, headings.row, row)?;
            let doubts = self.read_row(headings, row).map_err(|error| sheet.at(table, row, error))?;
            doubts.into_iter().for_each(|doubt| self.tell(Severity::Warning, sheet.at(table, row, doubt)));
        }
        Ok(())
    }

    /// Gives the doubts about the row.
    fn read_row(&mut self, headings: &Headings, row: usize) -> Result<Vec<Error>> {
        let (name, slugs) = (headings.value(row, Column::Problem)?, &self.names.slugs);
        let problem = match problem(name, self.names) {
            Ok(Some(other)) if other >= self.names.graded => {
                return Ok(vec![Error::new(msg!(adjustments_not_graded, slug = slugs[other]))]);
            }
            Err(_) if !self.knows_all_names => {
                return Ok(vec![Error::new(msg!(adjustments_name_unknown_here, name))]);
            }
            problem => problem?,
        };
        let id = sheet::typed_id(headings.value(row, Column::Student)?)?;
        if id.is_empty() {
            return Err(Error::new(msg!(adjustments_no_student)));
        }
        let ids = || self.class.students.iter().map(|student| student.id.as_str());
        let student = self.students.exactly(id).ok_or_else(|| {
            Error::new(msg!(adjustments_not_one_of_class, id)).advice(words::advice_on_id(id, ids()))
        })?;
        let is_bare = |column| !headings.is_guarded(row, column);
        let doubts = [
            retyping::doubt_about(id, ids()).filter(|_| is_bare(Column::Student)),
            retyping::doubt_about(name, slugs.iter().map(String::as_str))
                .filter(|_| is_bare(Column::Problem)),
        ];
        let most = problem.map_or_else(|| self.class.max_score(), |at| self.class.problems[at].max_score);
        let earlier = self.adjustments.0.entry((student, problem)).or_default();
        earlier.push(adjustment(headings, row, most, earlier)?);
        Ok(doubts.into_iter().flatten().collect())
    }
}

/// `most` is what the problem, or the total, is out of.
fn adjustment(headings: &Headings, row: usize, most: f64, earlier: &[Adjustment]) -> Result<Adjustment> {
    let points = |column| {
        Result::<_>::Ok(headings.amount(row, column)?.map(|amount| match amount {
            Amount::Points(points) => points,
            Amount::Percent(percent) => (most * percent).round() / 100.0,
        }))
    };
    let reason = headings.shown(row, Column::Reason).to_owned();
    let adjustment = Adjustment { mark: points(Column::Mark)?, change: points(Column::Change)?, reason };
    let fault = match adjustment.mark {
        mark if mark.is_some() == adjustment.change.is_some() => msg!(adjustments_mark_or_change),
        Some(mark) if !(0.0..=most.max((most * 100.0).round() / 100.0)).contains(&mark) => {
            msg!(adjustments_out_of_range, most = units::points(most))
        }
        Some(_) if earlier.iter().any(|earlier| earlier.mark.is_some()) => msg!(adjustments_set_twice),
        _ if adjustment.reason.is_empty() => msg!(adjustments_no_reason),
        _ => return Ok(adjustment),
    };
    Err(Error::new(fault))
}

/// `None` for the total.
fn problem(name: &str, names: &ProblemNames) -> Result<Option<usize>> {
    match names.exactly(name).map(|mention| mention.problems).as_deref() {
        Some(&[problem]) => Ok(Some(problem)),
        _ if ["", "total", "总分", "總分"].contains(&name.to_lowercase().as_str()) => Ok(None),
        _ => Err(Error::new(msg!(sheet_unknown_problem, name))
            .advice(suggest(name, names.slugs.iter().map(String::as_str)))),
    }
}
