//! Which columns of the teacher's sheet take the marks.

use super::platform::{self, Platform};
use super::{FillRequest, Gradebook};
use crate::base::error::{Error, Result, suggest};
use crate::base::units;
use crate::class::columns::Columns;
use crate::class::series::Numbered;
use crate::class::sheet::{self, Table, heading_key};
use crate::class::words;
use crate::message::msg;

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
    pub platform: Option<Platform>,
    /// The rows of the class's students.
    pub rows: Vec<usize>,
}

impl<'a> List<'a> {
    /// The total's column first, then any that are headed with a problem's name.
    pub fn targets(&self, request: &FillRequest, book: &Gradebook) -> Result<Vec<Target>> {
        let (class, wanted) = (book.class, request.column.as_deref());
        let target = |(column, heading): Headed, problem| Target {
            column,
            heading: heading.to_owned(),
            is_new: false,
            problem,
            out_of: self.out_of(column).filter(|&most| most > 0.0),
        };
        let is_altered = |&row: &usize| self.columns.is_altered_worksheet(self.table, row);
        if wanted.is_none() && self.rows.first().is_some_and(is_altered) {
            return Err(Error::new(msg!(fill_worksheet_altered)));
        }
        let total = match self.totals(wanted, book)[..] {
            [only] => target(only, None),
            [] if self.platform != Some(Platform::Worksheet) => {
                self.new_column(wanted.unwrap_or(&class.title), request.out_of.unwrap_or(book.most))
            }
            [] => return Err(self.undecided(wanted.unwrap_or_default(), &self.headed(|_| true))),
            [(_, first), ref others @ ..] if others.iter().all(|(_, heading)| *heading == first) => {
                return Err(Error::new(msg!(fill_same_headings, heading = first)));
            }
            ref several => return Err(self.undecided("", several)),
        };
        let mut targets = vec![Target { out_of: request.out_of.or(total.out_of), ..total }];
        for (index, problem) in class.problems.iter().enumerate().filter(|_| self.platform.is_none()) {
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

    fn holds_marks(&self, column: usize) -> bool {
        self.rows.iter().any(|&row| sheet::number(self.table.cell(row, column)).is_some())
    }

    /// Brightspace wants it before the last column, and knows it by its heading's ending.
    fn new_column(&self, name: &str, most: f64) -> Target {
        let width = self.table.near_width();
        let new =
            Target { column: width, heading: name.to_owned(), is_new: true, problem: None, out_of: None };
        if self.platform != Some(Platform::Brightspace) {
            return new;
        }
        let is_last = platform::is_end_of_line(self.table.cell(self.columns.row, width - 1));
        let heading = format!("{name} Points Grade <Numeric MaxPoints:{}>", units::points(most));
        Target { column: width - usize::from(is_last), heading, out_of: Some(most), ..new }
    }

    /// A heading without what the platform adds to an assignment's name.
    fn name_in<'h>(&self, heading: &'h str) -> &'h str {
        self.platform.unwrap_or(Platform::Canvas).item(heading).map_or(heading, |item| item.name)
    }

    /// A platform's columns for assignments. Moodle heads its totals in the same way, but for the colon.
    fn assignments(&self, platform: Platform) -> Vec<Headed<'a>> {
        let is_total =
            |heading: &str| platform == Platform::MoodleGradebook && !heading.contains([':', '：']);
        self.headed(|heading| platform.item(heading).is_some() && !is_total(heading))
    }

    /// The columns that the total may be meant for.
    fn totals(&self, wanted: Option<&str>, book: &Gradebook) -> Vec<Headed<'a>> {
        let title = book.class.title.as_str();
        let called = self.called(wanted.unwrap_or(title));
        let number = |heading: &str| Numbered::of(self.name_in(heading));
        let numbered = self.headed(|heading| number(heading).is_some());
        let is_this = |(_, heading): &Headed| number(heading) == Numbered::of(title);
        let is_empty = |(at, _): &Headed| self.is_empty(*at);
        match self.platform {
            Some(Platform::Worksheet) if wanted.is_none() => self.moodle_grade().into_iter().collect(),
            _ if wanted.is_some() || !called.is_empty() => called,
            // No one assignment's column is meant for the whole term.
            Some(_) if book.is_term => Vec::new(),
            Some(_) if numbered.iter().any(is_this) => numbered.into_iter().filter(is_this).collect(),
            Some(platform) => match self.assignments(platform)[..] {
                [(_, only)] if Numbered::of(title).and(number(only)).is_some() => Vec::new(),
                // Its marks may be those of other work.
                [(at, _)] if platform != Platform::Canvas && self.holds_marks(at) => Vec::new(),
                ref assignments => assignments.to_vec(),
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
        self.headed(|heading| words::key(self.name_in(heading)) == key)
    }

    /// Headings may take two rows, as where 平时成绩 stands above 作业1 and 作业2.
    fn headed(&self, fits: impl Fn(&str) -> bool) -> Vec<Headed<'a>> {
        let (table, top) = (self.table, self.columns.row);
        let has_two = self.platform.is_none() && self.columns.read(table, top + 1).is_none();
        let heading = |at: usize| {
            let mut own = (top..=top + usize::from(has_two)).map(|row| table.cell(row, at));
            Some((at, own.rfind(|heading| !heading.is_empty() && fits(heading))?))
        };
        (0..table.width()).filter(|&at| !self.columns.identifies(at)).filter_map(heading).collect()
    }

    fn out_of(&self, column: usize) -> Option<f64> {
        let (table, first) = (self.table, self.columns.row + 1);
        match self.platform? {
            Platform::Worksheet => sheet::number(table.cell(first, column + 1)),
            Platform::Canvas => (first..table.rows.len())
                .take_while(|&row| self.columns.read(table, row).is_none())
                .find_map(|row| sheet::number(table.cell(row, column))),
            other => other.item(table.cell(self.columns.row, column))?.out_of,
        }
    }

    /// `None` if the grade is a word from a scale.
    fn moodle_grade(&self) -> Option<Headed<'a>> {
        let at = self.columns.maximum? - 1;
        self.out_of(at).map(|_| (at, self.table.cell(self.columns.row, at)))
    }

    fn undecided(&self, wanted: &str, columns: &[Headed]) -> Error {
        let is_alone = |name: &str| columns.iter().filter(|(_, own)| self.name_in(own) == name).count() == 1;
        let names = columns
            .iter()
            .map(|&(_, own)| Some(self.name_in(own)).filter(|name| is_alone(name)).unwrap_or(own));
        Error::new(msg!(fill_which_column, choices = suggest(wanted, names)))
    }
}
