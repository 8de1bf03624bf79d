//! The columns of a sheet of adjustments, by their English or Chinese headings.

use crate::base::error::Result;
use crate::class::sheet::{Amount, Records, Table};
use crate::report::csv;

#[derive(Clone, Copy)]
pub enum Column {
    Student,
    Problem,
    Mark,
    Change,
    Reason,
}

/// In the order of [`Column`], each with the surest heading first.
pub const KNOWN: [&[&str]; 5] = [
    &["student", "id", "studentid", "学号", "学生", "學號", "學生"],
    &["problem", "task", "question", "题目", "题号", "題目", "題號"],
    &["mark", "score", "分数", "得分", "成绩", "分數", "成績"],
    &["change", "加减分", "调整", "加減分", "調整"],
    &["reason", "原因", "理由"],
];

pub struct Headings<'a> {
    table: &'a Table,
    pub row: usize,
    places: [Option<usize>; 5],
}

impl<'a> Headings<'a> {
    pub fn find(table: &'a Table) -> Option<Self> {
        let mut rows = table.first_rows().map(|row| Self { table, row, places: places(table, row) });
        rows.find(|own| match own.places {
            [Some(_), Some(_), mark, change, Some(_)] => mark.or(change).is_some(),
            _ => false,
        })
    }

    pub fn records(&self) -> Records<'a> {
        Records {
            table: self.table,
            top: self.row,
            columns: KNOWN.iter().map(|known| known[0]).zip(self.places).collect(),
        }
    }

    pub fn reason(&self, row: usize) -> String {
        csv::unguarded(self.shown(row, Column::Reason))
    }

    /// Whatever the cell shows, even a date.
    pub fn shown(&self, row: usize, column: Column) -> &'a str {
        self.places[column as usize].map_or("", |at| self.table.cell(self.table.top_of(row, at), at))
    }

    pub fn value(&self, row: usize, column: Column) -> Result<&'a str> {
        self.places[column as usize].map_or(Ok(""), |at| self.table.value(row, at))
    }

    pub fn is_guarded(&self, row: usize, column: Column) -> bool {
        self.places[column as usize].is_some_and(|at| self.table.is_guarded(row, at))
    }

    /// Under a heading such as `mark (%)`, a bare number is a percentage too.
    pub fn amount(&self, row: usize, column: Column) -> Result<Option<Amount>> {
        let text = Some(self.value(row, column)?).filter(|text| !text.is_empty());
        let heading = self.shown(self.row, column).trim_end_matches([')', '）']);
        let is_percent =
            heading.strip_suffix(['%', '％']).is_some_and(|rest| !rest.ends_with(char::is_numeric));
        Ok(text.map(Amount::read).transpose()?.map(|amount| match amount {
            Amount::Points(number) if is_percent => Amount::Percent(number),
            amount => amount,
        }))
    }
}

/// A row that was meant for headings: it has that of the marks and another.
pub fn near_miss(table: &Table) -> Option<usize> {
    table.first_rows().find(|&row| {
        let [student, problem, mark, change, reason] = places(table, row);
        mark.or(change).is_some() && student.or(problem).or(reason).is_some()
    })
}

fn places(table: &Table, row: usize) -> [Option<usize>; 5] {
    let headings = table.headings(row);
    KNOWN.map(|known| known.iter().find_map(|wanted| headings.iter().position(|heading| heading == wanted)))
}
