//! Reading a class list from a sheet.

use std::collections::HashMap;

use super::Roster;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::class::columns::{Columns, Listed};
use crate::class::sheet::{Sheet, Table};
use crate::class::words;
use crate::message::{Message, msg};
use crate::results::{Code, Finding, Severity, Student};

/// Each takes some kilobytes on the way to a report.
const MOST_STUDENTS: usize = 100_000;

/// The name that each id was given first.
type Seen = HashMap<String, Option<String>>;

impl Roster {
    pub fn read(sheet: &Sheet) -> Result<Self> {
        let (mut roster, mut seen) = (Self::default(), Seen::new());
        let mut has_headings = false;
        for table in &sheet.tables {
            for columns in Columns::find(table) {
                has_headings = true;
                roster.read_block(sheet, table, &columns, &mut seen)?;
            }
        }
        if !has_headings {
            return Err(sheet.within(Error::new(msg!(roster_no_headings))));
        }
        if roster.students.is_empty() {
            return Err(Error::new(msg!(roster_empty)).path(&sheet.path));
        }
        Ok(roster)
    }

    fn read_block(&mut self, sheet: &Sheet, table: &Table, columns: &Columns, seen: &mut Seen) -> Result<()> {
        let rows = columns.rows(table).filter_map(|row| Some((row, columns.read(table, row)?)));
        let rows: Vec<(usize, Listed)> = rows.take(MOST_STUDENTS + 1).collect();
        if self.students.len() + rows.len() > MOST_STUDENTS {
            return Err(Error::new(msg!(limits_roster, most = MOST_STUDENTS)).path(&sheet.path));
        }
        if let Some(row) = columns.unread_delay(table) {
            let unread = Finding::from_error(
                Code::LatenessUnknown,
                &sheet.at(table, row, Error::new(msg!(roster_delay_unread))),
            );
            self.notes.push(Finding { severity: Severity::Warning, ..unread });
        }
        let numbered = rows.iter().filter(|(_, listed)| listed.has_number()).count() * 2 >= rows.len();
        for (row, listed) in rows {
            let placed = |error| sheet.at(table, row, error);
            if listed.is_test_student {
                self.test_accounts.extend(listed.ids.into_iter().chain(listed.platform_id));
                continue;
            }
            let is_remark = numbered && listed.is_remark();
            let Listed { mut ids, name, platform_id, group, status, .. } = listed;
            let id = if ids.is_empty() { name.clone().unwrap_or_default() } else { ids.remove(0) };
            if is_remark {
                let passed = placed(Error::new(msg!(roster_row_skipped, text = text::clip(&id, 40))));
                let finding = Finding::from_error(Code::RosterRowSkipped, &passed);
                self.notes.push(Finding { severity: Severity::Note, ..finding });
                continue;
            }
            columns.check(table, row).map_err(placed)?;
            let team = group.as_deref().map(words::key).filter(|key| !key.is_empty());
            let student =
                Student { id, name, platform_id, other_ids: ids, group: team, ..Student::default() };
            if is_new(&student, seen).map_err(placed)? {
                self.statuses.insert(self.students.len(), status);
                if let Some(group) = group {
                    self.groups.enter(words::key(&group), self.students.len());
                }
                self.add(student);
            }
        }
        Ok(())
    }
}

/// False for a row that only repeats an earlier one.
fn is_new(Student { id, name, .. }: &Student, seen: &mut Seen) -> Result<bool> {
    if id.contains('\n') || name.as_ref().is_some_and(|name| name.contains('\n')) {
        return Err(Error::new(msg!(roster_several_lines)));
    }
    match seen.get(id) {
        Some(earlier) if earlier.as_ref() == Some(id) => {
            Err(Error::new(msg!(roster_twice_without_id, name = id)))
        }
        Some(earlier) if earlier == name || name.is_none() => Ok(false),
        Some(earlier) => {
            let [first, second] =
                [earlier, name].map(|name| name.as_ref().map_or(msg!(roster_no_name), Message::verbatim));
            Err(Error::new(msg!(roster_id_twice, id, first, second)))
        }
        None => {
            seen.insert(id.clone(), name.clone());
            Ok(true)
        }
    }
}
