//! The records of an Excel 97-2003 file: a compound file whose `Workbook` stream lists first the
//! workbook's own and then each tab's.

use std::collections::HashMap;
use std::io::{Cursor, Read};

pub const BOF: u16 = 0x0809;
const EOF: u16 = 0x000A;
const BOUND_SHEET: u16 = 0x0085;
pub const FORMULA: u16 = 0x0006;
pub const NUMBER: u16 = 0x0203;
pub const LABEL: u16 = 0x0204;
const BLANK: u16 = 0x0201;
const RK: u16 = 0x027E;
const MUL_BLANK: u16 = 0x00BE;
const MUL_RK: u16 = 0x00BD;
/// The above, BoolErr and LabelSst. Each starts with its row, column and format.
const CELLS: [u16; 7] = [FORMULA, NUMBER, LABEL, BLANK, RK, 0x0205, 0x00FD];
const NUMBER_FORMAT: u16 = 0x041E;
const STYLE: u16 = 0x00E0;

pub struct Tab {
    /// Where in the stream its records begin.
    pub start: usize,
    pub is_visible_worksheet: bool,
}

pub struct Record {
    pub kind: u16,
    pub data: Vec<u8>,
}

impl Record {
    pub fn word(&self, at: usize) -> u16 {
        self.data.get(at..at + 2).map_or(0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
    }

    pub fn place(&self) -> Option<(usize, usize)> {
        CELLS.contains(&self.kind).then(|| (self.word(0).into(), self.word(2).into()))
    }

    pub fn tab(&self) -> Option<Tab> {
        (self.kind == BOUND_SHEET && self.data.len() >= 6).then(|| Tab {
            start: usize::from(self.word(0)) | usize::from(self.word(2)) << 16,
            is_visible_worksheet: self.data[4] & 3 == 0 && self.data[5] == 0,
        })
    }

    pub fn cell(kind: u16, (row, column): (usize, usize), rest: &[u8]) -> Self {
        Self { kind, data: [&(row as u16).to_le_bytes(), &(column as u16).to_le_bytes(), rest].concat() }
    }

    pub fn widen(&mut self, at: usize, width: u16) {
        let wider = self.word(at).max(width).to_le_bytes();
        self.data.iter_mut().skip(at).zip(wider).for_each(|(byte, new)| *byte = new);
    }
}

/// The records from the BOF at `start` to its EOF.
pub fn substream(stream: &[u8], start: usize) -> Option<Vec<Record>> {
    let (mut records, mut depth) = (Vec::new(), 0);
    let mut rest = stream.get(start..).unwrap_or_default();
    while let Some((&[a, b, c, d], after)) = rest.split_first_chunk()
        && let Some((data, after)) = after.split_at_checked(u16::from_le_bytes([c, d]).into())
    {
        let kind = u16::from_le_bytes([a, b]);
        records.push(Record { kind, data: data.to_vec() });
        depth += i32::from(kind == BOF) - i32::from(kind == EOF);
        if records[0].kind != BOF {
            break;
        } else if depth == 0 {
            return Some(records);
        }
        rest = after;
    }
    None
}

/// A run of blanks or of numbers as one record for each cell.
pub fn single_cells(record: Record) -> Vec<Record> {
    let (kind, size) = match record.kind {
        MUL_BLANK if record.data.len() >= 6 => (BLANK, 2),
        MUL_RK if record.data.len() >= 6 => (RK, 6),
        _ => return vec![record],
    };
    let cells = record.data[4..record.data.len() - 2].chunks_exact(size).zip(usize::from(record.word(2))..);
    cells.map(|(rest, column)| Record::cell(kind, (record.word(0).into(), column), rest)).collect()
}

/// The number formats, which the workbook library does not hand out for this kind of file.
#[derive(Default)]
pub(super) struct Formats {
    /// By style.
    codes: Vec<String>,
    /// For each visible worksheet, the style of each cell.
    styles: Vec<HashMap<(usize, usize), u16>>,
}

impl Formats {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
        let is_excel_95 = !file.exists("/Workbook");
        let mut stream = Vec::new();
        file.open_stream(if is_excel_95 { "/Book" } else { "/Workbook" })
            .ok()?
            .read_to_end(&mut stream)
            .ok()?;
        let globals = substream(&stream, 0)?;
        let of_kind = |kind| globals.iter().filter(move |record| record.kind == kind);
        // Of the formats that need no record, only the two percentages matter.
        let mut by_number = HashMap::from([(9, "0%".to_owned()), (10, "0.00%".to_owned())]);
        by_number.extend(of_kind(NUMBER_FORMAT).map(|format| (format.word(0), code(format, is_excel_95))));
        let codes = of_kind(STYLE).map(|style| by_number.get(&style.word(2)).cloned().unwrap_or_default());
        let styles = |tab: Tab| {
            let records = substream(&stream, tab.start).unwrap_or_default().into_iter().skip(1);
            // A chart inside the tab has cell records of its own.
            let cells = records.take_while(|record| record.kind != BOF).flat_map(single_cells);
            cells.filter_map(|cell| Some((cell.place()?, cell.word(4)))).collect()
        };
        let tabs = globals.iter().filter_map(Record::tab).filter(|tab| tab.is_visible_worksheet);
        Some(Self { codes: codes.collect(), styles: tabs.map(styles).collect() })
    }

    /// The cells of a tab that have a format, empty ones included.
    pub fn places(&self, tab: usize) -> impl Iterator<Item = (usize, usize)> {
        self.styles.get(tab).into_iter().flat_map(HashMap::keys).copied()
    }

    pub fn of(&self, tab: usize, place: (usize, usize)) -> &str {
        let style = self.styles.get(tab).and_then(|styles| styles.get(&place));
        style.and_then(|&style| self.codes.get(usize::from(style))).map_or("", String::as_str)
    }
}

fn code(format: &Record, is_excel_95: bool) -> String {
    let text = format.data.get(if is_excel_95 { 3 } else { 5 }..).unwrap_or_default();
    let is_utf16 = !is_excel_95 && format.word(4) & 1 == 1;
    let encoding = if is_utf16 { encoding_rs::UTF_16LE } else { encoding_rs::WINDOWS_1252 };
    encoding.decode_without_bom_handling(text).0.into_owned()
}
