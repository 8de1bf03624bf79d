//! Which columns of a list of students hold what: by their headings, or by the shape of a platform's export.

mod headings;
mod moodle;

use std::ops::Range;

use headings::{FAMILY_NAME, GIVEN_NAME, GROUP, ID, LOGIN, MAIL, NAME, STATUS, VAGUE_ID};
pub use moodle::WorkStatus;
use moodle::Worksheet;

use super::sheet::{self, Table};
use super::words;
use crate::base::error::{Error, Result};
use crate::message::msg;

/// What opens the row of totals below a list, and what else may stand there.
const TOTALS: &[&str] = &["total", "合计", "总计", "共计"];
const OTHER_SUMMARIES: &[&str] = &["average", "mean", "sum", "count", "平均", "人数", "备注"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Canvas,
    Moodle,
}

#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// The row of the headings.
    pub row: usize,
    /// Autolab's roster has none, and its students begin on `row`.
    pub lacks_headings: bool,
    /// The first that a row fills is the student's id.
    ids: Vec<usize>,
    name: Option<usize>,
    given_name: Option<usize>,
    family_name: Option<usize>,
    group: Option<usize>,
    status: Option<usize>,
    /// In a Moodle worksheet, the maximum grade or the scale. The grade stands just before it.
    pub maximum: Option<usize>,
    /// The column of a platform's own numbers, which are no student numbers.
    pub platform: Option<(Platform, usize)>,
}

/// One row of such a list.
pub struct Listed {
    pub ids: Vec<String>,
    pub name: Option<String>,
    pub platform_id: Option<String>,
    /// The team or group, as the list spells it.
    pub group: Option<String>,
    /// What a Moodle worksheet says of the student's work.
    pub status: WorkStatus,
    /// The account with which a teacher sees the course as a student does.
    pub is_test_student: bool,
    /// The row opens with a word such as 合计, in whichever column.
    is_total: bool,
}

/// The headings that a list of students may have.
pub fn known_headings() -> Vec<&'static str> {
    [ID, VAGUE_ID, LOGIN, MAIL, NAME, GIVEN_NAME, FAMILY_NAME, GROUP].concat()
}

impl Listed {
    pub fn has_number(&self) -> bool {
        let is_plain = |id: &String| id.is_ascii() && !id.contains(':') && words::has_digit(id);
        self.ids.first().is_some_and(is_plain)
    }

    /// A line such as `合计：30人` or `Total` below the students.
    pub fn is_remark(&self) -> bool {
        let summary = |text: &String| {
            let key = words::key(text);
            text.contains([':', '：'])
                || TOTALS
                    .iter()
                    .chain(OTHER_SUMMARIES)
                    .any(|word| if word.is_ascii() { key == *word } else { key.contains(word) })
        };
        let sentence = |id: &String| self.name.is_none() && (id.contains(' ') || !id.is_ascii());
        self.is_total
            || (!self.has_number()
                && (self.ids.first().is_some_and(sentence) || self.ids.iter().chain(&self.name).any(summary)))
    }
}

impl Columns {
    /// One for each block: a list that is meant for printing may have two side by side.
    pub fn find(table: &Table) -> Vec<Self> {
        let blocks = table.first_rows().map(|row| Self::blocks(table, row));
        let kinds = |blocks: &Vec<Self>| blocks.first().map_or(0, |block| block.kinds().min(2));
        let best =
            blocks.fold(Vec::new(), |best, blocks| if kinds(&blocks) > kinds(&best) { blocks } else { best });
        if best.is_empty() { Self::of_autolab(table).into_iter().collect() } else { best }
    }

    /// The rows on which students may stand.
    pub fn rows(&self, table: &Table) -> Range<usize> {
        self.row + usize::from(!self.lacks_headings)..table.rows.len()
    }

    fn blocks(table: &Table, row: usize) -> Vec<Self> {
        let headings = table.headings(row);
        if let Some(worksheet) = Worksheet::find(table, row, &headings) {
            return vec![Self::of_worksheet(table, row, &headings, worksheet)];
        }
        let whole = Self::of(table, row, &headings, 0);
        let Some(&id) = whole.ids.first() else { return vec![whole] };
        let lead = id - whole.name.map_or(id, |name| name.min(id));
        let mut starts: Vec<usize> =
            (id..headings.len()).filter(|&at| headings[at] == headings[id]).map(|at| at - lead).collect();
        if starts.len() == 1 || whole.platform.is_some() {
            return vec![whole];
        }
        starts.push(headings.len());
        starts.windows(2).map(|pair| Self::of(table, row, &headings[..pair[1]], pair[0])).collect()
    }

    fn of(table: &Table, row: usize, headings: &[String], from: usize) -> Self {
        let first = |known: &[&str]| headings::find(headings, known, |at| at >= from);
        // Without the right to see student numbers, a teacher gets an export that has only Canvas's own.
        let has_points_possible = || (row + 1..row + 4).any(|row| table.cell(row, 0) == "Points Possible");
        let is_gradebook = first(&["sisuserid", "sisloginid"]).is_some()
            || first(&["section"]).is_some() && has_points_possible();
        let canvas = first(&["id"]).filter(|_| is_gradebook).or(first(&["canvasuserid"]));
        let mut ids: Vec<usize> = [ID, LOGIN, MAIL].into_iter().filter_map(first).collect();
        if ids.len() > 1 {
            ids.retain(|&at| Some(at) != canvas);
        }
        if ids.is_empty() {
            ids.extend(first(VAGUE_ID));
        }
        let name = headings::find(headings, NAME, |at| at >= from && !ids.contains(&at));
        let (name, family_name, given_name) = match canvas.filter(|_| is_gradebook && name.is_none()) {
            // Canvas translates its headings, but keeps the name before its own number.
            Some(2) => (None, Some(0), Some(1)),
            Some(_) => (Some(0), None, None),
            None => (name, first(FAMILY_NAME), first(GIVEN_NAME)),
        };
        let platform = canvas.map(|at| (Platform::Canvas, at));
        Self { row, ids, name, given_name, family_name, group: first(GROUP), platform, ..Self::default() }
    }

    fn of_worksheet(table: &Table, row: usize, headings: &[String], worksheet: Worksheet) -> Self {
        let Worksheet { name, status, group, maximum, .. } = worksheet;
        let headed = |known| headings::find(headings, known, |at| at > 0);
        let (number, mail) = worksheet.identity(table, row);
        let mut ids: Vec<usize> =
            [headed(ID).or(number), headed(LOGIN), headed(MAIL).or(mail)].into_iter().flatten().collect();
        ids.dedup();
        if ids.is_empty() && name.is_none() {
            // Under blind marking, `Participant 12` is all that a student is called.
            ids.push(0);
        }
        let platform = Some((Platform::Moodle, 0));
        Self { row, ids, name, group, status, maximum, platform, ..Self::default() }
    }

    /// Semester, address, family name, given name and seven more cells.
    fn of_autolab(table: &Table) -> Option<Self> {
        let row = table.first_rows().next()?;
        let fits = |row: usize| table.rows[row].len() >= 10 && table.cell(row, 1).contains('@');
        let (family_name, given_name) = (Some(2), Some(3));
        let columns =
            Self { row, lacks_headings: true, ids: vec![1], family_name, given_name, ..Self::default() };
        table.first_rows().all(fits).then_some(columns)
    }

    fn kinds(&self) -> usize {
        let names = [self.name, self.given_name, self.family_name];
        usize::from(!self.ids.is_empty() || self.platform.is_some()) + names.iter().flatten().count()
    }

    /// Whether a column says who the student is.
    pub fn identifies(&self, column: usize) -> bool {
        let others = [self.name, self.given_name, self.family_name, self.platform.map(|(_, at)| at)];
        self.ids.contains(&column) || others.contains(&Some(column))
    }

    /// The first row whose status is a delay that counts for nothing, since the worksheet has lost its shape.
    pub fn unread_delay(&self, table: &Table) -> Option<usize> {
        let at = headings::find(&table.headings(self.row), STATUS, |at| Some(at) != self.status)?;
        self.rows(table).find(|&row| WorkStatus::read(table.cell(row, at)).delay.is_some())
    }

    /// Whether these are Moodle's participants, but the grade and its maximum cannot be told.
    pub fn is_altered_worksheet(&self, table: &Table, row: usize) -> bool {
        let has_participant = || (0..table.width()).any(|at| moodle::is_participant(table.cell(row, at)));
        self.maximum.is_none() && has_participant()
    }

    /// Refuses a row whose id or name a spreadsheet program has spoilt.
    pub fn check(&self, table: &Table, row: usize) -> Result<()> {
        let id = self.ids.iter().find(|&&at| !table.cell(row, at).is_empty());
        for &at in id.into_iter().chain(&self.name).chain(&self.given_name).chain(&self.family_name) {
            table.value(row, at)?;
        }
        match id.map(|&at| table.cell(row, at)).filter(|id| sheet::is_rounded(id)) {
            Some(id) => Err(Error::new(msg!(roster_id_rounded, id))),
            None => Ok(()),
        }
    }

    /// The student on a row below the headings, if it holds one.
    pub fn read(&self, table: &Table, row: usize) -> Option<Listed> {
        // Above a stray cell there may be a million of these.
        table.rows.get(row).filter(|cells| !cells.is_empty())?;
        let cell = |at: usize| Some(table.cell(row, at)).filter(|text| !text.is_empty());
        let repeats_heading = |at: &usize| cell(*at) == Some(table.cell(self.row, *at));
        if !self.lacks_headings && self.ids.iter().chain(&self.name).any(repeats_heading) {
            return None;
        }
        let platform_id = match self.platform {
            Some((_, at)) => Some(trailing_number(table.cell(row, at))?.to_owned()),
            None => None,
        };
        let parts = (self.given_name.and_then(cell), self.family_name.and_then(cell));
        let name = self.name.and_then(cell).map(str::to_owned).or(match parts {
            (Some(given), Some(family)) if is_ideographic(family) => Some(format!("{family}{given}")),
            (Some(given), Some(family)) => Some(format!("{given} {family}")),
            (given, family) => given.or(family).map(str::to_owned),
        });
        let ids: Vec<String> =
            self.ids.iter().filter_map(|&at| cell(at)).map(plain_id).filter(|id| !id.is_empty()).collect();
        let platform = self.platform.map(|(platform, _)| platform);
        name.iter().chain(&ids).any(|text| text.contains(char::is_alphanumeric)).then(|| Listed {
            is_test_student: is_test_student(platform, &ids, name.as_deref()),
            ids,
            group: self
                .group
                .map(|at| table.cell(table.top_of(row, at), at).to_owned())
                .filter(|group| !group.is_empty()),
            status: self.status.and_then(cell).map(WorkStatus::read).unwrap_or_default(),
            name: name.as_deref().map(tidy),
            platform_id,
            is_total: (0..table.rows[row].len())
                .find_map(cell)
                .is_some_and(|first| TOTALS.contains(&words::key(first).as_str())),
        })
    }
}

/// Canvas's "Student View" has no student number, and a hash for a login. Blackboard marks its preview's login.
fn is_test_student(platform: Option<Platform>, ids: &[String], name: Option<&str>) -> bool {
    let is_hash = |id: &String| id.len() >= 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_called_so = name.is_some_and(|name| ["Student, Test", "Test Student"].contains(&name));
    match platform {
        Some(Platform::Canvas) => is_called_so && ids.len() < 2 || matches!(ids, [only] if is_hash(only)),
        _ => ids.iter().any(|id| id.ends_with("_previewuser")),
    }
}

fn trailing_number(text: &str) -> Option<&str> {
    Some(&text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..])
        .filter(|digits| !digits.is_empty())
}

fn is_ideographic(text: &str) -> bool {
    words::Words::of(text).list.iter().all(|word| word.script == words::Script::Ideograph)
}

/// `20260101.0` is what a script makes of a column of numbers with a gap in it, and Brightspace
/// writes `#20260101`.
fn plain_id(cell: &str) -> String {
    let id: String = cell.trim_start_matches('#').chars().map(words::narrow).collect();
    id.strip_suffix(".0").filter(|digits| words::is_number(digits)).unwrap_or(&id).to_owned()
}

/// A two-character name is often padded to the width of three.
fn tidy(name: &str) -> String {
    if name.contains('\n') {
        return name.to_owned();
    }
    name.split_whitespace().collect::<Vec<_>>().join(if is_ideographic(name) { "" } else { " " })
}
