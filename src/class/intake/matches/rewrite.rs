//! Bringing the sheet up to date. It is changed in place: the teacher's titles, notes, columns,
//! corrections and order of rows all stay.

use std::collections::{HashMap, HashSet};

use super::Matches;
use super::found::{Found, Value, checksum};
use super::grid::{Column, Grid, HEADINGS, REMARKS, Row, VALUES, file_key};
use crate::base::error::{Error, Result};
use crate::class::sheet::{Sheet, heading_key, retyping};
use crate::class::words;
use crate::message::msg;
use crate::report::csv;
use crate::results::{Code, Finding, Match, Severity};

/// The column into which text moves that was typed over the judge's own.
const NOTES: &str = "notes";

/// The new sheet, as it grows.
struct Draft<'a> {
    above: Vec<Vec<String>>,
    headings: Vec<String>,
    /// For each [`Column`].
    places: [usize; 8],
    /// The ids and slugs that only leading zeros tell from another, such as `007` and `7`, by their key.
    spellings: HashMap<String, HashSet<&'a str>>,
}

impl Matches {
    /// The sheet for this run, and what the teacher should know of the old one.
    pub fn rewrite(
        old: Option<&Sheet>,
        files: &[Match],
        slugs: &[String],
    ) -> Result<(Vec<u8>, Vec<Finding>)> {
        let (rows, findings) = Self::rewritten_rows(old, files, slugs, &|_| true)?;
        Ok((csv::write_for_editing(rows), findings))
    }

    /// The row of a file that is not wanted stays as it is.
    pub fn rewritten_rows(
        old: Option<&Sheet>,
        files: &[Match],
        slugs: &[String],
        is_wanted: &dyn Fn(&Match) -> bool,
    ) -> Result<(Vec<Vec<String>>, Vec<Finding>)> {
        let grid = old.map(Grid::of).transpose()?;
        let ids: HashSet<&str> = files.iter().flat_map(|file| &file.students).map(String::as_str).collect();
        let mut draft =
            Draft::new(grid.as_ref(), ids.iter().copied().chain(slugs.iter().map(String::as_str)));
        let by_key: HashMap<String, &Match> = files.iter().map(|file| (file_key(&file.file), file)).collect();
        let (mut lines, mut listed, mut findings) = (Vec::new(), HashSet::new(), Vec::new());
        if let Some((sheet, grid)) = old.zip(grid.as_ref()) {
            for row in grid.rows() {
                let (cells, file) = (grid.table.rows[row.index].clone(), by_key.get(&row.file()).copied());
                if file.is_none() && row.text(Column::Found).is_empty() {
                    lines.push(cells);
                } else if file.is_some_and(|file| !is_wanted(file)) {
                    listed.insert(row.file());
                    lines.push(cells);
                } else if file.is_some() || row.has_typing() {
                    listed.insert(row.file());
                    lines.push(draft.line(cells, Some(&row), file));
                    let warning = |doubt| {
                        Finding::from_error(Code::IdleCorrection, &sheet.at(grid.table, row.index, doubt))
                    };
                    let warnings = doubts(&row, &ids, slugs).into_iter().map(warning);
                    findings.extend(warnings.map(|own| Finding { severity: Severity::Warning, ..own }));
                }
            }
        }
        let new = files.iter().filter(|file| !listed.contains(&file_key(&file.file)));
        lines.extend(new.map(|file| draft.line(Vec::new(), None, Some(file))));
        Ok((draft.finish(lines), findings))
    }
}

/// Where a row may not mean what it is taken for. Rewriting it settles each.
fn doubts(row: &Row, ids: &HashSet<&str>, slugs: &[String]) -> Vec<Error> {
    let mut doubts = Vec::new();
    if !row.typed_remarks().is_empty() {
        doubts.push(Error::new(msg!(matches_text_moved, column = NOTES)));
    }
    let (student, problem) = (row.text(Column::Student), row.text(Column::Problem));
    let is_bare = |column| row.is_corrected(column) && !row.is_guarded(column);
    if row.is_retyped(Column::Problem) && slugs.contains(&problem) {
        doubts.push(Error::new(msg!(matches_retyped, problem, original = row.found.values[1].text)));
    } else if is_bare(Column::Problem) {
        doubts.extend(retyping::doubt_about(&problem, slugs.iter().map(String::as_str)));
    }
    if is_bare(Column::Student) {
        doubts.extend(retyping::doubt_about(&student, ids.iter().copied()));
    }
    doubts
}

impl<'a> Draft<'a> {
    fn new(grid: Option<&Grid>, names: impl Iterator<Item = &'a str>) -> Self {
        let mut above = grid.map_or(Vec::new(), |grid| grid.table.rows[..=grid.top].to_vec());
        let mut headings = above.pop().unwrap_or_default();
        // It would announce the old separator.
        above.retain(|cells| !cells.first().is_some_and(|first| first.starts_with("sep=")));
        headings.resize(grid.map_or(0, |grid| grid.table.width()), String::new());
        let places = std::array::from_fn(|column| {
            grid.and_then(|grid| grid.places[column]).unwrap_or_else(|| {
                headings.push(HEADINGS[column].to_owned());
                headings.len() - 1
            })
        });
        let mut spellings: HashMap<String, HashSet<&str>> = HashMap::new();
        names.for_each(|name| _ = spellings.entry(words::id_key(name)).or_default().insert(name));
        Self { above, headings, places, spellings }
    }

    /// The row for a file of the download, or for one that has gone from it.
    fn line(&mut self, mut cells: Vec<String>, old: Option<&Row>, file: Option<&Match>) -> Vec<String> {
        let remarks = old.map(Row::typed_remarks).unwrap_or_default();
        let notes = (!remarks.is_empty()).then(|| self.notes_column());
        cells.resize(self.headings.len(), String::new());
        if let Some(notes) = notes {
            let earlier = Some(cells[notes].clone()).filter(|earlier| !earlier.trim().is_empty());
            cells[notes] = earlier
                .into_iter()
                .chain(remarks.iter().map(|own| csv::text(own)))
                .collect::<Vec<_>>()
                .join(" / ");
        }
        let mut set = |column: Column, cell: String| cells[self.places[column as usize]] = cell;
        if let Some(file) = file {
            set(Column::File, self.cell(&file.file).0);
        }
        let mut found = Found::default();
        for ((column, now), value) in VALUES.into_iter().zip(values(file)).zip(&mut found.values) {
            let corrected = old.filter(|row| row.is_corrected(column));
            let text = corrected.map_or(now.clone(), |row| row.text(column));
            let (cell, is_guarded) =
                if column == Column::Late { (csv::text(&text), false) } else { self.cell(&text) };
            *value = match corrected.and_then(|row| row.found_in(column)) {
                Some(earlier) => Value { text: earlier.text.clone(), is_exact: true },
                None => Value { text: now, is_exact: is_guarded },
            };
            set(column, cell);
        }
        let remarks = status_and_reason(file).map(|remark| csv::line(&remark));
        found.checksums = Some(remarks.each_ref().map(|remark| checksum(remark)));
        REMARKS.into_iter().zip(remarks).for_each(|(column, remark)| set(column, remark));
        set(Column::Found, csv::text(&found.to_string()));
        cells
    }

    /// With an apostrophe, and `true`, where a spreadsheet program could turn the text into another name.
    fn cell(&self, text: &str) -> (String, bool) {
        let has_twin = words::is_number(text)
            && self.spellings.get(&words::id_key(text)).is_some_and(|all| all.len() > 1);
        let cell = csv::text(text);
        let needs_guard = !cell.starts_with(csv::GUARD) && (has_twin || retyping::may_change(text));
        (if needs_guard { format!("{}{cell}", csv::GUARD) } else { cell }, needs_guard)
    }

    fn notes_column(&mut self) -> usize {
        self.headings.iter().position(|heading| heading_key(heading) == NOTES).unwrap_or_else(|| {
            self.headings.push(NOTES.to_owned());
            self.headings.len() - 1
        })
    }

    fn finish(self, mut lines: Vec<Vec<String>>) -> Vec<Vec<String>> {
        let width = self.headings.len();
        lines
            .iter_mut()
            .filter(|cells| !cells.is_empty())
            .for_each(|cells| cells.resize(width, String::new()));
        self.above.into_iter().chain([self.headings]).chain(lines).collect()
    }
}

/// For the columns [`VALUES`].
fn values(file: Option<&Match>) -> [String; 3] {
    let Some(file) = file else { return Default::default() };
    let late = file.late.map(|late| late.days.map_or("yes".to_owned(), |days| days.to_string()));
    [file.students.join("; "), file.problem.clone().unwrap_or_default(), late.unwrap_or_default()]
}

fn status_and_reason(file: Option<&Match>) -> [String; 2] {
    let Some(file) = file else { return [msg!(matches_no_such_file).worded(), String::new()] };
    let doubt = file.message.as_ref().map(|doubt| msg!(matches_review, doubt));
    [doubt.unwrap_or_else(|| file.status.in_words()).worded(), file.reason.worded()]
}
