//! xlsx, xls and OpenDocument workbooks.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{Cursor, Read, Seek};
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, Xlsx};

use super::{Form, Table};
use crate::base::error::{Error, Result};
use crate::base::units::{self, MIB};

const MAX_UNPACKED_BYTES: u64 = 256 * MIB;

/// The workbook library panics on some damaged files, which is the file's fault and not the judge's.
pub(super) fn guarded<T>(read: impl FnOnce() -> Result<T> + UnwindSafe) -> Result<T> {
    thread_local!(static IS_READING: Cell<bool> = const { Cell::new(false) });
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |about| {
            if !IS_READING.get() {
                usual(about);
            }
        }));
    });
    IS_READING.set(true);
    let outcome = panic::catch_unwind(read);
    IS_READING.set(false);
    outcome.unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

pub(super) fn read_zipped(bytes: &[u8]) -> Result<(Form, Vec<Table>)> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return Err(Error::new(format!(
            "the workbook unpacks to more than {}",
            units::size(MAX_UNPACKED_BYTES)
        ))
        .advice("copy the part that is needed into a new file"));
    }
    if archive.index_for_name("content.xml").is_some() {
        return Ok((Form::Ods, read_whole(Ods::new(Cursor::new(bytes)).map_err(unreadable)?)?));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut tables = Vec::new();
    for tab in visible_tabs(&workbook) {
        let mut table = Table::named(&tab);
        let mut cells = workbook.worksheet_cells_reader(&tab).map_err(unreadable)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text =
                shown(&cell.get_value().clone().into(), format.map_or("", |format| &format.format_code));
            if !text.is_empty() {
                let (row, column) = cell.get_position();
                table.set(row as usize, column as usize, text)?;
            }
        }
        tables.push(table);
    }
    Ok((Form::Xlsx, tables))
}

pub(super) fn read_xls(bytes: &[u8]) -> Result<Vec<Table>> {
    read_whole(Xls::new(Cursor::new(bytes)).map_err(unreadable)?)
}

fn read_whole<S: Read + Seek, R: Reader<S, Error: Display>>(mut workbook: R) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    for tab in visible_tabs(&workbook) {
        let mut table = Table::named(&tab);
        let range = workbook.worksheet_range(&tab).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            table.set(top as usize + row, left as usize + column, shown(value, ""))?;
        }
        tables.push(table);
    }
    Ok(tables)
}

fn visible_tabs<S: Read + Seek>(workbook: &impl Reader<S>) -> Vec<String> {
    let tabs = workbook.sheets_metadata().iter();
    tabs.filter(|tab| tab.visible == SheetVisible::Visible && tab.typ == SheetType::WorkSheet)
        .map(|tab| tab.name.clone())
        .collect()
}

/// A number under a format such as `00000000` is an id, and has the zeros that its owner sees.
fn shown(value: &Data, format: &str) -> String {
    let text = value.to_string();
    let padded = matches!(value, Data::Int(_) | Data::Float(_)) && format.bytes().all(|byte| byte == b'0');
    if padded { format!("{text:0>width$}", width = format.len()) } else { text }
}

fn unreadable(error: impl Display) -> Error {
    Error::new(format!("cannot read this workbook ({error})"))
        .advice("open it in a spreadsheet program and save it as xlsx or CSV, without a password")
}
