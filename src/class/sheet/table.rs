use std::path::{Path, PathBuf};

use super::{Dialect, delimited, excel, web};
use crate::base::error::{Error, Result};
use crate::base::units::MIB;
use crate::base::{files, text};

const MAX_BYTES: u64 = 32 * MIB;
pub(super) const MAX_ROWS: usize = 250_000;
const MAX_COLUMNS: usize = 1024;
const MAX_CELLS: usize = 2_500_000;

/// How far down the headings may lie, below titles and notes.
const HEADING_ROWS: usize = 30;

pub enum Form {
    Delimited(Dialect),
    Xlsx,
    Xls,
    Ods,
    /// A web page's table.
    Web,
}

pub struct Sheet {
    pub path: PathBuf,
    pub form: Form,
    pub bytes: Vec<u8>,
    /// One for each visible tab.
    pub tables: Vec<Table>,
}

#[derive(Clone, Default)]
pub struct Table {
    pub tab: String,
    pub rows: Vec<Vec<String>>,
    /// The line on which each row starts, where that is not the row's number.
    pub(super) lines: Vec<usize>,
    cells: usize,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, files::read(path, MAX_BYTES)?)
    }

    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let read = match bytes.as_slice() {
            [b'P', b'K', 3, ..] => excel::guarded(|| excel::read_zipped(&bytes)),
            [0xD0, 0xCF, 0x11, 0xE0, ..] => excel::guarded(|| Ok((Form::Xls, excel::read_xls(&bytes)?))),
            _ => read_text(&bytes),
        };
        let (form, tables) = read.map_err(|error| error.path(path))?;
        Ok(Self { path: path.to_owned(), form, bytes, tables })
    }

    /// The error, placed on a row of this sheet.
    pub fn at(&self, table: &Table, row: usize, error: Error) -> Error {
        let tab = if self.tables.len() > 1 { format!("on the tab `{}`, ", table.tab) } else { String::new() };
        Error { cause: tab + &error.cause, ..error }.path(&self.path).line(table.line(row))
    }

    /// Refuses a typed row that runs past the headings on row `top`: a separator in it has moved its cells.
    pub fn check_width(&self, table: &Table, top: usize, row: usize) -> Result<()> {
        let mut beyond = table.rows[top].len()..table.rows[row].len();
        if matches!(self.form, Form::Delimited(_)) && beyond.any(|at| !table.cell(row, at).is_empty()) {
            let error = Error::new("the row has more cells than there are headings")
                .advice("put double quotes round a cell that holds a comma");
            return Err(self.at(table, row, error));
        }
        Ok(())
    }
}

fn read_text(bytes: &[u8]) -> Result<(Form, Vec<Table>)> {
    let text = text::decode(bytes);
    let advice = "open it in a spreadsheet program and save it as xlsx or CSV";
    if text.contains('\0') {
        Err(Error::new("this is not a CSV, xlsx or xls file").advice(advice))
    } else if text.trim_start().starts_with('<') {
        let table = web::read(&text)?;
        let no_table = || Error::new("this is an XML file or a web page without a table").advice(advice);
        (!table.rows.is_empty()).then(|| (Form::Web, vec![table])).ok_or_else(no_table)
    } else {
        delimited::read(bytes, &text).map(|(dialect, table)| (Form::Delimited(dialect), vec![table]))
    }
}

impl Table {
    pub(super) fn named(tab: &str) -> Self {
        Self { tab: tab.to_owned(), ..Self::default() }
    }

    pub fn set(&mut self, row: usize, column: usize, value: String) -> Result<()> {
        self.cells += (column + 1).saturating_sub(self.rows.get(row).map_or(0, Vec::len));
        if row >= MAX_ROWS || column >= MAX_COLUMNS || self.cells > MAX_CELLS {
            let limits = format!("{MAX_ROWS} rows, {MAX_COLUMNS} columns or {MAX_CELLS} cells");
            return Err(Error::new(format!("the sheet has more than {limits}"))
                .advice("copy the part that is needed into a new file"));
        }
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        let cells = &mut self.rows[row];
        cells.resize_with(cells.len().max(column + 1), String::new);
        cells[column] = value;
        Ok(())
    }

    /// A cell without the blanks round it and without the guards that keep Excel from changing it.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        let blank = |c: char| c.is_whitespace() || ['\u{200b}', '\u{feff}'].contains(&c);
        let text = self
            .rows
            .get(row)
            .and_then(|cells| cells.get(column))
            .map_or("", |text| text.trim_matches(blank));
        let formula = text.strip_prefix("=\"").and_then(|text| text.strip_suffix('"'));
        formula.or(text.strip_prefix('\'')).unwrap_or(text)
    }

    pub fn line(&self, row: usize) -> usize {
        self.lines.get(row).copied().unwrap_or(row + 1)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn is_blank(&self, row: usize) -> bool {
        (0..self.rows[row].len()).all(|column| self.cell(row, column).is_empty())
    }

    /// A row's cells as [`heading_key`] gives them.
    pub fn headings(&self, row: usize) -> Vec<String> {
        (0..self.rows[row].len()).map(|column| heading_key(self.cell(row, column))).collect()
    }

    /// The rows that may hold the headings.
    pub fn first_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&row| !self.is_blank(row)).take(HEADING_ROWS)
    }
}

/// A heading in lower case, without blanks, punctuation or a remark in brackets.
pub fn heading_key(heading: &str) -> String {
    let before_remark = heading.split(['(', '（']).next().filter(|start| !start.trim().is_empty());
    before_remark
        .unwrap_or(heading)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether Excel has saved an id of twelve digits or more as `2.02601E+11`.
pub fn is_rounded(id: &str) -> bool {
    id.to_lowercase().split_once("e+").is_some_and(|(digits, _)| number(digits).is_some())
}

/// An id that the teacher typed into a sheet.
pub fn typed_id(id: &str) -> Result<&str> {
    if is_rounded(id) {
        return Err(Error::new(format!("the id `{id}` has lost its last digits"))
            .advice("type it again after an apostrophe, so that Excel does not round it"));
    }
    Ok(id)
}

/// A number of points as it may be typed: `7.5`, `7,5`, `+2`, `−2`, `５分`, `1,000.00`. `1,000` is none.
pub fn number(cell: &str) -> Option<f64> {
    const LARGEST: f64 = 1e9;
    let mut plain: String = cell.trim_end_matches('分').chars().map(crate::class::words::narrow).collect();
    let marks: Vec<usize> = plain.match_indices([',', '.']).map(|(at, _)| at).collect();
    match marks[..] {
        [at] if plain[at..].starts_with(',') && plain.len() == at + 4 => return None,
        [at, next] if next == at + 4 && plain[at..=at] != plain[next..=next] => drop(plain.remove(at)),
        _ => {}
    }
    plain.replace(',', ".").replace('−', "-").trim().parse().ok().filter(|value: &f64| value.abs() < LARGEST)
}
