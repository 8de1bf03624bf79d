//! The course platforms whose sheets can be filled: how each heads a column of marks, and what it
//! would not import.

use std::sync::LazyLock;

use regex::Regex;

use crate::class::columns::{self, Columns};
use crate::class::sheet::{self, Table, heading_key};
use crate::class::words;
use crate::message::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Canvas,
    /// That of one Moodle assignment.
    Worksheet,
    MoodleGradebook,
    Blackboard,
    Brightspace,
}

/// What a heading says of a column that the platform imports as marks.
pub struct GradeItem<'a> {
    pub name: &'a str,
    pub out_of: Option<f64>,
}

/// `hw3 [Total Pts: 10 Score] |664617`, in any language. A calculated column has `up to 10`.
static BLACKBOARD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<name>.*?)\s*(\[[^\[\]:：]*[:：]\s*((?<most>[\d.,]+)(?<kind>[^\[\]]*)|(?<sum>[^\[\]]*))\])?\s*\|\d+$",
    )
});
/// `hw3 Points Grade <Numeric MaxPoints:10 Weight:5>`.
static BRIGHTSPACE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?<name>.*?) Points Grade( <\w+ MaxPoints:(?<most>[\d.,]+).*>)?$"));
/// `Assignment: hw3 (Real)`. A total has no kind of activity before its name.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([^:：]+[:：]\s*)?(?<name>.+?)\s*[(（](?<kind>[^()（）]+)[)）]$"));
/// Canvas works these out itself.
static CANVAS_TOTAL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(Current|Final|Override) (Score|Points|Grade)"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

impl Platform {
    pub fn of(table: &Table, columns: &Columns) -> Option<Self> {
        let headings = || (0..table.width()).map(|at| table.cell(columns.row, at));
        match columns.platform {
            Some((columns::Platform::Canvas, _)) => Some(Self::Canvas),
            Some((columns::Platform::Moodle, _)) => Some(Self::Worksheet),
            None if headings().any(is_end_of_line) => Some(Self::Brightspace),
            None if headings().any(|heading| BLACKBOARD.is_match(heading)) => Some(Self::Blackboard),
            None => is_moodle_gradebook(table, columns).then_some(Self::MoodleGradebook),
        }
    }

    pub fn item(self, heading: &str) -> Option<GradeItem<'_>> {
        let parts = match self {
            Self::Canvas => {
                let (name, number) = heading.strip_suffix(')')?.rsplit_once('(')?;
                return words::is_number(number).then(|| GradeItem { name: name.trim_end(), out_of: None });
            }
            Self::Worksheet => return None,
            Self::Blackboard => BLACKBOARD.captures(heading).filter(|parts| parts.name("sum").is_none())?,
            Self::Brightspace => BRIGHTSPACE.captures(heading)?,
            Self::MoodleGradebook => {
                MOODLE.captures(heading).filter(|parts| !is_converted(&parts["kind"]))?
            }
        };
        let out_of = parts.name("most").and_then(|most| sheet::number(most.as_str()));
        Some(GradeItem { name: parts.name("name")?.as_str(), out_of })
    }

    /// Why the platform would not take the marks in a column with this heading.
    pub fn objection(self, heading: &str) -> Option<Message> {
        let kind =
            |pattern: &Regex| Some(pattern.captures(heading)?.name("kind")?.as_str().trim().to_owned());
        let is_dropped = match self {
            Self::Canvas => CANVAS_TOTAL.is_match(heading),
            Self::Worksheet => false,
            Self::MoodleGradebook => kind(&MOODLE).is_some_and(|kind| is_converted(&kind)),
            Self::Blackboard if !BLACKBOARD.is_match(heading) => {
                return Some(msg!(fill_text_column, heading));
            }
            Self::Blackboard => {
                self.item(heading).is_none() || kind(&BLACKBOARD).is_some_and(|kind| is_converted(&kind))
            }
            Self::Brightspace => self.item(heading).is_none(),
        };
        is_dropped.then(|| msg!(fill_column_dropped, heading))
    }

    /// What the platform does with a mark above a column's maximum, unless it takes it as it is.
    pub fn fate_of_excess(self) -> Option<Message> {
        match self {
            Self::Worksheet => Some(msg!(fill_excess_skipped)),
            Self::MoodleGradebook | Self::Brightspace => Some(msg!(fill_excess_capped)),
            Self::Canvas | Self::Blackboard => None,
        }
    }
}

/// Brightspace ends each row with a column of `#`.
pub fn is_end_of_line(heading: &str) -> bool {
    heading_key(heading) == "endoflineindicator"
}

/// The column shows its marks as something other than points.
fn is_converted(kind: &str) -> bool {
    ["Percentage", "Letter", "Text", "Complete/Incomplete", "百分比", "字母", "分数段", "文本"]
        .contains(&kind)
}

/// In any language its last column holds the time of the export, the same in each row.
fn is_moodle_gradebook(table: &Table, columns: &Columns) -> bool {
    let last = table.width() - 1;
    let rows = columns.rows(table).filter(|&row| !table.is_blank(row));
    let mut times = rows.map(|row| table.cell(row, last));
    let first = times.next().unwrap_or_default();
    let has_times = first.len() == 10 && words::is_number(first) && times.all(|time| time == first);
    let has_heading = |fits: &dyn Fn(&str) -> bool| (0..=last).any(|at| fits(table.cell(columns.row, at)));
    has_heading(&|heading| heading.ends_with(" (Real)"))
        || has_times && has_heading(&|heading| MOODLE.is_match(heading))
}
