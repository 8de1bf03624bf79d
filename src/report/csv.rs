//! CSV that Excel opens correctly: UTF-8 with a BOM, and no cell that it would run.

use crate::base::text;

/// A spreadsheet program may split a line at any of these, even between quotes.
const BREAKS: [char; 4] = [';', '\t', '\r', '\n'];
/// Before a cell, it keeps the cell as text.
pub const GUARD: char = '\'';

/// Anyone's text as a cell. An apostrophe keeps a spreadsheet from taking it, or a part of it, for a formula.
pub fn text(cell: &str) -> String {
    let cell = cell.replace('\0', "");
    let guarded = |part: &str| if is_risky(part) { format!("{GUARD}{part}") } else { part.to_owned() };
    cell.split_inclusive(BREAKS).map(guarded).collect()
}

/// The text that [`text`] was given, from a cell whose first apostrophe is already gone.
pub fn unguarded(cell: &str) -> String {
    let mut parts = cell.split_inclusive(BREAKS);
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| part.strip_prefix(GUARD).unwrap_or(part))).collect()
}

fn is_risky(part: &str) -> bool {
    let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', GUARD])
}

/// As [`text`], for a cell that is only read by people.
pub fn line(cell: &str) -> String {
    text(&text::one_line(cell))
}

pub fn write(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    write_quoting(rows, &[',', '"', '\r', '\n'])
}

/// For a file that is read back: LibreOffice offers to split at semicolons and tabs as well as commas.
pub fn write_for_editing(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    write_quoting(rows, &[',', '"', '\r', '\n', ';', '\t'])
}

fn write_quoting(rows: impl IntoIterator<Item = Vec<String>>, special: &[char]) -> Vec<u8> {
    let quoted = |cell: String| {
        if cell.contains(special) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
    };
    let line = |row: Vec<String>| row.into_iter().map(quoted).collect::<Vec<_>>().join(",") + "\r\n";
    ["\u{feff}".to_owned()].into_iter().chain(rows.into_iter().map(line)).collect::<String>().into_bytes()
}
