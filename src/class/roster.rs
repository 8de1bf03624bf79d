//! The class list, and finding a student on it.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use super::columns::{Columns, Listed, Platform};
use super::sheet::{self, Sheet, Table};
use super::words::{self, Script, Words};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::results::{Finding, Severity, Student};

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    /// Days late by Moodle's own count, under Moodle's number for the student.
    pub late_on_platform: HashMap<String, u32>,
    pub notes: Vec<Finding>,
    ids: HashMap<String, Vec<usize>>,
    names: HashMap<String, Vec<usize>>,
    platform_ids: HashMap<String, usize>,
    /// How many digits the student numbers have.
    id_lengths: BTreeSet<usize>,
}

/// Whom a piece of text names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Named {
    Nobody,
    /// The student, and the words that say so.
    One(usize, Vec<Range<usize>>),
    /// It may be any of these, for this reason.
    Unclear(Vec<usize>, String),
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let mut roster = Self::default();
        let mut has_headings = false;
        for table in &sheet.tables {
            for columns in Columns::find(table) {
                has_headings = true;
                roster.read_block(&sheet, table, &columns)?;
            }
        }
        if !has_headings {
            return Err(Error::new("no column is headed like a student's id or name")
                .path(path)
                .advice("head the columns `id` and `name`, or 学号 and 姓名"));
        }
        if roster.students.is_empty() {
            return Err(Error::new("the roster has no students")
                .path(path)
                .advice("check that it is the right file"));
        }
        Ok(roster)
    }

    pub fn of(students: &[Student]) -> Self {
        let mut roster = Self::default();
        students.iter().for_each(|student| roster.add(student.clone()));
        roster
    }

    fn read_block(&mut self, sheet: &Sheet, table: &Table, columns: &Columns) -> Result<()> {
        let rows: Vec<(usize, Listed)> = (columns.row + 1..table.rows.len())
            .filter_map(|row| Some((row, columns.read(table, row)?)))
            .collect();
        let numbered = rows.iter().filter(|(_, listed)| listed.has_number()).count() * 2 >= rows.len();
        for (row, listed) in rows {
            let refuse = |cause: String, advice: &str| sheet.at(table, row, Error::new(cause).advice(advice));
            let is_remark = numbered && listed.is_remark();
            let Listed { mut ids, name, platform_id, .. } = listed;
            let id = if ids.is_empty() { name.clone().unwrap_or_default() } else { ids.remove(0) };
            if is_remark {
                let passed = refuse(
                    format!("`{}` is not taken for a student", text::clip(&id, 40)),
                    "if it is one, add an id",
                );
                self.notes.push(Finding {
                    severity: Severity::Note,
                    ..Finding::from_error("roster-row-skipped", &passed)
                });
                continue;
            }
            if id.contains('\n') || name.as_ref().is_some_and(|name| name.contains('\n')) {
                return Err(refuse(
                    "an id or a name runs over several lines".into(),
                    "keep one student to a row",
                ));
            }
            if sheet::is_rounded(&id) {
                let advice =
                    "get the list afresh, and do not save it as CSV from Excel, which rounds long numbers";
                return Err(refuse(format!("the id `{id}` has lost its last digits"), advice));
            }
            let mut earlier =
                self.ids.get(&words::key(&id)).into_iter().flatten().map(|&at| &self.students[at]);
            match earlier.find(|student| student.id == id) {
                Some(twin) if twin.name.as_ref() == Some(&id) => {
                    return Err(refuse(format!("`{id}` is listed twice without an id"), "give each an id"));
                }
                Some(twin) if twin.name == name || name.is_none() => continue,
                Some(twin) => {
                    let both =
                        [&twin.name, &name].map(|name| name.as_deref().unwrap_or("no name")).join(" and ");
                    return Err(refuse(
                        format!("the id {id} is given to both {both}"),
                        "correct one of them",
                    ));
                }
                None => {}
            }
            if let (Some((Platform::Moodle, _)), Some(number)) = (columns.platform, &platform_id)
                && let Some(days) = table.rows[row].iter().find_map(|cell| days_late(cell))
            {
                self.late_on_platform.insert(number.clone(), days);
            }
            self.add(Student { id, name, platform_id, other_ids: ids, ..Student::default() });
        }
        Ok(())
    }

    fn add(&mut self, student: Student) {
        let index = self.students.len();
        let enter = |map: &mut HashMap<String, Vec<usize>>, key: String| {
            let holders = map.entry(key).or_default();
            if !holders.contains(&index) {
                holders.push(index);
            }
        };
        for id in [&student.id].into_iter().chain(&student.other_ids) {
            enter(&mut self.ids, words::key(id));
            if let Some((user, _)) = id.split_once('@') {
                enter(&mut self.ids, words::key(user));
            }
        }
        // Platforms put the family name first or last, so every rotation of the words is the name.
        let name = student.name.as_deref().unwrap_or_default();
        let mut parts: Vec<&str> = name.split([' ', ',']).filter(|part| !part.is_empty()).collect();
        for _ in 0..parts.len() {
            enter(&mut self.names, words::key(&parts.join(" ")));
            parts.rotate_left(1);
        }
        self.platform_ids.extend(student.platform_id.clone().map(|number| (number, index)));
        let numbers = Words::of(&student.id).list.into_iter().filter(|word| word.script == Script::Digits);
        self.id_lengths.extend(numbers.map(|word| word.text.len()).filter(|&length| length >= 5));
        self.students.push(student);
    }

    pub fn with_platform_id(&self, number: &str) -> Option<usize> {
        self.platform_ids.get(number).copied()
    }

    /// The one student whose id, or else whose name, is this whole text.
    pub fn exactly(&self, text: &str) -> Option<usize> {
        let key = words::key(text);
        match self.ids.get(&key).or_else(|| self.names.get(&key))?.as_slice() {
            [only] => Some(*only),
            several => several.iter().copied().find(|&at| self.students[at].id == text),
        }
    }

    /// Whom a file's or a folder's name stands for. An id and a name must agree.
    pub fn find(&self, words: &Words) -> Named {
        let look_in = |map: &HashMap<String, Vec<usize>>, range: Range<usize>| {
            words.stands_alone(&range).then(|| map.get(&words.key(range)).cloned()).flatten()
        };
        // A short number inside a word, as in `lab2`, is no id.
        let is_fragment = |range: &Range<usize>| {
            let (first, next) = (&words.list[range.start], words.list.get(range.end));
            let glued = |word: &words::Word, other: Option<&words::Word>| {
                word.joined
                    && word.script != Script::Ideograph
                    && other.is_some_and(|o| o.script != Script::Ideograph)
            };
            let glued = glued(first, words.list.get(range.start.wrapping_sub(1)))
                || next.is_some_and(|next| glued(next, words.list.get(range.end - 1)));
            glued && !(first.script == Script::Digits && first.text.len() >= 5)
        };
        let look_up = |map, range: Range<usize>| if is_fragment(&range) { None } else { look_in(map, range) };
        let ids = words.find(|range| look_up(&self.ids, range));
        let names = words.find(|range| look_up(&self.names, range));
        let mentions: Vec<&(Range<usize>, Vec<usize>)> = ids.iter().chain(&names).collect();
        let mut anyone: Vec<usize> = mentions.iter().flat_map(|(_, who)| who.iter().copied()).collect();
        anyone.sort_unstable();
        anyone.dedup();
        let agreed: Vec<usize> =
            anyone.iter().copied().filter(|at| mentions.iter().all(|(_, who)| who.contains(at))).collect();
        let strange_id = words.list.iter().find(|word| {
            ids.is_empty() && word.script == Script::Digits && self.id_lengths.contains(&word.text.len())
        });
        let listed =
            |who: &[usize]| who.iter().map(|&at| self.students[at].label()).collect::<Vec<_>>().join(" or ");
        match (agreed.as_slice(), strange_id) {
            _ if anyone.is_empty() => Named::Nobody,
            (&[only], None) => Named::One(only, mentions.iter().map(|(range, _)| range.clone()).collect()),
            ([], _) => Named::Unclear(anyone.clone(), format!("the name points to {}", listed(&anyone))),
            (_, Some(id)) => {
                let reason =
                    format!("the name fits {}, but the id {} is not on the roster", listed(&agreed), id.text);
                Named::Unclear(agreed, reason)
            }
            _ => Named::Unclear(agreed.clone(), format!("the name fits {}", listed(&agreed))),
        }
    }
}

/// Reads `Submitted for grading - 1 day 2 hours late`.
fn days_late(status: &str) -> Option<u32> {
    let delay = status.split(" - ").skip(1).find_map(|part| part.trim().strip_suffix(" late"))?;
    let words: Vec<&str> = delay.split_whitespace().collect();
    match words.as_slice() {
        [days, unit, rest @ ..] if unit.starts_with("day") => {
            Some(days.parse::<u32>().ok()?.saturating_add(u32::from(!rest.is_empty())))
        }
        _ => Some(1),
    }
}
