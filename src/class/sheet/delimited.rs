//! CSV, with whichever separator, encoding and line ends it was saved.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Table;
use crate::base::error::{Error, Result};
use crate::base::text;

/// How a file was saved, so that its copy can be saved alike.
#[derive(Clone, Copy)]
pub struct Dialect {
    separator: u8,
    encoding: &'static Encoding,
    bom: bool,
    crlf: bool,
}

pub(super) fn read(bytes: &[u8], text: &str) -> Result<(Dialect, Table)> {
    // A list typed with a Chinese keyboard has full-width commas.
    let retyped = (!text.contains([',', ';', '\t'])).then(|| text.replace('，', ","));
    let text = retyped.as_deref().unwrap_or(text);
    let announced = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let separator = announced.unwrap_or_else(|| likeliest_separator(text));
    let mut table = Table::default();
    let (mut line, mut counted) = (1, 0);
    for (row, record) in reader(text, separator).into_records().flatten().enumerate() {
        let start = record.position().map_or(counted, |position| position.byte() as usize);
        let start = start + text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        line += text[counted..start].matches('\n').count();
        counted = start;
        table.lines.push(line);
        for (column, cell) in record.iter().enumerate() {
            if cell.contains('\n') && text[start..].matches('"').count() % 2 == 1 {
                return Err(Error::new("a quote opens here and never closes").line(line).advice("close it"));
            }
            table.set(row, column, cell.to_owned())?;
        }
    }
    let encoding = text::announced_encoding(bytes).unwrap_or_else(|| {
        let fits = |encoding: &&'static Encoding| {
            encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
        };
        [UTF_8, GB18030].into_iter().find(fits).unwrap_or(WINDOWS_1252)
    });
    let bom = Encoding::for_bom(bytes).is_some();
    Ok((Dialect { separator, encoding, bom, crlf: bytes.contains(&b'\r') }, table))
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// The separator that splits the most of the first rows, and then into the most cells.
fn likeliest_separator(text: &str) -> u8 {
    let splits = |separator: &u8| {
        let widths = reader(text, *separator).into_records().flatten().take(100).map(|record| record.len());
        widths.filter(|&width| width > 1).fold((0, 0), |(rows, cells), width| (rows + 1, cells + width))
    };
    [b'|', b';', b'\t', b','].into_iter().max_by_key(splits).unwrap_or(b',')
}

impl Dialect {
    pub fn write(self, rows: &[Vec<String>]) -> Result<Vec<u8>> {
        let failed = |error: &dyn std::fmt::Display| Error::judge(format!("cannot write CSV: {error}"));
        let terminator = if self.crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .terminator(terminator)
            .flexible(true)
            .from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.write_record(row)).map_err(|error| failed(&error))?;
        let bytes = writer.into_inner().map_err(|error| failed(&error))?;
        let text = format!("{}{}", if self.bom { "\u{feff}" } else { "" }, String::from_utf8_lossy(&bytes));
        Ok(match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(&text).0.into_owned(),
        })
    }
}
