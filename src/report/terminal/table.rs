//! Columns that line up whatever the script.

use colored::{ColoredString, Colorize};
use unicode_width::UnicodeWidthStr;

use super::WIDTH;
use crate::base::text;
use crate::message::Message;

const GAP: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Anyone's text, on one line, with a style.
pub struct Cell(ColoredString);

impl<T: Into<ColoredString>> From<T> for Cell {
    fn from(content: T) -> Self {
        let mut styled: ColoredString = content.into();
        styled.input = text::one_line(&styled.input);
        Self(styled)
    }
}

pub struct Table {
    indent: usize,
    aligns: Vec<Align>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// Without any heading, the table has no heading row.
    pub fn new(indent: usize, columns: &[(Option<Message>, Align)]) -> Self {
        let heading =
            |name: &Option<Message>| name.as_ref().map(Message::worded).unwrap_or_default().dimmed().into();
        let headings = columns
            .iter()
            .any(|(name, _)| name.is_some())
            .then(|| columns.iter().map(|(name, _)| heading(name)).collect());
        Self {
            indent,
            aligns: columns.iter().map(|(_, align)| *align).collect(),
            rows: headings.into_iter().collect(),
        }
    }

    pub fn row(&mut self, cells: Vec<Cell>) {
        self.rows.push(cells);
    }

    /// Where the table would be too wide, the widest columns are cut.
    pub fn render(&self) -> String {
        let widest = |column: usize| {
            self.rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.0.input.width())
                .max()
                .unwrap_or(0)
        };
        let mut widths: Vec<usize> = (0..self.aligns.len()).map(widest).collect();
        while self.indent + widths.iter().map(|width| width + GAP).sum::<usize>() > WIDTH + GAP {
            match widths.iter_mut().max().filter(|width| **width > 4) {
                Some(width) => *width -= 1,
                None => break,
            }
        }
        let line = |row: &Vec<Cell>| {
            let mut line = " ".repeat(self.indent);
            for ((cell, &width), &align) in row.iter().zip(&widths).zip(&self.aligns) {
                let mut shown = cell.0.clone();
                shown.input = text::clip(&shown.input, width);
                let room = width.saturating_sub(shown.input.width());
                let (before, after) = if align == Align::Right { (room, GAP) } else { (0, room + GAP) };
                line.push_str(&format!("{:before$}{shown}{:after$}", "", ""));
            }
            format!("{}\n", line.trim_end())
        };
        self.rows.iter().map(line).collect()
    }
}
