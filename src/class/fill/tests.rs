//! Workbooks of random content, and damaged ones, read back after they were filled.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::Index;

use super::{Edits, Value, xls, xlsx};
use crate::base::fuzz::{config, damaged};
use crate::class::sheet::{EncodingClues, Sheet};

const XLS: &[u8] = include_bytes!("../../../tests/cli/class/marks.xls");
const TAB: &str = "xl/worksheets/sheet1.xml";

fn edits(rows: usize) -> impl Strategy<Value = Edits> {
    let number = (0..20_000).prop_map(|cents| Value::Number(f64::from(cents) / 100.0));
    btree_map((0..rows, 0..8usize), prop_oneof![number, "[a<&\"林😀]{1,4}".prop_map(Value::Text)], 0..6)
}

fn parse(bytes: &[u8]) -> Option<Sheet> {
    Sheet::parse(Path::new("sheet"), bytes.to_vec(), &EncodingClues::default()).ok()
}

/// The copy has the edits, and every other cell as it was.
fn check(sheet: &Sheet, edits: &Edits, copy: &[u8]) -> Result<(), TestCaseError> {
    let (old, new) = (&sheet.tables[0], &parse(copy).unwrap().tables[0]);
    for place @ (row, column) in (0..8).flat_map(|row| (0..10).map(move |column| (row, column))) {
        let expected = match edits.get(&place) {
            Some(Value::Number(number)) => &number.to_string(),
            Some(Value::Text(text) | Value::Html(text)) => text,
            None => old.cell(row, column),
        };
        prop_assert_eq!(new.cell(row, column), expected, "{:?}", place);
    }
    Ok(())
}

/// Four rows of five cells, each absent, a formatted blank, a number or text.
fn workbook(kinds: &[u8]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let tab = workbook.add_worksheet();
    for (at, kind) in (0..20).zip(kinds) {
        let (row, column) = (at / 5, at as u16 % 5);
        match kind {
            0 if column != 2 => continue,
            1 => tab.write_blank(row, column, &rust_xlsxwriter::Format::new().set_bold()),
            2 => tab.write(row, column, at),
            _ => tab.write(row, column, format!("cell {at}")),
        }
        .unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

fn tab_of(workbook: &[u8]) -> Vec<u8> {
    let mut xml = Vec::new();
    zip::ZipArchive::new(Cursor::new(workbook)).unwrap().by_name(TAB).unwrap().read_to_end(&mut xml).unwrap();
    xml
}

fn with_tab(workbook: &[u8], xml: &[u8]) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let entry = old.by_index_raw(index).unwrap();
        if entry.name_raw() != TAB.as_bytes() {
            new.raw_copy_file(entry).unwrap();
        }
    }
    new.start_file(TAB, zip::write::SimpleFileOptions::default()).unwrap();
    new.write_all(xml).unwrap();
    new.finish().unwrap().into_inner()
}

static SAMPLE: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| workbook(&[3, 0, 2, 1].repeat(5)));

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn an_xlsx_copy_differs_by_the_edits(kinds in vec(0..4u8, 20), edits in edits(4)) {
        let sheet = parse(&workbook(&kinds)).unwrap();
        check(&sheet, &edits, &xlsx::patch(&sheet.bytes, &sheet.tables, std::slice::from_ref(&edits)).unwrap())?;
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_damaged_xlsx_is_refused_or_filled_rightly(
        xml in damaged(&[tab_of(&SAMPLE)], &["A1", "B2", "2", "row", "c", "r", "<c/>", "<row/>"]),
        edits in edits(4),
    ) {
        if let Some(sheet) = parse(&with_tab(&SAMPLE, &xml))
            && let Ok(copy) = xlsx::patch(&sheet.bytes, &sheet.tables, std::slice::from_ref(&edits))
        {
            check(&sheet, &edits, &copy)?;
        }
    }

    #[test]
    fn an_xls_copy_differs_by_the_edits(edits in edits(5)) {
        check(&parse(XLS).unwrap(), &edits, &xls::patch(XLS, std::slice::from_ref(&edits)).unwrap())?;
    }

    #[test]
    fn a_damaged_xls_is_refused_or_filled_rightly(damage in vec(any::<(Index, u8)>(), 1..3), edits in edits(5)) {
        let mut bytes = XLS.to_vec();
        damage.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        if let Some(sheet) = parse(&bytes).filter(|sheet| !sheet.tables.is_empty())
            && let Ok(copy) = xls::patch(&bytes, std::slice::from_ref(&edits))
        {
            check(&sheet, &edits, &copy)?;
        }
    }
}
