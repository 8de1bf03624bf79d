//! OpenDocument workbooks.

use std::io::Cursor;

use calamine::{Ods, Reader};

use super::excel::{enter, unreadable, visible_tabs};
use super::table::Table;
use crate::base::error::Result;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Table>> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut tables = Vec::new();
    for tab in visible_tabs(&workbook) {
        let mut table = Table::named(&tab);
        let range = workbook.worksheet_range(&tab).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            enter(&mut table, (top as usize + row, left as usize + column), value, "")?;
        }
        tables.push(table);
    }
    Ok(tables)
}
