//! Which student stands on which row, and the filled copy.

use std::collections::{HashMap, HashSet};

use super::marks::{Block, Clerk, naming};
use super::platform::Platform;
use super::target::List;
use super::{Edits, FillRequest, Gradebook, Value, xls, xlsx};
use crate::base::encoding::Encoding;
use crate::base::error::{Error, Result};
use crate::base::{paths, units};
use crate::class::columns::{self, Columns, Listed};
use crate::class::roster::Roster;
use crate::class::sheet::{EncodingClues, FileFormat, Sheet, Table};
use crate::class::words;
use crate::message::msg;
use crate::report::csv;
use crate::results::{Class, Code, Finding, Mark};

pub struct Fill {
    sheet: Sheet,
    clues: EncodingClues,
    request: FillRequest,
}

pub struct Filled {
    pub name: String,
    pub bytes: Vec<u8>,
    pub findings: Vec<Finding>,
}

impl Fill {
    pub fn read(request: &FillRequest, encoding: Option<Encoding>) -> Result<Self> {
        let mut clues = EncodingClues::new(encoding);
        clues.expect(columns::known_headings());
        clues.expect(&request.column);
        Ok(Self { sheet: Sheet::open(&request.sheet, &clues)?, clues, request: request.clone() })
    }

    /// The sheet as it reads once the class's names can tell its encoding.
    fn for_class(&self, class: &Class) -> Result<Self> {
        let mut clues = self.clues.clone();
        clues.expect_class(class);
        let sheet = Sheet::parse(&self.sheet.path, self.sheet.bytes.clone(), &clues)?;
        Ok(Self { sheet, clues, request: self.request.clone() })
    }

    /// Refuses a sheet that cannot be filled, before any time is spent on judging.
    pub fn check(&self, class: &Class) -> Result<()> {
        self.for_class(class)?.rehearse(&Gradebook::of_class(class, &[], |_| Vec::new()))
    }

    pub fn apply(&self, book: &Gradebook) -> Result<Filled> {
        self.for_class(book.class)?.fill(book)
    }

    fn rehearse(&self, book: &Gradebook) -> Result<()> {
        let mut edits = vec![Edits::new(); self.sheet.tables.len()];
        for Block { tab, columns, rows, targets, .. } in self.blocks(book, &mut Vec::new())? {
            let places = rows.iter().flat_map(|(row, _)| targets.iter().map(|target| (*row, target.column)));
            edits[tab].extend(places.map(|place| (place, Value::Number(0.0))));
            let new = targets.iter().filter(|target| target.is_new);
            edits[tab].extend(
                new.map(|target| ((columns.row, target.column), Value::Text(target.heading.clone()))),
            );
        }
        self.write(edits).map(drop).map_err(|error| error.path(&self.sheet.path))
    }

    fn fill(&self, book: &Gradebook) -> Result<Filled> {
        let mut strangers = Vec::new();
        let blocks = self.blocks(book, &mut strangers)?;
        let mut edits = vec![Edits::new(); self.sheet.tables.len()];
        let mut findings = Vec::from_iter(self.sheet.note_on_encoding());
        for block in &blocks {
            let table = &self.sheet.tables[block.tab];
            findings.extend(Clerk::enter(table, block, book, &mut edits[block.tab]));
        }
        let placed: HashSet<usize> =
            blocks.iter().flat_map(|block| &block.rows).map(|(_, student)| *student).collect();
        let unplaced =
            (0..book.lines.len()).filter(|at| !placed.contains(at) && book.lines[*at].total != Mark::Missing);
        let unplaced: Vec<String> = unplaced.map(|at| book.class.students[at].label()).collect();
        findings.extend(
            naming(&unplaced)
                .map(|(count, who)| Finding::error(Code::NotInSheet, msg!(fill_not_in_sheet, count, who))),
        );
        findings.extend(
            naming(&strangers)
                .map(|(count, who)| Finding::warning(Code::NotInClass, msg!(fill_not_in_class, count, who))),
        );

        let in_sheet = |error: Error| error.path(&self.sheet.path);
        let (extension, bytes) = self.write(edits).map_err(in_sheet)?;
        Ok(Filled {
            name: format!("{}-filled.{extension}", paths::stem(&self.sheet.path)),
            bytes,
            findings: findings.into_iter().map(|finding| finding.path(&self.sheet.path)).collect(),
        })
    }

    /// A later tab is filled only if it has students whom no earlier one has: it is another section.
    fn blocks(&self, book: &Gradebook, strangers: &mut Vec<String>) -> Result<Vec<Block>> {
        let students = Roster::of(&book.class.students);
        let mut found = Vec::new();
        for (tab, table) in self.sheet.tables.iter().enumerate() {
            let mut side_by_side = Columns::find(table);
            let Some(columns) = side_by_side.pop().filter(|columns| !columns.lacks_headings) else {
                continue;
            };
            if !side_by_side.is_empty() {
                let error = Error::new(msg!(fill_side_by_side));
                return Err(self.sheet.at(table, columns.row, error));
            }
            let (rows, unknown) = rows_of(table, &columns, &students);
            let platform = Platform::of(table, &columns);
            let list =
                List { table, columns: &columns, platform, rows: rows.iter().map(|(row, _)| *row).collect() };
            let targets = list.targets(&self.request, book);
            let targets = targets.map_err(|error| self.sheet.at(table, columns.row, error));
            found.push((tab, columns, platform, rows, unknown, targets));
        }
        found.sort_by_key(|(.., targets)| targets.as_ref().map_or(1, |own| 2 * u8::from(own[0].is_new)));
        let (mut blocks, mut placed) = (Vec::new(), HashSet::new());
        for (tab, columns, platform, rows, unknown, targets) in found {
            if rows.iter().any(|(_, student)| !placed.contains(student)) {
                placed.extend(rows.iter().map(|(_, student)| *student));
                strangers.extend(unknown);
                blocks.push(Block { tab, columns, platform, rows, targets: targets? });
            }
        }
        if blocks.is_empty() {
            return Err(self.sheet.within(Error::new(msg!(fill_no_students))));
        }
        Ok(blocks)
    }

    /// The copy, and its extension.
    fn write(&self, edits: Vec<Edits>) -> Result<(String, Vec<u8>)> {
        let Sheet { path, form, bytes, tables, .. } = &self.sheet;
        let dialect = match form {
            FileFormat::Xlsx => return Ok((paths::extension(path), xlsx::patch(bytes, tables, &edits)?)),
            FileFormat::Xls => return Ok((paths::extension(path), xls::patch(bytes, &edits)?)),
            FileFormat::Web => return Ok(("xlsx".to_owned(), xlsx::of_values(&tables[0], &edits[0])?)),
            // A copy of the values alone would freeze its formulas at their old results.
            FileFormat::Ods => return Err(Error::new(msg!(fill_ods))),
            FileFormat::Delimited(dialect) => dialect,
        };
        let mut table = tables[0].clone();
        for ((row, column), value) in edits.into_iter().flatten() {
            let text = match value {
                Value::Number(points) if dialect.decimal_comma => units::points(points).replace('.', ","),
                Value::Number(points) => units::points(points),
                Value::Text(text) => csv::text(&text),
                Value::Html(html) => html,
            };
            table.set(row, column, text)?;
        }
        let width = table.width();
        if width > tables[0].width() {
            table
                .rows
                .iter_mut()
                .filter(|row| row.len() == width - 1 && !row[0].starts_with("sep="))
                .for_each(|row| row.push(String::new()));
        }
        Ok((paths::extension(path), dialect.write(&table.rows)?))
    }
}

/// Each row with its student, and the rows that have none.
fn rows_of(table: &Table, columns: &Columns, students: &Roster) -> (Vec<(usize, usize)>, Vec<String>) {
    let (mut by_id, mut by_name, mut unknown) = (Vec::new(), HashMap::<usize, Vec<usize>>::new(), Vec::new());
    for row in columns.rows(table) {
        let Some(listed) = columns.read(table, row) else { continue };
        let Listed { ids, name, platform_id, .. } = &listed;
        let sure = ids
            .iter()
            .find_map(|id| students.exactly(id))
            .or_else(|| students.with_platform_id(platform_id.as_deref()?));
        // Under another id, the same name is another person.
        let has_no_number = |at: &usize| ids.is_empty() || !words::has_digit(&students.students[*at].id);
        let is_called = |at: usize| {
            students.students[at].name.as_deref().map(words::key) == name.as_deref().map(words::key)
        };
        match (sure, name.as_deref().and_then(|name| students.exactly(name))) {
            // One student's id beside another's name: the ids may be mere row numbers.
            (Some(student), Some(named)) if student != named && !is_called(student) => {}
            (Some(student), _) => by_id.push((row, student)),
            (None, Some(student)) if has_no_number(&student) => by_name.entry(student).or_default().push(row),
            _ if listed.is_remark() || listed.is_test_student => {}
            _ => unknown.push(ids.iter().take(1).chain(name).cloned().collect::<Vec<_>>().join(" ")),
        }
    }
    let taken: HashSet<usize> = by_id.iter().map(|(_, student)| *student).collect();
    let alone = by_name.into_iter().filter(|(student, rows)| rows.len() == 1 && !taken.contains(student));
    by_id.extend(alone.map(|(student, rows)| (rows[0], student)));
    by_id.sort_unstable();
    (by_id, unknown)
}
