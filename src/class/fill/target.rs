//! Which columns of the teacher's sheet take the marks.

use crate::base::error::{Error, Result, suggest};
use crate::class::columns::{Columns, Platform};
use crate::class::series::Numbered;
use crate::class::sheet::{self, Table, heading_key};
use crate::class::words;
use crate::message::msg;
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
    pub heading: String,
    pub is_new: bool,
    /// `None` for the total.
    pub problem: Option<usize>,
    /// What the sheet says the column is out of.
    pub out_of: Option<f64>,
}

/// A column, and the heading by which it was found.
type Headed<'a> = (usize, &'a str);

/// One list of students in the sheet.
pub struct List<'a> {
    pub table: &'a Table,
    pub columns: &'a Columns,
    /// The rows of the class's students.
    pub rows: Vec<usize>,
}

impl<'a> List<'a> {
    /// The total's column first, then any that are headed with a problem's name.
    pub fn targets(&self, wanted: Option<&str>, class: &Class) -> Result<Vec<Target>> {
        let target = |(column, heading): Headed, problem| Target {
            column,
            heading: heading.to_owned(),
            is_new: column == self.table.width(),
            problem,
            out_of: self.out_of(column).filter(|&most| most > 0.0),
        };
        let total = match self.totals(wanted, &class.title)[..] {
            [only] => only,
            [] if self.platform() != Some(Platform::Moodle) => {
                (self.table.width(), wanted.unwrap_or(&class.title))
            }
            [] => return Err(undecided(wanted.unwrap_or_default(), &self.headed(|_| true))),
            [(_, first), ref others @ ..] if others.iter().all(|(_, heading)| *heading == first) => {
                return Err(Error::new(msg!(fill_same_headings, heading = first)));
            }
            ref several => return Err(undecided("", several)),
        };
        let mut targets = vec![target(total, None)];
        for (index, problem) in class.problems.iter().enumerate().filter(|_| self.platform().is_none()) {
            let mut own = [&problem.slug].into_iter().chain(&problem.title).map(|name| self.called(name));
            if let Some(&[only]) = own.find(|found| !found.is_empty()).as_deref()
                // A title such as 平均分 may as well head a column of the teacher's own.
                && (only.1 == problem.slug || self.is_empty(only.0))
                && targets.iter().all(|other| other.column != only.0)
            {
                targets.push(target(only, Some(index)));
            }
        }
        Ok(targets)
    }

    fn is_empty(&self, column: usize) -> bool {
        self.rows.iter().all(|&row| self.table.cell(row, column).is_empty())
    }

    fn platform(&self) -> Option<Platform> {
        self.columns.platform.map(|(platform, _)| platform)
    }

    /// The columns that the total may be meant for.
    fn totals(&self, wanted: Option<&str>, title: &str) -> Vec<Headed<'a>> {
        let called = self.called(wanted.unwrap_or(title));
        let numbered = self.headed(|heading| Numbered::of(heading).is_some());
        let is_this = |(_, heading): &Headed| Numbered::of(heading) == Numbered::of(title);
        let is_empty = |(at, _): &Headed| self.is_empty(*at);
        match self.platform() {
            Some(Platform::Moodle) if wanted.is_none() => self.moodle_grade().into_iter().collect(),
            _ if wanted.is_some() || !called.is_empty() => called,
            Some(_) if numbered.iter().any(is_this) => numbered.into_iter().filter(is_this).collect(),
            Some(_) => match self.headed(|heading| without_number(heading) != heading) {
                only if only.len() == 1 && Numbered::of(title).and(Numbered::of(only[0].1)).is_some() => {
                    Vec::new()
                }
                assignments => assignments,
            },
            // Beside a column for each week, "total" is the term's.
            None if !numbered.is_empty() => numbered.into_iter().filter(is_this).filter(is_empty).collect(),
            // A column called "score" that holds anything may be last week's.
            None => match self.headed(|heading| TOTAL.contains(&&*heading_key(heading)))[..] {
                [only] if is_empty(&only) => vec![only],
                _ => Vec::new(),
            },
        }
    }

    fn called(&self, name: &str) -> Vec<Headed<'a>> {
        let (exactly, key) = (self.headed(|heading| heading == name), words::key(name));
        if !exactly.is_empty() || key.is_empty() {
            return exactly;
        }
        self.headed(|heading| words::key(without_number(heading)) == key)
    }

    /// Headings may take two rows, as where 平时成绩 stands above 作业1 and 作业2.
    fn headed(&self, fits: impl Fn(&str) -> bool) -> Vec<Headed<'a>> {
        let (table, top) = (self.table, self.columns.row);
        let has_two = self.platform().is_none() && self.columns.read(table, top + 1).is_none();
        let heading = |at: usize| {
            let mut own = (top..=top + usize::from(has_two)).map(|row| table.cell(row, at));
            Some((at, own.rfind(|heading| !heading.is_empty() && fits(heading))?))
        };
        (0..table.width()).filter(|&at| !self.columns.identifies(at)).filter_map(heading).collect()
    }

    fn out_of(&self, column: usize) -> Option<f64> {
        let (table, first) = (self.table, self.columns.row + 1);
        match self.platform()? {
            Platform::Moodle => sheet::number(table.cell(first, column + 1)),
            Platform::Canvas => (first..table.rows.len())
                .take_while(|&row| self.columns.read(table, row).is_none())
                .find_map(|row| sheet::number(table.cell(row, column))),
        }
    }

    /// `None` if the grade is a word from a scale.
    fn moodle_grade(&self) -> Option<Headed<'a>> {
        let at = self.columns.maximum? - 1;
        self.out_of(at).map(|_| (at, self.table.cell(self.columns.row, at)))
    }
}

fn undecided(wanted: &str, columns: &[Headed]) -> Error {
    let is_alone = |name: &str| columns.iter().filter(|(_, own)| without_number(own) == name).count() == 1;
    let names = columns
        .iter()
        .map(|&(_, own)| Some(without_number(own)).filter(|name| is_alone(name)).unwrap_or(own));
    Error::new(msg!(fill_which_column, choices = suggest(wanted, names)))
}

/// `Homework 3 (4711)` without Canvas's number.
fn without_number(heading: &str) -> &str {
    let parts = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    parts.filter(|(_, number)| words::is_number(number)).map_or(heading, |(name, _)| name.trim_end())
}
