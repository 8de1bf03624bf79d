//! CSV that Excel opens correctly: UTF-8 with a BOM, and no cell that it would run.

use crate::base::text;

/// Anyone's text as a cell. The apostrophe keeps a spreadsheet from taking it for a formula.
pub fn text(cell: &str) -> String {
    let is_risky = cell.trim_start().starts_with(['=', '+', '-', '@', '\'']);
    format!("{}{}", if is_risky { "'" } else { "" }, cell.replace('\0', ""))
}

/// As [`text`], for a cell that is only read by people.
pub fn line(cell: &str) -> String {
    text(&text::one_line(cell))
}

pub fn write(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        // Writing rows of any length into memory cannot fail.
        let _ = writer.write_record(row);
    }
    writer.into_inner().unwrap_or_default()
}
