//! Changing some rows of a teacher's CSV file, and nothing else in it.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::cell::Amount;
use super::encoding_clues::EncodingClues;
use super::file::{FileFormat, Sheet};
use super::records::{Record, Records};
use super::{retyping, shared};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::message::msg;
use crate::report::csv;

/// The columns that hold points, which stay numbers to a spreadsheet program.
const AMOUNTS: [&str; 3] = ["mark", "change", "points"];

/// Rows as somebody last saw them, and what is to stand in their places. It applies only while each of
/// the first is still there, so it overwrites nobody's edit.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Patch {
    pub was: Vec<Record>,
    pub now: Vec<Record>,
}

/// The cells of a table while it is changed.
pub struct Draft {
    pub rows: Vec<Vec<String>>,
    top: usize,
    columns: Vec<(&'static str, Option<usize>)>,
    decimal_comma: bool,
}

impl Draft {
    pub fn of(sheet: &Sheet, records: &Records) -> Result<Self> {
        let FileFormat::Delimited(dialect) = sheet.form else {
            return Err(Error::new(msg!(edit_not_csv)).path(&sheet.path));
        };
        let (rows, columns) = (records.table.rows.clone(), records.columns.clone());
        Ok(Self { rows, top: records.top, columns, decimal_comma: dialect.decimal_comma })
    }

    /// Gives the patch that undoes it. An empty row is none, and one that is there already is not added again.
    pub fn apply(&mut self, records: &Records, patch: &Patch) -> Result<Patch> {
        let mut places: HashMap<Record, Vec<usize>> = HashMap::new();
        records.rows().for_each(|row| places.entry(records.get(row)).or_default().push(row));
        let (mut undo, mut gone) = (Patch::default(), HashSet::new());
        let mut new = patch.now.iter().map(|record| self.localised(record)).collect::<Vec<_>>().into_iter();

        for was in &patch.was {
            let row = places.get_mut(was).and_then(Vec::pop).ok_or_else(changed_meanwhile)?;
            match new.next().filter(|now| !now.is_empty()) {
                Some(now) => undo.was.push(self.change(row, was, now)),
                None => _ = gone.insert(row),
            }
            undo.now.push(was.clone());
        }

        let mut added = Vec::new();
        for now in new {
            if now.is_empty() || places.get(&now).is_some_and(|rows| !rows.is_empty()) {
                continue;
            }
            // The judge lays out a row to fill in for each manual part.
            let blank =
                Record::default().with("student", now.get("student")).with("problem", now.get("problem"));
            match places.get_mut(&blank).and_then(Vec::pop) {
                Some(row) => {
                    undo.was.push(self.change(row, &blank, now));
                    undo.now.push(blank);
                }
                None => {
                    let row = self.add_row();
                    added.push(self.change(row, &Record::default(), now));
                }
            }
        }
        undo.was.append(&mut added);

        let rows = std::mem::take(&mut self.rows).into_iter().enumerate();
        self.rows = rows.filter(|(row, _)| !gone.contains(row)).map(|(_, cells)| cells).collect();
        Ok(undo)
    }

    pub fn add_row(&mut self) -> usize {
        self.rows.push(vec![String::new(); self.rows[self.top].len()]);
        self.rows.len() - 1
    }

    fn change(&mut self, row: usize, was: &Record, now: Record) -> Record {
        for (column, _) in self.columns.clone() {
            if was.get(column) != now.get(column) {
                self.set(row, column, now.get(column));
            }
        }
        now
    }

    /// A column that the table lacks is added.
    pub fn set(&mut self, row: usize, column: &str, text: &str) {
        let Some((name, place)) = self.columns.iter_mut().find(|(name, _)| *name == column) else { return };
        let at = *place.get_or_insert_with(|| {
            let width = self.rows.iter().map(Vec::len).max().unwrap_or_default();
            self.rows[self.top].resize(width, String::new());
            self.rows[self.top].push((*name).to_owned());
            width
        });
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(at + 1), String::new());
        cells[at] = if is_amount(column, text) { text.to_owned() } else { guarded(text) };
    }

    /// With the known columns alone, and the sheet's own decimal mark.
    fn localised(&self, record: &Record) -> Record {
        self.columns.iter().fold(Record::default(), |new, (column, _)| match record.get(column) {
            text if self.decimal_comma && is_amount(column, text) => {
                new.with(column, &text.replace('.', ","))
            }
            text => new.with(column, text),
        })
    }
}

pub fn changed_meanwhile() -> Error {
    Error::new(msg!(edit_changed_meanwhile))
}

fn is_amount(column: &str, text: &str) -> bool {
    AMOUNTS.contains(&column) && Amount::read(text).is_ok()
}

/// A cell that a spreadsheet program neither runs nor retypes.
fn guarded(text: &str) -> String {
    let cell = csv::text(text);
    if retyping::may_change(text) && !cell.starts_with(csv::GUARD) {
        format!("{}{cell}", csv::GUARD)
    } else {
        cell
    }
}

impl Sheet {
    /// This sheet with other rows, in the same encoding and with the same separator. Where that encoding
    /// cannot hold them, or would not be recognised again, it is UTF-8.
    pub fn with_rows(&self, rows: &[Vec<String>], clues: &EncodingClues) -> Result<Self> {
        let FileFormat::Delimited(dialect) = self.form else {
            return Err(Error::new(msg!(edit_not_csv)).path(&self.path));
        };
        let filled = |rows: &[Vec<String>]| -> Vec<String> {
            rows.iter().flatten().filter(|cell| !cell.is_empty()).cloned().collect()
        };
        let reread = |bytes| Self::parse(&self.path, bytes, clues);
        // Without its mark, Excel would misread the first character beyond ASCII.
        let needs_mark = self.bytes.is_ascii() && rows.iter().flatten().any(|cell| !cell.is_ascii());
        let alike =
            dialect.write_for_editing(rows).ok().filter(|_| !needs_mark).and_then(|bytes| reread(bytes).ok());
        match alike.filter(|new| new.tables.first().is_some_and(|table| filled(&table.rows) == filled(rows)))
        {
            Some(new) => Ok(new),
            None => reread(dialect.in_utf8().write_for_editing(rows)?),
        }
    }

    /// Before `new` replaces it: a copy, if its encoding was only a guess that `new` would make final.
    pub fn keep_if_recoded(&self, new: &Self) -> Result<()> {
        let is_reversible = matches!(self.form, FileFormat::Delimited(dialect) if dialect.is_reversible);
        let is_sure = is_reversible && self.guess.is_none_or(|guess| guess.is_confirmed);
        if is_sure || new.guess.is_some() {
            return Ok(());
        }
        files::write(&shared::name_to_keep(&self.path), &self.bytes)
    }
}
