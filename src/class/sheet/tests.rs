//! Sheets of random content, and damaged ones.

use std::path::Path;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::{EncodingClues, FileFormat, Sheet, Table, number};
use crate::base::fuzz::{config, damaged};
use crate::base::text;
use crate::class::columns::Columns;
use crate::class::roster::Roster;
use crate::class::words;

const TYPED: &[&str] = &[
    "Class list\n\nid,name,note\n001,\"Quill, Ada\",\"two\nlines\"\n002,林晓舟,\"5\"\" disk\"\n",
    "sep=;\r\n学号;姓名;学号;姓名\r\n1;甲;2;乙\r\n",
    "Identifier\tFull name\tStatus\nParticipant 5\tAda\tlate\n",
];
const PAGE: &str = "<table><tr><th colspan=2>list<tr><td rowspan='2'>id</td><!-- <td> --><td>name&amp;<br>x\
    <tr><td>&#x6797;&#26519;</table>";

fn parse(bytes: impl Into<Vec<u8>>) -> Option<Sheet> {
    Sheet::parse(Path::new("sheet"), bytes.into(), &EncodingClues::default()).ok()
}

/// Whatever the headings, each id that is read stands in a cell of the student's own row.
fn ids_stand_on_their_rows(table: &Table) -> bool {
    let stands_on = |row: usize, id: &String| {
        table.rows[row].iter().any(|cell| cell.chars().map(words::narrow).collect::<String>().contains(id))
    };
    Columns::find(table).iter().all(|columns| {
        let mut listed = columns.rows(table).filter_map(|row| Some((row, columns.read(table, row)?)));
        listed.all(|(row, student)| student.ids.iter().all(|id| stands_on(row, id)))
    })
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_saved_list_gives_its_cells_and_is_copied_byte_for_byte(
        cells in vec(vec("[a1 ,;\t|\"'\n林.]{0,5}", 3), 0..5),
        separator in select(&b",;\t"[..]),
        crlf: bool,
    ) {
        let mut rows = vec![["id", "name", "note"].map(str::to_owned).to_vec()];
        rows.extend(cells);
        let end = if crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut writer = csv::WriterBuilder::new().delimiter(separator).terminator(end).from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let Sheet { form: FileFormat::Delimited(dialect), bytes, tables, .. } = parse(writer.into_inner().unwrap()).unwrap()
        else {
            panic!("not read as CSV")
        };
        prop_assert_eq!(&tables[0].rows, &rows);
        prop_assert_eq!(dialect.write(&rows).unwrap(), bytes);
    }

    #[test]
    fn a_roster_gives_just_its_students_wherever_its_columns_stand(
        class in btree_map("00[0-9]{6}", ("[林周许][晓云知]{1,2}", 0..3usize), 1..6),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
        headings in select(&[["id", "name", "seat", "note"], ["学号", "姓名", "序号", "备注"]][..]),
        title in select(&["", "Class list,,,\n", "2026 秋季,,,\n\n"][..]),
    ) {
        let line = |cells: [&str; 4]| order.map(|at| cells[at]).join(",") + "\n";
        let mut text = title.to_owned() + &line(headings);
        for (seat, (id, (name, blank_rows))) in class.iter().enumerate() {
            text += &(line([id, name, &seat.to_string(), "20269999 李四"]) + &",,,\n".repeat(*blank_rows));
        }

        let students = Roster::read(&parse(text).unwrap()).unwrap().students;
        let read: Vec<_> = students.iter().map(|own| (&own.id, own.name.as_ref())).collect();
        let written: Vec<_> = class.iter().map(|(id, (name, _))| (id, Some(name))).collect();
        prop_assert_eq!(read, written);
    }

    #[test]
    fn a_damaged_list_keeps_its_line_numbers(bytes in damaged(TYPED, &["sep=", "\"\"", "，", "\n\n"])) {
        let Some(Sheet { form: FileFormat::Delimited(_), tables, .. }) = parse(&*bytes) else { return Ok(()) };
        let (table, text) = (&tables[0], text::decode(&bytes));
        let lines: Vec<&str> = text.split('\n').collect();
        for (row, cells) in table.rows.iter().enumerate() {
            let start = cells.first().and_then(|cell| cell.split(['"', '\n', ',']).next()).unwrap_or_default();
            prop_assert!(lines[table.line(row) - 1].replace('"', "").contains(start), "row {row}");
        }
        prop_assert!(ids_stand_on_their_rows(table));
    }

    #[test]
    fn merged_cells_of_a_page_move_no_other(spans in vec((1..3usize, 1..4usize), 16)) {
        let (mut page, mut covered, mut expected) = ("<table>".to_owned(), [[false; 4]; 4], Vec::new());
        for (row, column) in (0..16).map(|at| (at / 4, at % 4)) {
            page += if column == 0 { "<tr>" } else { "" };
            let (width, height) = spans[row * 4 + column];
            let width = covered[row][column..].iter().take(width).take_while(|taken| !**taken).count();
            if width > 0 {
                covered[row..].iter_mut().take(height).for_each(|row| row[column..column + width].fill(true));
                page += &format!("<td rowspan={height} COLSPAN=\"{width}\">{row}-{column}</td>");
                expected.push((row, column));
            }
        }
        let sheet = parse(page).unwrap();
        for (row, column) in expected {
            prop_assert_eq!(sheet.tables[0].cell(row, column), format!("{row}-{column}"));
        }
    }

    #[test]
    fn a_damaged_page_gives_plain_cells(bytes in damaged(&[PAGE], &["<td>", "<tr>", "<!--", "-->", "&#", "65535"])) {
        let Some(Sheet { form: FileFormat::Web, tables, .. }) = parse(&*bytes) else { return Ok(()) };
        let cells: Vec<&String> = tables[0].rows.iter().flatten().collect();
        prop_assert!(cells.iter().all(|cell| !cell.contains('\n') && cell.trim() == *cell));
        prop_assert!(cells.iter().map(|cell| cell.chars().count()).sum::<usize>() <= bytes.len());
        prop_assert!(ids_stand_on_their_rows(&tables[0]));
    }
}

#[test]
fn a_number_is_read_only_where_it_is_clear() {
    let clear = [("7,5", 7.5), ("−2", -2.0), ("５分", 5.0), ("1,000.50", 1000.5), ("1.000,50", 1000.5)];
    for (cell, value) in clear {
        assert_eq!(number(cell), Some(value), "{cell}");
    }
    for cell in ["1,000", "1,2.5", "1.000.000", "1e308", "nan", "50%"] {
        assert_eq!(number(cell), None, "{cell}");
    }
}

#[test]
fn commas_in_cells_do_not_outvote_the_separator() {
    assert_eq!(parse("id;name\n,,;\"\n,\n,\"\n").unwrap().tables[0].rows, [["id", "name"], [",,", "\n,\n,"]]);
}
